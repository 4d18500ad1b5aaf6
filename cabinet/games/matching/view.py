"""Matching on the screen: the header, the table, and whatever room is left for the owl and the moon."""

import pygame
from pygame import Rect

from cabinet.games.contract import countdown_seconds
from cabinet.games.game import Outro
from cabinet.games.matching.art import ornament
from cabinet.games.matching.cards import FLIP_TICKS, Face, choose_faces
from cabinet.games.matching.header import HEADER_HEIGHT, draw_header, draw_time_bar, on_the_beat
from cabinet.games.matching.outro import Tally
from cabinet.games.matching.owl import Mood, draw_onlooker
from cabinet.games.matching.rules import GAME_TICKS, LONG_AGO, Matching
from cabinet.games.matching.table_view import Grid, draw_table, lay_out, pitch_for
from cabinet.ui.hints import Icon
from cabinet.ui.palette import DARK_RED, RED, YELLOW
from cabinet.ui.screen import HINT_BAR_HEIGHT, Screen

HINTS = ((Icon.STICK, "matching.hint.move"), (Icon.A, "matching.hint.turn"))
GLAD_TICKS = 60
WINCE_TICKS = 30
OWL_ROOM_PIXELS = 52
LARGE_OWL_ROOM_PIXELS = 120
EASY_PITCH_PIXELS = 24  # a table with larger cards than this can spare a margin
PREVIEW_PITCH_PIXELS = 22  # the least: a larger table scrolls
PREVIEW_BAR_HEIGHT = 4
PREVIEW_PIXELS_PER_TICK = 2


class MatchingView:
    def __init__(self, rules: Matching) -> None:
        self._rules = rules
        self._faces: list[Face] = []
        self._scroll = pygame.Vector2()
        self._scrolled_at = LONG_AGO

    def faces(self, screen: Screen) -> list[Face]:
        """Chosen once, so that a deck that finishes loading does not change cards which a player has learnt."""
        if not self._faces:
            self._faces = choose_faces(self._rules.looks_seed, self._rules.size.pairs, screen.photos)
        return self._faces

    def draw(self, screen: Screen) -> None:
        rules = self._rules
        width, height = screen.size
        room = Rect(0, HEADER_HEIGHT, width, height - HEADER_HEIGHT - HINT_BAR_HEIGHT)
        pitch = pitch_for(rules.size, room.width - 4, room.height)
        if pitch > EASY_PITCH_PIXELS:
            pitch = pitch_for(rules.size, room.width - 8, room.height - 6)
        grid = lay_out(rules.size, pitch, room.center)
        screen.backdrop()
        if rules.hurrying:
            beat = on_the_beat(rules)
            pygame.draw.rect(screen.canvas, RED if beat else DARK_RED, room, 3 if beat else 1)
        self._draw_onlookers(screen, room, grid)
        draw_header(screen, rules)
        screen.hints(HINTS)
        draw_table(screen, rules, self.faces(screen), grid)

    def _draw_onlookers(self, screen: Screen, room: Rect, grid: Grid) -> None:
        """The owl on one side, and on the other a moon that crosses the sky as the time goes."""
        rules, table = self._rules, grid.area
        beside, above = table.left - room.left, table.top - room.top
        if max(beside, above) < OWL_ROOM_PIXELS:
            return
        scale = 2 if max(beside, above) >= LARGE_OWL_ROOM_PIXELS else 1
        if beside >= above:
            feet = (beside // 2, table.centery + 30 * scale)
            rises, sets = (room.right - beside // 2, room.top + 24), (room.right - beside // 2, feet[1])
        else:
            feet = (room.centerx, table.bottom + above // 2 + 20 * scale)
            rises, sets = (room.left + 24, room.top + above // 2), (room.right - 24, room.top + above // 2)
        draw_onlooker(screen, feet, scale, self._mood(), rules.tick, grid.boxes[rules.place].center)
        if rules.hurrying:
            x, y = (rises[0], table.centery) if beside >= above else (room.centerx, rises[1])
            colour = YELLOW if on_the_beat(rules) else RED
            seconds = countdown_seconds(rules.ticks_left)
            screen.heading(str(seconds), (x, y - 7 * (scale + 2) // 2), colour, scale=scale + 2)
        else:
            moon = pygame.Vector2(rises).lerp(sets, rules.tick / GAME_TICKS)
            screen.centre(ornament("moon", 2), (round(moon.x), round(moon.y)))

    def _mood(self) -> Mood:
        rules = self._rules
        if rules.tick - max(rules.found_at.values(), default=LONG_AGO) < GLAD_TICKS:
            return Mood.GLAD
        if rules.mismatched and 0 <= rules.tick - rules.flipped_at[rules.turned[1]] - FLIP_TICKS < WINCE_TICKS:
            return Mood.WINCING
        return Mood.ANXIOUS if rules.hurrying else Mood.WATCHING

    def draw_preview(self, screen: Screen, area: Rect) -> None:
        rules = self._rules
        window = Rect(area.topleft, (area.width, area.height - PREVIEW_BAR_HEIGHT - 1))
        pitch = max(PREVIEW_PITCH_PIXELS, pitch_for(rules.size, window.width - 4, window.height - 4))
        across, down = self._follow_cursor(lay_out(rules.size, pitch, window.center), window)
        with screen.clipped(window):
            grid = lay_out(rules.size, pitch, (window.centerx + across, window.centery + down))
            draw_table(screen, rules, self.faces(screen), grid)
        draw_time_bar(screen, rules, Rect(area.left, window.bottom + 1, area.width, PREVIEW_BAR_HEIGHT))

    def _follow_cursor(self, grid: Grid, window: Rect) -> tuple[int, int]:
        """How far to shift a table that is larger than its window."""
        rules = self._rules
        seen = window.inflate(-8, -8)
        seen.center = grid.boxes[rules.place].center
        seen.clamp_ip(grid.area)
        wanted = (grid.area.centerx - seen.centerx, grid.area.centery - seen.centery)
        self._scroll.move_towards_ip(wanted, (rules.tick - self._scrolled_at) * PREVIEW_PIXELS_PER_TICK)
        self._scrolled_at = rules.tick
        return round(self._scroll.x), round(self._scroll.y)

    def outro(self) -> Outro:
        return Tally(self._rules, self.faces)
