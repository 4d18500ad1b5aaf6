"""Who leaves the pen, and when. Its counts last for a level, across deaths."""

from collections.abc import Sequence

from cabinet.games.maze.figures import pen_dots, pen_patience_ticks
from cabinet.games.maze.ghost import Doing, Ghost
from cabinet.games.maze.rule_sets import CYAN, ORANGE, PINK

_FREED_AT_SHARED_COUNT = {7: PINK, 17: CYAN}
_SHARED_COUNT_ENDS = 32


class Pen:
    def __init__(self, level: int) -> None:
        self._dots_to_go = dict(zip((PINK, CYAN, ORANGE), pen_dots(level), strict=True))
        self._patience_ticks = pen_patience_ticks(level)
        self._shared_count: int | None = None
        self._hungry_ticks = 0

    def after_death(self) -> None:
        self._shared_count = self._hungry_ticks = 0

    def count_dot(self, ghosts: Sequence[Ghost]) -> None:
        self._hungry_ticks = 0
        if self._shared_count is None:
            if first := _first_in_queue(ghosts):
                self._dots_to_go[first.part] -= 1
            return
        self._shared_count += 1
        part = _FREED_AT_SHARED_COUNT.get(self._shared_count)
        if part is not None and ghosts[part].doing is Doing.WAITING:
            ghosts[part].doing = Doing.LEAVING
        if self._shared_count == _SHARED_COUNT_ENDS and ghosts[ORANGE].doing is Doing.WAITING:
            self._shared_count = None

    def step(self, ghosts: Sequence[Ghost]) -> None:
        self._hungry_ticks += 1
        out_of_patience = self._hungry_ticks >= self._patience_ticks
        if out_of_patience:
            self._hungry_ticks = 0
        first = _first_in_queue(ghosts)
        if first and (out_of_patience or (self._shared_count is None and self._dots_to_go[first.part] <= 0)):
            first.doing = Doing.LEAVING


def _first_in_queue(ghosts: Sequence[Ghost]) -> Ghost | None:
    for ghost in ghosts:
        if ghost.doing is Doing.WAITING:
            return ghost
    return None
