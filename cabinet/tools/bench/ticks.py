"""What a tick costs: identical runs of a tour, reduced to the least that each tick took."""

from collections.abc import Sequence
from statistics import fmean, median
from typing import Any, NamedTuple

from cabinet.errors import BadInput
from cabinet.tools.bench.rows import MAZE_TICK_GOAL, NS_PER_MS, SLOWEST_TICK_GOAL, Row, least_of
from cabinet.tools.bench.timed_cabinet import MAZE_IN_FULL_PLAY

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
    for index, cost_ns in enumerate(least_of([run["ticks"] for run in runs])):
        place = changes.get(index, place)
        ticks.append(Tick(cost_ns / NS_PER_MS, index + 1, place))
    bare_ms = median(least_of([run["bare"] for run in runs])) / NS_PER_MS
    return Timing(ticks, bare_ms)


def maze_row(timing: Timing) -> Row:
    costs = [tick.cost_ms for tick in timing.ticks if tick.place == MAZE_IN_FULL_PLAY]
    note = f"Maze in full play, the mean of {len(costs)} ticks, against a bare draw"
    return Row("maze_tick_ms", fmean(costs), timing.bare_ms, MAZE_TICK_GOAL, note)


def slowest_row(timing: Timing, hurried: Timing) -> Row:
    """`hurried` is told of beside the figure: it can happen only in the first seconds after power-on."""
    slowest = sorted(timing.ticks, reverse=True)[:_SLOWEST_NAMED]
    note = (
        f"of {len(timing.ticks)} ticks, against a bare draw: {'; '.join(map(_describe, slowest))}."
        f" With start pressed at the instant of power-on: {_describe(max(hurried.ticks))}"
    )
    return Row("slowest_tick_ms", slowest[0].cost_ms, timing.bare_ms, SLOWEST_TICK_GOAL, note)


def _describe(tick: Tick) -> str:
    return f"{tick.cost_ms:.2f} at tick {tick.number} in {tick.place}"
