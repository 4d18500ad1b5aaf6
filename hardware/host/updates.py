"""System updates on the SD card image, through RAUC's command line. docs/updates.md describes the two slots.

The boot script says on the kernel's command line whether this slot is on trial, and whether it was started because
the other one failed. Every method runs a program and is slow: call it off the frame thread.
"""

import json
import os
import re
import subprocess
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path

from hardware.errors import HardwareError
from hardware.host.programs import run_program

BUNDLE_SUFFIX = ".raucb"
COMPATIBLE = "night-owl-arcade-pi"  # as in the card's /etc/rauc/system.conf
COMMAND_SECONDS = 120

_PROGRESS = re.compile(r"\s*(\d+)% ")


class UpdateFault(StrEnum):
    """Why an update was refused."""

    INCOMPLETE = "incomplete"
    SIGNATURE = "signature"
    OTHER_PRODUCT = "other_product"
    DAMAGED = "damaged"
    FAILED = "failed"


# RAUC has no error codes, only words. The first that matches wins.
_FAULTS_BY_WORDS = {
    "signature verification failed": UpdateFault.SIGNATURE,
    "invalid bundle format": UpdateFault.INCOMPLETE,
    "signature size": UpdateFault.INCOMPLETE,
    "no valid cms": UpdateFault.INCOMPLETE,
    "compatible mismatch": UpdateFault.OTHER_PRODUCT,
    "dm-verity": UpdateFault.DAMAGED,
    "failed mounting bundle": UpdateFault.DAMAGED,
    "input/output error": UpdateFault.DAMAGED,
}


class UpdateError(HardwareError):
    def __init__(self, message: str, fault: UpdateFault | None = None) -> None:
        """Without a `fault`, it is worked out from RAUC's `message`."""
        super().__init__(message)
        known = (fault for words, fault in _FAULTS_BY_WORDS.items() if words in message.lower())
        self.fault = fault or next(known, UpdateFault.FAILED)


class Updater:
    """The running slot, and the way to put a new system into the other one."""

    def __init__(self, root: Path) -> None:
        boot_arguments = (root / "proc/cmdline").read_text().split()
        self.version = (root / "usr/share/cabinet/version").read_text().strip()
        self.packages = root / "usr/share/cabinet/packages.txt"
        self.on_trial = "cabinet.trial" in boot_arguments
        self.fell_back = "cabinet.fell_back" in boot_arguments

    def version_in(self, bundle: Path) -> str:
        """Check a bundle's signature and return its version. Raises UpdateError."""
        try:
            facts = json.loads(
                run_program("rauc", "info", "--output-format=json", str(bundle), seconds=COMMAND_SECONDS)
            )
        except (HardwareError, json.JSONDecodeError) as refusal:
            raise UpdateError(str(refusal).replace(str(bundle), "the bundle")) from None
        if facts["compatible"] != COMPATIBLE:
            raise UpdateError(f"the bundle is for {facts['compatible']}", UpdateFault.OTHER_PRODUCT)
        return str(facts["version"])

    def install(self, bundle: Path, on_progress: Callable[[int], object]) -> None:
        """Write a bundle into the other slot, for the next boot to try. Reports per cent done. Raises UpdateError."""
        command = ("rauc", "install", str(bundle))
        try:
            rauc = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
            )
        except OSError as error:
            raise UpdateError(f"cannot run rauc: {error.strerror}") from None
        cause = "rauc gave no reason"
        with rauc:
            for line in rauc.stdout or ():
                if progress := _PROGRESS.match(line):
                    on_progress(int(progress[1]))
                elif line.strip() and not cause.startswith("LastError"):
                    cause = line.strip()
        if rauc.returncode:
            raise UpdateError(cause.removeprefix("LastError: ").replace(str(bundle), "the bundle"))

    def confirm(self) -> None:
        """End the running slot's trial, so that it is kept. Raises HardwareError."""
        run_program("rauc", "status", "mark-good", seconds=COMMAND_SECONDS)

    def forget_fall_back(self) -> None:
        """Take the failed slot out of the boot order, so that it is not reported again. Raises HardwareError."""
        run_program("rauc", "status", "mark-bad", "other", seconds=COMMAND_SECONDS)


def open_updater() -> Updater | None:
    """Return the updater, or None unless this is the SD card image, whose unit sets CABINET_CARD to its root."""
    root = os.environ.get("CABINET_CARD")
    return Updater(Path(root)) if root else None
