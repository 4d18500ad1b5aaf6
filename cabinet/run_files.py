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


class RunFile:
    """One process's JSON file. Every method is slow."""

    def __init__(self, data: Path, unit: str) -> None:
        installed = data.resolve() == INSTALLED_DATA
        self._path = Path("/run", unit, "status.json") if installed else data / "run" / f"{unit}.json"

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
