"""Hands memory back to the system now and then, since a cabinet runs for weeks on a small Pi."""

import ctypes
import gc
import platform
from functools import partial

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.jobs import Jobs, ignore, log_failure

TRIM_EVERY_TICKS = 10 * 60 * TICKS_PER_SECOND


def give_back_memory(collect: bool = True) -> None:
    """Free unreachable objects, and return what glibc keeps from a picture deck or a backup. Not for a frame."""
    if collect:
        gc.collect()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


class MemoryTrimmer:
    """Calls `give_back_memory` every ten minutes, and soon after a scene that leaves cycles behind has closed."""

    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._ticks_left = TRIM_EVERY_TICKS

    def trim_soon(self) -> None:
        self._ticks_left = min(self._ticks_left, TICKS_PER_SECOND // 4)

    def step(self, mid_game: bool) -> None:
        self._ticks_left -= 1
        if self._ticks_left <= 0:
            self._ticks_left = TRIM_EVERY_TICKS
            self._jobs.submit(partial(give_back_memory, collect=not mid_game), ignore, log_failure)
