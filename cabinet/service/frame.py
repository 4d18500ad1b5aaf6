"""The frame round a page of the menu: its heading, its line of help, and its hints, or buttons after a touch."""

from typing import NamedTuple

from pygame import Rect

from cabinet.games.contract import DOWN, LEFT, RIGHT, UP
from cabinet.scenes.page_frame import HEADING_HEIGHT, MARGIN, draw_button
from cabinet.service.page import Page
from cabinet.ui.font import LINE_HEIGHT
from cabinet.ui.hints import ROW_HEIGHT, Icon
from cabinet.ui.palette import DUSK, GREEN, INK, SILVER, SLATE
from cabinet.ui.screen import Screen
from cabinet.ui.targets import BACK_TARGET, START_TARGET, min_target_side

MAX_PAGE_SIZE = (340, 296)  # any wider, and the eye loses its way from a label to its value
ARROW_TARGETS = {"left": LEFT, "right": RIGHT, "up": UP, "down": DOWN}
_ARROW_FACES = {"left": "◀", "right": "▶", "up": "▲", "down": "▼"}
_ARROWS_OF_HINT = {Icon.SIDEWAYS: ("left", "right"), Icon.UP_DOWN: ("up", "down")}
_TOUCH_HEADING_HEIGHT = 20  # what the buttons take from the page, the heading gives back
_MAX_BUTTON_WIDTH = 112


class Frame(NamedTuple):
    body: Rect
    help: Rect
    keys: Rect  # where the hints or the buttons are


class Button(NamedTuple):
    area: Rect
    face: str


def frame_layout(screen: Screen, by_touch: bool) -> Frame:
    """Lay the frame out. It is the same on every page."""
    width, height = screen.size
    help_lines, key_rows = (3, 2) if screen.portrait else (2, 1)
    keys = Rect(0, 0, width, key_rows * (min_target_side(screen.size) if by_touch else ROW_HEIGHT))
    keys.bottom = height
    help_area = Rect(0, 0, width, help_lines * LINE_HEIGHT + 6).move_to(bottom=keys.top)
    top = _TOUCH_HEADING_HEIGHT if by_touch else HEADING_HEIGHT
    body = Rect(MARGIN, top, width - 2 * MARGIN, help_area.top - top - 2)
    body.inflate_ip(min(0, MAX_PAGE_SIZE[0] - body.width), min(0, MAX_PAGE_SIZE[1] - body.height))
    return Frame(body, help_area, keys)


def buttons(page: Page) -> dict[str, Button]:
    """Return the page's hints as buttons, by target: back on the left, the main action on the right, and arrows."""
    screen, hints = page.screen, dict(page.touch_hints)
    bar, side = frame_layout(screen, by_touch=True).keys, min_target_side(screen.size)
    arrow_width = bar.width // 4 if screen.portrait else side + 6
    arrows_left = bar.centerx - 2 * arrow_width
    width = bar.width // 2 if screen.portrait else min(_MAX_BUTTON_WIDTH, arrows_left)
    found = {
        name: Button(Rect(arrows_left + place * arrow_width, bar.top, arrow_width, side), _ARROW_FACES[name])
        for place, name in enumerate(ARROW_TARGETS)
        if any(name in _ARROWS_OF_HINT.get(icon, ()) for icon in hints)
    }
    if key := hints.get(Icon.B):
        found[BACK_TARGET] = Button(Rect(0, bar.bottom - side, width, side), screen.texts(key))
    if key := hints.get(Icon.START) or hints.get(Icon.A):
        found[START_TARGET] = Button(Rect(bar.right - width, bar.bottom - side, width, side), screen.texts(key))
    return found


def draw_page_in_frame(page: Page) -> None:
    screen, by_touch = page.screen, page.menu.by_touch
    if page.framed:
        frame = frame_layout(screen, by_touch)
        _draw_frame(page, frame)
        page.draw(frame.body)
    else:
        page.draw(screen.rect)
    if by_touch:
        for name, (area, face) in buttons(page).items():
            draw_button(screen, area.inflate(-2, -1), face, GREEN if name == START_TARGET else SLATE)


def _draw_frame(page: Page, frame: Frame) -> None:
    screen, menu, width = page.screen, page.menu, page.screen.rect.width
    screen.backdrop()
    screen.heading(page.heading, (width // 2, 4 if menu.by_touch else 8), page.colour, width=width - 2 * MARGIN)
    foot = frame.help.union(frame.keys)
    screen.fill(INK, foot)
    keys_top = frame.keys.top
    if not menu.by_touch:
        keys_top = screen.hints(page.hints, foot.inflate(-4, 0)).top if page.hints else foot.bottom - ROW_HEIGHT
        screen.fill(DUSK, Rect(MARGIN, keys_top - 1, width - 2 * MARGIN, 1))
    words, colour = menu.remark[:2] if menu.remark else (page.help, SILVER)
    screen.paragraph(words, Rect(5, foot.top + 1, width - 10, keys_top - foot.top - 3), colour, middle=True)
