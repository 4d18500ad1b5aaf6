"""The pen decides when each waiting ghost leaves. Its counts last for a level, across deaths."""

from collections.abc import Sequence

from cabinet.games.maze.ghost import Activity, Ghost
from cabinet.games.maze.level_table import pen_dots, pen_patience_ticks
from cabinet.games.maze.rule_sets import CYAN, ORANGE, PINK

_FREED_AT_SHARED_COUNT = {7: PINK, 17: CYAN}
_SHARED_COUNT_ENDS = 32


class Pen:
    def __init__(self, level: int) -> None:
        self._dots_to_go = dict(zip((PINK, CYAN, ORANGE), pen_dots(level), strict=True))
        self._patience_ticks = pen_patience_ticks(level)
        self._shared_count: int | None = None
        self._ticks_without_dot = 0

    def after_death(self) -> None:
        self._shared_count = self._ticks_without_dot = 0

    def count_dot(self, ghosts: Sequence[Ghost]) -> None:
        self._ticks_without_dot = 0
        if self._shared_count is None:
            if first := _first_in_queue(ghosts):
                self._dots_to_go[first.part] -= 1
            return
        self._shared_count += 1
        part = _FREED_AT_SHARED_COUNT.get(self._shared_count)
        if part is not None and ghosts[part].activity is Activity.WAITING:
            ghosts[part].activity = Activity.LEAVING
        if self._shared_count == _SHARED_COUNT_ENDS and ghosts[ORANGE].activity is Activity.WAITING:
            self._shared_count = None

    def step(self, ghosts: Sequence[Ghost]) -> None:
        self._ticks_without_dot += 1
        out_of_patience = self._ticks_without_dot >= self._patience_ticks
        if out_of_patience:
            self._ticks_without_dot = 0
        first = _first_in_queue(ghosts)
        if first and (out_of_patience or (self._shared_count is None and self._dots_to_go[first.part] <= 0)):
            first.activity = Activity.LEAVING


def _first_in_queue(ghosts: Sequence[Ghost]) -> Ghost | None:
    for ghost in ghosts:
        if ghost.activity is Activity.WAITING:
            return ghost
    return None
