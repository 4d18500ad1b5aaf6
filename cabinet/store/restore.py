"""Putting a backup in place. It is unpacked and checked beside the store, and takes over in one transaction.

That transaction also records the folder in which the backup's decks wait. After a power cut `tidy_up` therefore
either moves them in or throws them away, and the store is the old one or the new one, never a mix.
A copy of what it replaces waits there too, and moves to undo/ with the decks.
"""

import os
import shutil
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

from cabinet import files
from cabinet.decks.shelf import shelf_folder
from cabinet.store import auto_backups, schema
from cabinet.store.change import Change
from cabinet.store.faults import refusal_for
from cabinet.store.state import TILL, State, Totals, read_state, with_fields, write_state
from cabinet.store.writer import Done, Failed, Writer
from cabinet.texts import Refusal

SET_ASIDE = "alert.store.takings_set_aside"
RESTORED_LINE, TAKINGS_LINE, CREDITS_LINE = "restored", "takings_set_aside", "credits_set_aside"  # in the audit
_STAGE = "restoring-"
_UNDO_COPY = "undo.zip"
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
        _write_undo_copy(db, stage)
        with closing(schema.connect(stage / files.DATABASE)) as incoming:
            with schema.transaction(incoming):
                _merge(db, incoming, stage.name, now, _is_undo_copy(folder, file))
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


def _merge(db: sqlite3.Connection, incoming: sqlite3.Connection, stage_name: str, now: int, undoing: bool) -> None:
    """The cash box is not in a backup. So books that have gone further than the backup's stay, credits and all."""
    current, backup = read_state(db), read_state(incoming)
    change = Change(incoming, backup, now)
    # Takings that came with a backup were never in this cash box. While there are no others, they can go again.
    no_coin_since = current.cents_taken_here == backup.cents_taken_here
    books_go_back = undoing and no_coin_since and current.restored_cents != backup.restored_cents
    books_stay = not books_go_back and _progress(current) > _progress(backup)
    if books_stay:
        _keep_books(db, change, current)
    elif not books_go_back:
        _keep_set_aside_lines(db, incoming)
    change.audit(RESTORED_LINE)
    if not books_go_back:
        change.set(lifetime=Totals(*map(max, current.lifetime, backup.lifetime)))
        if SET_ASIDE in current.notices:
            _raise_alert(change)
        if (current.lifetime, current.purse) == (backup.lifetime, backup.purse):  # the same books
            change.set(restored_cents=current.restored_cents, set_aside_cents=current.set_aside_cents)
        elif not books_stay:
            _set_aside(change, current)
    change.set(
        changes=max(current.changes, backup.changes) + 1,
        changed_at=now,
        next_play=max(current.next_play, backup.next_play),
        next_event=max(current.next_event, backup.next_event),
        last_write=current.last_write,
        wiping=current.wiping or backup.wiping,
        wrong_pins=0,
        restoring=stage_name,
    )
    write_state(incoming, change.state)


def _progress(state: State) -> tuple[int, ...]:
    """The end of a game moves no total, but it is progress: the game must not be refunded."""
    return state.lifetime.cents, sum(state.lifetime), state.period_number, -len(state.open_plays)


def _keep_books(db: sqlite3.Connection, change: Change, current: State) -> None:
    incoming = change.db
    for play in set(change.state.open_plays) - set(current.open_plays):  # these books will never close its row
        query = "SELECT ticks, outcome FROM plays WHERE id = ? AND at = ? AND outcome != 'open'"
        ending = db.execute(query, (play.id, play.at)).fetchone() or (0, "cut_short")
        incoming.execute("UPDATE plays SET ticks = ?, outcome = ? WHERE id = ?", (*ending, play.id))
    change.state = with_fields(change.state, current, TILL)
    for table in _BOOK_TABLES:
        rows = db.execute(f"SELECT * FROM {table}")
        incoming.execute(f"DELETE FROM {table}")
        incoming.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows.description))})", rows)


def _set_aside(change: Change, current: State) -> None:
    """Record the money of books that give way. It is not added, since a later backup of them counts it already."""
    taken_cents = current.lifetime.cents - current.restored_cents
    held_cents = current.purse.cents + sum(play.cents for play in current.open_plays)
    held_gifts = current.purse.gifts + sum(play.gifts for play in current.open_plays)
    if taken_cents > 0:
        change.audit(TAKINGS_LINE, cents=taken_cents)
        _raise_alert(change)
    else:
        held_cents = 0  # it came with a backup
    if held_cents or held_gifts:
        change.audit(CREDITS_LINE, cents=held_cents, gifts=held_gifts)
        _raise_alert(change)
    change.set(restored_cents=change.state.lifetime.cents, set_aside_cents=current.cents_taken_here)


def _keep_set_aside_lines(db: sqlite3.Connection, incoming: sqlite3.Connection) -> None:
    """Those of earlier restores, which would go with the rest of the audit."""
    query = "SELECT at, kind, reason, game, cents, gifts FROM audit WHERE kind IN (?, ?) ORDER BY id"
    ours, theirs = (Counter(source.execute(query, (TAKINGS_LINE, CREDITS_LINE))) for source in (db, incoming))
    incoming.executemany("INSERT INTO audit VALUES (NULL, ?, ?, ?, ?, ?, ?)", (ours - theirs).elements())


def _raise_alert(change: Change) -> None:
    change.set(notices={**change.state.notices, SET_ASIDE: ""})
