"""The database file: its tables, its numbered migrations, and the ways to open and check one."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from cabinet.store.faults import Damaged, Newer, is_disk_fault
from cabinet.store.memory import Figures
from cabinet.store.state import MOST_NUMBER, State, Totals, from_json, read_state, write_state

APPLICATION_ID = 0x4F574C21  # "OWL!"
PAGE_BYTES = 4096
BUSY_SECONDS = 5.0
WAL_BYTES = 4 << 20
CACHE_PAGES = 32  # for the connection that stays open. SQLite's own 2 MB would fill over months, like a leak

# Version n is made by the first n entries. A released entry never changes, not even its spacing: `verify` compares.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        "CREATE TABLE state (part TEXT PRIMARY KEY, line TEXT NOT NULL) STRICT",
        "CREATE TABLE plays (id INTEGER PRIMARY KEY, event INT NOT NULL, game TEXT NOT NULL, board TEXT NOT NULL,"
        " players INT NOT NULL, at INT NOT NULL, day INT NOT NULL, cents INT NOT NULL, gifts INT NOT NULL,"
        " ticks INT NOT NULL, outcome TEXT NOT NULL) STRICT",
        "CREATE TABLE boards (id INTEGER PRIMARY KEY, event INT NOT NULL, game TEXT NOT NULL, board TEXT NOT NULL,"
        " UNIQUE (event, game, board)) STRICT",
        "CREATE TABLE scores (id INTEGER PRIMARY KEY, board INT NOT NULL, name TEXT NOT NULL, points INT NOT NULL,"
        " ticks INT NOT NULL, day INT NOT NULL, week INT NOT NULL, rank INT NOT NULL, tie INT NOT NULL,"
        " listed INT NOT NULL) STRICT",
        "CREATE INDEX best_ever ON scores (board, rank, tie) WHERE listed",
        "CREATE INDEX best_of_week ON scores (board, week, rank, tie) WHERE listed",
        "CREATE INDEX best_of_day ON scores (board, day, rank, tie) WHERE listed",
        "CREATE TABLE replays (board INTEGER PRIMARY KEY, score INT NOT NULL, replay BLOB NOT NULL) STRICT",
        "CREATE TABLE days (day INT, period INT, game TEXT, cents INT NOT NULL, spent_cents INT NOT NULL,"
        " plays INT NOT NULL, finished INT NOT NULL, ticks INT NOT NULL, PRIMARY KEY (day, period, game))"
        " STRICT, WITHOUT ROWID",
        "CREATE TABLE periods (number INTEGER PRIMARY KEY, opened_at INT NOT NULL, closed_at INT NOT NULL,"
        " totals TEXT NOT NULL) STRICT",
        "CREATE TABLE audit (id INTEGER PRIMARY KEY, at INT NOT NULL, kind TEXT NOT NULL, reason TEXT NOT NULL,"
        " game TEXT NOT NULL, cents INT NOT NULL, gifts INT NOT NULL) STRICT",
    ),
)

# All that SQLite asks for. From Python 3.13 `Path.as_uri` imports urllib, which is much of a start's time and memory.
_URI_ESCAPES = str.maketrans({"%": "%25", "?": "%3F", "#": "%23"})


def connect(path: Path | None, options: str = "mode=rw") -> sqlite3.Connection:
    """A connection with our durability, to a file that exists or, for None, to a database in memory."""
    target = f"file://{str(path.absolute()).translate(_URI_ESCAPES)}?{options}" if path else ":memory:"
    db = sqlite3.connect(target, uri=True, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    try:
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
    """For reading a file that must not change, or cannot. Without a log to read, SQLite need not make one."""
    log = path.with_name(path.name + "-wal")
    return connect(path, "mode=ro" if log.exists() else "immutable=1")


@contextmanager
def transaction(db: sqlite3.Connection, mode: str = "IMMEDIATE") -> Iterator[None]:
    db.execute(f"BEGIN {mode}")
    try:
        yield
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")


def version_of(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID or version < 1:
        raise Damaged("not a cabinet's store")
    if version > len(MIGRATIONS):
        raise Newer
    return version


def create(db: sqlite3.Connection) -> None:
    db.execute(f"PRAGMA page_size = {PAGE_BYTES}")
    with transaction(db):
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        _apply(db, 0, len(MIGRATIONS))
        write_state(db, State())


def migrate(db: sqlite3.Connection) -> None:
    """All the steps are one transaction, so a migration cut short leaves the old store whole."""
    if version_of(db) < len(MIGRATIONS):
        with transaction(db):
            _apply(db, version_of(db), len(MIGRATIONS))


def copy(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Replace all of the target, in one transaction."""

    def give_up_if_busy(status: int, remaining: int, total: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):  # Python would retry for ever
            raise TimeoutError("the database is locked")

    source.backup(target, progress=give_up_if_busy)


def verify(db: sqlite3.Connection) -> None:
    """Read every page and row. Slow, so never on the start path. Raises Damaged, Newer or a fault of the disk."""
    try:
        with transaction(db, "DEFERRED"):
            _verify(db)
    except (sqlite3.Error, ValueError, RecursionError, MemoryError) as fault:  # a scrambled length can be huge
        if is_disk_fault(fault):
            raise
        raise Damaged(str(fault)) from None


def _verify(db: sqlite3.Connection) -> None:
    with closing(connect(None)) as model:
        _apply(model, 0, version_of(db))
        if _layout(db) != _layout(model) or db.execute("PRAGMA page_size").fetchone()[0] != PAGE_BYTES:
            raise Damaged("the tables are not ours")
    if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise Damaged("the integrity check failed")
    json.dumps(read_state(db), ensure_ascii=False).encode()  # it must be fit to write back
    for (totals,) in db.execute("SELECT totals FROM periods"):
        from_json(Totals, json.loads(totals))
    for figure in Figures._fields:
        if db.execute(f"SELECT total(abs({figure})) FROM days").fetchone()[0] >= MOST_NUMBER:
            raise Damaged("the days' figures are too large to add up")
    # SQLite does not mind bytes that are not UTF-8. Fetching them does.
    for texts in (
        "name FROM scores",
        "game, board, outcome FROM plays",
        "game, board FROM boards",
        "game FROM days",
        "kind, reason, game FROM audit",
    ):
        for _ in db.execute(f"SELECT DISTINCT {texts}"):
            pass


def _apply(db: sqlite3.Connection, after: int, up_to: int) -> None:
    for migration in MIGRATIONS[after:up_to]:
        for statement in migration:
            db.execute(statement)
    db.execute(f"PRAGMA user_version = {up_to}")


def _layout(db: sqlite3.Connection) -> list[tuple[str, str]]:
    return db.execute("SELECT name, sql FROM sqlite_schema WHERE name NOT LIKE 'sqlite_stat_' ORDER BY 1").fetchall()
