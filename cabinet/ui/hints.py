"""Control hints: a picture of the control, and a word for what it does."""

from enum import StrEnum
from functools import lru_cache

from pygame import Surface

from cabinet.ui import font
from cabinet.ui.palette import SILVER
from cabinet.ui.pixels import blank
from cabinet.ui.sprites import sprite

ROW_HEIGHT = 13
_GAP = 9


class Icon(StrEnum):
    """Sprites of the `controls` sheet, nine pixels tall."""

    STICK = "stick"
    SIDEWAYS = "sideways"
    UP_DOWN = "up_down"
    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"
    A = "a"
    B = "b"
    START = "start"
    COIN = "coin"
    TAP = "tap"
    SWIPE = "swipe"


def icon(which: Icon, scale: int = 1) -> Surface:
    return sprite("controls", which, scale)


@lru_cache(maxsize=8)
def hint_rows(hints: tuple[tuple[Icon, str], ...], width: int) -> Surface:
    """Return a picture of the hints, centred in as few rows as the width allows."""
    rows: list[list[tuple[Icon, str, int]]] = [[]]
    for which, words in hints:
        size = icon(which).get_width() + 3 + font.measure(words)
        if rows[-1] and sum(taken + _GAP for _, _, taken in rows[-1]) + size > width:
            rows.append([])
        rows[-1].append((which, words, size))
    widths = [sum(size + _GAP for _, _, size in row) - _GAP for row in rows]
    image = blank((max(1, *widths), ROW_HEIGHT * len(rows)))
    for number, row in enumerate(rows):
        x, y = (image.get_width() - widths[number]) // 2, number * ROW_HEIGHT
        for which, words, size in row:
            x_words = image.blit(icon(which), (x, y + 2)).right + 3
            image.blit(font.lettering(words, SILVER), (x_words, y + 3 - font.ACCENT_HEIGHT))
            x += size + _GAP
    return image
