"""Where things go while a player sets a code. The colours lie in two compasses, for the stick and for fingers alike."""

from functools import lru_cache
from typing import NamedTuple

from pygame import Rect

from cabinet.games.logic.codes import COLOURS, HOLE
from cabinet.games.logic.tray import DELETE, OK, item_of
from cabinet.ui.screen import HINT_BAR_HEIGHT, Point
from cabinet.ui.targets import min_target_side

COMPASS_POINTS = ((0, -1), (1, 0), (0, 1), (-1, 0))  # as `gestures.DIRECTIONS`
_COMPASS_SIZE = (102, 94)


class SetterLayout(NamedTuple):
    page: Rect
    slots: Point  # their middle
    compasses: tuple[Rect, Rect]  # without A, and with it
    keys: dict[str, Rect]  # by their items' names


def compass_centre(compass: Rect) -> Point:
    return compass.centerx, compass.centery + 6


@lru_cache(maxsize=2)
def setter_layout(size: Point, holes: bool) -> SetterLayout:
    page = Rect(0, 0, 208, 220).move_to(center=(size[0] // 2, (size[1] - HINT_BAR_HEIGHT) // 2))
    slots, side = (page.centerx, page.top + 55), max(26, min_target_side(size))
    compass = Rect((page.left, page.top + 76), _COMPASS_SIZE)
    compasses = compass, compass.move_to(right=page.right)
    keys = {}
    for index, colour in enumerate(COLOURS):
        shifted, point = divmod(index, len(COMPASS_POINTS))
        (x, y), (dx, dy) = compass_centre(compasses[shifted]), COMPASS_POINTS[point]
        keys[item_of(colour)] = Rect(0, 0, side, side).move_to(center=(x + 30 * dx, y + 26 * dy))
    if holes:
        keys[item_of(HOLE)] = Rect(0, 0, 2 * side, side).move_to(center=(page.centerx, page.top + 180))
    key = Rect(0, 0, max(34, side), max(31, side))
    keys[DELETE] = key.move_to(midright=(slots[0] - 70, slots[1]))
    keys[OK] = key.move_to(midleft=(slots[0] + 70, slots[1]))
    return SetterLayout(page, slots, compasses, keys)
