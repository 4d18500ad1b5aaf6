"""install.sh, moved into a folder of its own, with stand-ins for apt, Python, pip and the cabinet that they build."""

import shutil
import signal
import subprocess
from functools import partial
from pathlib import Path

import pytest

from tests.systemd.programs import Programs

SCRIPT = Path(__file__).parents[2] / "systemd/install.sh"
FILE_TOOLS = {name: shutil.which(name) for name in ("dirname", "readlink", "ln", "mv", "rm", "mkdir")}


class Machine:
    def __init__(self, folder, monkeypatch):
        self.base, self._bin = folder / "opt", folder / "bin"
        self.programs = Programs(self._bin, monkeypatch)
        for name, tool in FILE_TOOLS.items():
            (self._bin / name).symlink_to(tool)
        self.programs.add("apt-get", "stat", "sync", "cp", "pip")
        for name, answer in {"id": "0", "dpkg": "arm64", "dpkg-query": "installed"}.items():
            self.programs.add(name, script=f"echo {answer}")
        venv = 'mkdir -p "$3/bin" && ln -s "$PWD/pip" "$PWD/cabinet" "$3/bin"'
        self.programs.add("python3", script=f'[ "$1" != -m ] || {{ {venv}; }}')
        script = SCRIPT.read_text()
        for real, ours in {"BASE=/opt/cabinet": f"BASE={self.base}", "PYTHON=/usr/bin/": "PYTHON="}.items():
            assert real in script
            script = script.replace(real, ours)
        self._script = folder / "install.sh"
        self._script.write_text(script)

    @property
    def current(self):
        return str((self.base / "current").readlink())

    def install(self, version_b_does=":"):
        """Notes which version lays its system files."""
        laying = f'readlink {self.base}/current >> laid; [ "$(readlink {self.base}/current)" = a ] || {version_b_does}'
        self.programs.add("cabinet", script=f'[ "$2" = --dry-run ] || {{ {laying}; }}')
        heed_hang_ups = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)  # even if the tests run under nohup
        return subprocess.run(["/bin/sh", self._script], capture_output=True, text=True, preexec_fn=heed_hang_ups)

    @property
    def laid(self):
        return (self._bin / "laid").read_text().split()


@pytest.fixture
def machine(tmp_path, monkeypatch):
    machine = Machine(tmp_path, monkeypatch)
    assert machine.install().returncode == 0
    return machine


def test_upgrades_take_turns_in_two_folders(machine):
    assert [machine.install().returncode for _ in range(2)] == [0, 0]
    assert (machine.laid, machine.current) == (["a", "b", "a"], "a")


@pytest.mark.parametrize("mishap", ["exit 2", "kill -HUP $PPID", "kill -TERM $PPID"])
def test_an_upgrade_that_fails_at_its_system_files_goes_back_and_a_retry_spares_the_old_version(machine, mishap):
    (machine.base / "a/running").touch()
    done = machine.install(mishap)
    assert (done.returncode, machine.current, machine.laid) == (2, "a", ["a", "b", "a"])
    assert "the earlier one is back" in done.stderr
    assert (machine.install().returncode, machine.current) == (0, "b")
    assert (machine.base / "a/running").exists()
