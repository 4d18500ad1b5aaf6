"""The support file: a zip of what somebody far away needs in order to help.

It holds the doctor's findings, the alerts, the versions, the wiring and the logs. It never holds the database, names,
photos or network passwords, so only the logs of the units listed here go in.
"""

import platform
import subprocess
import sys
import zipfile
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path
from pprint import pformat

from cabinet import __version__
from cabinet.files import replacing
from cabinet.store.identity import Identity
from hardware.host.updates import open_updater
from hardware.wiring.model import Wiring

COMMAND_SECONDS = 120
MAX_LOG_LINES = 5000
_JOURNAL = ("journalctl", "--no-pager", "--output=short-iso", f"--lines={MAX_LOG_LINES}")
_LOGS = {
    "cabinet.log": (*_JOURNAL, "--unit=cabinet.service"),
    "updates.log": (*_JOURNAL, "--unit=rauc.service", "--unit=cabinet-trial.service"),
    "kernel.log": (*_JOURNAL, "_TRANSPORT=kernel"),
}


def write_support_file(file: Path, data: Path, wiring: Wiring, alerts: Sequence[str], cabinet: Identity) -> None:
    """Gather everything and write `file`. It is slow. A part that cannot be had is replaced by the reason."""
    parts: dict[str, str | bytes] = {
        "cabinet.txt": f"{cabinet.name}\n{cabinet.id}\n",
        "versions.txt": _versions(),
        "alerts.txt": "".join(f"{alert}\n" for alert in alerts),
        "doctor.txt": _output_of(sys.executable, "-m", "cabinet", "doctor", "--data", str(data)),
        "wiring.txt": pformat(wiring._asdict(), width=120, sort_dicts=False),
        **{name: _output_of(*command) for name, command in _LOGS.items()},
    }
    with replacing(file) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)


def _versions() -> bytes:
    lines = [f"cabinet {__version__}", f"Python {platform.python_version()}", platform.platform()]
    if updater := open_updater():
        return "\n".join([*lines, f"image {updater.version}", "", ""]).encode() + _content_of(updater.packages)
    packages = sorted(f"{package.name} {package.version}" for package in metadata.distributions())
    return "\n".join([*lines, "", *packages, ""]).encode()


def _content_of(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        return f"# {path} could not be read: {error.strerror}\n".encode()


def _output_of(*command: str) -> bytes:
    """Return all that a command prints, whatever its exit status: the doctor fails when it finds something."""
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=COMMAND_SECONDS)
    except (OSError, subprocess.TimeoutExpired) as error:
        return f"{command[0]} could not be run: {error}\n".encode()
    return done.stdout + done.stderr
