"""The pictures on the name screen: the score's card, the name in its frame, and the recent names."""

from collections.abc import Sequence

from pygame import Rect

from cabinet.scenes.page_frame import draw_button
from cabinet.store.scores import BAR_LETTERS
from cabinet.ui import font
from cabinet.ui.hints import Icon, icon
from cabinet.ui.owl import OWL_SIZE, draw_owl
from cabinet.ui.palette import GREY, SILVER, SLATE, WHITE, YELLOW, Colour
from cabinet.ui.screen import Screen
from cabinet.ui.sprites import sprite

Line = tuple[str, Colour]

_SCORE_HEIGHT = 19
_CROWN_HEIGHT = 18


def draw_card(screen: Screen, area: Rect, score: str, lines: Sequence[Line], *, crowned: bool) -> None:
    """Draw a score with lines of text below it, and above it the owl and a crown where there is room.

    The last lines are left out if they do not fit.
    """
    wrapped = [(line, colour) for words, colour in lines if words for line in font.wrap(words, area.width)]
    wrapped = wrapped[: (area.height - _SCORE_HEIGHT + 2) // font.LINE_HEIGHT]
    height = _SCORE_HEIGHT + len(wrapped) * font.LINE_HEIGHT
    crown_above = crowned and height + _CROWN_HEIGHT <= area.height
    height += _CROWN_HEIGHT * crown_above
    has_owl = screen.mascot and height + OWL_SIZE[1] + 6 <= area.height
    height += (OWL_SIZE[1] + 6) * has_owl
    x, y, bob = area.centerx, area.centery - height // 2 + 1, screen.tick // 20 % 2
    y += _CROWN_HEIGHT * crown_above
    if has_owl:
        draw_owl(screen, (x, y + OWL_SIZE[1] - 2))
    if crown_above:
        screen.centre(sprite("owl", "crown", 2), (x, y - (5 if has_owl else 11) - bob))
    y += (OWL_SIZE[1] + 6) * has_owl
    box = screen.heading(score, (x, y), YELLOW, width=area.width)
    if crowned and not crown_above and box.left - 28 >= area.left:
        for beside in (box.left - 17, box.right + 17):
            screen.centre(sprite("owl", "crown", 2), (beside, box.centery - bob))
    for number, (line, colour) in enumerate(wrapped):
        screen.text(line, (x, y + _SCORE_HEIGHT + number * font.LINE_HEIGHT), colour, "centre")


def draw_name(screen: Screen, area: Rect, shown: str, typed: int, slots: int, edge: Colour) -> None:
    """Draw a name in its frame. The letters after the first `typed` are only what would be signed."""
    scale = 3 if slots == BAR_LETTERS and area.height >= 40 else 2
    pitch = 30 if slots == BAR_LETTERS else 16
    frame = Rect(0, 0, pitch * slots + 12, min(area.height, 20 + 7 * scale)).move_to(center=area.center)
    screen.panel(frame, edge)
    for slot in range(slots):
        x, here = frame.left + 6 + slot * pitch + pitch // 2, slot == typed
        if slot < len(shown):
            colour = YELLOW if slot < typed else WHITE if here else GREY
            screen.heading(shown[slot], (x, frame.bottom - 8 - 7 * scale), colour, scale=scale)
        underline = Rect(x - pitch // 2 + 2, frame.bottom - 6, pitch - 4, 2)
        screen.fill(YELLOW if here and screen.blink(30) else SLATE, underline)
    if frame.left - 20 >= area.left:
        for side, x in enumerate((frame.left - 14, frame.right + 14)):
            screen.centre(sprite("owl", "spark", 1 + (screen.tick // 20 + side) % 2), (x, frame.centery))


def draw_recent(screen: Screen, chips: Sequence[tuple[str, Rect]], chosen: str, *, b_offers: bool) -> None:
    """Draw the recent names as keys, with the B button beside them while it would bring one."""
    first, button = chips[0][1], icon(Icon.B)
    if screen.portrait:
        button_at = first.left - 14, first.centery - 5
    else:
        label = screen.text(screen.texts("name.hint.recent"), (first.left + 13, first.top - 10), SILVER)
        button_at = first.left + 1, label.top - 1
    if b_offers and not screen.touch:
        screen.put(button, button_at)
    for name, area in chips:
        draw_button(screen, area.inflate(-2, -2), name, YELLOW if name == chosen else SLATE)
