"""Runs the system's programs. This is slow, so it must not run on the frame thread."""

import os
import subprocess

from hardware.errors import HardwareError


def run_program(*command: str, seconds: float = 20) -> str:
    """Run a command and return its output. Raises HardwareError with its error message if it fails."""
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
