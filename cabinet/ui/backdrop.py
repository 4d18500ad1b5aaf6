"""The night behind every screen: a sky, slow stars and the town's roofs. It is dim, so that text reads anywhere."""

from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Rect, Surface

from cabinet.ui.look import Look, covering
from cabinet.ui.palette import DARK_BROWN, DUSK, GREY, INK, NIGHT, SLATE, Colour, mix
from cabinet.ui.pixels import paint

_TWINKLE = (DUSK, SLATE, SLATE, GREY, SLATE, SLATE)
_TWINKLE_TICKS = 24
_STARS = 28
_BLEND_HEIGHT = 10
_TOWN_HEIGHT = 62


def _scatter(number: int, limit: int) -> int:
    """Return a fixed, random-looking number below the limit."""
    return (number * number * 7919 + number * 104729 + 613) % 8191 % limit


@lru_cache(maxsize=8)
def checker(size: tuple[int, int], colour: Colour) -> Surface:
    """Return an image with every other pixel set. Shading by blending would spoil the photos' windows."""
    width, height = size
    row = b"\1\0" * (width // 2 + 1)
    return paint(((row[:width] + row[1 : width + 1]) * (height // 2 + 1))[: width * height], size, [colour])


def _blend(size: tuple[int, int], above: Colour, below: Colour) -> Surface:
    image = Surface(size, 0, 32)
    image.fill(above)
    image.blit(checker((size[0], _BLEND_HEIGHT), below), (0, 0))
    image.fill(below, (0, _BLEND_HEIGHT, *size))
    return image


def _town(width: int) -> Surface:
    town = _blend((width, _TOWN_HEIGHT), NIGHT, DUSK)
    left = house = 0
    while left < width:
        house += 1
        walls = Rect(left, _TOWN_HEIGHT - 24 - _scatter(house, 20), 16 + _scatter(house + 50, 16), 60)
        _draw_house(town, walls, house)
        left = walls.right + _scatter(house + 9, 3)
    return town


def _draw_house(sky: Surface, walls: Rect, house: int) -> None:
    sky.fill(NIGHT, walls)
    if house % 3:
        ridge = (walls.centerx, walls.top - walls.width // 3)
        pygame.draw.polygon(sky, NIGHT, [walls.topleft, ridge, (walls.right - 1, walls.top)])
    sky.fill(NIGHT, (walls.left + 3, walls.top - 7, 3, 7))
    for window, x in enumerate(range(walls.left + 3, walls.right - 4, 6)):
        sky.fill(DUSK if _scatter(house * 7 + window, 3) else DARK_BROWN, (x, walls.top + 4, 2, 3))


@lru_cache(maxsize=2)
def _sky(size: tuple[int, int]) -> Surface:
    width, height = size
    sky, dusk_top = Surface(size, 0, 32), height // 5 - _BLEND_HEIGHT
    sky.fill(NIGHT)
    sky.fill(INK, (0, 0, width, dusk_top))
    sky.blit(_blend((width, _BLEND_HEIGHT), INK, NIGHT), (0, dusk_top))
    sky.blit(_town(width), (0, height - _TOWN_HEIGHT))
    return sky


@lru_cache(maxsize=2)
def _stars(size: tuple[int, int]) -> list[tuple[int, int]]:
    return [(_scatter(star, size[0]), _scatter(star * 3 + 99, max(1, size[1] - 70))) for star in range(_STARS)]


@lru_cache(maxsize=2)
def _shaded(size: tuple[int, int], colour: Colour) -> Surface:
    """Return a ground of one colour that deepens toward the top, in dithered steps."""
    ground = Surface(size, 0, 32)
    shades = [mix(colour, (0, 0, 0), share) for share in (0.5, 0.36, 0.23, 0.11, 0)]
    ground.fill(shades[0])
    for step, (above, below) in enumerate(pairwise(shades), 1):
        ground.blit(_blend(size, above, below), (0, size[1] * step // 7))
    return ground


def draw_look_backdrop(canvas: Surface, look: Look, tick: int) -> None:
    """Draw a look's picture, or its colour, or the night if it has neither."""
    if look.backdrop:
        canvas.blit(covering(look.backdrop, canvas.size))
    elif look.background:
        canvas.blit(_shaded(canvas.size, look.background))
    else:
        draw_backdrop(canvas, tick)


def draw_backdrop(canvas: Surface, tick: int) -> None:
    size = canvas.size
    canvas.blit(_sky(size))
    for star, place in enumerate(_stars(size)):
        canvas.set_at(place, _TWINKLE[(tick + star * 37) // _TWINKLE_TICKS % len(_TWINKLE)])
