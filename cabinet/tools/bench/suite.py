"""Every measurement in turn, in a temporary folder."""

import time
from collections.abc import Callable, Iterator
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from cabinet.tools.bench.presenting import present_row
from cabinet.tools.bench.response import response_row
from cabinet.tools.bench.rows import MEMORY_GOAL, Row
from cabinet.tools.bench.starts import Starts
from cabinet.tools.bench.subprocess_runner import SubprocessRunner
from cabinet.tools.bench.ticks import combine, joined, maze_rows, slowest_rows

_KB_PER_MB = 1024


class Plan(NamedTuple):
    timed_tour: str = "evening"
    modes_tour: str = "every_mode"
    weighed_tour: str = "three_games"
    tour_runs: int = 3
    min_starts: int = 5
    max_starts: int = 25
    seconds: float = 45  # starts vary the most, so they are repeated for as much of this as the rest leaves
    stored_plays: int = 100_000
    presented_frames: int = 60

    def start_rounds(self, spent_seconds: Callable[[], float]) -> Iterator[int]:
        return takewhile(lambda done: done < self.min_starts or spent_seconds() < self.seconds, range(self.max_starts))


def measure_all(plan: Plan, config: Path | None, display_in_use: bool) -> Iterator[Row]:
    began = time.monotonic()
    with TemporaryDirectory(prefix="cabinet-bench-") as folder:
        runner = SubprocessRunner(Path(folder))
        runner.call("peak_memory", "hurry", runner.new_place())  # it fills the bytecode cache for all that follow
        timed = (plan.timed_tour, plan.modes_tour, "hurry")
        tours = [("timed_cabinet", tour) for tour in timed * plan.tour_runs] + [("peak_memory", plan.weighed_tour)]
        *runs, peak_kb = runner.call_side_by_side([(*tour, runner.new_place()) for tour in tours])
        timing = joined(*(combine(runs[first :: len(timed)]) for first in range(len(timed))))
        yield from maze_rows(timing)
        yield from slowest_rows(timing)
        yield present_row(runner, config, plan.presented_frames, display_in_use)
        yield response_row(runner)
        starts = Starts(runner, plan.stored_plays)
        for _ in plan.start_rounds(lambda: time.monotonic() - began):
            starts.take_turns()
        yield from starts.rows()
        note = "the peak after all three games, headless, against the bare start's"
        yield Row("memory_mb", peak_kb / _KB_PER_MB, starts.bare_kb / _KB_PER_MB, MEMORY_GOAL, note)
