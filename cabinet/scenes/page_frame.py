"""The frame that the player's screens share: a heading, a footer with hints and credits, and the body between them.

The layout depends on the canvas alone, so nothing moves under a finger when the hints change from stick to touch.
"""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from cabinet.scenes.context import SceneContext
from cabinet.scenes.long_titles import shorten_at_word
from cabinet.ui import font
from cabinet.ui.hints import ROW_HEIGHT, Icon
from cabinet.ui.palette import (
    DUSK,
    GREEN,
    INK,
    LIGHT_PURPLE,
    ORANGE,
    RED,
    SILVER,
    SLATE,
    WHITE,
    YELLOW,
    Colour,
    darker,
    lighter,
)
from cabinet.ui.screen import Hint, Screen
from cabinet.ui.targets import BACK_TARGET, START_TARGET, min_target_side

HEADING_HEIGHT = 28
MARGIN = 6
CREDITS_WIDTH = 84
_BUTTON_WIDTH = 100
_LOGO_WIDTH = 32
_SHAKE = (0, 2, 3, 1, -2, -3, -1, 2, 1, -1)
_BUTTON_TARGETS = {Icon.START: START_TARGET, Icon.B: BACK_TARGET}
_FINGER_ICONS = (Icon.TAP, Icon.SWIPE)


class Footer(NamedTuple):
    bar: Rect
    back: Rect
    start: Rect
    hints: Rect  # for all but those of B and start
    credits: Rect


def footer_layout(screen: Screen, hints: Sequence[Hint] | None = None) -> Footer:
    """Lay the footer out: back on the left and start on the right, with the rest between them or below them.

    In portrait, start stands in the middle if the hints have no back.
    """
    (width, height), side = screen.size, min_target_side(screen.size)
    if screen.portrait:
        bar = Rect(0, height - side - ROW_HEIGHT, width, side + ROW_HEIGHT)
        back = Rect(bar.topleft, (width // 2, side))
        middle = Rect(0, back.bottom, width - CREDITS_WIDTH, ROW_HEIGHT)
        credits = Rect(middle.topright, (CREDITS_WIDTH, ROW_HEIGHT))
    else:
        bar = Rect(0, height - side, width, side)
        back = Rect(bar.topleft, (_BUTTON_WIDTH, side))
        middle = Rect(back.right, bar.centery - ROW_HEIGHT + 2, width - 2 * _BUTTON_WIDTH, ROW_HEIGHT)
        credits = middle.move(0, 10)
    start = back.move_to(right=width)
    if screen.portrait and hints is not None and Icon.B not in dict(hints):
        start.centerx = bar.centerx
    return Footer(bar, back, start, middle, credits)


def page_body(screen: Screen) -> Rect:
    """Return the room between the heading and the footer."""
    bottom = footer_layout(screen).bar.top - 2
    return Rect(MARGIN, HEADING_HEIGHT, screen.rect.width - 2 * MARGIN, bottom - HEADING_HEIGHT)


def footer_targets(screen: Screen, hints: Sequence[Hint]) -> dict[str, Rect]:
    """Return `start` and `back`, each if the hints name its button."""
    footer = footer_layout(screen, hints)
    areas = {Icon.START: footer.start, Icon.B: footer.back}
    return {_BUTTON_TARGETS[which]: areas[which] for which, _ in hints if which in areas}


def draw_page(context: SceneContext, heading: str, colour: Colour, hints: Sequence[Hint]) -> Rect:
    """Draw the backdrop, heading and footer. Returns the body."""
    screen = context.screen
    screen.backdrop()
    screen.heading(heading, (screen.rect.centerx, 8), colour, width=screen.rect.width - 2 * MARGIN)
    draw_footer(context, hints)
    return page_body(screen)


def draw_branded_page(context: SceneContext, heading: str, colour: Colour, hints: Sequence[Hint]) -> Rect:
    """Draw a page as `draw_page` does, under the name and logo of an event or a pack."""
    screen = context.screen
    screen.backdrop()
    room = draw_brand(context)
    screen.heading(heading, (room.centerx, room.top), colour, width=room.width)
    draw_footer(context, hints)
    return page_body(screen)


def brand_name(context: SceneContext) -> str:
    """Return the running event's title, or else the name of the pack whose look is worn. It may be empty."""
    return context.store.settings.text("event.title") or context.screen.look.name


def draw_brand(context: SceneContext) -> Rect:
    """Draw the event's or pack's name along the top edge, and its logo in the corner. Returns a heading's room."""
    screen, name = context.screen, brand_name(context)
    logo = screen.logo(Rect(3, 2, _LOGO_WIDTH, HEADING_HEIGHT - 4))
    room = Rect(0, 13 if name else 8, screen.rect.width, 14).inflate(-2 * (logo.right + 2 if logo else MARGIN), 0)
    if name:
        screen.text(shorten_at_word(name, room.width), (room.centerx, 3), LIGHT_PURPLE, "centre")
    return room


def shake(screen: Screen, refused_tick: int | None) -> int:
    """Return how far sideways to draw something that was refused at this tick of the screen."""
    since = len(_SHAKE) if refused_tick is None else screen.tick - refused_tick
    return _SHAKE[since] if since < len(_SHAKE) else 0


def draw_footer(context: SceneContext, hints: Sequence[Hint]) -> None:
    """Draw the credits, and those of the hints that suit the last input. After a touch, B and start are buttons."""
    screen, footer = context.screen, footer_layout(context.screen, hints)
    context.footer_tick = screen.tick
    screen.fill(INK, footer.bar)
    others = []
    for which, key in hints:
        if which in _BUTTON_TARGETS:
            _draw_footer_button(screen, footer.start if which is Icon.START else footer.back, (which, key))
        elif which is Icon.COIN or (which in _FINGER_ICONS) == screen.touch:
            others.append((which, key))
    if others:
        screen.hints(others, footer.hints)
        _draw_credits(context, footer.credits)
    else:
        _draw_credits(context, footer.credits.union(footer.hints))


def _draw_footer_button(screen: Screen, area: Rect, hint: Hint) -> None:
    if screen.touch:
        draw_button(screen, area.inflate(-4, -2), screen.texts(hint[1]), GREEN if hint[0] is Icon.START else SLATE)
    else:
        screen.hints([hint], Rect(area.left, area.centery - ROW_HEIGHT // 2, area.width, ROW_HEIGHT))


def draw_button(screen: Screen, area: Rect, words: str = "", colour: Colour = SLATE) -> Rect:
    """Draw a raised key with a word on it. Returns its face, for a caller that draws something else there."""
    face = Rect(area.left, area.top, area.width, area.height - 2)
    fill = DUSK if colour == SLATE else darker(colour)
    screen.fill(darker(fill), area.inflate(-2, 0))
    screen.fill(colour, face.inflate(0, -2))
    screen.fill(colour, face.inflate(-2, 0))
    screen.fill(lighter(colour), Rect(face.left + 2, face.top, face.width - 4, 1))
    screen.fill(fill, face.inflate(-2, -2))
    if words:
        at, room = (face.centerx, face.centery - 3), face.width - 6
        screen.text(words, at, WHITE, "centre", width=room, bold=font.measure(words, True) <= room)
    return face


def _draw_credits(context: SceneContext, area: Rect) -> None:
    screen = context.screen
    if not context.store.takes_money:
        words, colour = screen.texts("credits.no_coins"), ORANGE
    elif context.free_play:
        words, colour = screen.texts("credits.free"), GREEN
    else:
        words, colour = credits_held(context), YELLOW if context.store.ledger.credits else SILVER
    screen.text(words, (area.centerx, area.centery - 3), colour, "centre", width=area.width)


def credits_held(context: SceneContext) -> str:
    """Word the credits, with a part-credit as a share of the next one, so that no coin seems to have vanished."""
    ledger = context.store.ledger
    hundredths = max(1, ledger.part_cents * 100 // int(context.store.settings["credit.cents"]))
    share = f"{context.screen.texts('money.point')}{hundredths:02}".rstrip("0") if ledger.part_cents else ""
    return context.screen.texts("credits.held", n=f"{ledger.credits}{share}")


def draw_countdown(screen: Screen, question: str, answer: str, seconds: int) -> None:
    """Draw a box over the middle of the screen that counts down to a time-out."""
    box = Rect(0, 0, 196, 78)
    box.center = screen.rect.center
    inside = screen.panel(box, RED)
    screen.heading(question, (inside.centerx, inside.top + 5), WHITE, width=inside.width, scale=1)
    screen.heading(str(seconds), (inside.centerx, inside.top + 19), RED, scale=3)
    screen.paragraph(answer, Rect(inside.left, inside.top + 47, inside.width, 20), middle=True)
