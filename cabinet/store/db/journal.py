"""The journal: a second record of the latest transactions, in a plain file beside the database.

Each commit appends three checksummed lines: the rows that it changed, the till and the setup. The newest backup and
the journal together can rebuild the database. A journal that is ahead of the database shows that SQLite's log was
lost or cut short, which SQLite itself cannot tell from a transaction that was never committed.
"""

import base64
import logging
import os
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from cabinet import files
from cabinet.store.backup import auto_backups
from cabinet.store.db import rows
from cabinet.store.db.state import decode_lines, encode_line, latest_parts, stored_lines

FILE = f"{files.DATABASE}.journal"
MAX_BYTES = 2 << 20  # a longer file drops what the newest backup holds, and at least half of itself
MAX_ROWS = 2000  # in one entry; a larger transaction is left to the next backup
_TAIL_BYTES = 64 << 10  # enough for the latest till and setup
_PUT, _DELETE = "put", "delete"

logger = logging.getLogger(__name__)

Edit = tuple[str, str, dict[str, Any]]  # put or delete; the table; the row, or its key


class JournalEntry(NamedTuple):
    """The edits that took the state's count of changes from `since` to `changes`."""

    since: int
    changes: int
    edits: list[Edit]


class Journal:
    """Collects the rows that a connection changes, in any table, and appends them to the file."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._edits: list[Edit] = []
        self._recorded = latest_changes(folder)

    def watch(self, db: sqlite3.Connection) -> None:
        """Start collecting on this connection. Call it again when the tables may have changed."""
        db.create_function("journal", -1, self._collect)
        for (trigger,) in db.execute("SELECT name FROM temp.sqlite_schema WHERE type = 'trigger'").fetchall():
            db.execute(f"DROP TRIGGER temp.{rows.quoted(trigger)}")
        for table in set(rows.tables(db)) - {"state"}:
            columns = list(rows.columns(db, table))
            put = _call(_PUT, table, "new", columns)
            delete = _call(_DELETE, table, "old", rows.key_columns(db, table) or columns)
            for action, body in (("INSERT", put), ("UPDATE", delete + put), ("DELETE", delete)):
                name = rows.quoted(f"{table} {action}")
                db.execute(f"CREATE TEMP TRIGGER {name} AFTER {action} ON main.{rows.quoted(table)} BEGIN {body} END")

    def begin(self) -> None:
        """Forget what was collected, at the start of a transaction."""
        self._edits = []

    def record(self, db: sqlite3.Connection, since: int, changes: int) -> None:
        """Append the transaction just committed, and sync it. A failure is only logged: the database has it."""
        if since == changes == self._recorded:
            return
        edits, self._edits = self._edits, []
        whole = since < changes and len(edits) <= MAX_ROWS
        try:
            state_lines = stored_lines(db)
            if self._append((_encode(JournalEntry(since, changes, edits)) if whole else b"") + state_lines) > MAX_BYTES:
                self._trim(state_lines)
            self._recorded = changes
        except (OSError, sqlite3.Error) as fault:
            logger.warning("cannot write %s: %s", FILE, fault)

    def _collect(self, action: str, table: str, *names_and_values: Any) -> None:
        if len(self._edits) <= MAX_ROWS:
            self._edits.append((action, table, dict(zip(names_and_values[::2], names_and_values[1::2], strict=True))))

    def _append(self, lines: bytes) -> int:
        path = self._folder / FILE
        if not path.exists():
            files.write_whole(path, lines)
            return len(lines)
        with path.open("ab") as stream:
            stream.write(lines)
            stream.flush()
            os.fsync(stream.fileno())
            return stream.tell()

    def _trim(self, state_lines: bytes) -> None:
        backed_up = auto_backups.latest_changes(self._folder)
        kept = b"".join(_encode(entry) for entry in entries(read(self._folder)) if entry.changes > backed_up)
        files.write_whole(self._folder / FILE, kept[-MAX_BYTES // 2 :] + state_lines)


def start_afresh(folder: Path, db: sqlite3.Connection) -> None:
    """Leave only the present state in the journal, once a backup holds the rest."""
    files.write_whole(folder / FILE, stored_lines(db))


def read(folder: Path, last_bytes: int = 4 * MAX_BYTES) -> bytes:
    """Return the end of the journal, or nothing if it cannot be read."""
    with suppress(OSError), (folder / FILE).open("rb") as stream:
        stream.seek(max(0, stream.seek(0, os.SEEK_END) - last_bytes))
        return stream.read()
    return b""


def latest_changes(folder: Path) -> int:
    """Return the state's count of changes as last journalled, or 0."""
    return max((part["changes"] for part in latest_parts([read(folder, _TAIL_BYTES)]).values()), default=0)


def entries(content: bytes) -> list[JournalEntry]:
    """Return the entries that pass their checksums, oldest first."""
    found = (
        JournalEntry(line["since"], line["changes"], line["edits"])
        for kind, line in decode_lines(content)
        if kind == "rows"
    )
    return sorted(found, key=lambda entry: entry.changes)


def covers(found: Iterable[JournalEntry], since: int, changes: int) -> bool:
    """Return whether these entries lead from one count of changes to the other without a gap."""
    for entry in found:
        if entry.since == since:
            since = entry.changes
    return since >= changes


def replay(db: sqlite3.Connection, found: Iterable[JournalEntry]) -> None:
    """Make the entries' edits again, as far as this database has their tables and columns."""
    columns = {table: rows.columns(db, table) for table in rows.tables(db)}
    for entry in found:
        for action, table, stored in entry.edits:
            row = {name: _from_json(value) for name, value in stored.items() if name in columns.get(table, ())}
            if row and action == _DELETE:
                rows.delete(db, table, row)
            elif row:
                with suppress(sqlite3.IntegrityError):  # written before a migration that changed the table
                    rows.insert(db, table, row, on_conflict="REPLACE")


def _call(action: str, table: str, row: str, columns: list[str]) -> str:
    def literal(text: str) -> str:
        return "'" + text.replace("'", "''") + "'"

    pairs = ", ".join(f"{literal(name)}, {row}.{rows.quoted(name)}" for name in columns)
    return f"SELECT journal({literal(action)}, {literal(table)}, {pairs});"


def _encode(entry: JournalEntry) -> bytes:
    edits = [(action, table, {name: _to_json(row[name]) for name in row}) for action, table, row in entry.edits]
    return encode_line("rows", entry._replace(edits=edits)._asdict()).encode()


def _to_json(value: object) -> object:
    return [base64.b64encode(value).decode()] if isinstance(value, bytes) else value


def _from_json(value: object) -> object:
    return base64.b64decode(value[0]) if isinstance(value, list) else value
