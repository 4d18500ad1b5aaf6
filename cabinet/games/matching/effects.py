"""Celebrations: hops, sparks, rising points, confetti and the ribbon. Each is a function of its age in ticks."""

import math
from collections.abc import Sequence

from pygame import Rect

from cabinet.games.matching import art
from cabinet.ui import font
from cabinet.ui.palette import CYAN, GREEN, INK, ORANGE, PINK, WHITE, YELLOW, Colour, darker
from cabinet.ui.screen import Screen

CHEER_TICKS = 36
HOP_TICKS = 16
SPARK_TICKS = 24
SPARKS = 8
RIBBON_OPENING_TICKS = 6
CONFETTI = 48
CONFETTI_COLOURS = (YELLOW, PINK, CYAN, GREEN, ORANGE, WHITE)


def hop(age_ticks: int, side: int) -> int:
    """Return how high a card of this size is in the air."""
    if not 0 <= age_ticks < HOP_TICKS:
        return 0
    return round(math.sin(math.pi * age_ticks / HOP_TICKS) * (2 + side / 10))


def draw_sparks(screen: Screen, box: Rect, age_ticks: int) -> None:
    if not 0 <= age_ticks < SPARK_TICKS:
        return
    flown = 1 - (1 - age_ticks / SPARK_TICKS) ** 2
    for spark in range(SPARKS):
        angle = math.tau * (spark + 0.5) / SPARKS + flown / 2
        reach = box.width * 0.45 + flown * (8 + box.width * (0.2 + spark % 2 * 0.15))
        large = age_ticks < SPARK_TICKS * (2 + spark % 2) // 4
        image = art.ornament("spark_large" if large else "spark_small", 1 + box.width // 44)
        screen.centre(
            image, (box.centerx + round(reach * math.cos(angle)), box.centery + round(reach * math.sin(angle)))
        )


def draw_points(screen: Screen, box: Rect, points: int, colour: Colour, age_ticks: int) -> None:
    image = font.heading(f"+{points}", colour, 1 if box.width < 36 else 2)
    place = image.get_rect(center=(box.centerx, box.top - age_ticks // 4))
    screen.put(image, place.clamp(screen.canvas.get_clip()).topleft)


def draw_confetti(screen: Screen, area: Rect, age_ticks: int, colours: Sequence[Colour] = CONFETTI_COLOURS) -> None:
    """Draw one shower of confetti, which falls through the area and is gone."""
    for piece in range(CONFETTI):
        fallen = age_ticks * (12 + piece * 7 % 11) // 8 - piece * 53 % 110
        if 0 <= fallen < area.height - 3:
            sway = round(4 * math.sin(age_ticks / 9 + piece))
            left = area.left + 5 + piece * (area.width - 12) // CONFETTI + sway
            shape = (3, 2) if (age_ticks // 7 + piece) % 2 else (2, 3)
            screen.fill(colours[piece % len(colours)], Rect((left, area.top + fallen), shape))


def draw_ribbon(screen: Screen, area: Rect, words: str, colour: Colour, age_ticks: int) -> None:
    """Draw a band that opens from its middle, with a heading as large as it has room for."""
    if age_ticks < 0:
        return
    band = area.inflate(0, -area.height * max(0, RIBBON_OPENING_TICKS - age_ticks - 1) // RIBBON_OPENING_TICKS)
    screen.fill(INK, band)
    for top, shade in ((band.top, colour), (band.bottom - 1, darker(colour))):
        screen.fill(shade, Rect(band.left, top, band.width, 1))
    scale = min(3, (area.height - 8) // font.CAP_HEIGHT)
    with screen.clipped(band):
        top = area.centery - font.CAP_HEIGHT * scale // 2 + 2  # a little low, to leave room for accents
        screen.heading(words, (area.centerx, top), colour, width=area.width - 8, scale=scale)
