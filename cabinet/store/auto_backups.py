"""The automatic backups: checked copies of the database under backups/, which a damaged store is healed from.

Under undo/ are ordinary backup files of what the latest restores replaced.
"""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from cabinet import files
from cabinet.store import schema
from cabinet.store.faults import Damaged
from cabinet.store.state import read_state

FOLDER = "backups"
KEPT = 5
UNDO_FOLDER = "undo"
UNDO_KEPT = 3
SPARE_BYTES = 2 << 20  # a backup must not be what fills the disk
_NAME = ("auto-", ".db")
_UNDO_NAME = ("before-restore-", ".zip")
_PATIENCE_SECONDS = 60


def newest_first(folder: Path) -> list[Path]:
    return [path for _, path in reversed(files.numbered(folder / FOLDER, *_NAME))]


def is_stale(folder: Path, db: sqlite3.Connection) -> bool:
    changes = read_state(db).changes
    backups = newest_first(folder)
    if not backups:
        return changes > 0
    try:
        with closing(schema.connect_untouched(backups[0])) as backup:
            return read_state(backup).changes != changes
    except (sqlite3.Error, Damaged, ValueError):
        return True


def make(folder: Path, db: sqlite3.Connection) -> None:
    """Raises Damaged rather than let a copy of a damaged store push out a good one."""
    with _locked(folder):
        _add(folder, db)
        _keep_only(folder, KEPT)


def start_afresh(folder: Path, db: sqlite3.Connection) -> None:
    """Leave one backup, of the store as it is now: the older ones hold what has just been wiped."""
    with _locked(folder):
        try:
            _add(folder, db)
        except BaseException:
            _keep_only(folder, 0)
            raise
        _keep_only(folder, 1)


def undo_copies(folder: Path) -> list[Path]:
    """Newest first."""
    return [path for _, path in reversed(files.numbered(folder / UNDO_FOLDER, *_UNDO_NAME))]


def keep_for_undo(folder: Path, file: Path) -> None:
    undo = files.make_folder(folder / UNDO_FOLDER)
    file.rename(files.next_numbered(undo, *_UNDO_NAME))
    for old in undo_copies(folder)[UNDO_KEPT:]:
        old.unlink()
    files.sync(undo)


def size_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA page_count").fetchone()[0]) * schema.PAGE_BYTES


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    lock = files.FolderLock(files.make_folder(folder / FOLDER))
    if not lock.take(_PATIENCE_SECONDS):
        raise TimeoutError("another backup is being made")
    try:
        yield
    finally:
        lock.release()


def _add(folder: Path, db: sqlite3.Connection) -> None:
    needed_bytes = size_of(db) + SPARE_BYTES
    if files.free_bytes(folder) < needed_bytes:
        _keep_only(folder, 1)
    if files.free_bytes(folder) < needed_bytes:
        raise OSError(errno.ENOSPC, "no room for a backup")
    path = files.next_numbered(folder / FOLDER, *_NAME)
    with files.replacing(path) as draft, closing(schema.connect(draft)) as backup:
        schema.copy(db, backup)
        backup.execute("PRAGMA journal_mode = DELETE")
        schema.verify(backup)


def _keep_only(folder: Path, count: int) -> None:
    for path in newest_first(folder)[count:]:
        path.unlink()
    files.sync(folder / FOLDER)
