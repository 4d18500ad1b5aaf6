"""Where the parts of the intro stand: the modes on top, then the lesson and the options, a note, and the button."""

from functools import lru_cache
from typing import NamedTuple

from pygame import Rect

from cabinet.scenes.record import RECORD_HEIGHT

MIN_LESSON_SIZE = (208, 112)  # with its frame
MAX_OPTIONS_SHOWN = 3
_MAX_WIDTH = 440
_MAX_LESSON_SIZE = (340, 200)
_MAX_TAB_WIDTH = 112
_OPTION_SIZE = (128, 36)  # at most, in the column beside the lesson
_PLAY_WIDTH = 108
_NOTE_HEIGHT = 18
_MAX_GAP = 6


class IntroLayout(NamedTuple):
    modes: tuple[Rect, ...]
    lesson: Rect
    options: tuple[Rect, ...]
    note: Rect
    record: Rect
    price: Rect
    play: Rect | None  # None where there is no room, and the footer's button serves


@lru_cache(maxsize=4)
def intro_layout(body: tuple[int, int, int, int], portrait: bool, side: int, modes: int, options: int) -> IntroLayout:
    """Lay the intro out for so many modes and options. `side` is the least that a target may measure."""
    area = Rect(body)
    area = Rect(0, area.top - 2, min(area.width, _MAX_WIDTH), area.height + 2).move_to(centerx=area.centerx)
    heights = {
        "modes": side if modes > 1 else 0,
        "lesson": MIN_LESSON_SIZE[1],
        "options": options * side if portrait else 0,
        "note": _NOTE_HEIGHT,
        "status": RECORD_HEIGHT if portrait else 0,
        "play": max(side, 22),
    }
    if _spare(area, heights) < 0:
        heights |= {"status": RECORD_HEIGHT, "play": 0}
    rows = _stack(area, heights)
    lesson, slots = rows["lesson"], _split(rows["options"], options, across=False) if portrait else ()
    if options and not portrait:
        lesson, slots = _share_with_options(lesson, options, side)
    else:
        lesson = lesson.move_to(width=min(lesson.width, _MAX_LESSON_SIZE[0])).move_to(centerx=area.centerx)
    play = rows["play"].move_to(width=_PLAY_WIDTH + 44 * portrait).move_to(centerx=area.centerx)
    if heights["status"]:
        record, price = _split(rows["status"], 2)
    else:
        record = rows["play"].move_to(width=play.left - area.left - 2)
        price = record.move_to(right=area.right)
    tabs = rows["modes"].move_to(width=min(area.width, modes * _MAX_TAB_WIDTH)).move_to(centerx=area.centerx)
    return IntroLayout(_split(tabs, modes) if tabs else (), lesson, slots, rows["note"], record, price, play or None)


def _spare(area: Rect, heights: dict[str, int]) -> int:
    """Return the height that is left over when the rows stand a pixel apart."""
    return area.height + 1 - sum(height + 1 for height in heights.values() if height)


def _stack(area: Rect, heights: dict[str, int]) -> dict[str, Rect]:
    """Stack the rows. What is left over widens the gaps, then the lesson, and then stands above and below it."""
    spare, gaps = _spare(area, heights), sum(map(bool, heights.values()))
    wider = max(0, min(_MAX_GAP - 1, spare // gaps, 2 + spare // 20))
    spare -= wider * gaps
    taller = min(spare, _MAX_LESSON_SIZE[1] - heights["lesson"])
    rows, top = {}, area.top + (spare - taller) // 2
    for name, height in (heights | {"lesson": heights["lesson"] + taller}).items():
        rows[name] = Rect(area.left, top, area.width, height)
        top += height and height + 1 + wider
    return rows


def _share_with_options(row: Rect, options: int, side: int) -> tuple[Rect, tuple[Rect, ...]]:
    width = min(_OPTION_SIZE[0], row.width - MIN_LESSON_SIZE[0] - 3)
    height = options * max(side, min(_OPTION_SIZE[1] + 2, row.height // options))
    column = Rect(0, 0, width, height).move_to(midright=row.midright)
    return row.move_to(width=row.width - width - 3), _split(column, options, across=False)


def _split(area: Rect, count: int, across: bool = True) -> tuple[Rect, ...]:
    if across:
        width = area.width // count
        left = area.centerx - width * count // 2
        return tuple(Rect(left + place * width, area.top, width, area.height) for place in range(count))
    height = area.height // max(1, count)
    return tuple(Rect(area.left, area.top + place * height, area.width, height) for place in range(count))
