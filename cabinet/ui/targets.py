"""Targets: the named areas of the canvas that can be touched."""

from collections.abc import Mapping
from math import ceil, hypot

from pygame import Rect

Targets = Mapping[str, Rect]  # where two overlap, the earlier one is on top

# Touching one of these is also a press of the start button, or of B.
START_TARGET, BACK_TARGET = "start", "back"

_FINGER_MM, _SMALL_SCREEN_MM = 9, 7 * 25.4


def min_target_side(canvas_size: tuple[int, int]) -> int:
    """Return the canvas pixels that make 9 mm on a 7-inch screen: 21 at 320x240, and 24 at 400x240."""
    return ceil(hypot(*canvas_size) * _FINGER_MM / _SMALL_SCREEN_MM)


def target_at(targets: Targets, point: tuple[int, int]) -> str | None:
    return next((name for name, area in targets.items() if area.collidepoint(point)), None)
