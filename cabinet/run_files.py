"""The small files in which one of a cabinet's processes tells the others how it is doing.

On an installed cabinet they are in each unit's folder under /run. That is memory, so they do not wear the card, can be
written when the card cannot, and go when the unit stops. Anywhere else they are in the data folder.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from cabinet import files

INSTALLED_DATA = Path("/var/lib/cabinet")
CABINET_UNIT = "cabinet"


def _is_installed(data: Path) -> bool:
    return data.resolve() == INSTALLED_DATA


def is_cabinet_running(data: Path) -> bool:
    """Return whether the game is running. Trying its lock touches a file on the card, so that comes second."""
    return (_is_installed(data) and Path("/run", CABINET_UNIT).is_dir()) or files.is_in_use(data)


class RunFile:
    """One process's JSON file. Every method is slow."""

    def __init__(self, data: Path, unit: str) -> None:
        self._path = Path("/run", unit, "status.json") if _is_installed(data) else data / "run" / f"{unit}.json"

    def read(self) -> Any:
        """Return what was written, or None."""
        try:
            return json.loads(self._path.read_bytes())
        except (OSError, ValueError):
            return None

    def write(self, content: object) -> None:
        """Write the file if it differs. Call it again and again: a failure is made good by the next call."""
        text = json.dumps(content)
        with suppress(OSError):
            if self.read() != json.loads(text):
                files.make_folder(self._path.parent)
                files.write_whole(self._path, text.encode())

    def remove(self) -> None:
        with suppress(OSError):
            self._path.unlink()
