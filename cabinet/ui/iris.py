"""Draws the change of scene: the picture opens from the middle, like an eye."""

from collections.abc import Callable
from functools import lru_cache
from itertools import groupby
from math import hypot, sqrt

from pygame import Rect

from cabinet.ui.palette import INK
from cabinet.ui.screen import Screen

_OPENING_PERCENT = (18, 38, 60, 80, 94)  # a tick each: brief, since a game's clock may already be running
OPENING_TICKS = len(_OPENING_PERCENT)
_BAND = 4


def draw_through_iris(screen: Screen, age_ticks: int, draw: Callable[[], None]) -> None:
    """Draw a page, and cover the part of it that has not opened yet."""
    draw()
    if age_ticks < OPENING_TICKS:
        for band in _shut_bands(screen.size, _OPENING_PERCENT[age_ticks]):
            screen.canvas.fill(INK, band)


@lru_cache(maxsize=OPENING_TICKS)
def _shut_bands(size: tuple[int, int], percent: int) -> list[Rect]:
    width, height = size
    radius = hypot(width, height) / 2 * percent / 100

    def shut_at(top: int) -> int:
        opening = sqrt(max(0, radius**2 - (top + _BAND / 2 - height / 2) ** 2))
        return -int((opening - width / 2) // _BAND) * _BAND

    bands = []
    for shut, alike in groupby(range(0, height, _BAND), shut_at):
        tops = list(alike)
        if shut > 0:
            bands += [Rect(left, tops[0], shut, len(tops) * _BAND) for left in (0, width - shut)]
    return bands
