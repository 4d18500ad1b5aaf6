"""The table of cards: where each lies, and how it moves. Every motion is worked out from a tick in the rules."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect

from cabinet.games.matching import art, cards
from cabinet.games.matching.art import Look
from cabinet.games.matching.cards import FLIP_MIDDLE, FLIP_TICKS, Face
from cabinet.games.matching.effects import CHEER_TICKS, draw_points, draw_sparks, hop
from cabinet.games.matching.rules import PAIR_POINTS, Matching
from cabinet.games.matching.sizes import Size
from cabinet.ui.palette import INK, WHITE, YELLOW
from cabinet.ui.screen import Screen

MOST_PITCH_PIXELS = 100
DEAL_TICKS = 20
SHAKE_PIXELS = (2, 2, 0, -2, -2, 0) * 2 + (1, 1, 0, -1, -1)  # at each tick, from the end of the flip


class Grid(NamedTuple):
    area: Rect
    side: int  # of a card
    boxes: tuple[Rect, ...]


def pitch_for(size: Size, width: int, height: int) -> int:
    """From one card to the next, when the table fills this much room."""
    return min(width // size.columns, height // size.rows, MOST_PITCH_PIXELS)


@lru_cache(maxsize=8)
def lay_out(size: Size, pitch: int, centre: tuple[int, int]) -> Grid:
    gap = 1 if pitch < 21 else 2 if pitch < 30 else 4
    side = pitch - gap
    area = Rect(0, 0, size.columns * pitch - gap, size.rows * pitch - gap)
    area.center = centre
    lefts, tops = range(area.left, area.right, pitch), range(area.top, area.bottom, pitch)
    return Grid(area, side, tuple(Rect(left, top, side, side) for top in tops for left in lefts))


def draw_table(screen: Screen, rules: Matching, faces: Sequence[Face], grid: Grid) -> None:
    resting, lively = [], []
    for place, box in enumerate(grid.boxes):
        if rules.is_up(place) or rules.tick - rules.flipped_at[place] < FLIP_TICKS:
            lively.append(place)
        elif rules.tick < DEAL_TICKS and (percent := _dealt_percent(rules, place)) < 100:
            cards.draw_back(screen, box, percent)
        else:
            resting.append(box)
    cards.draw_backs(screen, resting, grid.side)
    for place in sorted(lively, key=rules.flipped_at.__getitem__):  # the latest on top
        _draw_card(screen, rules, place, faces[rules.cards[place]], grid.boxes[place])
    if not rules.result:
        _draw_cursor(screen, grid.boxes[rules.place], rules.tick)
    _draw_cheers(screen, rules, grid)


def _dealt_percent(rules: Matching, place: int) -> int:
    """The cards open out in a wave from the top left corner."""
    columns, rows = rules.size
    delay = sum(divmod(place, columns)) * (DEAL_TICKS - 4) // (columns + rows)
    return max(20, 20 * (rules.tick - delay + 1))


def _draw_card(screen: Screen, rules: Matching, place: int, face: Face, box: Rect) -> None:
    look, wrong = Look.TURNED, False
    found_at = rules.found_at.get(rules.cards[place])
    if found_at is not None:
        age = rules.tick - found_at - FLIP_MIDDLE
        if age >= CHEER_TICKS:
            cards.draw_front(screen, box, face, Look.FOUND)
            screen.centre(art.ornament("tick"), (box.right - 3, box.bottom - 3))
            return
        if age >= 0:
            look, box = Look.CHEERING, box.move(0, -hop(age, box.height))
    elif rules.mismatched and place in rules.turned:
        age = rules.tick - rules.flipped_at[rules.turned[1]] - FLIP_TICKS
        wrong = age >= 0
        if wrong:
            look, box = Look.WRONG, box.move(SHAKE_PIXELS[age] if age < len(SHAKE_PIXELS) else 0, 0)
    cards.draw_flip(screen, box, face, look, rules.is_up(place), rules.tick - rules.flipped_at[place])
    if wrong and box.width >= art.ROOMY_PIXELS:  # on a small card it would hide what must be remembered
        screen.centre(art.ornament("cross"), (box.centerx, box.top + 1))


def _draw_cursor(screen: Screen, box: Rect, tick: int) -> None:
    """A frame with heavy corners that breathe. It is there at once: a cursor that glides feels late."""
    frame = box.inflate(4, 4)
    pygame.draw.rect(screen.canvas, INK, frame.inflate(2, 2), 1, border_radius=4)
    pygame.draw.rect(screen.canvas, YELLOW, frame, 2, border_radius=3)
    out = 1 + tick // 20 % 2
    corners = frame.inflate(2 * out, 2 * out)
    arm = max(5, box.width // 4)
    for across, down in ((arm, 2), (2, arm)):
        for left in (corners.left, corners.right - across):
            for top in (corners.top, corners.bottom - down):
                screen.fill(WHITE, Rect(left, top, across, down))


def _draw_cheers(screen: Screen, rules: Matching, grid: Grid) -> None:
    for pair, found_at in reversed(rules.found_at.items()):
        age = rules.tick - found_at - FLIP_MIDDLE
        if age >= CHEER_TICKS:
            return
        if age >= 0:
            places = [place for place, card in enumerate(rules.cards) if card == pair]
            for place in places:
                draw_sparks(screen, grid.boxes[place], age)
            if not rules.turned:  # the figure must not hide a card that a quick player has already turned
                draw_points(screen, grid.boxes[max(places, key=rules.flipped_at.__getitem__)], PAIR_POINTS, age)
