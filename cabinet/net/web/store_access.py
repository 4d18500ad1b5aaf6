"""How the server uses the store beside a running cabinet.

No connection stays open, so a recovery, a restore or a wipe never finds the server in its way. Reading is read-only.
A name goes through the same transaction and journal as a command's write, but without a command's backup afterwards.
"""

import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from cabinet import files
from cabinet.games.catalogue import Catalogue
from cabinet.store.days import sane_seconds
from cabinet.store.db import migrations, schema
from cabinet.store.db.database import Database
from cabinet.store.db.faults import Damaged, Newer
from cabinet.store.db.snapshot import Entry
from cabinet.store.db.writer import Writer
from cabinet.store.scores import Scores
from cabinet.store.settings import Settings
from cabinet.texts import Refusal

STORE_FAULTS = (sqlite3.Error, OSError, Damaged, Newer, Refusal)


@contextmanager
def reading(data: Path) -> Iterator[sqlite3.Connection]:
    """Yield the store as it is at one moment, or an empty one if there is none yet. Raises one of STORE_FAULTS."""
    path = data / files.DATABASE
    with _connect(path) if path.is_file() else empty_store() as db, schema.transaction(db, "DEFERRED"):
        yield db


def empty_store() -> AbstractContextManager[sqlite3.Connection]:
    db = schema.connect(None)
    schema.create(db)
    return closing(db)


def sign(data: Path, games: Catalogue, score_id: int, name: str, details: Mapping[str, str] | None) -> Entry:
    """Put a name on a score, with the details of a guest who consents, and return the entry once it is on the disk."""
    writer = Writer(_open_for_writing(data), time.time)
    entries: list[Entry] = []
    refusals: list[Refusal] = []
    try:
        scores = Scores(writer, Settings(writer, games))
        scores.sign(score_id, name, entries.append, refusals.append, details=details, consent=details is not None)
        writer.settle()
    finally:
        writer.stop()
    if refusals:
        raise refusals[0]
    return entries[0]


def _open_for_writing(data: Path) -> Database:
    return Database(data, files.FolderLock(data), False, sane_seconds(time.time()))


def _connect(path: Path) -> AbstractContextManager[sqlite3.Connection]:
    with closing(schema.connect_untouched(path)) as db:
        is_older = schema.version_of(db) < len(migrations.STEPS)
    if is_older:
        _open_for_writing(path.parent).close()  # which migrates it, as any command does
    return closing(schema.connect_untouched(path))
