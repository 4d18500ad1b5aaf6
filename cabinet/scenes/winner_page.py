"""The page that ends a game for two: the winner in large letters, and the tally of this session's matches."""

from collections.abc import Sequence
from math import cos, hypot, pi, sin

import pygame
from pygame import Rect

from cabinet.games.game import Verdict
from cabinet.scenes.confetti import draw_confetti
from cabinet.scenes.context import SceneContext
from cabinet.scenes.long_titles import draw_long_title
from cabinet.scenes.page_frame import draw_brand, draw_footer, page_body, shake
from cabinet.scenes.sounds import Sound
from cabinet.ui import font
from cabinet.ui.palette import GREY, LIGHT_RED, NIGHT, SILVER, SLATE, WHITE, Colour, darker, lighter, mix
from cabinet.ui.players import PLAYER_COLOURS, player_badge
from cabinet.ui.screen import Hint, Point
from cabinet.ui.sprites import sprite

_BADGE_HEIGHT, _NAME_HEIGHT, _VERB_HEIGHT, _TALLY_HEIGHT, _NOTE_HEIGHT = 58, 44, 18, 50, 18
_TALLY_WIDTH = 208
_RAYS = 12
_RAY_TURN_TICKS = 1800
_DROP = (-40, -32, -23, -13, 0, -5, -8, -9, -8, -5, 0, -2, -2)  # the crown lands and bounces, two ticks a step
_COUNT_TICK = 30  # the win goes onto the tally


class WinnerPage:
    def __init__(self, context: SceneContext, verdict: Verdict) -> None:
        self._context, self._screen, self._session = context, context.screen, context.session
        self._winner = verdict.winner
        self._refused_tick: int | None = None
        self.colour: Colour = PLAYER_COLOURS[verdict.winner] if verdict.winner else WHITE

    @property
    def headline(self) -> str:
        """The result in one line."""
        texts = self._screen.texts
        return f"{self._name(self._winner)} {texts('winner.wins')}" if self._winner else texts("winner.draw")

    def refuse(self) -> None:
        """Answer a rematch that cannot be paid for."""
        self._refused_tick = self._screen.tick
        self._context.sound(Sound.DENY)

    def _name(self, player: int) -> str:
        return self._session.names.get(player) or self._screen.texts("winner.player", n=player)

    def draw(self, tick: int, hints: Sequence[Hint], can_pay: bool) -> None:
        screen = self._screen
        badge, name, verb, tally, note = self._rows()
        screen.backdrop()
        self._draw_rays(badge.move(0, 10).center, tick)
        draw_brand(self._context)
        self._draw_badge(badge, tick)
        if self._winner:
            draw_long_title(screen, name, self._name(self._winner), self.colour)
            screen.heading(screen.texts("winner.wins"), verb.midtop, WHITE)
            draw_confetti(screen, screen.rect, tick, (self.colour, lighter(self.colour), WHITE))
        else:
            draw_long_title(screen, name.union(verb), screen.texts("winner.draw"), WHITE)
        self._draw_tally(tally.move_to(width=_TALLY_WIDTH).move_to(centerx=tally.centerx), tick)
        self._draw_price(note, can_pay)
        draw_footer(self._context, hints)

    def _rows(self) -> list[Rect]:
        heights = _BADGE_HEIGHT, _NAME_HEIGHT, _VERB_HEIGHT, _TALLY_HEIGHT, _NOTE_HEIGHT
        body = page_body(self._screen)
        body = body.union(body.move(0, -14))  # there is no heading
        gap = min(10, (body.height - sum(heights)) // len(heights))
        top = body.centery - (sum(heights) + gap * (len(heights) - 1)) // 2
        return [
            Rect(body.left, top + sum(heights[:row]) + gap * row, body.width, height)
            for row, height in enumerate(heights)
        ]

    def _draw_rays(self, centre: Point, tick: int) -> None:
        screen = self._screen
        reach, turn = hypot(*screen.size), 2 * pi * tick / _RAY_TURN_TICKS
        for ray in range(_RAYS):
            colour = PLAYER_COLOURS[self._winner or 1 + ray % 2]
            edges = (turn + pi * (2 * ray + edge) / _RAYS for edge in (0, 1))
            tips = [(centre[0] + reach * cos(angle), centre[1] + reach * sin(angle)) for angle in edges]
            pygame.draw.polygon(screen.canvas, mix(screen.themed(NIGHT), darker(colour), 0.25), [centre, *tips])

    def _draw_badge(self, area: Rect, tick: int) -> None:
        screen, y = self._screen, area.bottom - 18
        if self._winner is None:
            for player, x in ((1, -24), (2, 24)):
                screen.centre(player_badge(player, 4), (area.centerx + x, y))
            return
        screen.centre(player_badge(self._winner, 4), (area.centerx, y))
        drop = _DROP[tick // 2] if tick // 2 < len(_DROP) else 0
        screen.centre(sprite("owl", "crown", 3), (area.centerx, y - 27 + drop))
        for side, x in enumerate((-40, 40)):
            screen.centre(sprite("owl", "spark", 1 + (tick // 20 + side) % 2), (area.centerx + x, y - 6))

    def _draw_tally(self, area: Rect, tick: int) -> None:
        screen, session = self._screen, self._session
        inside = screen.panel(area, SLATE)
        screen.text(screen.texts("winner.tally"), (inside.centerx, inside.top + 3), GREY, "centre")
        screen.heading(":", (inside.centerx, inside.top + 19), SILVER)
        for player, way in ((1, -1), (2, 1)):
            since = tick - _COUNT_TICK if player == self._winner else _COUNT_TICK
            wins, hop = session.wins[player] - (since < 0), 2 * (0 <= since < 8)
            at = (inside.centerx + way * 8, inside.top + 16 - hop)
            screen.heading(str(wins), at, PLAYER_COLOURS[player], "left" if way > 0 else "right", width=34, scale=3)
            x = inside.centerx + way * 72
            screen.centre(player_badge(player, 2), (x, inside.top + 16))
            name = font.shorten(self._name(player), 54)
            screen.text(name, (x, inside.top + 30), PLAYER_COLOURS[player], "centre")

    def _draw_price(self, area: Rect, can_pay: bool) -> None:
        screen, ledger = self._screen, self._context.store.ledger
        price = ledger.price(self._session.game.id, self._session.match.players())
        if not can_pay:
            words = screen.texts("winner.short", n=price - ledger.credits)
            screen.paragraph(
                words, area.inflate(-8, 0).move(shake(screen, self._refused_tick), 0), LIGHT_RED, middle=True
            )
        elif price:
            screen.paragraph(screen.texts("winner.price", n=price), area, SILVER, middle=True)
