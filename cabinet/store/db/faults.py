"""The store's errors, and tests that tell a disk that refuses a write from a file that is damaged."""

import errno
import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

from cabinet.texts import Refusal


class Damaged(Exception):
    """The file is not a whole store."""


class Newer(Exception):
    """The file was written by a later version, in a form that this version must not change."""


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


def _code(fault: BaseException) -> int:
    return int(getattr(fault, "sqlite_errorcode", 0)) & 0xFF


def is_disk_fault(fault: BaseException) -> bool:
    """Return whether the error comes from the disk or a lock, and not from the file's contents."""
    return isinstance(fault, OSError) or _code(fault) in _DISK_CODES


def is_plain_damage(fault: BaseException) -> bool:
    """Return whether the error by itself proves that the file is damaged."""
    return isinstance(fault, Damaged) or _code(fault) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _is_full(fault: BaseException, place: object) -> bool:
    """SQLite reports a full disk as an I/O error when it cannot make or grow the files beside the database."""
    if _code(fault) in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN) and isinstance(place, Path):
        with suppress(OSError):
            return shutil.disk_usage(place if place.exists() else place.parent).free < _FULL_BELOW_BYTES
    return _code(fault) == sqlite3.SQLITE_FULL


def refusal_for(fault: BaseException, place: object) -> Refusal:
    """Turn a storage error into a message for the operator."""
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
