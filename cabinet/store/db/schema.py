"""The database file: how it is opened, created, migrated and checked."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from cabinet.store.db import checksums, migrations, rows
from cabinet.store.db.faults import Damaged, Newer, is_disk_fault
from cabinet.store.db.snapshot import Figures
from cabinet.store.db.state import MAX_NUMBER, State, Totals, from_json, read_state, write_state

APPLICATION_ID = 0x4F574C21  # "OWL!"
PAGE_BYTES = 4096
BUSY_SECONDS = 5.0
WAL_BYTES = 4 << 20
MAX_VALUE_BYTES = 4 << 20  # a scrambled length is then an error, and not a demand for gigabytes
CACHE_PAGES = 32  # for the connection that stays open. SQLite's own 2 MB would fill over months, like a leak

_COMPATIBILITY = "compatibility"  # a row of `state`: "<version> <oldest version that may write it>"


def connect(path: Path | None, options: str = "mode=rw") -> sqlite3.Connection:
    """Open a fully synced connection to an existing file, or to a database in memory if `path` is None."""
    target = f"{path.absolute().as_uri()}?{options}" if path else ":memory:"
    db = sqlite3.connect(target, uri=True, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES)
        for pragma in (
            "synchronous = FULL",
            "secure_delete = ON",
            "cell_size_check = ON",
            "trusted_schema = OFF",
            f"journal_size_limit = {WAL_BYTES}",
        ):
            db.execute(f"PRAGMA {pragma}")
    except BaseException:
        db.close()
        raise
    return db


def connect_untouched(path: Path) -> sqlite3.Connection:
    """Open a file for reading without changing it, and without creating a log beside it."""
    log = path.with_name(path.name + "-wal")
    return connect(path, "mode=ro" if log.exists() else "immutable=1")


@contextmanager
def transaction(db: sqlite3.Connection, mode: str = "IMMEDIATE") -> Iterator[None]:
    """Commit at the end of the block, or roll back if it raises."""
    db.execute(f"BEGIN {mode}")
    try:
        yield
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")


def version_of(db: sqlite3.Connection) -> int:
    """Return the schema version. Raises Newer for a later one, unless all its further steps were additive."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID or version < 1:
        raise Damaged("not a cabinet's store")
    if version > len(migrations.STEPS) and not _admits_us(db, version):
        raise Newer
    return version


def create(db: sqlite3.Connection) -> None:
    """Make an empty store of the current version."""
    db.execute(f"PRAGMA page_size = {PAGE_BYTES}")
    with transaction(db):
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        _upgrade(db, 0)
        write_state(db, State())


def migrate(db: sqlite3.Connection) -> None:
    """Run the pending steps in one transaction, so that a migration cut short leaves the old store whole."""
    if version_of(db) < len(migrations.STEPS):
        with transaction(db):
            _upgrade(db, version_of(db))


def copy(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Replace the whole target with the source, in one transaction."""

    def give_up_if_busy(status: int, remaining: int, total: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):  # Python would retry for ever
            raise TimeoutError("the database is locked")

    source.backup(target, progress=give_up_if_busy)


def empty_log(db: sqlite3.Connection) -> bool:
    """Move the write-ahead log into the database and cut it to nothing. Returns False if a reader is in the way."""
    return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]


def verify(db: sqlite3.Connection) -> None:
    """Check every page and row, and raise Damaged, Newer or a disk's error. It is too slow for start-up."""
    try:
        with transaction(db, "DEFERRED"):
            _verify(db)
    except (sqlite3.Error, ValueError, RecursionError) as fault:
        if is_disk_fault(fault):
            raise
        raise Damaged(str(fault)) from None


def _verify(db: sqlite3.Connection) -> None:
    if not _has_our_tables(db) or db.execute("PRAGMA page_size").fetchone()[0] != PAGE_BYTES:
        raise Damaged("the tables are not ours")
    if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise Damaged("the integrity check failed")
    json.dumps(read_state(db), ensure_ascii=False).encode()  # it must be fit to write back
    checksums.verify(db)
    for (totals,) in db.execute("SELECT totals FROM periods"):
        from_json(Totals, json.loads(totals))
    for figure in Figures._fields:
        if db.execute(f"SELECT total(abs({figure})) FROM days").fetchone()[0] >= MAX_NUMBER:
            raise Damaged("the days' figures are too large to add up")
    # SQLite does not mind bytes that are not UTF-8. Fetching them does.
    for table in rows.tables(db):
        texts = [rows.quoted(name) for name, kind in rows.columns(db, table).items() if kind == "TEXT"]
        for _ in db.execute(f"SELECT {', '.join(texts)} FROM {rows.quoted(table)}") if texts else ():
            pass


def _has_our_tables(db: sqlite3.Connection) -> bool:
    """Return whether the tables are ours.

    A store of a version that we know must match it exactly. A later one may have more tables and columns.
    """
    version = version_of(db)
    with closing(connect(None)) as model:
        for step in migrations.STEPS[:version]:
            step.apply(model)
        if version <= len(migrations.STEPS):
            return _layout(db) == _layout(model)
        only_data = all(kind in ("table", "index") for _, kind, _ in _layout(db))
        return only_data and all(
            rows.columns(model, table).items() <= rows.columns(db, table).items() for table in rows.tables(model)
        )


def _upgrade(db: sqlite3.Connection, version: int) -> None:
    latest = len(migrations.STEPS)
    if version < latest:  # another process may have got there first
        for step in migrations.STEPS[version:]:
            step.apply(db)
        db.execute(f"PRAGMA user_version = {latest}")
        rows.upsert(db, "state", {"part": _COMPATIBILITY, "line": f"{latest} {migrations.oldest_writer()}"})


def _admits_us(db: sqlite3.Connection, version: int) -> bool:
    if not {"part", "line"} <= rows.columns(db, "state").keys():
        return False
    found = db.execute("SELECT line FROM state WHERE part = ?", (_COMPATIBILITY,)).fetchone()
    return found in [(f"{version} {ours}",) for ours in range(1, len(migrations.STEPS) + 1)]


def _layout(db: sqlite3.Connection) -> list[tuple[str, str, str]]:
    query = "SELECT name, type, sql FROM sqlite_schema WHERE name NOT LIKE 'sqlite_stat_' ORDER BY name"
    return db.execute(query).fetchall()
