"""The store's periodic work: backups, checks, retries and wipes. It is timed in ticks, so it needs no clock."""

import shutil
import sqlite3
from collections.abc import Callable
from contextlib import suppress

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.photos.shelf import remove_deck, shelf_folder
from cabinet.store.backup import auto_backups, recovery
from cabinet.store.backup.restore import remove_undo_copies
from cabinet.store.db import journal, schema
from cabinet.store.db.database import Database, IfUnwritable
from cabinet.store.db.faults import Damaged, refusal_for
from cabinet.store.db.transaction import Transaction
from cabinet.store.db.writer import Done, Failed, Writer, ignore
from cabinet.store.event_looks import remove_unused_looks
from cabinet.store.replay_files import remove_crash_reports_of_past_events
from cabinet.texts import Refusal

REFRESH_TICKS = TICKS_PER_SECOND // 2
RETRY_TICKS = 5 * TICKS_PER_SECOND
WIPE_RETRY_TICKS = 2 * 60 * TICKS_PER_SECOND
FIRST_CHECK_TICKS = 10 * TICKS_PER_SECOND
# A backup rewrites the whole store, so a large one is backed up less often, to spare the card.
BACKUP_TICKS_PER_MEGABYTE = 5 * 60 * TICKS_PER_SECOND
MAX_BACKUP_TICKS = 60 * 60 * TICKS_PER_SECOND
QUICK_BACKUP_BYTES = 4 << 20  # a larger store does not hold up a shutdown for its backup

_Task = Callable[[Done[None], Failed], None]


class Upkeep:
    def __init__(self, writer: Writer) -> None:
        self.backup_fault: Refusal | None = None
        self.wipe_fault: Refusal | None = None
        self._writer = writer
        self._under_way: set[str] = set()
        self._retry_tick = self._wipe_tick = 0
        self._backup_tick = FIRST_CHECK_TICKS
        self._changes_checked: int | None = None  # the state's count at the last backup or check of this run

    def step(self) -> None:
        """Count a tick, and start whatever is due."""
        writer = self._writer
        writer.ticks += 1
        if writer.ticks % REFRESH_TICKS:
            return
        if writer.snapshot.fault and writer.ticks >= self._retry_tick:
            self._retry_tick = writer.ticks + RETRY_TICKS
            self._begin("retry", lambda done, failed: writer.submit(Database.retry, done, failed))
        self._begin("refresh", lambda done, failed: writer.submit(Database.refresh, done, failed))
        if writer.snapshot.fault:
            return
        state = writer.snapshot.state
        if writer.damage_suspected:
            self._begin("recover", self._recover_if_damaged)
        elif (state.wiping or state.pictures_to_wipe) and writer.ticks >= self._wipe_tick:
            self._begin("wipe", self.finish_wipe)
        elif writer.ticks >= self._backup_tick and self._changes_checked != state.changes:
            self._begin("backup", self._back_up)

    def finish_wipe(self, done: Done[None], failed: Failed) -> None:
        """Remove the files of wiped events, then scrub the database, even if some file would not go."""
        writer, folder, state = self._writer, self._writer.folder, self._writer.snapshot.state
        self._wipe_tick, self.wipe_fault = writer.ticks + WIPE_RETRY_TICKS, None

        def remove_files() -> None:
            if state.wiping and (folder / recovery.FOLDER).is_dir():  # a damaged store cannot be scrubbed
                shutil.rmtree(folder / recovery.FOLDER)
            remove_unused_looks(folder, state)
            remove_crash_reports_of_past_events(folder, state)
            for name in state.pictures_to_wipe:
                remove_deck(folder, name)

        def forget_pictures(transaction: Transaction) -> None:
            left = (name for name in transaction.state.pictures_to_wipe if name not in state.pictures_to_wipe)
            transaction.set(pictures_to_wipe=tuple(left), wiping=True)  # a deck's name is a trace too

        def removed(_: None) -> None:
            writer.write(forget_pictures, lambda _: self._scrub(done, failed), failed, IfUnwritable.REFUSE)

        def not_removed(refusal: Refusal) -> None:
            if state.wiping:
                self._scrub(lambda _: failed(refusal), failed)
            else:
                failed(refusal)

        writer.run_in_background(remove_files, removed, not_removed, shelf_folder(folder))

    def back_up_before_closing(self) -> None:
        """Make a last backup, if the store has changed and is small enough not to delay a shutdown."""

        def back_up(db: sqlite3.Connection) -> None:
            if auto_backups.size_of(db) <= QUICK_BACKUP_BYTES and auto_backups.is_stale(self._writer.folder, db):
                auto_backups.make(self._writer.folder, db)

        if not self._writer.snapshot.fault:
            self._writer.read(back_up, ignore, ignore)

    def _scrub(self, done: Done[None], failed: Failed) -> None:
        """Rewrite the database, its log, backups and journal, and delete its old copies. Deleted rows linger in all."""
        writer = self._writer
        events = {event.id for event in writer.snapshot.state.events}

        def rewrite(db: sqlite3.Connection) -> None:
            try:
                remove_undo_copies(writer.folder)
                schema.empty_log(db)
                # VACUUM writes the store twice: to a temporary file, and to the log.
                auto_backups.make_room(writer.folder, 2 * auto_backups.size_of(db) + auto_backups.SPARE_BYTES)
                db.execute("VACUUM")
                log_is_empty = schema.empty_log(db)
                auto_backups.make(writer.folder, db, kept=1)
                journal.start_afresh(writer.folder, db)
            except (OSError, sqlite3.OperationalError) as fault:  # no room for this is no reason to lock coins out
                with suppress(sqlite3.OperationalError):
                    schema.empty_log(db)
                raise refusal_for(fault, writer.folder) from fault
            if not log_is_empty:
                raise Refusal("store.busy")

        def not_scrubbed(refusal: Refusal) -> None:
            self.wipe_fault = refusal
            failed(refusal)

        def note_done(transaction: Transaction) -> None:
            wiped_since = events - {event.id for event in transaction.state.events}
            transaction.set(wiping=bool(wiped_since))

        writer.maintain(rewrite, lambda _: writer.write(note_done, done, failed, IfUnwritable.REFUSE), not_scrubbed)

    def recover_before_closing(self) -> None:
        """Repair any damage that a read has met, since a command does not run long enough for `step` to."""
        if self._writer.damage_suspected:
            self._recover_if_damaged(ignore, ignore)

    def _begin(self, name: str, task: _Task) -> None:
        """Start a task unless one of its kind is under way, so that a stalled disk does not pile them up."""
        if name not in self._under_way:
            self._under_way.add(name)
            task(lambda _: self._under_way.discard(name), lambda _: self._under_way.discard(name))

    def _back_up(self, done: Done[None], failed: Failed) -> None:
        """Make a backup, or check the store if it has not changed. Reading every page finds hidden damage."""
        writer, folder = self._writer, self._writer.folder
        changes = writer.snapshot.state.changes

        def back_up(db: sqlite3.Connection) -> int:
            if auto_backups.is_stale(folder, db) or auto_backups.is_newest_damaged(folder):
                auto_backups.make(folder, db)
            else:
                schema.verify(db)
            megabytes = 1 + (auto_backups.size_of(db) >> 20)
            has_backup = bool(auto_backups.newest_first(folder))
            return min(megabytes * BACKUP_TICKS_PER_MEGABYTE, MAX_BACKUP_TICKS) if has_backup else FIRST_CHECK_TICKS

        def backed_up(wait_ticks: int) -> None:
            self._changes_checked, self.backup_fault = changes, None
            self._backup_tick = writer.ticks + wait_ticks
            writer.submit(lambda database, now: database.refresh_replay_files(), done, failed)

        def not_backed_up(refusal: Refusal) -> None:
            self.backup_fault = refusal
            self._backup_tick = writer.ticks + BACKUP_TICKS_PER_MEGABYTE
            failed(refusal)

        writer.read(back_up, backed_up, not_backed_up)

    def _recover_if_damaged(self, done: Done[None], failed: Failed) -> None:
        def check(_: sqlite3.Connection) -> None:
            # On a connection of its own: the writer's may have the pages cached as they were before the damage.
            if recovery.is_damaged(self._writer.folder):
                raise Damaged("found by a check")

        self._writer.damage_suspected, self.backup_fault = False, None
        self._writer.maintain(check, done, failed)
