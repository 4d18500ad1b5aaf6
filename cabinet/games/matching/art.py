"""Matching's pictures: faces, card backs and card fronts, built at any size and cached.

The faces are whatever the sheet `matching_faces` holds, which a data pack may replace.
"""

from enum import Enum
from functools import cache, lru_cache

import pygame
from pygame import Rect, Surface

from cabinet.asset_files import on_folders_changed
from cabinet.ui import font, palette
from cabinet.ui.palette import INK, Colour
from cabinet.ui.pixels import CLEAR, blank
from cabinet.ui.players import player_badge
from cabinet.ui.sprites import sheet, sprite

FACES = "matching_faces"
TABLE = "matching_table"
USUAL_FACE_PIXELS = 16
ROOMY_PIXELS = 24  # a smaller card has no room for a margin
_NUMBER_COLOURS = (palette.RED, palette.BLUE, palette.ORANGE, palette.GREEN, palette.PINK, palette.PURPLE)

DrawnFace = str | int  # a sprite of the sheet, or a number that stands in when the sheet has too few


class CardLook(Enum):
    """The edge and ground colours of a card's front."""

    TURNED = (palette.SILVER, palette.WHITE)
    WRONG = (palette.RED, palette.WHITE)
    MISSED = (palette.ORANGE, palette.WHITE)
    CHEERING = (palette.YELLOW, palette.LIGHT_YELLOW)
    FOUND = (palette.DARK_GREEN, palette.LIGHT_GREEN)
    HELD_BY_1 = (palette.YELLOW, palette.WHITE)
    HELD_BY_2 = (palette.CYAN, palette.WHITE)
    WON_BY_1 = (palette.DARK_YELLOW, palette.DARK_YELLOW)  # dull, so that the cursors stand out
    WON_BY_2 = (palette.DARK_CYAN, palette.DARK_CYAN)
    CHEERING_2 = (palette.CYAN, palette.LIGHT_CYAN)


HELD_LOOKS = {1: CardLook.HELD_BY_1, 2: CardLook.HELD_BY_2}
WON_LOOKS = {1: CardLook.WON_BY_1, 2: CardLook.WON_BY_2}
CHEERING_LOOKS = {1: CardLook.CHEERING, 2: CardLook.CHEERING_2}


def face_names() -> list[str]:
    return list(sheet(FACES))


def ornament(name: str, scale: int = 1, *, mirror: bool = False) -> Surface:
    return sprite(TABLE, name, scale, mirror=mirror)


@cache
def _face_pixels() -> int:
    """Return the longest side of any face. All are enlarged alike, so that they keep their relative sizes."""
    return max([USUAL_FACE_PIXELS, *(max(art.size) for art in sheet(FACES).values())])


@lru_cache(maxsize=128)
def outlined(face: DrawnFace) -> Surface:
    if isinstance(face, int):
        art = font.lettering(str(face), _NUMBER_COLOURS[face % len(_NUMBER_COLOURS)], True)
    else:
        art = sprite(FACES, face)
    shadow = pygame.mask.from_surface(art).to_surface(blank(art.get_size()), setcolor=INK, unsetcolor=None)
    image = blank((art.get_width() + 2, art.get_height() + 2))
    image.fblits([(shadow, (0, 1)), (shadow, (2, 1)), (shadow, (1, 0)), (shadow, (1, 2)), (art, (1, 1))])
    return image


def _fitted(face: DrawnFace, side: int) -> Surface:
    """Return a face for a card of this side: enlarged by a whole number, or shrunk if it is larger than the card."""
    pixels = USUAL_FACE_PIXELS if isinstance(face, int) else _face_pixels()
    scale = max((side - 1) // (pixels + 2), min(2, side // pixels))
    if scale == 1:
        return outlined(face)
    return pygame.transform.scale_by(outlined(face), scale or side / (pixels + 2))


@lru_cache(maxsize=32)
def blank_card(side: int, edge: Colour, ground: Colour) -> Surface:
    card = blank((side, side))
    box = card.get_rect()
    if side < ROOMY_PIXELS:
        card.fill(edge)
        card.fill(ground, box.inflate(-2, -2))
        for corner in ((0, 0), (side - 1, 0), (0, side - 1), (side - 1, side - 1)):
            card.set_at(corner, CLEAR)
        return card
    pygame.draw.rect(card, palette.darker(edge), box, border_radius=4)
    pygame.draw.rect(card, edge, (0, 0, side, side - 1), border_radius=4)
    pygame.draw.rect(card, ground, box.inflate(-4, -4), border_radius=2)
    return card


@lru_cache(maxsize=112)  # 48 pairs on the table and in the players' piles, and those in motion
def front(face: DrawnFace, side: int, look: CardLook) -> Surface:
    card, picture = blank_card(side, *look.value).copy(), _fitted(face, side)
    if side >= ROOMY_PIXELS:  # the edge says whose card it is, so no face may cover it
        card.set_clip(card.get_rect().inflate(-2, -2))
    card.blit(picture, ((side - picture.get_width()) // 2, (side - picture.get_height()) // 2))
    return card


@cache
def badge(player: int) -> Surface:
    """Return a player's badge on a dark spot, so that it shows on a card of their colour."""
    image = blank((13, 13))
    pygame.draw.circle(image, INK, (7, 7), 6)
    image.blit(player_badge(player), (2, 2))
    return image


@lru_cache(maxsize=8)
def back(side: int, with_owl: bool) -> Surface:
    card = blank_card(side, palette.PURPLE, palette.DARK_PURPLE).copy()
    scale = max(1, side // 20)
    # Small cards come in crowds, where bright emblems would drown the few faces.
    swap = "" if side >= ROOMY_PIXELS else "7wy>u7u"
    emblem = sprite(TABLE, "emblem" if with_owl else "plain_emblem", scale, swap=swap)
    if side >= ROOMY_PIXELS:
        _draw_lattice(card, card.get_rect().inflate(-8, -8), 4 + 2 * scale)
        pygame.draw.circle(card, palette.DARK_PURPLE, (side / 2, side / 2), 8 * scale)
    card.blit(emblem, ((side - emblem.get_width()) // 2, (side - emblem.get_height()) // 2))
    return card


def _draw_lattice(card: Surface, area: Rect, step: int) -> None:
    card.set_clip(area)
    reach = area.width // step * step + step
    x, y = area.center
    for shift in range(-reach, reach + 1, step):
        pygame.draw.line(card, palette.PURPLE, (x + shift - reach, y - reach), (x + shift + reach, y + reach))
        pygame.draw.line(card, palette.PURPLE, (x + shift + reach - 1, y - reach), (x + shift - reach - 1, y + reach))
    card.set_clip(None)


@lru_cache(maxsize=12)
def cursor(side: int, colour: Colour, thickness: int, corner_colour: Colour, corners_out: int) -> Surface:
    """Return the frame for a card of this side, with corners that stand up to two pixels out from it."""
    image = blank((side + 8, side + 8))
    frame = image.get_rect().inflate(-4, -4)
    pygame.draw.rect(image, INK, frame.inflate(2, 2), 4, border_radius=4)
    pygame.draw.rect(image, colour, frame, thickness, border_radius=3)
    corners, arm = frame.inflate(2 * corners_out, 2 * corners_out), max(5, side // 4)
    for across, down in ((arm, 2), (2, arm)):
        for left in (corners.left, corners.right - across):
            for top in (corners.top, corners.bottom - down):
                image.fill(corner_colour, (left, top, across, down))
    return image


@lru_cache(maxsize=12)
def narrowed(card: Surface, width: int) -> Surface:
    """Return a card as it looks part of the way through a flip."""
    return pygame.transform.scale(card, (width, card.get_height()))


for _cached in (_face_pixels, outlined, front, badge, back, narrowed):
    on_folders_changed(_cached.cache_clear)
