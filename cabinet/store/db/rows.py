"""Helpers that read and write rows by column name, so that a table can gain a column without breaking its inserts.

Table and column names come from our code or from a verified schema, never from a user.
"""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from typing import Any


def select(db: sqlite3.Connection, query: str, parameters: Sequence[object] = ()) -> Iterator[dict[str, Any]]:
    """Yield the rows of a query by column name."""
    cursor = db.execute(query, parameters)
    names = [column[0] for column in cursor.description]
    for values in cursor:
        yield dict(zip(names, values, strict=True))


def insert(db: sqlite3.Connection, table: str, row: Mapping[str, object], on_conflict: str = "ABORT") -> int:
    """Add a row and return its rowid."""
    return db.execute(_insert_sql(table, row, on_conflict), tuple(row.values())).lastrowid or 0


def delete(db: sqlite3.Connection, table: str, key: Mapping[str, object]) -> None:
    """Delete the rows that have these values."""
    where = " AND ".join(f"{quoted(name)} IS ?" for name in key)
    db.execute(f"DELETE FROM {quoted(table)} WHERE {where}", tuple(key.values()))


def upsert(db: sqlite3.Connection, table: str, row: Mapping[str, object]) -> None:
    """Add a row, or update the one with the same key. Unlike INSERT OR REPLACE, this keeps the other columns."""
    updates = ", ".join(f"{quoted(name)} = excluded.{quoted(name)}" for name in row)
    db.execute(f"{_insert_sql(table, row)} ON CONFLICT DO UPDATE SET {updates}", tuple(row.values()))


def copy_table(source: sqlite3.Connection, target: sqlite3.Connection, table: str) -> None:
    """Replace the target's rows with the source's, in the columns that both have."""
    shared = [name for name in columns(source, table) if name in columns(target, table)]
    names = ", ".join(map(quoted, shared))
    target.execute(f"DELETE FROM {quoted(table)}")
    target.executemany(
        _insert_sql(table, dict.fromkeys(shared)), source.execute(f"SELECT {names} FROM {quoted(table)}")
    )


def tables(db: sqlite3.Connection) -> list[str]:
    """Return the names of all tables but SQLite's own."""
    query = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*' ORDER BY name"
    return [name for (name,) in db.execute(query)]


def columns(db: sqlite3.Connection, table: str) -> dict[str, str]:
    """Return a table's column names with their types, or nothing if there is no such table."""
    return {name: kind for _, name, kind, *_ in db.execute(f"PRAGMA table_info({quoted(table)})")}


def key_columns(db: sqlite3.Connection, table: str) -> list[str]:
    """Return the columns of a table's primary key."""
    return [name for _, name, *_, in_key in db.execute(f"PRAGMA table_info({quoted(table)})") if in_key]


def quoted(name: str) -> str:
    """Return a table's or column's name as an SQL identifier."""
    return "`" + name.replace("`", "``") + "`"  # SQLite takes an unknown name in double quotes for a string


def _insert_sql(table: str, row: Mapping[str, object], on_conflict: str = "ABORT") -> str:
    names = ", ".join(map(quoted, row))
    return f"INSERT OR {on_conflict} INTO {quoted(table)} ({names}) VALUES ({', '.join('?' * len(row))})"
