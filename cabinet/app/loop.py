"""Sixty ticks a second, whatever the screen's rate: a frame is drawn after as many ticks as have fallen due."""

from collections.abc import Callable
from typing import Protocol

from cabinet.games.contract import TICKS_PER_SECOND
from hardware.ports import NS_PER_SECOND

# Enough for a panel that shows two frames a second. Time lost in a longer stall is let go, not raced through.
MAX_TICKS_A_FRAME = 30


class Show(Protocol):
    def tick(self) -> None: ...

    def frame(self, skipped_ticks: int) -> None:
        """Draw and present. The ticks skipped are those that got no frame of their own."""

    @property
    def over(self) -> bool: ...


def tick_time_ns(tick: int) -> int:
    """Return when a tick is due, counted from the first. It is worked out afresh, so no rounding adds up."""
    return -(-tick * NS_PER_SECOND // TICKS_PER_SECOND)


def run_loop(show: Show, clock: Callable[[], int], sleep: Callable[[float], None], stop: Callable[[], bool]) -> None:
    began_ns, done = clock(), 0
    while not (show.over or stop()):
        elapsed_ns = clock() - began_ns
        due = elapsed_ns * TICKS_PER_SECOND // NS_PER_SECOND + 1
        if due <= done:
            sleep((tick_time_ns(done) - elapsed_ns) / NS_PER_SECOND)
            continue
        for _ in range(min(due - done, MAX_TICKS_A_FRAME)):
            show.tick()
        show.frame(due - done - 1)
        done = due
