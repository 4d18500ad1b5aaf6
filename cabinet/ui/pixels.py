"""Turns a grid of palette indices into a surface that is quick to draw."""

from collections.abc import Sequence

import pygame
from pygame import Surface

from cabinet.ui.palette import Colour

CLEAR = (1, 2, 3)  # in no palette, so it can stand for "nothing here"


def blank(size: tuple[int, int]) -> Surface:
    """Return a see-through surface to build an image on."""
    image = Surface(size, 0, 32)
    image.fill(CLEAR)
    image.set_colorkey(CLEAR)
    return image


def paint(indices: bytes, size: tuple[int, int], colours: Sequence[Colour], scale: int = 1) -> Surface:
    """Return an image of the indices. Index 0 is see-through, and index n is `colours[n - 1]`."""
    return inked(stencil(indices, size, scale), colours)


def stencil(indices: bytes, size: tuple[int, int], scale: int = 1) -> Surface:
    """Return a shape without colours, which `inked` can colour in several ways."""
    indexed = pygame.image.frombytes(indices, size, "P")
    return indexed if scale == 1 else pygame.transform.scale_by(indexed, scale)


def inked(indexed: Surface, colours: Sequence[Colour]) -> Surface:
    indexed.set_palette([CLEAR, *colours])
    image = Surface(indexed.size, 0, 32)
    image.blit(indexed, (0, 0))
    image.set_colorkey(CLEAR)
    return image
