"""Opens the database, and rebuilds it when it is missing, damaged or behind its journal or backups.

The damaged files move to damaged/. The newest sound automatic backup takes their place, brought up to date by
`salvage`.
"""

import logging
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from cabinet import files
from cabinet.errors import BadInput
from cabinet.store.backup import auto_backups, salvage
from cabinet.store.days import follow_zone, stamp
from cabinet.store.db import journal, schema
from cabinet.store.db.faults import Damaged, Newer, is_disk_fault, is_plain_damage
from cabinet.store.db.state import SETUP, State, read_state, salvage_state, stored_lines, with_fields, write_state

FOLDER = "damaged"
KEPT = 10
RESTORED = "alert.store.restored"
REPAIRED = "alert.store.repaired"
STARTED_AFRESH = "alert.store.started_afresh"
_LOG = f"{files.DATABASE}-wal"
_UNUSABLE = (OSError, sqlite3.Error, ValueError, Damaged, Newer)

logger = logging.getLogger(__name__)


def open_database(folder: Path) -> sqlite3.Connection:
    """Open and migrate the store. Raises Damaged if it is missing or has been wound back, or Newer, untouched."""
    path = folder / files.DATABASE
    if not path.exists() or path.stat().st_size == 0:  # SQLite would take it for a new one and delete its log
        raise Damaged("missing or empty")
    # Read before the database: both are written after it, so a write by another process cannot put them ahead.
    recorded = max(journal.latest_changes(folder), auto_backups.latest_changes(folder))
    with closing(schema.connect_untouched(path)) as untouched:
        schema.version_of(untouched)
        if read_state(untouched).changes < recorded:
            raise Damaged("it is behind its journal or its newest backup")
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
    """Return whether an error comes from a damaged store. Damage can raise anything, but so can a bug."""
    if isinstance(fault, BadInput | Newer | MemoryError) or is_disk_fault(fault):
        return False
    return is_plain_damage(fault) or is_damaged(folder)


def is_damaged(folder: Path) -> bool:
    """Check the whole store, on a connection of its own."""
    try:
        with closing(open_database(folder)) as db:
            schema.verify(db)
    except (sqlite3.Error, ValueError, Damaged) as fault:
        return not is_disk_fault(fault)
    return False


def recover(folder: Path, known: State | None) -> None:
    """Put a sound store in place, or a first one. `known` is the last state that this process saw on the disk."""
    path = folder / files.DATABASE
    damaged = [file for file in files.database_files(path) if file.exists()]
    remains, backup = salvage.remains_of_state(folder), auto_backups.newest_sound(folder)
    with files.replacing(path) as draft:
        if backup:
            auto_backups.make_room(folder, backup.stat().st_size)
        with closing(schema.connect(draft)) as db:
            db.execute("PRAGMA journal_mode = MEMORY")  # a draft cut short is simply made again
            _start_from(backup, db)
            backed_up = read_state(db)
            salvage.bring_up_to_date(db, folder, remains, known)
            if not _is_sound(db):  # a salvaged row can be well formed and still make no sense
                lines = [stored_lines(db)]
                _start_from(backup, db)
                salvage.add_state_alone(db, lines)
            state = read_state(db)
            if state.changes or damaged:
                write_state(db, _with_recovery_alert(state, backed_up)._replace(changes=state.changes + 1))
        _set_aside(folder, damaged)


def copy_of_store(folder: Path) -> sqlite3.Connection | None:
    """Return an up-to-date copy of the store in memory, if it can be read at all."""
    path = folder / files.DATABASE
    # SQLite indexes the log in a file beside it, which a full disk may refuse. The second way indexes it in memory.
    # The third does without the log, and relies on the journal.
    with_log = ("mode=ro", "mode=ro&readonly_shm=1") if os.path.lexists(folder / _LOG) else ()
    for options in (*with_log, "immutable=1"):
        with suppress(*_UNUSABLE):
            if path.stat().st_size:
                return _copy_in_memory(schema.connect(path, options), folder)
    return None


def memory_fallback(folder: Path, known: State | None) -> sqlite3.Connection:
    """Return the best copy of the store that can be had, in memory, for while the disk cannot be written."""
    db = copy_of_store(folder)
    if db is None:
        db = schema.connect(None)
        _start_from(auto_backups.newest_sound(folder), db)
        _catch_up(db, folder)
    if known:
        write_state(db, known)
    return db


def memory_fallback_for_newer(folder: Path) -> sqlite3.Connection:
    """Return an empty store in memory, with the newer one's language, rotation and PIN if they can be read."""
    db = schema.connect(None)
    schema.create(db)
    salvage_state(db, salvage.remains_of_state(folder))
    write_state(db, with_fields(State(), read_state(db), SETUP))
    return db


def _with_recovery_alert(state: State, backed_up: State) -> State:
    if backed_up.changes:
        follow_zone(state.settings)  # the store is not open yet
        return state.with_alert(RESTORED, when=stamp(backed_up.changed_at)[:-3])
    return state.with_alert(REPAIRED if state.changes else STARTED_AFRESH)


def _start_from(backup: Path | None, db: sqlite3.Connection) -> None:
    """Replace all of `db` with a backup, or with an empty store."""
    with closing(schema.connect_untouched(backup) if backup else schema.connect(None)) as source:
        if not backup:
            schema.create(source)
        schema.copy(source, db)
    schema.migrate(db)


def _is_sound(db: sqlite3.Connection) -> bool:
    try:
        schema.verify(db)
    except Damaged:
        return False
    return True


def _copy_in_memory(source: sqlite3.Connection, folder: Path) -> sqlite3.Connection:
    db = schema.connect(None)
    try:
        with closing(source):
            schema.copy(source, db)
        schema.verify(db)
        schema.migrate(db)
        _catch_up(db, folder)
    except BaseException:
        db.close()
        raise
    return db


def _catch_up(db: sqlite3.Connection, folder: Path) -> None:
    changes = read_state(db).changes
    journal.replay(db, (entry for entry in journal.entries(journal.read(folder)) if entry.changes > changes))
    salvage_state(db, salvage.remains_of_state(folder))


def _set_aside(folder: Path, damaged: list[Path]) -> None:
    if damaged:
        aside = files.make_folder(files.next_numbered(folder / FOLDER, "store-"))
        for path in damaged:
            with suppress(FileNotFoundError):
                path.rename(aside / path.name)
        files.sync(aside)
        files.sync(folder)
        for _, old in files.numbered(folder / FOLDER, "store-")[:-KEPT]:
            shutil.rmtree(old, ignore_errors=True)
        logger.warning("the store was damaged: it is set aside in %s, and has been rebuilt", aside)
