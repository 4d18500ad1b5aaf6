"""Putting a backup in place. It is unpacked and checked beside the store, and takes over in one transaction.

That transaction also records the folder in which the backup's decks wait. After a power cut `tidy_up` therefore
either moves them in or throws them away, and the store is the old one or the new one, never a mix.
A copy of what it replaces waits there too, and moves to undo/ with the decks.
"""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from cabinet import files
from cabinet.decks.shelf import shelf_folder
from cabinet.store import auto_backups, schema
from cabinet.store.faults import refusal_for
from cabinet.store.state import State, read_state
from cabinet.store.writer import Done, Failed, Writer
from cabinet.texts import Refusal

_STAGE = "restoring-"
_UNDO_COPY = "undo.zip"


def restore(writer: Writer, file: Path, done: Done[None], failed: Failed) -> None:
    folder, now = writer.folder, writer.now()
    stage = folder / f"{_STAGE}{os.urandom(6).hex()}"

    def check() -> None:
        from cabinet.store.backup_file import unpack

        unpack(file, stage)

    def put_in_place(db: sqlite3.Connection) -> None:
        from cabinet.store.merge import merge

        with suppress(OSError):
            if auto_backups.is_stale(folder, db):
                auto_backups.make(folder, db)
        _write_undo_copy(db, stage)
        with closing(schema.connect(stage / files.DATABASE)) as incoming:
            with schema.transaction(incoming):
                merge(db, incoming, stage.name, now, _is_undo_copy(folder, file))
            schema.copy(incoming, db)
        with suppress(OSError):  # the restore stands, and the next start tries again
            _finish(stage, read_state(db))

    def give_up(refusal: Refusal) -> None:
        state = writer.memory.state
        writer.errand(lambda: _finish(stage, state), lambda _: failed(refusal), lambda _: failed(refusal))

    writer.errand(check, lambda _: writer.maintain(put_in_place, done, give_up), give_up)


def is_unfinished(folder: Path) -> bool:
    return any(folder.glob(f"{_STAGE}*"))


def tidy_up(folder: Path, state: State) -> None:
    for stage in folder.glob(f"{_STAGE}*"):
        _finish(stage, state)


def remove_undo_copies(folder: Path) -> None:
    for copy in (*auto_backups.undo_copies(folder), *folder.glob(f"{_STAGE}*/{_UNDO_COPY}")):
        copy.unlink()
        files.sync(copy.parent)


def _write_undo_copy(db: sqlite3.Connection, stage: Path) -> None:
    from cabinet.store.backup_file import write_undo_copy

    try:
        write_undo_copy(db, stage.parent, stage, stage / _UNDO_COPY)
    except OSError as fault:  # no room for a large file is no reason to lock coins out
        raise refusal_for(fault, stage.parent) from None


def _is_undo_copy(folder: Path, file: Path) -> bool:
    try:
        return any(map(file.samefile, auto_backups.undo_copies(folder)))
    except OSError:
        return False


def _finish(stage: Path, state: State) -> None:
    if stage.name == state.restoring:
        if (stage / _UNDO_COPY).exists():
            auto_backups.keep_for_undo(stage.parent, stage / _UNDO_COPY)
        for deck in sorted(shelf_folder(stage).glob("*")):
            target = files.make_folder(shelf_folder(stage.parent)) / deck.name
            if os.path.lexists(target):
                target.rename(files.make_folder(stage / "replaced") / deck.name)
            deck.rename(target)
            files.sync(target.parent)
    shutil.rmtree(stage, ignore_errors=True)
