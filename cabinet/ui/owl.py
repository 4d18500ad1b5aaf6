"""The cabinet's mascot. It looks about and blinks."""

from pygame import Rect

from cabinet.ui.screen import Point, Screen
from cabinet.ui.sprites import sprite

OWL_SIZE = (40, 41)
_EYES = ((5, 10), (24, 10))
_GLANCES = ((0, 0), (0, 0), (-2, 0), (2, 0), (0, 0), (0, 2), (0, 0), (2, -1), (-2, -1))
_GLANCE_TICKS = 50
_BLINK_EVERY_TICKS, _BLINK_TICKS = 170, 8


def draw_owl(screen: Screen, feet: Point, scale: int = 1, *, look: Point | None = None, asleep: bool = False) -> None:
    """Draw the owl on its branch. `look` is up to two pixels each way; without it the owl's eyes wander.

    While the cabinet wears a look, that look's logo stands in the owl's place, or nothing does.
    """
    left, top = feet[0] - OWL_SIZE[0] // 2 * scale, feet[1] - OWL_SIZE[1] * scale
    if not screen.mascot:
        screen.logo(Rect(left, top, OWL_SIZE[0] * scale, OWL_SIZE[1] * scale))
        return
    screen.centre(sprite("owl", "branch", scale), (feet[0], feet[1] - 3 * scale))
    screen.put(sprite("owl", "owl", scale), (left, top))
    dx, dy = look or _GLANCES[screen.tick // _GLANCE_TICKS % len(_GLANCES)]
    shut = asleep or screen.tick % _BLINK_EVERY_TICKS >= _BLINK_EVERY_TICKS - _BLINK_TICKS
    for x, y in _EYES:
        if shut:
            screen.put(sprite("owl", "lid", scale), (left + x * scale, top + y * scale))
        else:
            screen.put(sprite("owl", "pupil", scale), (left + (x + 3 + dx) * scale, top + (y + 3 + dy) * scale))
