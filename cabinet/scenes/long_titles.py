"""Fits an event's or a pack's name into the room that there is, without cutting it inside a word."""

from functools import lru_cache

from pygame import Rect

from cabinet.ui import font
from cabinet.ui.palette import YELLOW, Colour
from cabinet.ui.screen import Screen

MAX_SCALE = 4


@lru_cache(maxsize=8)
def shorten_at_word(title: str, width: int, bold: bool = False) -> str:
    """Return as many whole words as fit on a line. Only a first word that is wider than the line is cut."""
    if font.measure(title, bold) <= width:
        return title
    words = title.split()
    starts = (" ".join(words[:count]).rstrip(",.:;&-– ") + "…" for count in range(len(words) - 1, 0, -1))
    return next((start for start in starts if font.measure(start, bold) <= width), font.shorten(title, width, bold))


@lru_cache(maxsize=4)
def fit_title(title: str, size: tuple[int, int]) -> tuple[tuple[str, ...], int]:
    """Return a title's lines and the largest scale at which they fit, in bold."""
    width, height = size[0] - 2, size[1]
    for scale in range(MAX_SCALE, 0, -1):
        lines = font.wrap(title, width // scale, True)
        if " ".join(lines).split() == title.split() and len(lines) * font.LINE_HEIGHT * scale <= height:
            return lines, scale
    lines = font.wrap(" ".join(font.shorten(word, width, True) for word in title.split()), width, True)
    last = max(1, height // font.LINE_HEIGHT) - 1
    return (lines if len(lines) <= last else (*lines[:last], shorten_at_word(" ".join(lines[last:]), width, True))), 1


def draw_long_title(screen: Screen, area: Rect, title: str, colour: Colour = YELLOW) -> None:
    """Draw a title in the middle of an area, as large as it will go."""
    lines, scale = fit_title(title, area.size)
    pitch = font.LINE_HEIGHT * scale
    top = area.centery - len(lines) * pitch // 2 + 2 * scale
    for number, line in enumerate(lines):
        screen.heading(line, (area.centerx, top + number * pitch), colour, scale=scale)
