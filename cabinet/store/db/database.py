"""The one connection that writes, and what happens when it cannot.

A write that meets damage rebuilds the store and runs again. When the disk refuses a write, free play goes on with the
memory fallback, which is a copy of the store in memory. Writes collect in a backlog meanwhile, and are stored in one
transaction when the disk works again. Money never goes into the fallback: a coin waits unacknowledged.
"""

import logging
import os
import sqlite3
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from cabinet import files
from cabinet.photos.shelf import deck_names
from cabinet.store.backup import auto_backups, recovery
from cabinet.store.days import business_day
from cabinet.store.db import journal, schema
from cabinet.store.db.faults import Damaged, Newer, is_disk_fault, is_plain_damage, refusal_for
from cabinet.store.db.snapshot import Snapshot, has_room, read_snapshot
from cabinet.store.db.state import State, read_state, write_state
from cabinet.store.db.transaction import Transaction
from cabinet.store.replay_files import ReplayFiles
from cabinet.texts import Refusal

BACKLOG_WRITES = 3000  # besides coins, which are never dropped
LOCK_SECONDS = 1.0  # a command holds the lock for a moment when it creates or rebuilds a store
MAX_RECOVERIES = 3  # in one run: a dying card must not be filled with set-aside stores
_TRIAL_BYTES = 64 << 10  # the room that a disk must show before it is trusted again

T = TypeVar("T")

logger = logging.getLogger(__name__)


class IfUnwritable(Enum):
    """What to do with a write while the disk cannot be written."""

    CARRY_ON = auto()  # acknowledge it from the memory fallback, and store it later
    WAIT = auto()  # acknowledge it only once it is stored
    REFUSE = auto()


class Write(NamedTuple):
    work: Callable[[Transaction], Any]
    now: int
    if_unwritable: IfUnwritable
    acknowledge: Callable[[Any], None]
    serial: int = 0


class _Unwritable(Exception):
    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


class Database:
    """The open database. Only the writer thread uses it, except for `reader`.

    With `live` false, as in a command, it refuses what it cannot store.
    """

    def __init__(self, folder: Path, lock: files.FolderLock, live: bool, now: int) -> None:
        self.folder = folder
        self._lock = lock
        self._live = live
        self._disk: sqlite3.Connection | None = None
        self._inode = self._data_version = self._recoveries = 0
        self._stored: State | None = None
        self._memory_fallback: sqlite3.Connection | None = None
        self._backlog: list[Write] = []
        self._serial = int.from_bytes(os.urandom(3)) << 30  # the high bits tell this run's writes from another's
        self._replay_files = ReplayFiles(folder)
        self._replays_stale = False
        self._journal = journal.Journal(folder)
        self.in_use = threading.RLock()
        self.snapshot: Snapshot
        try:
            self._on_disk(lambda db: self._reload(db, now))
        except _Unwritable as unwritable:
            self._start_memory_fallback(unwritable.refusal, now)

    def write(self, write: Write) -> None:
        """Commit a write and acknowledge it, or handle it as its `if_unwritable` says."""
        self._serial += 1
        write = write._replace(serial=self._serial)
        if self._memory_fallback is None:
            try:
                write.acknowledge(self._on_disk(lambda db: self._commit(db, write)))
                return
            except _Unwritable as unwritable:
                self._start_memory_fallback(unwritable.refusal, write.now)
        assert self._memory_fallback and self.snapshot.fault
        if write.if_unwritable is IfUnwritable.REFUSE or not self._live:
            raise self.snapshot.fault
        if write.if_unwritable is IfUnwritable.WAIT:
            self._backlog.append(write)
            return
        result = self._commit(self._memory_fallback, write)
        if len(self._backlog) < BACKLOG_WRITES:
            self._backlog.append(write)
        write.acknowledge(result)

    def maintain(self, work: Callable[[sqlite3.Connection], None], now: int) -> None:
        """Run work on the whole file, outside any transaction. It is refused while the disk cannot be written."""

        def work_and_reload(db: sqlite3.Connection) -> None:
            before = read_state(db)
            work(db)
            self._journal.watch(db)
            if read_state(db).restoring != before.restoring:
                self._protect_restored_store(db)
            self._reload(db, now)
            self.refresh_replay_files()

        if self.snapshot.fault:
            raise self.snapshot.fault
        try:
            self._on_disk(work_and_reload)
        except _Unwritable as unwritable:
            self._start_memory_fallback(unwritable.refusal, now)
            raise unwritable.refusal from None

    def refresh(self, now: int) -> None:
        """Update the snapshot with outside changes: a command's write, a new day, the decks and the free space."""
        try:
            if self._memory_fallback is None:
                self._on_disk(lambda db: self._refresh_from_disk(db, now))
        except _Unwritable as unwritable:
            self._start_memory_fallback(unwritable.refusal, now)
        if self._memory_fallback and self._day_has_turned(now):
            self._reload(self._memory_fallback, now)
        self.snapshot = self.snapshot._replace(
            picture_decks=tuple(deck_names(self.folder)), has_room=has_room(self.folder)
        )

    def retry(self, now: int) -> None:
        """Try to store the backlog, and leave the memory fallback if that works."""
        if self._memory_fallback is None:
            return
        with suppress(OSError):  # a cabinet that started on a read-only disk has no lock yet
            if self._live and not self._lock.take(0):
                return
        try:
            self._on_disk(lambda db: self._catch_up(db, now))
        except _Unwritable:
            return
        self._memory_fallback.close()
        stored, self._backlog, self._memory_fallback = self._backlog, [], None
        self.refresh_replay_files()
        for write in stored:
            if write.if_unwritable is IfUnwritable.WAIT:
                write.acknowledge(None)

    def refresh_replay_files(self) -> None:
        """Have the next update check every file in replays/."""
        self._replay_files.forget()
        self._replays_stale = True

    def update_replay_files(self) -> None:
        """Bring replays/ up to date. Nobody waits for these copies, and the next update makes up for a failure."""
        if self._replays_stale and self._disk:
            self._replays_stale = False
            with suppress(OSError, sqlite3.Error, TypeError):
                self._replay_files.update(self._disk)

    def reader(self) -> sqlite3.Connection:
        """Open a separate connection for slow reading on any thread. The caller closes it."""
        with self.in_use:
            if self._memory_fallback is None:
                return schema.connect(self.folder / files.DATABASE, "mode=ro")
            db = schema.connect(None)
            schema.copy(self._memory_fallback, db)
            return db

    def close(self) -> None:
        self._close_disk()
        if self._memory_fallback:
            self._memory_fallback.close()

    def _on_disk(self, action: Callable[[sqlite3.Connection], T]) -> T:
        """Run an action, and run it again after a recovery if it meets damage. A disk fault raises _Unwritable."""
        try:
            try:
                return action(self._disk or self._open())
            except Exception as fault:
                if not recovery.shows_damage(fault, self.folder):
                    raise
            self._recover()
            return action(self._open())
        except Exception as fault:
            if isinstance(fault, Newer) or is_plain_damage(fault) or is_disk_fault(fault):
                self._close_disk()
                raise _Unwritable(refusal_for(fault, self.folder)) from fault
            raise

    def _open(self) -> sqlite3.Connection:
        self._disk = recovery.open_database(self.folder)
        self._journal.watch(self._disk)
        self._inode = (self.folder / files.DATABASE).stat().st_ino
        self._data_version = -1
        return self._disk

    def _close_disk(self) -> None:
        if self._disk:
            self._disk.close()
            self._disk = None

    def _recover(self) -> None:
        """Rebuild the store under the folder's lock, which a command takes just for this."""
        self._close_disk()
        if self._recoveries == MAX_RECOVERIES:
            raise Damaged("damaged again and again")
        was_held = self._lock.held
        files.make_folder(self.folder)
        got_it = self._lock.take(LOCK_SECONDS)
        try:
            if not recovery.is_damaged(self.folder):
                return  # another process has just seen to it
            if not got_it:
                raise Damaged("it is for the running cabinet to rebuild")
            recovery.recover(self.folder, self._stored)
            self._recoveries += 1
            self.refresh_replay_files()
        finally:
            if not was_held and not self._live:
                self._lock.release()

    def _start_memory_fallback(self, fault: Refusal, now: int) -> None:
        newer = fault.key == "store.newer"
        if self._live:
            db = (
                recovery.memory_fallback_for_newer(self.folder)
                if newer
                else recovery.memory_fallback(self.folder, self._stored)
            )
            logger.warning("coins are locked out and nothing is being saved. %s", fault)
        elif not newer and (copy := recovery.copy_of_store(self.folder)):
            db = copy
        else:
            raise fault  # a command must not pass off an empty store, or a backup, as the real one
        self._memory_fallback = db
        saved_up_to = db.execute("SELECT coalesce(max(id), 0) FROM scores").fetchone()[0]
        self.snapshot = read_snapshot(db, self.folder, read_state(db), now)._replace(
            fault=fault, saved_up_to=saved_up_to
        )

    def _commit(self, db: sqlite3.Connection, write: Write) -> Any:
        self._journal.begin()
        with schema.transaction(db):
            transaction = Transaction(db, read_state(db), write.now)
            since = transaction.state.changes
            result = self._perform(transaction, write)
            transaction.all_boards_touched |= (
                self._data_version < 0
            )  # just opened, so the snapshot may be of another file
            # Before the commit, so that damage found here undoes the write.
            snapshot = transaction.snapshot_after(self.snapshot, self.folder)
            write_state(db, transaction.state)
        if db is self._disk:
            self._journal.record(db, since, transaction.state.changes)
        self._remember(db, snapshot)
        self._replays_stale |= transaction.replays_touched
        return result

    def _protect_restored_store(self, db: sqlite3.Connection) -> None:
        """Back up what a restore has put in place, since the journal cannot lead there from an older backup."""
        changes = read_state(db).changes
        self._journal.record(db, changes, changes)
        with suppress(OSError, sqlite3.OperationalError):  # the restore stands, and upkeep tries again
            schema.empty_log(db)
            auto_backups.make(self.folder, db)

    def _perform(self, transaction: Transaction, write: Write) -> Any:
        before = transaction.state, transaction.db.total_changes
        result = write.work(transaction)
        if (transaction.state, transaction.db.total_changes) != before:
            transaction.set(changes=transaction.state.changes + 1, changed_at=write.now)
        if self._live:
            transaction.set(last_write=write.serial)
        return result

    def _catch_up(self, db: sqlite3.Connection, now: int) -> None:
        with schema.transaction(db):  # cheap to fail, where the backlog is not
            db.execute(
                "INSERT OR REPLACE INTO state (part, line) VALUES ('trial', hex(randomblob(?)))", (_TRIAL_BYTES // 2,)
            )
            db.execute("DELETE FROM state WHERE part = 'trial'")
        self._journal.begin()
        with schema.transaction(db):
            state = read_state(db)
            since = state.changes
            for write in self._not_stored(state):
                transaction = Transaction(db, state, write.now)
                with suppress(Refusal):  # a command has since made it pointless; work refuses before it edits
                    self._perform(transaction, write)
                    state = transaction.state
            snapshot = read_snapshot(db, self.folder, state, now)
            write_state(db, state)
        self._journal.record(db, since, state.changes)
        self._stored, self.snapshot = state, snapshot

    def _not_stored(self, state: State) -> Sequence[Write]:
        """Return the writes that are not stored yet. A commit whose sync failed may be stored all the same."""
        ours = state.last_write >> 30 == self._serial >> 30
        return [write for write in self._backlog if not ours or write.serial > state.last_write]

    def _refresh_from_disk(self, db: sqlite3.Connection, now: int) -> None:
        path = self.folder / files.DATABASE
        status = path.stat() if path.exists() else None
        if status is None or status.st_size == 0:
            raise Damaged("taken from under us")
        if status.st_ino != self._inode:
            self._close_disk()
            db = self._open()
        version = db.execute("PRAGMA data_version").fetchone()[0]
        if version != self._data_version or self._day_has_turned(now):
            self._reload(db, now)

    def _day_has_turned(self, now: int) -> bool:
        return business_day(now, self.snapshot.state.day_ends_hour) != self.snapshot.today

    def _reload(self, db: sqlite3.Connection, now: int) -> None:
        with schema.transaction(db, "DEFERRED"):
            self._data_version = db.execute("PRAGMA data_version").fetchone()[0]
            self._remember(db, read_snapshot(db, self.folder, read_state(db), now))

    def _remember(self, db: sqlite3.Connection, snapshot: Snapshot) -> None:
        if db is self._memory_fallback:
            self.snapshot = snapshot._replace(fault=self.snapshot.fault, saved_up_to=self.snapshot.saved_up_to)
        else:
            self._stored, self.snapshot = snapshot.state, snapshot
