"""What can go wrong with a store, and how to tell a disk that will not take a write from a file that is damaged."""

import errno
import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

from cabinet.texts import Refusal


class Damaged(Exception):
    """The file is not a whole store."""


class Newer(Exception):
    """The file was written by a later version, so it is not ours to change."""


_FULL_BELOW_BYTES = 64 << 10
_DISK_CODES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}


def log(message: str) -> None:
    """For the journal, or whoever ran the command."""
    import logging

    logging.getLogger("cabinet.store").warning("cabinet: %s", message)


def _code(fault: BaseException) -> int:
    return int(getattr(fault, "sqlite_errorcode", 0)) & 0xFF


def is_disk_fault(fault: BaseException) -> bool:
    """True if the same file could work on a better day."""
    return isinstance(fault, OSError) or _code(fault) in _DISK_CODES


def is_plain_damage(fault: BaseException) -> bool:
    return isinstance(fault, Damaged) or _code(fault) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _is_full(fault: BaseException, place: object) -> bool:
    """SQLite reports a full disk as an I/O error when it cannot make or grow the files beside the database."""
    if _code(fault) in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN) and isinstance(place, Path):
        with suppress(OSError):
            return shutil.disk_usage(place if place.exists() else place.parent).free < _FULL_BELOW_BYTES
    return _code(fault) == sqlite3.SQLITE_FULL


def refusal_for(fault: BaseException, place: object) -> Refusal:
    """A storage fault in the operator's words."""
    number = getattr(fault, "errno", None)
    if isinstance(fault, Newer):
        return Refusal("store.newer")
    if number in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) or _is_full(fault, place):
        return Refusal("store.full", place=place)
    if number in (errno.EROFS, errno.EACCES, errno.EPERM) or _code(fault) == sqlite3.SQLITE_READONLY:
        return Refusal("store.read_only", place=place)
    if number == errno.ENOENT:
        return Refusal("store.missing", place=place)
    if is_disk_fault(fault):
        return Refusal("store.disk_fault", place=place, cause=getattr(fault, "strerror", None) or fault)
    return Refusal("store.damaged", place=place)
