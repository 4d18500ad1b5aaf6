"""What a tick costs: identical runs of a tour, reduced to the least that each tick took."""

from collections.abc import Iterator, Sequence
from statistics import fmean, median
from typing import Any, NamedTuple

from cabinet.errors import BadInput
from cabinet.tools.bench.rows import (
    MAZE_FOR_TWO_TICK_GOAL,
    MAZE_TICK_GOAL,
    NS_PER_MS,
    SLOWEST_PLAY_TICK_GOAL,
    SLOWEST_TICK_GOAL,
    Row,
    minimum_of,
)
from cabinet.tools.bench.timed_cabinet import IN_PLAY, MAZE_FOR_TWO_IN_FULL_PLAY, MAZE_IN_FULL_PLAY

_SLOWEST_NAMED = 3


class Tick(NamedTuple):
    cost_ms: float
    number: int
    place: str


class Timing(NamedTuple):
    ticks: list[Tick]
    bare_ms: float


def combine(runs: Sequence[dict[str, Any]]) -> Timing:
    if len({repr((len(run["ticks"]), run["places"])) for run in runs}) > 1:
        raise BadInput("the runs of a tour were not identical, so their ticks cannot be compared")
    changes, place, ticks = dict(runs[0]["places"]), "", []
    for index, cost_ns in enumerate(minimum_of([run["ticks"] for run in runs])):
        place = changes.get(index, place)
        ticks.append(Tick(cost_ns / NS_PER_MS, index + 1, place))
    bare_ms = median(minimum_of([run["bare"] for run in runs])) / NS_PER_MS
    return Timing(ticks, bare_ms)


def maze_rows(timing: Timing) -> Iterator[Row]:
    for name, place, goal, who in (
        ("maze_tick_ms", MAZE_IN_FULL_PLAY, MAZE_TICK_GOAL, "one player"),
        ("maze_for_two_tick_ms", MAZE_FOR_TWO_IN_FULL_PLAY, MAZE_FOR_TWO_TICK_GOAL, "two at once"),
    ):
        if costs := [tick.cost_ms for tick in timing.ticks if tick.place == place]:
            note = f"Maze in full play for {who}, the mean of {len(costs)} ticks, against a bare draw"
            yield Row(name, fmean(costs), timing.bare_ms, goal, note)


def slowest_rows(timing: Timing) -> Iterator[Row]:
    in_play = [tick for tick in timing.ticks if tick.place.startswith(IN_PLAY)]
    for name, ticks, goal in (
        ("slowest_play_tick_ms", in_play, SLOWEST_PLAY_TICK_GOAL),
        ("slowest_tick_ms", timing.ticks, SLOWEST_TICK_GOAL),
    ):
        slowest = sorted(ticks, reverse=True)[:_SLOWEST_NAMED]
        note = f"of {len(ticks)} ticks, against a bare draw: {'; '.join(map(_describe, slowest))}"
        yield Row(name, slowest[0].cost_ms, timing.bare_ms, goal, note)


def joined(*timings: Timing) -> Timing:
    """Return the ticks of several tours as one, with the median of their bare draws."""
    return Timing([tick for timing in timings for tick in timing.ticks], median(timing.bare_ms for timing in timings))


def _describe(tick: Tick) -> str:
    return f"{tick.cost_ms:.2f} at tick {tick.number} in {tick.place}"
