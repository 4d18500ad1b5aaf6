"""Version 2 adds the log of coins and refused pulses, and a checksum to each row of the books."""

import sqlite3

from cabinet.store.db import checksums, rows

ADDITIVE = False  # version 1 drops the state's fields that it does not know
BOOK_TABLES = ("coin_log",)


def apply(db: sqlite3.Connection) -> None:
    db.execute(
        "CREATE TABLE coin_log (id INTEGER PRIMARY KEY, at INT NOT NULL, until INT NOT NULL, kind TEXT NOT NULL,"
        " cents INT NOT NULL, pulses INT NOT NULL, min_us INT NOT NULL, max_us INT NOT NULL) STRICT"
    )
    for table in ("periods", "audit", "days"):
        db.execute(f"ALTER TABLE {table} ADD COLUMN checksum INT")
        for row in list(rows.select(db, f"SELECT * FROM {table}")):
            checksums.put(db, table, row)
