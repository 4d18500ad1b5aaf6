"""Draws the table: the cards, the cursors and the cheers. Every motion is worked out from a tick in the rules."""

from collections.abc import Sequence
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from cabinet.games.matching import art, cards
from cabinet.games.matching.art import CHEERING_LOOKS, HELD_LOOKS, WON_LOOKS, CardLook
from cabinet.games.matching.cards import FLIP_MIDDLE, FLIP_TICKS, Face
from cabinet.games.matching.effects import CHEER_TICKS, HOP_TICKS, draw_points, draw_sparks, hop
from cabinet.games.matching.layout import Grid
from cabinet.games.matching.rules import PAIR_POINTS, Matching
from cabinet.games.matching.table import Find, Hand
from cabinet.ui.palette import CYAN, PINK, WHITE, lighter
from cabinet.ui.players import PLAYER_COLOURS
from cabinet.ui.screen import Point, Screen

DEAL_TICKS = 20
WAVE_TICKS = 32  # to cross the table
TOUCH_RING_TICKS = 16
SHAKE_PIXELS = (2, 2, 0, -2, -2, 0) * 2 + (1, 1, 0, -1, -1)  # at each tick, from the end of the flip


class Peek(NamedTuple):
    """A wave that shows the face-down cards, each for some ticks."""

    starts_at: int
    ticks: int
    look: CardLook


class TableView:
    """One frame of a table, at a tick that may lie after the end of the game."""

    def __init__(self, screen: Screen, rules: Matching, grid: Grid, now: int, faces: Sequence[Face] = ()) -> None:
        self._screen, self._rules, self._table, self._grid, self._now = screen, rules, rules.table, grid, now
        self._faces = faces or cards.faces_of(rules.table, screen)
        self._holders = {place: hand for hand in rules.hands for place in hand.turned}

    def draw(self, peek: Peek | None = None) -> None:
        table, now = self._table, self._now
        resting, lively = [], []
        settled = self._draw_settled()
        for place, box in enumerate(self._grid.boxes):
            if place in settled:
                continue
            if table.up[place] or now - table.flipped_at[place] < FLIP_TICKS:
                lively.append(place)
            elif peek and 0 <= (age := now - peek.starts_at - self._wave_delay(place)) < peek.ticks + FLIP_TICKS:
                up = age < peek.ticks
                cards.draw_flip(self._screen, box, self._face(place), peek.look, up, age if up else age - peek.ticks)
            elif now - table.dealt_at < DEAL_TICKS and (percent := self._dealt_percent(place)) < 100:
                cards.draw_back(self._screen, box, percent)
            else:
                resting.append(box)
        cards.draw_backs(self._screen, resting, self._grid.side)
        self._screen.canvas.fblits(list(settled.values()))
        for place in sorted(lively, key=table.flipped_at.__getitem__):  # the latest on top
            if find := table.found.get(table.cards[place]):
                self._draw_cheering(place, find)
            else:
                self._draw_turned(place, self._holders.get(place))
        if not (self._rules.over or table.cleared):
            for hand in self._rules.hands:
                self._draw_pointer(hand)
        self._draw_cheers()

    def _draw_settled(self) -> dict[int, tuple[Surface, Point]]:
        """Draw the pairs that have stopped cheering. Returns each place's mark, to be drawn over its neighbours."""
        marks: dict[int, tuple[Surface, Point]] = {}
        versus, cleared, boxes = self._rules.players == 2, self._table.cleared, self._grid.boxes
        for pair, find in self._table.found.items():
            if self._now - find.tick - FLIP_MIDDLE < CHEER_TICKS:
                break
            mark, inset = (art.badge(find.player), 11) if versus else (art.ornament("tick"), 6)
            for place in find.places:
                box, look = boxes[place], WON_LOOKS[find.player] if versus else CardLook.FOUND
                if cleared:
                    box, look = self._in_the_wave(place, box, look)
                cards.draw_front(self._screen, box, self._faces[pair], look)
                marks[place] = (mark, (box.right - inset, box.bottom - inset))
        return marks

    def _in_the_wave(self, place: int, box: Rect, look: CardLook) -> tuple[Rect, CardLook]:
        """Return a card's box and look as a wave crosses the cleared table. In a game for one it turns gold."""
        age = self._now - self._rules.finds[-1].tick - HOP_TICKS - self._wave_delay(place)
        return box.move(0, -hop(age, box.height)), CardLook.CHEERING if age >= 0 and look is CardLook.FOUND else look

    def _face(self, place: int) -> Face:
        return self._faces[self._table.cards[place]]

    def _wave_delay(self, place: int, ticks: int = WAVE_TICKS) -> int:
        """Return when a wave from the top left corner reaches a place."""
        columns, rows = self._table.size
        return sum(divmod(place, columns)) * ticks // (columns + rows)

    def _dealt_percent(self, place: int) -> int:
        return max(20, 20 * (self._now - self._table.dealt_at - self._wave_delay(place, DEAL_TICKS - 4) + 1))

    def _draw_cheering(self, place: int, find: Find) -> None:
        box = self._grid.boxes[place].move(0, -hop(self._now - find.tick - FLIP_MIDDLE, self._grid.side))
        flip_age = self._now - self._table.flipped_at[place]
        cards.draw_flip(self._screen, box, self._face(place), CHEERING_LOOKS[find.player], True, flip_age)

    def _draw_turned(self, place: int, holder: Hand | None) -> None:
        """Draw a card that a player has up, or one that is turning back."""
        box = self._grid.boxes[place]
        age = self._now - holder.missed_at - FLIP_TICKS if holder and holder.mismatched else -1
        if age >= 0:
            box = box.move(SHAKE_PIXELS[age] if age < len(SHAKE_PIXELS) else 0, 0)
        if holder and len(self._rules.hands) == 2:
            look = HELD_LOOKS[holder.player]
            pygame.draw.rect(self._screen.canvas, PLAYER_COLOURS[holder.player], box.inflate(2, 2), 2, border_radius=4)
        else:
            look = CardLook.WRONG if age >= 0 else CardLook.TURNED
        flip_age = self._now - self._table.flipped_at[place]
        cards.draw_flip(self._screen, box, self._face(place), look, holder is not None, flip_age)
        if age >= 0 and box.width >= art.ROOMY_PIXELS:  # on a small card it would hide what must be remembered
            self._screen.centre(art.ornament("cross"), (box.centerx, box.top + 1))

    def _draw_pointer(self, hand: Hand) -> None:
        """Draw a stick's cursor, or a ring round the card that a finger has just touched."""
        screen, hands = self._screen, self._rules.hands
        box, colour, versus = self._grid.boxes[hand.place], PLAYER_COLOURS[hand.player], self._rules.players == 2
        if screen.touch and self._rules.takes_touch:
            if (age := self._now - hand.pressed_at) < TOUCH_RING_TICKS:
                ring = box.inflate(2 + age // 4 * 2, 2 + age // 4 * 2)
                pygame.draw.rect(screen.canvas, colour, ring, 2 - age // 8, border_radius=4)
            return
        if hand is not hands[0] and hand.place == hands[0].place:
            box = box.inflate(-6, -6)
        thickness = 3 if versus and box.width >= art.ROOMY_PIXELS else 2
        out = 0 if self._now - hand.pressed_at < FLIP_TICKS else 1 + self._now // 20 % 2
        screen.centre(art.cursor(box.width, colour, thickness, lighter(colour) if versus else WHITE, out), box.center)
        if versus:
            screen.centre(art.badge(hand.player), (box.left if hand.player == 1 else box.right - 1, box.top))

    def _draw_cheers(self) -> None:
        boxes, rules = self._grid.boxes, self._rules
        for find in reversed(self._table.found.values()):
            age = self._now - find.tick - FLIP_MIDDLE
            if age >= CHEER_TICKS:
                return
            for place in find.places:
                draw_sparks(self._screen, boxes[place], age)
            # The figure must not hide a card that a quick player has already turned.
            if age >= 0 and rules.players == 1 and not self._holders:
                colour = PINK if find.points > PAIR_POINTS else CYAN
                draw_points(self._screen, boxes[find.places[1]], find.points, colour, age)
