"""Confetti that falls through an area. Each piece's place follows from the tick, so nothing is kept."""

from collections.abc import Sequence
from math import sin

from pygame import Rect

from cabinet.ui.palette import CYAN, GREEN, PINK, WHITE, YELLOW, Colour
from cabinet.ui.screen import Screen

PIECES = 48
COLOURS = (YELLOW, PINK, CYAN, GREEN, WHITE)
_GOLDEN = 0.618034  # its multiples spread evenly, and never line up


def draw_confetti(
    screen: Screen, area: Rect, tick: int, colours: Sequence[Colour] = COLOURS, *, endless: bool = False
) -> None:
    for piece in range(PIECES):
        fallen = int(tick * (0.9 + piece % 5 * 0.2)) - piece * 37 % area.height
        y = area.top + (fallen % area.height if endless and fallen > 0 else fallen)
        if area.top <= y < area.bottom - 3:
            x = area.left + piece * _GOLDEN % 1 * area.width + 4 * sin(tick / 9 + piece)
            size = (3, 2) if (tick // 8 + piece) % 2 else (2, 3)
            screen.fill(colours[piece % len(colours)], Rect((int(x), y), size))
