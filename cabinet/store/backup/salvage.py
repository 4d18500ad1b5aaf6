"""Brings a backup up to date from the journal and from what is left of a damaged store, and counts what is missing."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from cabinet import files
from cabinet.store.backup import auto_backups
from cabinet.store.days import follow_zone, stamp
from cabinet.store.db import checksums, journal, rows, schema
from cabinet.store.db.faults import Damaged
from cabinet.store.db.state import BAR, State, latest_parts, read_state, salvage_state, stored_lines, write_state

TAKINGS_UNSURE = "alert.store.takings_unsure"
DAYS_LOST = "alert.store.days_lost"
PERIODS_LOST = "alert.store.periods_lost"
PLAYS_LOST = "alert.store.plays_lost"
_HEAD_BYTES = 8 << 20  # read of each file: the state's page is near the start, and a log is shorter than this
_UNREADABLE = (OSError, sqlite3.Error, ValueError, Damaged)


class _Missing(NamedTuple):
    """What the totals count but the tables do not hold."""

    cents: int
    periods: int
    plays: int


def remains_of_state(folder: Path) -> list[bytes]:
    """Return the contents of every file that may hold a whole till or setup line."""
    database, log = folder / files.DATABASE, folder / f"{files.DATABASE}-wal"
    found = [journal.read(folder)]
    # The draft is there if the power went in the middle of a recovery.
    for path in (database, log, files.unfinished(database), *auto_backups.newest_first(folder)[:1]):
        with suppress(OSError), path.open("rb") as stream:
            found.append(stream.read(_HEAD_BYTES))
    for path in (database, *auto_backups.newest_first(folder)):  # a line longer than a page is in pieces in the file
        with suppress(*_UNREADABLE), closing(_open_ruin(path)) as db:
            found.append(stored_lines(db))
    return found


def bring_up_to_date(db: sqlite3.Connection, folder: Path, remains: list[bytes], known: State | None) -> None:
    """Add everything later to `db`, a copy of a backup or an empty store, and store an alert for each loss.

    `known` is the last state that this process saw on the disk.
    """
    with schema.transaction(db):
        backed_up, missing_before = read_state(db), _missing(db)
        salvage_state(db, remains)
        if known and known.changes > read_state(db).changes:
            write_state(db, known)
        state, content = read_state(db), journal.read(folder)
        entries = [entry for entry in journal.entries(content) if entry.changes > backed_up.changes]
        if journal.covers(entries, backed_up.changes, state.changes):
            journal.replay(db, entries)
        else:
            _fill_gaps(db, folder, entries, backed_up.changes)
            state = _drop_orphans(db, state)
        state = _with_losses(state, missing_before, _missing(db))
        journalled = latest_parts([content]).get("till", {}).get("changes", -1)
        if state.changes and not known and journalled < state.changes:
            follow_zone(state.settings)  # the store is not open yet
            state = state.with_alert(TAKINGS_UNSURE, when=stamp(state.changed_at)[:-3])
        write_state(db, state)


def add_state_alone(db: sqlite3.Connection, remains: list[bytes]) -> None:
    """Give `db` the latest money and settings but no rows, and store an alert for each loss."""
    missing_before = _missing(db)
    salvage_state(db, remains)
    write_state(db, _with_losses(_drop_orphans(db, read_state(db)), missing_before, _missing(db)))


def _fill_gaps(db: sqlite3.Connection, folder: Path, entries: list[journal.JournalEntry], backed_up: int) -> None:
    """Use the damaged store's own rows as well, at their place in time among the journal's entries."""
    age = None
    with suppress(*_UNREADABLE), closing(_open_ruin(folder / files.DATABASE)) as ruin:
        age = read_state(ruin).changes
    journal.replay(db, (entry for entry in entries if entry.changes <= (age or 0)))
    if age is None or age > backed_up:
        with suppress(*_UNREADABLE), closing(_open_ruin(folder / files.DATABASE)) as ruin:
            for table in set(rows.tables(db)) - {"state"}:
                _copy_readable_rows(ruin, db, table, on_conflict="IGNORE" if age is None else "REPLACE")
    journal.replay(db, (entry for entry in entries if entry.changes > (age or 0)))


def _copy_readable_rows(ruin: sqlite3.Connection, db: sqlite3.Connection, table: str, on_conflict: str) -> None:
    columns = rows.columns(db, table)
    for found in _readable_rows(ruin, table):
        if checksums.is_sound(table, found):
            with suppress(sqlite3.IntegrityError):
                rows.insert(db, table, {name: found[name] for name in found if name in columns}, on_conflict)


def _readable_rows(ruin: sqlite3.Connection, table: str) -> Iterator[dict[str, object]]:
    """Yield a table's rows up to the first damaged page, and then from its end back to the last one."""
    with suppress(*_UNREADABLE):
        yield from rows.select(ruin, f"SELECT * FROM {rows.quoted(table)} NOT INDEXED")
        return
    with suppress(*_UNREADABLE):
        order = ", ".join(f"{rows.quoted(name)} DESC" for name in rows.key_columns(ruin, table) or ["rowid"])
        yield from rows.select(ruin, f"SELECT * FROM {rows.quoted(table)} NOT INDEXED ORDER BY {order}")


def _drop_orphans(db: sqlite3.Connection, state: State) -> State:
    """Delete the rows of wiped events, and those whose board or score is gone."""
    before = db.total_changes
    events = ", ".join(map(str, (BAR, *(event.id for event in state.events))))
    for table in rows.tables(db):
        if "event" in rows.columns(db, table):
            db.execute(f"DELETE FROM {rows.quoted(table)} WHERE event NOT IN ({events})")
    wiped = db.total_changes > before
    db.execute("DELETE FROM scores WHERE board NOT IN (SELECT id FROM boards)")
    db.execute("DELETE FROM replays WHERE NOT EXISTS (SELECT 1 FROM scores WHERE id = replays.score AND listed)")
    db.execute("DELETE FROM periods WHERE number >= ?", (state.period_number,))
    return state._replace(wiping=state.wiping or wiped)


def _missing(db: sqlite3.Connection) -> _Missing:
    state = read_state(db)
    cents, periods, plays = db.execute(
        "SELECT (SELECT total(cents) FROM days), (SELECT count() FROM periods), (SELECT count() FROM plays)"
    ).fetchone()
    started = state.lifetime.plays + sum(event.plays for event in state.events)
    return _Missing(state.lifetime.cents - int(cents), state.period_number - 1 - periods, started - plays)


def _with_losses(state: State, before: _Missing, after: _Missing) -> State:
    """Add an alert for each figure that is shorter than it was in the backup, which may lack some rows itself."""
    for key, field, old, new in zip(
        (DAYS_LOST, PERIODS_LOST, PLAYS_LOST), ("cents", "n", "n"), before, after, strict=True
    ):
        if new > max(old, 0):
            state = state.with_alert(key, **{field: new - max(old, 0)})
    return state


def _open_ruin(path: Path) -> sqlite3.Connection:
    if not path.stat().st_size:  # SQLite would take it for a new database and delete its log
        raise Damaged("empty")
    return schema.connect_untouched(path)
