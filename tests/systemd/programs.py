"""Stand-ins for system programs. PATH holds nothing else, so no test can reach the real ones."""


class Programs:
    def __init__(self, folder, monkeypatch):
        self._folder = folder
        folder.mkdir()
        monkeypatch.setenv("PATH", str(folder))

    def add(self, *names, script=""):
        for name in names:
            program = self._folder / name
            program.write_text(f"#!/bin/sh\ncd '{self._folder}'\necho \"{name} $*\" >> calls\n{script}\n")
            program.chmod(0o755)

    @property
    def calls(self):
        log = self._folder / "calls"
        return log.read_text().splitlines() if log.exists() else []
