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
from cabinet.tools.bench.ticks import combine, maze_row, slowest_row

_KB_PER_MB = 1024


class Plan(NamedTuple):
    timed_tour: str = "evening"
    weighed_tour: str = "three_games"
    tour_runs: int = 3
    least_starts: int = 5
    most_starts: int = 25
    seconds: float = 34  # starts vary the most, so they are repeated for as much of this as the rest leaves
    stored_plays: int = 100_000
    presented_frames: int = 60

    def start_rounds(self, spent_seconds: Callable[[], float]) -> Iterator[int]:
        return takewhile(
            lambda done: done < self.least_starts or spent_seconds() < self.seconds, range(self.most_starts)
        )


def measure_all(plan: Plan, config: Path | None, display_in_use: bool) -> Iterator[Row]:
    began = time.monotonic()
    with TemporaryDirectory(prefix="cabinet-bench-") as folder:
        runner = SubprocessRunner(Path(folder))
        # One at a time and first: it imports all that the long tours do, so none of those has to compile anything.
        hurried = [runner.call("timed_cabinet", "hurry", runner.new_place()) for _ in range(plan.tour_runs)]
        tours = [("timed_cabinet", plan.timed_tour)] * plan.tour_runs + [("peak_memory", plan.weighed_tour)]
        *runs, peak_kb = runner.call_side_by_side([(*tour, runner.new_place()) for tour in tours])
        timing = combine(runs)
        yield maze_row(timing)
        yield slowest_row(timing, combine(hurried))
        yield present_row(runner, config, plan.presented_frames, display_in_use)
        yield response_row(runner)
        starts = Starts(runner, plan.stored_plays)
        for _ in plan.start_rounds(lambda: time.monotonic() - began):
            starts.take_turns()
        yield from starts.rows()
        note = "the peak after all three games, headless, against the bare start's"
        yield Row("memory_mb", peak_kb / _KB_PER_MB, starts.bare_kb / _KB_PER_MB, MEMORY_GOAL, note)
