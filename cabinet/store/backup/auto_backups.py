"""The automatic backups: checked copies of the database under backups/, from which a damaged store is rebuilt.

The folder undo/ holds ordinary backup files of what the latest restores replaced.
"""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from cabinet import files
from cabinet.store.db import schema
from cabinet.store.db.faults import Damaged, Newer
from cabinet.store.db.state import read_state

FOLDER = "backups"
KEPT = 5
UNDO_FOLDER = "undo"
UNDO_KEPT = 3
SPARE_BYTES = 2 << 20  # a backup must not be what fills the disk
_NAME = ("auto-", ".db")
_UNDO_NAME = ("before-restore-", ".zip")
_LOCK_SECONDS = 60


def newest_first(folder: Path) -> list[Path]:
    """Return the automatic backups, newest first."""
    return [path for _, path in reversed(files.numbered(folder / FOLDER, *_NAME))]


def newest_sound(folder: Path) -> Path | None:
    """Return the newest backup that passes a full check."""
    return next(filter(_is_sound, newest_first(folder)), None)


def latest_changes(folder: Path) -> int:
    """Return the state's count of changes in the newest backup where it can be read, or 0."""
    return next((changes for changes in map(_changes_in, newest_first(folder)) if changes is not None), 0)


def is_stale(folder: Path, db: sqlite3.Connection) -> bool:
    """Return whether the store has changed since the newest backup."""
    changes, backups = read_state(db).changes, newest_first(folder)
    return _changes_in(backups[0]) != changes if backups else changes > 0


def is_newest_damaged(folder: Path) -> bool:
    """Check the whole of the newest backup, if there is one."""
    return not all(map(_is_sound, newest_first(folder)[:1]))


def make(folder: Path, db: sqlite3.Connection, kept: int = KEPT) -> None:
    """Add a backup, and only then drop the oldest. Raises Damaged for a store that is damaged or wound back."""
    with _locked(folder):
        backed_up = latest_changes(folder)
        if read_state(db).changes < backed_up:
            raise Damaged("it is behind its newest backup")
        make_room(folder, size_of(db) + SPARE_BYTES)
        path = files.next_numbered(folder / FOLDER, *_NAME)
        with files.replacing(path) as draft, closing(schema.connect(draft)) as backup:
            schema.copy(db, backup)
            backup.execute("PRAGMA journal_mode = DELETE")
            schema.verify(backup)
        _remove(folder, newest_first(folder)[kept:])


def make_room(folder: Path, needed_bytes: int) -> None:
    """See that this much is free, if need be by dropping all but the newest sound backup. Raises ENOSPC if not."""
    backups = newest_first(folder)
    if files.free_bytes(folder) < needed_bytes and len(backups) > 1 and (sound := newest_sound(folder)):
        _remove(folder, [path for path in backups if path != sound])
    if files.free_bytes(folder) < needed_bytes:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def undo_copies(folder: Path) -> list[Path]:
    """Return the files in undo/, newest first."""
    return [path for _, path in reversed(files.numbered(folder / UNDO_FOLDER, *_UNDO_NAME))]


def keep_for_undo(folder: Path, file: Path) -> None:
    """Move a backup file into undo/, and drop the oldest there."""
    undo = files.make_folder(folder / UNDO_FOLDER)
    file.rename(files.next_numbered(undo, *_UNDO_NAME))
    for old in undo_copies(folder)[UNDO_KEPT:]:
        old.unlink()
    files.sync(undo)


def size_of(db: sqlite3.Connection) -> int:
    """Return the database's size in bytes."""
    return int(db.execute("PRAGMA page_count").fetchone()[0]) * schema.PAGE_BYTES


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    lock = files.FolderLock(files.make_folder(folder / FOLDER))
    if not lock.take(_LOCK_SECONDS):
        raise TimeoutError("another backup is being made")
    try:
        yield
    finally:
        lock.release()


def _changes_in(backup: Path) -> int | None:
    with suppress(OSError, sqlite3.Error, ValueError, Damaged), closing(schema.connect_untouched(backup)) as db:
        return read_state(db).changes
    return None


def _is_sound(backup: Path) -> bool:
    with suppress(OSError, sqlite3.Error, ValueError, Damaged, Newer), closing(schema.connect_untouched(backup)) as db:
        schema.verify(db)
        return True
    return False


def _remove(folder: Path, backups: list[Path]) -> None:
    for path in backups:
        path.unlink(missing_ok=True)
    files.sync(folder / FOLDER)
