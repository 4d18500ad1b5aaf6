"""Fresh Python processes, all started the same way, and the temporary folder that they work in."""

import json
import os
import subprocess
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from cabinet.errors import BadInput

_MAX_SECONDS = 30 * 60  # for one process, on the slowest board
_MAX_AT_ONCE = 3  # which leaves one of a Pi's cores to a cabinet that is open
_LEFT_OUT = ("PYTHONDONTWRITEBYTECODE", "NOTIFY_SOCKET")


class SubprocessRunner:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._places = 0
        self._environment = {name: value for name, value in os.environ.items() if name not in _LEFT_OUT}
        # A bytecode cache of our own can be warmed on both sides, whoever may write to the installed one.
        self._environment |= {"PYTHONPYCACHEPREFIX": str(folder / "bytecode"), "PYTHONHASHSEED": "0"}
        self._environment |= {"SDL_AUDIODRIVER": "dummy"}

    def new_place(self) -> Path:
        """Return a path that nothing has used yet."""
        self._places += 1
        return self._folder / str(self._places)

    def run(self, script: str, *arguments: object, seconds: float = _MAX_SECONDS) -> Any:
        """Run a script, and return the JSON on its last line."""
        command = [sys.executable, "-P", "-c", script, *map(str, arguments)]
        try:
            done = subprocess.run(
                command, env=self._environment, stdin=subprocess.DEVNULL, capture_output=True, timeout=seconds
            )
        except subprocess.TimeoutExpired:
            raise BadInput(f"a measurement did not end in {seconds:g} seconds") from None
        if done.returncode or not done.stdout:
            last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise BadInput(f"a measurement failed: {last_words or f'exit status {done.returncode}'}")
        return json.loads(done.stdout.splitlines()[-1])

    def call(self, module: str, *arguments: object, seconds: float = _MAX_SECONDS) -> Any:
        """Return what `measure` of a module in this package does. Its arguments arrive as strings."""
        script = f"import json, sys, cabinet.tools.bench.{module} as it; print(json.dumps(it.measure(*sys.argv[1:])))"
        return self.run(script, *arguments, seconds=seconds)

    def call_side_by_side(self, calls: Iterable[tuple[str, *tuple[object, ...]]]) -> list[Any]:
        """Make the calls, each on a core of its own, and return their results in order."""
        with ThreadPoolExecutor(min(_MAX_AT_ONCE, os.cpu_count() or 1)) as pool:
            return list(pool.map(lambda call: self.call(*call), calls))
