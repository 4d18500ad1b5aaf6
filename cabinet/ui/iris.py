"""The change of scene: the picture opens from the middle, like an eye."""

from math import hypot, sqrt

from pygame import Rect

from cabinet.ui.palette import INK
from cabinet.ui.screen import Screen

_OPENING_PERCENT = (30, 52, 70, 84, 94)  # a tick each: brief, since Matching's clock is already running
_BAND = 4


def draw_iris(screen: Screen, age_ticks: int) -> None:
    if age_ticks >= len(_OPENING_PERCENT):
        return
    width, height = screen.size
    radius = hypot(width, height) / 2 * _OPENING_PERCENT[age_ticks] / 100
    for top in range(0, height, _BAND):
        opening = sqrt(max(0, radius**2 - (top + _BAND / 2 - height / 2) ** 2))
        shut = -int((opening - width / 2) // _BAND) * _BAND
        if shut > 0:
            screen.fill(INK, Rect(0, top, shut, _BAND))
            screen.fill(INK, Rect(width - shut, top, shut, _BAND))
