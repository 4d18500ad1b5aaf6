"""Matching's pictures: faces, card backs and card fronts, built at any size and kept."""

from collections.abc import Iterator
from enum import Enum
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from cabinet.ui import palette
from cabinet.ui.palette import INK, Colour
from cabinet.ui.pixels import CLEAR, blank
from cabinet.ui.sprites import sheet, sprite

FACES = "matching_faces"
TABLE = "matching_table"
FACE_PIXELS = 16
ROOMY_PIXELS = 24  # a smaller card has no room for a margin


class Look(Enum):
    """A front's edge and ground."""

    TURNED = (palette.SILVER, palette.WHITE)
    WRONG = (palette.RED, palette.WHITE)
    CHEERING = (palette.YELLOW, palette.LIGHT_YELLOW)
    FOUND = (palette.DARK_GREEN, palette.LIGHT_GREEN)


def face_names() -> list[str]:
    return list(sheet(FACES))


def ornament(name: str, scale: int = 1, *, mirror: bool = False) -> Surface:
    return sprite(TABLE, name, scale, mirror=mirror)


@lru_cache(maxsize=128)
def _outlined(name: str) -> Surface:
    art = sprite(FACES, name)
    shadow = pygame.mask.from_surface(art).to_surface(blank(art.get_size()), setcolor=INK, unsetcolor=None)
    image = blank((art.get_width() + 2, art.get_height() + 2))
    image.fblits([(shadow, (0, 1)), (shadow, (2, 1)), (shadow, (1, 0)), (shadow, (1, 2)), (art, (1, 1))])
    return image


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


@lru_cache(maxsize=12)
def _enlarged(name: str, scale: int) -> Surface:
    return pygame.transform.scale_by(_outlined(name), scale)


def lay_front(image: Surface, box: Rect, name: str, look: Look) -> None:
    """In two parts, since a whole front for each face and look would take much memory."""
    side = box.width
    scale = max((side - 1) // (FACE_PIXELS + 2), min(2, side // FACE_PIXELS))
    face = _enlarged(name, scale) if scale > 1 else _outlined(name)
    left, top = (side - face.get_width()) // 2, (side - face.get_height()) // 2
    image.blit(blank_card(side, *look.value), box)
    image.blit(face, box, (-left, -top, side, side))


@lru_cache(maxsize=4)
def front(name: str, side: int, look: Look) -> Surface:
    card = blank((side, side))
    lay_front(card, card.get_rect(), name, look)
    return card


@lru_cache(maxsize=8)
def back(side: int) -> Surface:
    card = blank_card(side, palette.PURPLE, palette.DARK_PURPLE).copy()
    scale = max(1, side // 20)
    # Small cards come in crowds, where bright emblems would drown the few faces.
    emblem = sprite(TABLE, "emblem", scale, swap="" if side >= ROOMY_PIXELS else "7wy>u7u")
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
def narrowed(card: Surface, width: int) -> Surface:
    """A card part of the way through a flip."""
    return pygame.transform.scale(card, (width, card.get_height()))


def prepare() -> Iterator[None]:
    """Reads the sheets and outlines the faces, a little at a time."""
    for name in sheet(TABLE):
        yield
        ornament(name)
    yield
    for number, name in enumerate(face_names()):
        if number % 4 == 0:
            yield
        _outlined(name)
