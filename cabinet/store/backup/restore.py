"""Putting a backup in place. It is unpacked and checked beside the store, and takes over in one transaction.

That transaction also records the folder in which the backup's other items (decks, packs and so on) wait. After a power
cut, `tidy_up` either moves them in or throws them away, so the data is the old or the new, never a mix. A copy of what
the restore replaces waits in the same folder, and moves to undo/.
"""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from cabinet import files
from cabinet.store.backup import auto_backups, contents, merge
from cabinet.store.backup.archive import refusing_lack_of_memory, write_undo_copy
from cabinet.store.backup.archive_reader import unpack
from cabinet.store.backup.merge import RestorePlan
from cabinet.store.db import schema
from cabinet.store.db.faults import refusal_for
from cabinet.store.db.state import State, read_state
from cabinet.store.db.writer import Done, Failed, Writer
from cabinet.texts import Refusal

_STAGING_PREFIX = "restoring-"
_UNDO_COPY = "undo.zip"


def plan_restore(writer: Writer, file: Path, done: Done[RestorePlan], failed: Failed) -> None:
    """Unpack and check a backup in the background, and answer with what restoring it would do."""
    folder, current = writer.folder, writer.snapshot.state
    staging = folder / f"{_STAGING_PREFIX}{os.urandom(6).hex()}"

    def plan() -> RestorePlan:
        try:
            unpack(file, staging, migrate=False)
            with closing(schema.connect(staging / files.DATABASE)) as incoming:
                return RestorePlan(current, read_state(incoming), _is_undo_copy(folder, file))
        finally:
            shutil.rmtree(staging, ignore_errors=True)

    writer.run_in_background(plan, done, failed)


def restore(writer: Writer, file: Path, done: Done[None], failed: Failed, same_cabinet: bool | None = None) -> None:
    """Check the backup in the background, then have the writer put it in place."""
    folder, now = writer.folder, writer.now()
    staging = folder / f"{_STAGING_PREFIX}{os.urandom(6).hex()}"

    @refusing_lack_of_memory()
    def put_in_place(db: sqlite3.Connection) -> None:
        with suppress(OSError):
            if auto_backups.is_stale(folder, db):
                auto_backups.make(folder, db)
        _write_undo_copy(db, staging)
        with closing(schema.connect(staging / files.DATABASE)) as incoming:
            with schema.transaction(incoming):
                merge.merge(db, incoming, staging.name, now, _is_undo_copy(folder, file), same_cabinet)
            _make_room_for(incoming, folder)
            schema.copy(incoming, db)
        with suppress(OSError):  # the restore stands, and the next start tries again
            _finish(staging, read_state(db))

    def give_up(refusal: Refusal) -> None:
        state = writer.snapshot.state
        writer.run_in_background(lambda: _finish(staging, state), lambda _: failed(refusal), lambda _: failed(refusal))

    writer.run_in_background(
        partial(unpack, file, staging), lambda _: writer.maintain(put_in_place, done, give_up), give_up
    )


def is_unfinished(folder: Path) -> bool:
    """Say whether a restore was cut short."""
    return any(folder.glob(f"{_STAGING_PREFIX}*"))


def tidy_up(folder: Path, state: State) -> None:
    """Finish a restore that was cut short after it took over, and remove what any other left."""
    for staging in folder.glob(f"{_STAGING_PREFIX}*"):
        _finish(staging, state)


def remove_undo_copies(folder: Path) -> None:
    for copy in (*auto_backups.undo_copies(folder), *folder.glob(f"{_STAGING_PREFIX}*/{_UNDO_COPY}")):
        copy.unlink()
        files.sync(copy.parent)


def _write_undo_copy(db: sqlite3.Connection, staging: Path) -> None:
    try:
        write_undo_copy(db, staging.parent, staging, staging / _UNDO_COPY)
    except OSError as fault:  # no room for a large file is no reason to lock coins out
        raise refusal_for(fault, staging.parent) from None


def _make_room_for(incoming: sqlite3.Connection, folder: Path) -> None:
    """Refuse rather than fill the card: the whole database is written to the log first, and then to its file."""
    try:
        auto_backups.make_room(folder, 2 * auto_backups.size_of(incoming) + auto_backups.SPARE_BYTES)
    except OSError as fault:
        raise refusal_for(fault, folder) from None


def _is_undo_copy(folder: Path, file: Path) -> bool:
    try:
        return any(map(file.samefile, auto_backups.undo_copies(folder)))
    except OSError:
        return False


def _finish(staging: Path, state: State) -> None:
    if staging.name == state.restoring:
        if (staging / _UNDO_COPY).exists():
            auto_backups.keep_for_undo(staging.parent, staging / _UNDO_COPY)
        for item in contents.items(staging):
            target, replaced = staging.parent / item, staging / "replaced" / item
            files.make_folder(target.parent)
            if os.path.lexists(target):
                files.make_folder(replaced.parent)
                target.replace(replaced)
            (staging / item).replace(target)
            files.sync(target.parent)
    shutil.rmtree(staging, ignore_errors=True)
