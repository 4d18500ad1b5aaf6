"""Asking one of the system's programs to do something. It is slow, so never on the frame thread."""

import os
import subprocess

from hardware.errors import HardwareError


def ask(*command: str, seconds: float = 20) -> str:
    """What it printed. Raises HardwareError with its own words if it refuses."""
    utf8 = {**os.environ, "LC_ALL": "C.UTF-8"}  # in any other locale lsblk spells accents as escapes
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, env=utf8, timeout=seconds)
    except subprocess.TimeoutExpired:
        raise HardwareError(f"{command[0]} did not answer in {seconds} seconds") from None
    except OSError as error:
        raise HardwareError(f"cannot run {command[0]}: {error.strerror}") from None
    if done.returncode:
        reason = " ".join(done.stderr.decode(errors="replace").split()) or f"exit status {done.returncode}"
        raise HardwareError(f"{command[0]} refused: {reason}")
    return os.fsdecode(done.stdout).strip()
