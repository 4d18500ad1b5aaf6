"""The wiring file that a cabinet runs with, as the menu changes it.

A change is on trial: the old file waits in the data folder, and comes back unless the owner keeps the new one.
Every method touches the disk, so it belongs in a job.
"""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from cabinet import files
from cabinet.asset_files import asset_path
from cabinet.texts import Refusal
from hardware.errors import HardwareError
from hardware.wiring.edit import with_values
from hardware.wiring.file import check_wiring

NAME = "wiring.toml"
BEFORE_TRIAL = "wiring-before-trial.toml"


def read_if_present(path: Path) -> bytes | None:
    with suppress(OSError):
        return path.read_bytes() if path.is_file() else None
    return None


class WiringFile:
    def __init__(self, data: Path, config: Path | None) -> None:
        """Name the file: `config`, or else the data folder's, which need not exist yet."""
        self.in_data_folder = data / NAME
        self.path = Path(os.path.realpath(config or self.in_data_folder))
        self.writes = 0
        self.trial_is_waiting = False  # for a restart
        self._before = data / BEFORE_TRIAL
        self.on_trial = read_if_present(self._before) is not None

    def is_writable(self) -> bool:
        return os.access(self.path.parent, os.W_OK) and (not self.path.exists() or os.access(self.path, os.W_OK))

    def edited(self, values: Mapping[str, object]) -> bytes:
        """Return the file with these dotted keys set. Raises a Refusal if the cabinet could not start with it."""
        try:
            text = with_values(self.path if self.path.exists() else asset_path("profiles", "example.toml"), values)
            check_wiring(text, asset_path("profiles"))
        except HardwareError as fault:
            raise Refusal("wiring.unfit", cause=f"{self.path.name}: {fault}"[:160]) from None
        return text.encode()

    def start_trial(self, content: bytes) -> None:
        """Put a new file in place. The old one is saved first, so that a power cut cannot lose it."""
        if not self._before.exists():
            self._write(self._before, read_if_present(self.path) or b"")
        self._write(self.path, content)
        self.trial_is_waiting = True
        self.writes += 1

    def end_trial(self, keep: bool) -> None:
        before = read_if_present(self._before)
        if before is not None:
            if not keep:
                self._write(self.path, before)
            self._before.unlink()
            files.sync(self._before.parent)
        self.on_trial = False
        self.writes += 1

    @staticmethod
    def _write(path: Path, content: bytes) -> None:
        try:
            files.write_whole(path, content)
        except OSError as fault:
            raise Refusal("wiring.unfit", cause=f"{path.name}: {fault.strerror}") from None
