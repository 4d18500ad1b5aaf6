"""The goals, and the arithmetic that holds a figure against one."""

from collections.abc import Sequence
from typing import NamedTuple

# The most that each figure may be, in baselines.
MAZE_TICK_GOAL = 6
MAZE_FOR_TWO_TICK_GOAL = 10
SLOWEST_PLAY_TICK_GOAL = 30
SLOWEST_TICK_GOAL = 150
FIRST_PICTURE_GOAL = 1.2
START_GOAL = 2.5
MEMORY_GOAL = 1.8
STORED_PLAYS_GOAL = 1.1
INPUT_GOAL = 1
PRESENT_GOAL = 1

NS_PER_MS = 1_000_000


class Row(NamedTuple):
    name: str  # ends in the unit of the value and the baseline
    value: float
    baseline: float
    goal: float
    note: str

    @property
    def ratio(self) -> float:
        return self.value / self.baseline

    @property
    def met(self) -> bool:
        return self.ratio <= self.goal

    def as_json(self) -> dict[str, str | float]:
        figures = {"value": self.value, "baseline": self.baseline, "ratio": self.ratio, "goal": self.goal}
        return {"name": self.name, **{key: float(f"{figure:.6g}") for key, figure in figures.items()}}


def minimum_of(runs: Sequence[Sequence[int]]) -> list[int]:
    """Return the least of each sample. What is slow in every run is the program, and in one, the machine."""
    return [min(sample) for sample in zip(*runs, strict=True)]
