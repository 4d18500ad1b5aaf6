"""Matching's play field and its preview."""

import pygame
from pygame import Rect

from cabinet.games.game import Outro
from cabinet.games.matching.art import CardLook
from cabinet.games.matching.effects import draw_confetti, draw_ribbon
from cabinet.games.matching.header import draw_header, draw_time_bar, on_the_beat
from cabinet.games.matching.ladder import Ladder
from cabinet.games.matching.layout import Grid, Layout, grid_for, layout_of, pitch_for
from cabinet.games.matching.outro import Tally
from cabinet.games.matching.rules import Matching
from cabinet.games.matching.table import LONG_AGO
from cabinet.games.matching.table_view import Peek, TableView
from cabinet.games.matching.versus import ByTurns
from cabinet.games.matching.versus_outro import Showdown
from cabinet.games.matching.wings import draw_wings
from cabinet.ui.hints import Icon
from cabinet.ui.palette import DARK_RED, GREEN, RED
from cabinet.ui.players import PLAYER_COLOURS
from cabinet.ui.screen import Screen

STICK_HINTS = ((Icon.STICK, "matching.hint.move"), (Icon.A, "matching.hint.turn"))
TOUCH_HINTS = ((Icon.TAP, "matching.hint.tap"),)
RIBBON_HEIGHT = 38
EXTRA_TIME_RIBBON_AT = 28  # ticks after the table's last pair
TURN_RIBBON_TICKS = 50

MIN_PREVIEW_PITCH_PIXELS = 22  # a larger table scrolls
PREVIEW_BAR_HEIGHT = 4
PREVIEW_PIXELS_PER_TICK = 2
PREVIEW_PEEK_EVERY_TICKS = 240
PREVIEW_PEEK_TICKS = 70


def draw_field(screen: Screen, rules: Matching, now: int, peek: Peek | None = None, *, header: bool = True) -> Layout:
    """Draw the canvas at a tick, which in a finale lies after the end of the game. A ribbon may replace the header."""
    layout = layout_of(rules, screen)
    screen.backdrop()
    if rules.hurrying:
        beat = on_the_beat(rules)
        pygame.draw.rect(screen.canvas, RED if beat else DARK_RED, layout.room, 3 if beat else 1)
    elif isinstance(rules, ByTurns) and not rules.over:
        pygame.draw.rect(screen.canvas, PLAYER_COLOURS[rules.turn], layout.room, 2)
    draw_wings(screen, rules, layout, now)
    if header:
        draw_header(screen, rules, layout.header, now)
    screen.hints(() if rules.over else TOUCH_HINTS if screen.touch and rules.takes_touch else STICK_HINTS)
    TableView(screen, rules, layout.grid, now).draw(peek)
    return layout


def ribbon_area(layout: Layout) -> Rect:
    return Rect(0, 0, layout.room.width, RIBBON_HEIGHT).move_to(center=layout.room.center)


class MatchingView:
    def __init__(self, rules: Matching) -> None:
        self._rules = rules
        self._scroll = pygame.Vector2()
        self._scrolled_at = LONG_AGO
        self._window_size = (0, 0)

    def draw(self, screen: Screen) -> None:
        rules = self._rules
        turn_age = rules.tick - rules.turn_began_at if isinstance(rules, ByTurns) else TURN_RIBBON_TICKS
        layout = draw_field(screen, rules, rules.tick, header=turn_age >= TURN_RIBBON_TICKS)
        if turn_age < TURN_RIBBON_TICKS:  # in the header's place it hides no card
            words = screen.texts("matching.turn", player=rules.turn)
            draw_ribbon(screen, layout.header, words, PLAYER_COLOURS[rules.turn], turn_age)
        elif isinstance(rules, Ladder) and rules.table.cleared:
            _draw_extra_time(screen, rules, layout)

    def draw_preview(self, screen: Screen, area: Rect) -> None:
        """Draw the game in a window. A wave shows the faces every few seconds, since backs alone sell nothing."""
        rules, size = self._rules, self._rules.table.size
        window = Rect(area.topleft, (area.width, area.height - PREVIEW_BAR_HEIGHT - 1))
        pitch = max(MIN_PREVIEW_PITCH_PIXELS, pitch_for(size, window.width, window.height))
        across, down = self._follow_cursor(grid_for(size, pitch, window.center), window)
        peek = Peek(rules.tick - rules.tick % PREVIEW_PEEK_EVERY_TICKS, PREVIEW_PEEK_TICKS, CardLook.TURNED)
        with screen.clipped(window):
            grid = grid_for(size, pitch, (window.centerx + across, window.centery + down))
            TableView(screen, rules, grid, rules.tick).draw(peek)
        draw_time_bar(screen, rules, Rect(area.left, window.bottom + 1, area.width, PREVIEW_BAR_HEIGHT))

    def _follow_cursor(self, grid: Grid, window: Rect) -> tuple[int, int]:
        """Return how far to shift a table that is larger than its window."""
        rules = self._rules
        seen = window.move_to(center=grid.boxes[rules.hands[0].place].center).clamp(grid.area)
        wanted = (grid.area.centerx - seen.centerx, grid.area.centery - seen.centery)
        if window.size != self._window_size:
            self._window_size, self._scrolled_at = window.size, LONG_AGO
        self._scroll.move_towards_ip(wanted, (rules.tick - self._scrolled_at) * PREVIEW_PIXELS_PER_TICK)
        self._scrolled_at = rules.tick
        return round(self._scroll.x), round(self._scroll.y)

    def outro(self) -> Outro:
        return Showdown(self._rules) if self._rules.players == 2 else Tally(self._rules)


def _draw_extra_time(screen: Screen, rules: Ladder, layout: Layout) -> None:
    age, seconds = rules.tick - rules.finds[-1].tick, rules.rung.extra_seconds
    words = screen.texts("matching.extra_time", seconds=seconds) if seconds else screen.texts("matching.cleared")
    draw_confetti(screen, layout.room, 2 * age)
    draw_ribbon(screen, ribbon_area(layout), words, GREEN, age - EXTRA_TIME_RIBBON_AT)
