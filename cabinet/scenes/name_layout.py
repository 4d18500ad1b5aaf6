"""Where everything goes on the name screen. The keys are sized for a finger first, and the rest shares what is left."""

from typing import NamedTuple

from pygame import Rect

from cabinet.scenes.keyboard import COLUMNS
from cabinet.scenes.page_frame import HEADING_HEIGHT, MARGIN, page_body
from cabinet.store.names import MAX_RECENT_NAMES
from cabinet.ui.screen import Screen
from cabinet.ui.targets import min_target_side

CODE_SIDE = 70  # of a QR code
_MIN_NAME_HEIGHT, _MAX_NAME_HEIGHT = 28, 42
_ADVICE_HEIGHT = 13
_MIN_CARD_HEIGHT = 42
_MAX_KEY_SIDE = 26
_CHIP_WIDTH = 40


class NameLayout(NamedTuple):
    heading: Rect
    card: Rect  # the score and its rank
    name: Rect
    advice: Rect
    keys: Rect
    recent: tuple[Rect, ...]  # a place for each recent name
    code: Rect | None


def name_layout(screen: Screen, key_rows: int, *, recent: bool, code: bool) -> NameLayout:
    """Lay the screen out, with places for the recent names and for a QR code if those are wanted."""
    return (_portrait if screen.portrait else _landscape)(screen, key_rows, recent, code)


def keys_area(screen: Screen, rows: int, width: int, height: int) -> Rect:
    """Return the size of a keyboard that fits this room if it can, and whose keys suit a finger in any case."""
    side = min_target_side(screen.size)
    across = min(screen.rect.width // COLUMNS, max(side, min(_MAX_KEY_SIDE, width // COLUMNS)))
    return Rect(0, 0, across * COLUMNS, max(side, min(_MAX_KEY_SIDE, height // rows)) * rows)


def _landscape(screen: Screen, key_rows: int, recent: bool, code: bool) -> NameLayout:
    body, side = page_body(screen), min_target_side(screen.size)
    heading = Rect(MARGIN, 0, body.width, HEADING_HEIGHT)
    keys = keys_area(screen, key_rows, body.width - 110, body.height - _MAX_NAME_HEIGHT - _ADVICE_HEIGHT - 8)
    right = Rect(screen.rect.right - 3 - keys.width, body.top, keys.width, body.height)
    left = Rect(3, body.top, right.left - 7, body.height)
    if keys.height + _MIN_NAME_HEIGHT + _ADVICE_HEIGHT > right.height:  # a long alphabet needs the heading's room
        heading, right = Rect(left.left, 0, left.width, HEADING_HEIGHT), right.union(right.move_to(top=4))
    height = min(_MAX_NAME_HEIGHT, right.height - keys.height - _ADVICE_HEIGHT)
    gap = (right.height - keys.height - _ADVICE_HEIGHT - height) // 3
    name = Rect(right.left, right.top + gap, right.width, height)
    advice = Rect(right.left, name.bottom + gap // 2, right.width, _ADVICE_HEIGHT)
    keys.topleft = right.left, advice.bottom + gap // 2
    code_area = Rect(0, 0, CODE_SIDE, CODE_SIDE).move_to(midbottom=left.midbottom) if code else None
    bottom = code_area.top - 2 if code_area else keys.bottom
    columns = min(3, left.width // _CHIP_WIDTH)
    rows = (1 if code else MAX_RECENT_NAMES // columns) if recent else 0
    chips = Rect(left.left, bottom - rows * side, left.width, rows * side)
    card = Rect(left.left, left.top, left.width, chips.top - left.top - (_ADVICE_HEIGHT if rows else 0))
    return NameLayout(heading, card, name, advice, keys, _cells(chips, columns, rows), code_area)


def _portrait(screen: Screen, key_rows: int, recent: bool, code: bool) -> NameLayout:
    body, side = page_body(screen), min_target_side(screen.size)
    beside_name = code and recent  # initials leave room for the code beside them
    min_card = CODE_SIDE if code and not beside_name else _MIN_CARD_HEIGHT
    fixed = _ADVICE_HEIGHT + (side + 2) * recent
    keys = keys_area(screen, key_rows, screen.rect.width - 4, body.height - fixed - min_card - _MAX_NAME_HEIGHT - 16)
    keys.midbottom = body.midbottom
    chips = Rect(keys.left + 16, keys.top - side - 2, keys.width - 16, side)
    advice = Rect(2, keys.top - fixed, screen.rect.width - 4, _ADVICE_HEIGHT)
    height = max(_MIN_NAME_HEIGHT, min(_MAX_NAME_HEIGHT, advice.top - body.top - min_card))
    code_area = Rect(body.right - CODE_SIDE, body.top, CODE_SIDE, CODE_SIDE) if code else None
    narrow = body.width - (CODE_SIDE + 2) * code
    name = Rect(body.left, advice.top - height, narrow if beside_name else body.width, height)
    card = Rect(body.left, body.top, narrow, name.top - body.top)
    columns = min(MAX_RECENT_NAMES, chips.width // _CHIP_WIDTH)
    heading = Rect(MARGIN, 0, body.width, HEADING_HEIGHT)
    return NameLayout(heading, card, name, advice, keys, _cells(chips, columns, int(recent)), code_area)


def _cells(area: Rect, columns: int, rows: int) -> tuple[Rect, ...]:
    width, height = area.width // columns, area.height // max(1, rows)
    places = (divmod(place, columns) for place in range(columns * rows))
    return tuple(Rect(area.left + column * width, area.top + row * height, width, height) for row, column in places)
