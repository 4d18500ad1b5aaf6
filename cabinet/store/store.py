"""`Store` is the one way to everything that outlasts a power cut.

Reading is cheap, since it comes from a snapshot in memory. A method that writes returns at once. Once the write is on
the disk, the next `pump` swaps in the new snapshot and calls `done` with the result. So nothing is shown as paid or
saved before it is. `done` always takes one argument, and `failed` takes a `Refusal`.
"""

import logging
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

from cabinet import files
from cabinet.games.catalogue import Catalogue
from cabinet.photos.shelf import remove_deck
from cabinet.store.alerts import Alerts
from cabinet.store.backup.archive import write_backup
from cabinet.store.backup.merge import RestorePlan
from cabinet.store.backup.restore import is_unfinished, plan_restore, restore, tidy_up
from cabinet.store.books import Books
from cabinet.store.days import sane_seconds
from cabinet.store.db.database import LOCK_SECONDS, Database
from cabinet.store.db.writer import Done, Failed, Writer, ignore
from cabinet.store.events import Events
from cabinet.store.export import export
from cabinet.store.guests import Guests
from cabinet.store.identity import Identity, give_first_identity, identity_of, new_identity
from cabinet.store.ledger import Ledger
from cabinet.store.milestones import Milestones
from cabinet.store.pin import Pin
from cabinet.store.replay_files import keep_crash_report
from cabinet.store.scores import Scores
from cabinet.store.settings import Settings
from cabinet.store.upkeep import Upkeep
from cabinet.texts import Refusal

T = TypeVar("T")

NO_GAMES = Catalogue()  # enough for the books alone
CLOSING_SECONDS = 5.0  # for background jobs, which a USB drive can hang; writes are always waited for

logger = logging.getLogger(__name__)


class Store:
    def __init__(
        self,
        folder: Path,
        games: Catalogue = NO_GAMES,
        *,
        threaded: bool,
        wall_clock: Callable[[], float] = time.time,
        live: bool = True,
        volatile: bool = False,
        name_seed: int | None = None,
    ) -> None:
        """Open, create or rebuild the store, and refund the plays left open. Refused if a cabinet has it open.

        Without threads, work is done inside the call that asks for it. A command passes `live=False`: it then works
        beside a cabinet, refunds nothing, and is refused what cannot be stored. `volatile` says that the folder is on a
        file system that forgets at power-off, which raises an alert. `name_seed` decides a new cabinet's first name.
        """
        if folder.exists() and not folder.is_dir():
            raise Refusal("store.not_a_folder", place=folder)
        self.folder = folder
        self.games = games
        self.wiring_path: Path | None = None  # the wiring file in use, for backups, if it is not the folder's own
        self._live = live
        self._closed = False
        self._lock = files.FolderLock(folder)
        try:
            if live:
                self._take_lock()
            database = Database(folder, self._lock, live, sane_seconds(wall_clock()))
        except BaseException:
            self._lock.release()
            raise
        self._writer = writer = Writer(database, wall_clock)
        self._upkeep = Upkeep(writer)
        self._changes_at_start = writer.snapshot.state.changes
        self.settings = Settings(writer, games)
        self.ledger = Ledger(writer, self.settings, games)
        self.scores = Scores(writer, self.settings)
        self.events = Events(writer, self.settings, games, self._upkeep)
        self.guests = Guests(writer)
        self.books = Books(writer, self.settings, games)
        self.alerts = Alerts(writer, self.ledger, self._upkeep, volatile)
        self.pin = Pin(writer)
        self.milestones = Milestones(writer)
        if not self.identity.id:
            writer.write(partial(give_first_identity, identity=new_identity(name_seed)))
        self._start(threaded)

    @property
    def identity(self) -> Identity:
        return identity_of(self._writer.snapshot.state)

    @property
    def takes_money(self) -> bool:
        """Whether a coin could be stored. If not, coins must be locked out, and only free play goes on."""
        snapshot = self._writer.snapshot
        return snapshot.fault is None and snapshot.has_room

    @property
    def is_empty(self) -> bool:
        snapshot = self._writer.snapshot
        return snapshot.state.is_blank and not snapshot.picture_decks

    def pump(self) -> None:
        """Run the callbacks that are due, and advance the upkeep. Call it once a tick, on the frame thread."""
        self._upkeep.step()
        self._writer.pump()

    def settle(self) -> None:
        """Wait for all work under way and run its callbacks. It blocks, so it is for commands, tests and benchmarks."""
        self._writer.settle()

    def wait_for_the_disk(self) -> None:
        """Wait for all work under way, and leave its callbacks for the next `pump`."""
        self._writer.wait()

    def wait_for(self, method: Callable[..., None], *arguments: Any) -> Any:
        """Call a method that takes `done` and `failed`, settle, and return its result or raise its refusal."""
        results: list[Any] = []
        refusals: list[Refusal] = []
        method(*arguments, done=results.append, failed=refusals.append)
        self.settle()
        if refusals:
            raise refusals[0]
        return results[0]

    def keep_crash_report(self, report: bytes, done: Done[Path] = ignore, failed: Failed = ignore) -> None:
        """Save a report under crashes/, where only the latest are kept."""
        event = self._writer.snapshot.state.running_event
        self._writer.run_in_background(partial(keep_crash_report, self.folder, event, report), done, failed)

    def remove_deck(self, name: str, done: Done[None] = ignore, failed: Failed = ignore) -> None:
        """Delete a picture deck. By the time of the answer it is no longer among the settings' choices."""
        writer = self._writer
        writer.run_in_background(
            partial(remove_deck, self.folder, name), lambda _: writer.submit(Database.refresh, done, failed), failed
        )

    def back_up(self, file: Path, done: Done[None] = ignore, failed: Failed = ignore) -> None:
        """Write everything to one file. An older file of that name stays until the new one is whole.

        It ends the reminder if the menu made it, which writes only to a stick, or if it is on another disk.
        """
        cents = self.books.lifetime.cents

        def write(db: sqlite3.Connection) -> bool:
            write_backup(db, self.folder, file, self.wiring_path)
            return self._live or file.stat().st_dev != self.folder.stat().st_dev

        def written(off_the_card: bool) -> None:
            if off_the_card and cents:
                self.milestones.note_backup(cents)
            done(None)

        self._writer.read(write, written, failed, file)

    def plan_restore(self, file: Path, done: Done[RestorePlan], failed: Failed = ignore) -> None:
        """Check a backup, and answer with whose it is and what restoring it would change."""
        plan_restore(self._writer, file, done, failed)

    def restore(
        self, file: Path, done: Done[None] = ignore, failed: Failed = ignore, *, same_cabinet: bool | None = None
    ) -> None:
        """Check the whole backup, then put it in place in one step. A command is refused beside a live cabinet.

        `same_cabinet` says whether a backup with another id was made by this cabinet, on an earlier card.
        """

        def restored(_: None) -> None:
            if self._live:
                self.ledger.refund_open_plays(done)  # a backup may have been made in mid-game
            else:
                done(None)

        if self._writer.snapshot.fault:
            self._writer.run_in_background(partial(_refuse, self._writer.snapshot.fault), done, failed)
        elif not self._lock.take(0 if self._live else LOCK_SECONDS):
            self._writer.run_in_background(partial(_refuse, Refusal("store.restore_beside_cabinet")), done, failed)
        else:
            restore(self._writer, file, restored, failed, same_cabinet)

    def export(self, to_folder: Path, done: Done[list[Path]] = ignore, failed: Failed = ignore) -> None:
        """Write every play and the books as CSV files in a new folder inside `to_folder`, and answer with them."""
        language, now = str(self.settings.own["language"]), self._writer.now()
        self._writer.read(lambda db: export(db, to_folder, language, now), done, failed, to_folder)

    def close(self) -> None:
        """Finish every write and run its callbacks. A play left open is refunded at the next start."""
        if self._closed:
            return
        self._closed = True
        writer = self._writer
        try:
            writer.settle(CLOSING_SECONDS)
            if self._live:
                writer.submit(Database.retry)
                writer.settle(0)
            if self._live or writer.snapshot.state.changes != self._changes_at_start:
                self._upkeep.back_up_before_closing()
                writer.settle(CLOSING_SECONDS)
            self._upkeep.recover_before_closing()
            writer.settle(0)
        finally:
            writer.stop()
            self._lock.release()
            if self._live and writer.snapshot.fault:
                self._log_loss()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _log_loss(self) -> None:
        """Log the coins that could not be stored, so that the owner can still square the cash box."""
        pieces, cents = self.ledger.cash_waiting
        cash = f" Unbooked coins: {pieces}, worth {cents} cents." if pieces or cents else ""
        logger.warning("stopped while nothing could be saved, so what was waiting for the disk is lost.%s", cash)

    def _take_lock(self) -> None:
        with suppress(OSError):  # a folder that cannot be made is one more disk that cannot be written
            files.make_folder(self.folder)
            if not self._lock.take(LOCK_SECONDS):
                raise Refusal("store.in_use", place=self.folder)

    def _start(self, threaded: bool) -> None:
        writer = self._writer
        self._finish_any_restore()
        # The first frame waits for a write only if there are credits to give back, which it has to show.
        waits = bool(writer.snapshot.state.open_plays)
        if threaded and not waits:
            writer.start_thread()
        if self._live:
            self.ledger.refund_open_plays()  # even with none open: it finds a disk that cannot be written
        writer.pump()
        if threaded and waits:
            writer.start_thread()

    def _finish_any_restore(self) -> None:
        snapshot = self._writer.snapshot
        if snapshot.fault is None and is_unfinished(self.folder) and self._lock.take(0):
            with suppress(OSError):
                tidy_up(self.folder, snapshot.state)
            if not self._live:
                self._lock.release()
            self._writer.submit(Database.refresh)


def _refuse(refusal: Refusal) -> None:
    raise refusal
