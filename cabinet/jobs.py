"""Runs slow work off the frame thread: mounting a drive, powering off, importing photos.

Every job ends in exactly one callback, on the frame thread: `done` with its result, or `failed` with a `Refusal` that
can be shown. No exception from a job stops the cabinet.
"""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, NamedTuple, TypeVar

from cabinet.errors import BadInput
from cabinet.texts import Refusal
from hardware.errors import HardwareError

logger = logging.getLogger(__name__)

T = TypeVar("T")

MAX_THREADS = 8  # a hung USB drive holds one for good


def ignore(_: object) -> None:
    """Do nothing with a job's answer."""


def log_failure(refusal: Refusal) -> None:
    """Write a job's failure to the log, for a job that nobody is waiting for."""
    logger.warning("%s", refusal)


class _Job(NamedTuple):
    future: Future[Any]
    done: Callable[[Any], object]
    failed: Callable[[Refusal], object]


class Jobs:
    def __init__(self, *, threaded: bool) -> None:
        """Without threads `submit` waits for its job, so that a simulation repeats exactly."""
        self._threaded = threaded
        self._pool = ThreadPoolExecutor(MAX_THREADS, "job")
        self._jobs: list[_Job] = []

    def submit(self, job: Callable[[], T], done: Callable[[T], object], failed: Callable[[Refusal], object]) -> None:
        self._jobs.append(_Job(self._pool.submit(job), done, failed))
        if not self._threaded:
            self.wait()

    def pump(self) -> None:
        """Run the callbacks of the jobs that have ended. Called every tick."""
        while job := next((job for job in self._jobs if job.future.done()), None):
            self._jobs.remove(job)
            if fault := job.future.exception():
                job.failed(_refusal_for(fault))
            else:
                job.done(job.future.result())

    def wait(self, seconds: float | None = None) -> None:
        """Wait for the jobs under way, and leave their callbacks to `pump`. Not for a frame."""
        wait([job.future for job in self._jobs], seconds)

    def close(self, seconds: float) -> None:
        """Give the jobs under way this long to end, and take no more."""
        self.wait(seconds)
        self._pool.shutdown(wait=False, cancel_futures=True)


def _refusal_for(fault: BaseException) -> Refusal:
    if isinstance(fault, Refusal):
        return fault
    if not isinstance(fault, BadInput | HardwareError | OSError):
        logger.error("a background job failed", exc_info=fault)
    cause = fault.strerror if isinstance(fault, OSError) and fault.strerror else str(fault) or type(fault).__name__
    return Refusal("job.failed", cause=cause[:160])
