"""The screens of a two-player game before the guessing. They know how many pegs are set, and never which."""

from functools import cache

from pygame import Rect

from cabinet.games.logic import pieces
from cabinet.games.logic.board import DROP
from cabinet.games.logic.board_image import wood
from cabinet.games.logic.codes import HOLE, PLACES
from cabinet.games.logic.rules import Logic
from cabinet.ui.hints import Icon, icon
from cabinet.ui.palette import CYAN, DARK_BROWN, INK, LIGHT_GREEN, LIGHT_RED, SILVER, WHITE
from cabinet.ui.screen import HINT_BAR_HEIGHT, Point, Screen

_PEG, _SLOT = 19, 24
_ARROWS = ((Icon.UP, 0, -1), (Icon.RIGHT, 1, 0), (Icon.DOWN, 0, 1), (Icon.LEFT, -1, 0))  # as `gestures.DIRECTIONS`
_COMPASS = (102, 94)
_rack = cache(wood)


def draw_setting(screen: Screen, rules: Logic) -> None:
    page, texts, entered = _page(screen), screen.texts, len(rules.round.secret)
    screen.heading(texts("logic.player", n=3 - rules.round.guesser), (page.centerx, page.top + 4))
    screen.text(texts("logic.set.secretly"), (page.centerx, page.top + 26), WHITE, "centre")
    _draw_slots(screen, (page.centerx, page.top + 55), entered, rules.tick - rules.placed_at)
    for shifted in (False, True):
        box = Rect((page.centerx + (2 if shifted else -2 - _COMPASS[0]), page.top + 76), _COMPASS)
        _draw_compass(screen, box, shifted)
    if rules.variant.holes:
        line = screen.text(texts("logic.set.hole"), (page.centerx + 10, page.top + 177), SILVER, "centre")
        screen.centre(pieces.peg(HOLE, 15), (line.left - 12, line.centery))
    if rules.notice:
        words, colour = texts(f"logic.notice.{rules.notice}"), LIGHT_RED
    elif entered == PLACES:
        words, colour = texts("logic.set.confirm"), LIGHT_GREEN
    else:
        words, colour = texts("logic.set.look_away", n=rules.round.guesser), CYAN
    screen.paragraph(words, screen.panel(Rect(page.left, page.bottom - 29, page.width, 29)), colour, middle=True)
    screen.hints([(Icon.B, "logic.hint.delete"), (Icon.START, "logic.hint.done")])


def draw_hand_over(screen: Screen, rules: Logic) -> None:
    page, texts = _page(screen), screen.texts
    screen.heading(texts("logic.player", n=rules.round.guesser), (page.centerx, page.top + 18), scale=3)
    _draw_slots(screen, (page.centerx, page.top + 144), PLACES, len(DROP))
    pieces.draw_owl(screen, (page.centerx, page.top + 132), pieces.Mood.WATCHING, rules.tick, scale=2)
    box = screen.panel(Rect(page.left, page.top + 170, page.width, 32))
    screen.paragraph(texts("logic.set.hand_over"), box, WHITE, middle=True)
    screen.hints([(Icon.START, "logic.hint.ready")])


def _page(screen: Screen) -> Rect:
    page = Rect(0, 0, 208, 220)
    page.center = (screen.rect.centerx, (screen.rect.height - HINT_BAR_HEIGHT) // 2)
    return page


def _draw_slots(screen: Screen, centre: Point, entered: int, age: int) -> None:
    groove = Rect(0, 0, PLACES * _SLOT + 2, _SLOT - 1)
    groove.center = centre
    screen.centre(_rack(groove.inflate(10, 10).size), centre)
    screen.fill(INK, groove)
    screen.fill(DARK_BROWN, Rect(groove.left + 1, groove.top + 1, groove.width - 1, groove.height - 1))
    for place in range(PLACES):
        x = centre[0] + (place - PLACES // 2) * _SLOT
        screen.centre(pieces.socket(_PEG), (x, centre[1]))
        if place < entered:
            falling = place == entered - 1 and age < len(DROP)
            screen.centre(pieces.cap(_PEG), (x, centre[1] + (DROP[age] if falling else 0)))


def _draw_compass(screen: Screen, box: Rect, shifted: bool) -> None:
    inside = screen.panel(box)
    words = screen.texts("logic.set.shifted" if shifted else "logic.set.plain")
    screen.text(words, (inside.centerx, inside.top + 2), SILVER, "centre", width=inside.width)
    x, y = inside.centerx, inside.centery + 6
    screen.centre(icon(Icon.A if shifted else Icon.STICK), (x, y))
    for colour, (arrow, dx, dy) in enumerate(_ARROWS, 1 + len(_ARROWS) * shifted):
        screen.centre(icon(arrow), (x + 12 * dx, y + 11 * dy))
        screen.centre(pieces.peg(colour, _PEG), (x + 30 * dx, y + 26 * dy))
