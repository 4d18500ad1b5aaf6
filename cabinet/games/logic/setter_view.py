"""Draws the screens of a two-player game before the guessing. They show how many pegs are set, never which."""

from functools import cache

from pygame import Rect

from cabinet.games.logic import pieces
from cabinet.games.logic.board import DROP
from cabinet.games.logic.board_image import wood
from cabinet.games.logic.codes import COLOURS, HOLE, PLACES
from cabinet.games.logic.rules import Logic
from cabinet.games.logic.setter_layout import COMPASS_POINTS, compass_centre, setter_layout
from cabinet.games.logic.tray import DELETE, HOLE_KEY, OK, item_of
from cabinet.games.logic.tray_view import draw_key
from cabinet.ui.hints import Icon, icon
from cabinet.ui.palette import DARK_BROWN, GREEN, INK, LIGHT_GREEN, LIGHT_RED, RED, SILVER, SLATE, WHITE
from cabinet.ui.players import PLAYER_COLOURS, player_badge
from cabinet.ui.screen import Point, Screen

_PEG, _SLOT = 19, 24
_ARROWS = (Icon.UP, Icon.RIGHT, Icon.DOWN, Icon.LEFT)  # as COMPASS_POINTS
_rack = cache(wood)


def draw_setting(screen: Screen, rules: Logic) -> None:
    where, texts, entered = setter_layout(screen.size, rules.variant.holes), screen.texts, len(rules.round.secret)
    page, touch = where.page, "_touch" if screen.touch else ""
    _draw_player(screen, (page.centerx, page.top + 4), rules.turn, 2)
    screen.text(texts("logic.set.secretly"), (page.centerx, page.top + 26), WHITE, "centre")
    _draw_slots(screen, where.slots, entered, rules.tick - rules.hidden_at)
    draw_key(screen, where.keys[DELETE], DELETE, RED if entered else SLATE)
    draw_key(screen, where.keys[OK], OK, GREEN if entered == PLACES else SLATE)
    for shifted, compass in enumerate(where.compasses):
        screen.panel(compass)
        if not screen.touch:
            _draw_gestures(screen, compass, bool(shifted))
    for colour in COLOURS:
        screen.centre(pieces.peg(colour, 25 if screen.touch else _PEG), where.keys[item_of(colour)].center)
    if rules.variant.holes and screen.touch:
        key = Rect(0, 0, 52, 21).move_to(center=where.keys[HOLE_KEY].center)
        screen.centre(pieces.peg(HOLE, 15), screen.panel(key).center)
    elif rules.variant.holes:
        line = screen.text(texts("logic.set.hole"), (page.centerx + 10, page.top + 177), SILVER, "centre")
        screen.centre(pieces.peg(HOLE, 15), (line.left - 12, line.centery))
    if notice := rules.feedback.notice:
        words, ink = texts(f"logic.notice.{notice}"), LIGHT_RED
    elif entered == PLACES:
        words, ink = texts(f"logic.set.confirm{touch}"), LIGHT_GREEN
    else:
        player = rules.round.player
        words, ink = texts(f"logic.set.look_away{touch}", n=player), PLAYER_COLOURS[player]
    screen.paragraph(words, screen.panel(Rect(page.left, page.bottom - 29, page.width, 29)), ink, middle=True)
    stick_hints = [(Icon.B, "logic.hint.delete"), (Icon.START, "logic.hint.done")]
    screen.hints([(Icon.TAP, "logic.hint.tap_colour")] if screen.touch else stick_hints)


def draw_hand_over(screen: Screen, rules: Logic) -> None:
    page = setter_layout(screen.size, rules.variant.holes).page
    _draw_player(screen, (page.centerx, page.top + 18), rules.turn, 3)
    _draw_slots(screen, (page.centerx, page.top + 144), PLACES, len(DROP))
    pieces.draw_owl(screen, (page.centerx, page.top + 132), pieces.Mood.WATCHING, rules.tick, scale=2)
    box = screen.panel(Rect(page.left, page.top + 170, page.width, 32))
    screen.paragraph(screen.texts("logic.set.hand_over"), box, WHITE, middle=True)
    screen.hints([(Icon.TAP if screen.touch else Icon.START, "logic.hint.ready")])


def _draw_player(screen: Screen, at: Point, player: int, scale: int) -> None:
    words = screen.texts("logic.player", n=player)
    box = screen.heading(words, (at[0] + 11, at[1]), PLAYER_COLOURS[player], width=180, scale=scale)
    screen.centre(player_badge(player, 2), (box.left - 14, box.centery))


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


def _draw_gestures(screen: Screen, compass: Rect, shifted: bool) -> None:
    words = screen.texts("logic.set.shifted" if shifted else "logic.set.plain")
    screen.text(words, (compass.centerx, compass.top + 6), SILVER, "centre", width=compass.width - 8)
    x, y = compass_centre(compass)
    screen.centre(icon(Icon.A if shifted else Icon.STICK), (x, y))
    for arrow, (dx, dy) in zip(_ARROWS, COMPASS_POINTS, strict=True):
        screen.centre(icon(arrow), (x + 12 * dx, y + 11 * dy))
