"""Getting a database to work with, whatever is in the data folder.

A store that is empty, cut off or scrambled is set aside under damaged/, never deleted. The newest sound automatic
backup takes its place, with whatever later money and settings can still be read out of the ruins.
"""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from cabinet import files
from cabinet.errors import BadInput
from cabinet.store import auto_backups, schema
from cabinet.store.days import stamp
from cabinet.store.faults import Damaged, Newer, is_disk_fault, is_plain_damage, log
from cabinet.store.state import SETUP, State, read_state, salvage, with_fields, write_state

FOLDER = "damaged"
RESTORED = "alert.store.restored"
STARTED_AFRESH = "alert.store.started_afresh"
_RUIN_BYTES = 32 << 20  # of each file: the state's page is near the start, and a log is shorter than this
_LOG = f"{files.DATABASE}-wal"
_DRAFT = files.unfinished(Path(files.DATABASE)).name  # there if the power went in the middle of healing
_RUINS = (files.DATABASE, _LOG, _DRAFT)
_UNUSABLE = (OSError, sqlite3.Error, ValueError, Damaged, Newer)


def open_database(folder: Path) -> sqlite3.Connection:
    """Raises Damaged if there is no store to open, and Newer without having touched it."""
    path = folder / files.DATABASE
    if not path.exists() or path.stat().st_size == 0:  # SQLite would take it for a new one and delete its log
        raise Damaged("missing or empty")
    with closing(schema.connect_untouched(path)) as untouched:
        schema.version_of(untouched)
    db = schema.connect(path)
    try:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute(f"PRAGMA cache_size = {schema.CACHE_PAGES}")
        schema.migrate(db)
    except BaseException:
        db.close()
        raise
    return db


def shows_damage(fault: Exception, folder: Path) -> bool:
    """Damage can surface as any error at all. So can a bug, which must not cost a sound store its place."""
    if isinstance(fault, BadInput | Newer | MemoryError) or is_disk_fault(fault):
        return False
    return is_plain_damage(fault) or is_damaged(folder)


def is_damaged(folder: Path) -> bool:
    try:
        with closing(open_database(folder)) as db:
            schema.verify(db)
    except (sqlite3.Error, ValueError, Damaged) as fault:
        return not is_disk_fault(fault)
    return False


def heal(folder: Path, known: State | None) -> None:
    """Put a sound store in place, or a first one. `known` is the last state that this process saw on the disk."""
    remains = _remains(folder)
    with closing(_from_backups(folder)) as db:
        backed_up = read_state(db)
        state = salvage(known if known and known.changes > backed_up.changes else backed_up, _ruins(folder, _RUINS))
        if backed_up.changes or remains:
            notice = {RESTORED: stamp(backed_up.changed_at)[:-3]} if backed_up.changes else {STARTED_AFRESH: ""}
            state = state._replace(changes=state.changes + 1, notices={**state.notices, **notice})
        write_state(db, state)
        with files.replacing(folder / files.DATABASE) as draft:
            with closing(schema.connect(draft)) as fresh:
                fresh.execute("PRAGMA journal_mode = OFF")  # a draft cut short is simply made again
                schema.copy(db, fresh)
            _set_aside(folder, remains)


def copy_of_store(folder: Path) -> sqlite3.Connection | None:
    """In memory, if the store can be read at all."""
    path = folder / files.DATABASE
    # SQLite indexes the log in a file beside it, which a full disk may refuse. The second way indexes it in memory.
    # The third does without the log, and is left with what can be salvaged from it.
    with_log = ("mode=ro", "mode=ro&readonly_shm=1") if os.path.lexists(folder / _LOG) else ()
    for options in (*with_log, "immutable=1"):
        with suppress(*_UNUSABLE):
            if path.stat().st_size:
                return _salvaged(_copy_in_memory(schema.connect(path, options)), _ruins(folder, [_LOG]))
    return None


def stand_in(folder: Path, known: State | None) -> sqlite3.Connection:
    """The best copy of the store that can be had, in memory, for while the disk cannot be written."""
    db = copy_of_store(folder) or _salvaged(_from_backups(folder), _ruins(folder, _RUINS))
    if known:
        write_state(db, known)
    return db


def stand_in_for_newer(folder: Path) -> sqlite3.Connection:
    """An empty store in memory, with the newer one's language, rotation and PIN if we can still read them."""
    db = _empty()
    write_state(db, with_fields(State(), salvage(State(), _ruins(folder, _RUINS)), SETUP))
    return db


def _salvaged(db: sqlite3.Connection, ruins: Iterable[bytes]) -> sqlite3.Connection:
    write_state(db, salvage(read_state(db), ruins))
    return db


def _remains(folder: Path) -> list[Path]:
    return [path for path in files.database_files(folder / files.DATABASE) if path.exists()]


def _ruins(folder: Path, names: Iterable[str]) -> Iterator[bytes]:
    for path in (folder / name for name in names):
        with suppress(OSError), path.open("rb") as ruin:
            yield ruin.read(min(_RUIN_BYTES, path.stat().st_size))


def _set_aside(folder: Path, remains: list[Path]) -> None:
    if remains:
        aside = files.make_folder(files.next_numbered(folder / FOLDER, "store-"))
        for path in remains:
            with suppress(FileNotFoundError):
                path.rename(aside / path.name)
        files.sync(aside)
        files.sync(folder)
        log(f"the store was damaged: it is set aside in {aside}, and the newest sound backup takes its place")


def _from_backups(folder: Path) -> sqlite3.Connection:
    with suppress(OSError):
        for path in auto_backups.newest_first(folder):
            with suppress(*_UNUSABLE):
                return _copy_in_memory(schema.connect_untouched(path))
    return _empty()


def _copy_in_memory(source: sqlite3.Connection) -> sqlite3.Connection:
    db = schema.connect(None)
    try:
        with closing(source):
            schema.copy(source, db)
        schema.verify(db)
        schema.migrate(db)
    except BaseException:
        db.close()
        raise
    return db


def _empty() -> sqlite3.Connection:
    db = schema.connect(None)
    schema.create(db)
    return db
