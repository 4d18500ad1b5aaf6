"""A player's pile in versus: a slot for each pair that they need to win, filled with the pairs that they have."""

from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from cabinet.asset_files import on_folders_changed
from cabinet.games.matching import cards
from cabinet.games.matching.art import CHEERING_LOOKS, ornament
from cabinet.games.matching.effects import hop
from cabinet.games.matching.layout import WING_HEIGHT, WING_WIDTHS
from cabinet.games.matching.rules import Matching
from cabinet.texts import Texts
from cabinet.ui.palette import DUSK, INK, NIGHT, SLATE, Colour
from cabinet.ui.pixels import blank
from cabinet.ui.players import PLAYER_COLOURS, player_badge
from cabinet.ui.screen import Point, Screen

SMALL_CARD_PIXELS = 20
LARGE_CARD_PIXELS = 36
BOB_EVERY_TICKS = 40


class Tray(NamedTuple):
    """An empty pile's picture, and the places in it."""

    image: Surface
    badge_at: Point
    slots: tuple[Rect, ...]


def draw_pile(screen: Screen, rules: Matching, player: int, wing: Rect, beside: bool, now: int) -> None:
    if wing.width < WING_WIDTHS[rules.mode] or wing.height < WING_HEIGHT:
        return
    won = [(pair, find) for pair, find in rules.table.found.items() if find.player == player]
    count = max(len(won), rules.table.size.pairs // 2 + 1)
    active = any(hand.player == player for hand in rules.hands)
    colours = (PLAYER_COLOURS[player] if active else screen.themed(SLATE), screen.themed(NIGHT), screen.themed(DUSK))
    tray = _tray(wing.size, beside, count, colours, screen.texts)
    left, top = tray.image.get_rect(center=wing.center).topleft
    screen.put(tray.image, (left, top))
    bob = hop(now % BOB_EVERY_TICKS, 10) if active and len(rules.hands) == 1 and not rules.over else 0
    screen.centre(player_badge(player, 2), (left + tray.badge_at[0], top + tray.badge_at[1] - bob))
    faces, look = cards.faces_of(rules.table, screen), CHEERING_LOOKS[player]
    for (pair, find), slot in zip(won, tray.slots, strict=False):
        cards.draw_flip(screen, slot.move(left, top), faces[pair], look, True, now - find.tick + cards.FLIP_MIDDLE)


@lru_cache(maxsize=4)
def _tray(room: Point, upright: bool, count: int, colours: tuple[Colour, Colour, Colour], texts: Texts) -> Tray:
    """Lay out and paint a tray. Slots overlap where the room is short, and the last one has a crown."""
    length, breadth = room[::-1] if upright else room
    roomy = breadth >= LARGE_CARD_PIXELS + 24 and length >= count * LARGE_CARD_PIXELS * 2 // 3
    side = LARGE_CARD_PIXELS if roomy else SMALL_CARD_PIXELS
    length = min(length - 8, 36 + count * (side + 2))
    box = Rect((0, 0), (side + 16, length) if upright else (length, min(breadth, side + 12)))
    starts = [30 + (length - 38 - side) * slot // (count - 1) for slot in range(count)]
    corners = [(8, start) if upright else (start, box.centery - side // 2) for start in starts]
    slots = tuple(Rect(corner, (side, side)) for corner in corners)
    painter = Screen(blank(box.size), texts)
    edge, ground, outline = colours
    painter.panel(box, edge, ground)
    for slot in reversed(slots):
        painter.fill(INK, slot)
        pygame.draw.rect(painter.canvas, outline, slot, 1)
    painter.centre(ornament("best"), slots[-1].center)
    return Tray(painter.canvas, (box.centerx, 16) if upright else (16, box.centery), slots)


on_folders_changed(_tray.cache_clear)
