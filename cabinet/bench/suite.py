"""Every measurement in turn, in a temporary folder."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from cabinet.bench.presenting import present_row
from cabinet.bench.response import response_row
from cabinet.bench.rows import MEMORY_GOAL, Row
from cabinet.bench.starts import time_starts
from cabinet.bench.ticks import maze_row, slowest_row, time_tour
from cabinet.bench.workshop import Workshop

_KB_PER_MB = 1024


class Plan(NamedTuple):
    timed_tour: str = "evening"
    weighed_tour: str = "three_games"
    tour_runs: int = 3
    start_runs: int = 7
    stored_plays: int = 100_000
    presented_frames: int = 60


def measure_all(plan: Plan, config: Path | None, display_in_use: bool) -> Iterator[Row]:
    with TemporaryDirectory(prefix="cabinet-bench-") as folder:
        workshop = Workshop(Path(folder))
        starts = time_starts(workshop, plan.start_runs, plan.stored_plays)
        yield from starts.rows
        timing = time_tour(workshop, plan.timed_tour, plan.tour_runs)
        yield maze_row(timing)
        yield slowest_row(timing, time_tour(workshop, "hurry", plan.tour_runs))
        peak_kb = workshop.call("weighing", plan.weighed_tour, workshop.new_place())
        note = "the peak after all three games, headless, against the bare start's"
        yield Row("memory_mb", peak_kb / _KB_PER_MB, starts.bare_kb / _KB_PER_MB, MEMORY_GOAL, note)
        yield response_row(workshop)
        yield present_row(workshop, config, plan.presented_frames, display_in_use)
