"""The first picture, shown while the rest of the cabinet loads.

It is a moon in a ring of stars, which has no right way up: the screen's rotation is not known until the store is open.
"""

import pygame
from pygame import Vector2

from cabinet.ui.palette import DARK_YELLOW, DUSK, INK, LIGHT_YELLOW, NIGHT, SILVER, YELLOW
from hardware.ports import Display

_DISCS = ((NIGHT, 58), (DUSK, 42), (YELLOW, 32), (LIGHT_YELLOW, 30))  # from the halo inward, by radius
_CRATERS = ((-11, -9, 6), (12, 4, 4), (-3, 15, 3), (8, -17, 2))
_STARS, _RING_RADIUS = 12, 74


def show_splash(display: Display) -> None:
    canvas = display.canvas
    middle = Vector2(canvas.get_rect().center)
    canvas.fill(INK)
    for colour, radius in _DISCS:
        pygame.draw.circle(canvas, colour, middle, radius)
    for x, y, radius in _CRATERS:
        pygame.draw.circle(canvas, DARK_YELLOW, middle + Vector2(x, y), radius)
        pygame.draw.circle(canvas, YELLOW, middle + Vector2(x + 1, y + 1), radius)
    for star in range(_STARS):
        place = middle + Vector2(_RING_RADIUS, 0).rotate(360 * star / _STARS)
        pygame.draw.circle(canvas, SILVER, place, 1 + star % 2)
    display.present()
