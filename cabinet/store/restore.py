"""Putting a backup in place. It is unpacked and checked beside the store, and takes over in one transaction.

That transaction also records the folder in which the backup's decks wait. After a power cut `tidy_up` therefore
either moves them in or throws them away, and the store is the old one or the new one, never a mix.
"""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from cabinet import files
from cabinet.decks.shelf import shelf_folder
from cabinet.store import auto_backups, schema
from cabinet.store.change import Change
from cabinet.store.state import TILL, State, Totals, read_state, with_fields, write_state
from cabinet.store.writer import Done, Failed, Writer
from cabinet.texts import Refusal

_STAGE = "restoring-"
_BOOK_TABLES = ("days", "periods", "audit")


def restore(writer: Writer, file: Path, done: Done[None], failed: Failed) -> None:
    folder, now = writer.folder, writer.now()
    stage = folder / f"{_STAGE}{os.urandom(6).hex()}"

    def check() -> None:
        from cabinet.store.backup_file import unpack

        unpack(file, stage)

    def put_in_place(db: sqlite3.Connection) -> None:
        with suppress(OSError):
            if auto_backups.is_stale(folder, db):
                auto_backups.make(folder, db)
        with closing(schema.connect(stage / files.DATABASE)) as incoming:
            with schema.transaction(incoming):
                _merge(db, incoming, stage.name, now)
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


def _finish(stage: Path, state: State) -> None:
    if stage.name == state.restoring:
        for deck in sorted(shelf_folder(stage).glob("*")):
            target = files.make_folder(shelf_folder(stage.parent)) / deck.name
            if os.path.lexists(target):
                target.rename(files.make_folder(stage / "replaced") / deck.name)
            deck.rename(target)
            files.sync(target.parent)
    shutil.rmtree(stage, ignore_errors=True)


def _merge(db: sqlite3.Connection, incoming: sqlite3.Connection, stage_name: str, now: int) -> None:
    """The cash box is not in a backup. So books that have gone further than the backup's stay, credits and all."""
    current, backup = read_state(db), read_state(incoming)
    merged = backup
    if _progress(current) > _progress(backup):
        merged = with_fields(backup, current, TILL)
        for table in _BOOK_TABLES:
            rows = db.execute(f"SELECT * FROM {table}")
            incoming.execute(f"DELETE FROM {table}")
            incoming.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows.description))})", rows)
    change = Change(incoming, merged, now)
    change.set(
        changes=max(current.changes, backup.changes) + 1,
        changed_at=now,
        lifetime=Totals(*map(max, current.lifetime, backup.lifetime)),
        next_play=max(current.next_play, backup.next_play),
        next_event=max(current.next_event, backup.next_event),
        last_write=current.last_write,
        wiping=current.wiping or backup.wiping,
        wrong_pins=0,
        restoring=stage_name,
    )
    change.audit("restored")
    write_state(incoming, change.state)


def _progress(state: State) -> tuple[int, ...]:
    return state.lifetime.cents, sum(state.lifetime), state.period_number
