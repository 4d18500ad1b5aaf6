"""Claims: the one-time tokens with which a phone may sign one score.

The cabinet issues them and `cabinet web` takes them, through small files that are named by the token's hash. They are
kept out of the database, so no backup holds one. A claim's age is measured on the machine's monotonic clock, within one
boot. The date plays no part, since a Pi's can be wrong or jump, and a simulated cabinet has a date of its own.
"""

import base64
import hashlib
import json
import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cabinet import files
from cabinet.store.db.snapshot import Entry
from cabinet.store.web_files import web_folder

LIFETIME_SECONDS = 30 * 60
TOKEN_BYTES = 16
PATH_PREFIX = "/claim/"
_BOOT_ID = Path("/proc/sys/kernel/random/boot_id")


class Claim(NamedTuple):
    cabinet_id: str
    score_id: int
    points: int
    ticks: int
    boot: str
    issued_at: float  # on the monotonic clock

    def is_for(self, cabinet_id: str, entry: Entry) -> bool:
        """Return whether this is the very score. After a restore, its id alone could be another's."""
        return self[:4] == (cabinet_id, entry.id, entry.points, entry.ticks)


def new_token() -> str:
    """Return a token in capitals and digits, which a QR code stores in the least room."""
    return base64.b32encode(secrets.token_bytes(TOKEN_BYTES)).decode().rstrip("=")


class Claims:
    """The claims of one data folder. Every method uses the disk, so none is for the frame thread."""

    def __init__(self, data: Path) -> None:
        self._folder = web_folder(data) / "claims"

    def issue(self, token: str, cabinet_id: str, entry: Entry) -> None:
        """Store a claim, and clear away the expired ones. Nothing is synced, since a power cut ends every claim."""
        for file in files.make_folder(self._folder).iterdir():
            if _read(file.with_suffix("")) is None:
                file.unlink(missing_ok=True)
        claim = Claim(cabinet_id, entry.id, entry.points, entry.ticks, _boot(), time.monotonic())
        self._file(token).write_text(json.dumps(claim), encoding="utf-8")
        files.adopt(self._file(token))

    def find(self, token: str) -> Claim | None:
        """Return a token's claim, or None if it is unknown, used or expired."""
        return _read(self._file(token))

    def note_opened(self, token: str) -> None:
        """Tell the cabinet that a phone has opened this claim's page."""
        with suppress(OSError):
            self._opened_file(token).touch()

    def is_opened(self, token: str) -> bool:
        return self._opened_file(token).exists()

    def remove(self, token: str) -> None:
        for file in (self._file(token), self._opened_file(token)):
            with suppress(OSError):
                file.unlink()

    def _file(self, token: str) -> Path:
        return self._folder / hashlib.sha256(token.encode(errors="replace")).hexdigest()

    def _opened_file(self, token: str) -> Path:
        return self._file(token).with_suffix(".opened")


def _read(file: Path) -> Claim | None:
    with suppress(OSError, ValueError, TypeError):
        claim = Claim(*json.loads(file.read_bytes()))
        if claim.boot == _boot() and 0 <= time.monotonic() - claim.issued_at < LIFETIME_SECONDS:
            return claim
    return None


def _boot() -> str:
    """Return the id of this boot, which only Linux has."""
    return _BOOT_ID.read_text(encoding="ascii").strip() if _BOOT_ID.exists() else ""
