"""Checksums on the rows of the books: closed periods, the audit, the lines by day and the tallies.

SQLite has none of its own, so it would not notice a changed digit. A row written without one is not checked.
"""

import json
import sqlite3
import zlib
from collections.abc import Mapping

from cabinet.store.db import rows
from cabinet.store.db.faults import Damaged

# The columns that each checksum covers. Stored rows depend on them, so they never change.
COVERED = {
    "periods": ("number", "opened_at", "closed_at", "totals"),
    "audit": ("id", "at", "kind", "reason", "game", "cents", "gifts"),
    "days": ("day", "period", "game", "cents", "spent_cents", "plays", "finished", "ticks"),
    "tallies": ("day", "period", "game", "name", "amount"),
}


def put(db: sqlite3.Connection, table: str, row: Mapping[str, object]) -> None:
    """Add or update a row, with its checksum."""
    rows.upsert(db, table, {**row, "checksum": _checksum(table, row)})


def is_sound(table: str, row: Mapping[str, object]) -> bool:
    """Return whether a row matches its checksum, if it has one."""
    return table not in COVERED or row.get("checksum") in (None, _checksum(table, row))


def verify(db: sqlite3.Connection) -> None:
    """Raise Damaged if any row of the books fails its checksum."""
    for table in COVERED.keys() & rows.tables(db):  # an older store lacks some
        if not all(is_sound(table, row) for row in rows.select(db, f"SELECT * FROM {table}")):
            raise Damaged(f"a row of {table} fails its checksum")


def _checksum(table: str, row: Mapping[str, object]) -> int:
    return zlib.crc32(json.dumps([row.get(name) for name in COVERED[table]], default=repr).encode())
