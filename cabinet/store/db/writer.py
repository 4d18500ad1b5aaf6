"""Passes work from the frame thread to the disk through a queue, and hands back the answers in `pump`.

Writes run in order on one thread. A background job (a backup, an export, a hash) gets a thread of its own, so that it
never holds up a coin. Without threads both run at once, and are still answered from `pump`.
"""

import sqlite3
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import closing
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

from cabinet.store.days import sane_seconds
from cabinet.store.db.database import Database, IfUnwritable, Write
from cabinet.store.db.faults import Damaged, Newer, is_disk_fault, is_plain_damage, refusal_for
from cabinet.store.db.snapshot import Snapshot
from cabinet.store.db.transaction import Transaction
from cabinet.texts import Refusal

T = TypeVar("T")
Done = Callable[[T], object]
Failed = Callable[[Refusal], object]


def ignore(_: object) -> None:
    """Do nothing. It is the callback of a caller that does not need the answer."""


def _raise(fault: BaseException) -> None:
    raise fault


class Writer:
    def __init__(self, database: Database, wall_clock: Callable[[], float]) -> None:
        self.folder = database.folder
        self.snapshot = database.snapshot
        self.ticks = 0
        self.watchers: list[Callable[[], None]] = []  # told of a new snapshot before any callback is
        self.damage_suspected = False
        self._database = database
        self._wall_clock = wall_clock
        self._tasks: SimpleQueue[Callable[[], object] | None] = SimpleQueue()
        self._answers: deque[tuple[Snapshot | None, Callable[[], object] | None]] = deque()
        self._thread: threading.Thread | None = None
        self._jobs: list[threading.Thread] = []
        self._tasks_given = self._tasks_done = 0

    def start_thread(self) -> None:
        self._thread = threading.Thread(target=self._serve, name="store", daemon=True)
        self._thread.start()

    def now(self) -> int:
        return sane_seconds(self._wall_clock())

    def write(
        self,
        work: Callable[[Transaction], T],
        done: Done[T] = ignore,
        failed: Failed = ignore,
        if_unwritable: IfUnwritable = IfUnwritable.CARRY_ON,
    ) -> None:
        """Run `work` in a transaction. It may run more than once, so it must edit nothing but its argument."""

        def acknowledge(result: Any) -> None:
            self._answer(partial(done, result))

        write = Write(work, self.now(), if_unwritable, acknowledge)
        self._enqueue(lambda: self._database.write(write), failed)

    def maintain(self, work: Callable[[sqlite3.Connection], None], done: Done[None], failed: Failed) -> None:
        """Run work on the whole file, in its turn among the writes."""
        self.submit(lambda database, now: database.maintain(work, now), done, failed)

    def submit(self, task: Callable[[Database, int], None], done: Done[None] = ignore, failed: Failed = ignore) -> None:
        """Run a task on the writer thread, with the database and the time."""
        now = self.now()

        def run() -> None:
            task(self._database, now)
            self._answer(partial(done, None))

        self._enqueue(run, failed)

    def run_in_background(self, job: Callable[[], T], done: Done[T], failed: Failed, place: object = None) -> None:
        """Run a job on a thread of its own. `place` is what a refusal names, if not the data folder."""

        def run() -> None:
            try:
                answer: Callable[[], object] = partial(done, job())
            except Exception as fault:
                answer = self._job_failure(fault, failed, place)
            self._answers.append((None, answer))

        if self._thread is None:
            run()
            return
        self._jobs = [thread for thread in self._jobs if thread.is_alive()]
        self._jobs.append(threading.Thread(target=run, name="store job", daemon=True))
        self._jobs[-1].start()

    def read(
        self, query: Callable[[sqlite3.Connection], T], done: Done[T], failed: Failed, place: object = None
    ) -> None:
        """Run a query in the background, on a connection of its own."""

        def job() -> T:
            with closing(self._database.reader()) as db:
                return query(db)

        self.run_in_background(job, done, failed, place)

    def pump(self) -> None:
        """Swap in each new snapshot and run the callbacks, in order."""
        while self._answers:
            snapshot, callback = self._answers.popleft()
            if snapshot is not None and snapshot is not self.snapshot:
                self.snapshot = snapshot
                for watcher in self.watchers:
                    watcher()
            if callback:
                callback()

    def settle(self, job_seconds: float | None = None) -> None:
        """Wait for all work under way, and any that its callbacks start. Background jobs can have a time limit."""
        deadline = None if job_seconds is None else time.monotonic() + job_seconds
        while True:
            self.wait(deadline)
            if not self._answers:
                return
            self.pump()

    def wait(self, job_deadline: float | None = None) -> None:
        """Wait for the work under way, and leave its answers to `pump`."""
        if self._thread and self._tasks_done < self._tasks_given:
            reached = threading.Event()
            self._tasks.put(reached.set)
            reached.wait()
        for thread in self._jobs:
            thread.join(None if job_deadline is None else max(0, job_deadline - time.monotonic()))

    def stop(self) -> None:
        if self._thread:
            self._tasks.put(None)
            self._thread.join()
            self._thread = None
        with self._database.in_use:
            self._database.close()

    def _job_failure(self, fault: Exception, failed: Failed, place: object) -> Callable[[], object]:
        if isinstance(fault, Refusal):
            return partial(failed, fault)
        if is_disk_fault(fault) or isinstance(fault, Newer):
            return partial(failed, refusal_for(fault, place or self.folder))
        if is_plain_damage(fault) or isinstance(fault, sqlite3.Error | Damaged):
            self.damage_suspected = True
            return partial(failed, refusal_for(fault, self.folder))
        return partial(_raise, fault)

    def _enqueue(self, task: Callable[[], None], failed: Failed) -> None:
        self._tasks_given += 1
        if self._thread:
            self._tasks.put(partial(self._attempt, task, failed))
        else:
            self._attempt(task, failed)

    def _attempt(self, task: Callable[[], None], failed: Failed) -> None:
        with self._database.in_use:
            try:
                task()
                self._answer(None)  # a waiting coin is not acknowledged, but the fault that holds it must show
                self._database.update_replay_files()
            except Refusal as refusal:
                self._answer(partial(failed, refusal))
            except Exception as bug:  # raised on the frame thread, where it cannot go unseen
                self._answer(partial(_raise, bug))
        self._tasks_done += 1

    def _answer(self, callback: Callable[[], object] | None) -> None:
        self._answers.append((self._database.snapshot, callback))

    def _serve(self) -> None:
        while task := self._tasks.get():
            task()
