"""The picture of a new maze: a theme's pattern, with the paths cut out of it and a lit rim round every wall.

A path is wider than its tiles, so that the actors fit. Each wall tile gives up a margin, shaped by its neighbours.
"""

from functools import cache, lru_cache
from itertools import repeat
from math import hypot
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from cabinet.games.maze.floor_plan import FloorPlan
from cabinet.games.maze.grid import COLUMNS, HEIGHT_PX, ROWS, TILE_PX, WIDTH_PX, Point, centre, tiles
from cabinet.ui import palette
from cabinet.ui.palette import Colour
from cabinet.ui.pixels import paint
from cabinet.ui.sprites import sprite

FLOOR = palette.INK
_MARGIN_PX, _CORNER_PX = 3, 3
_PATTERN, _FLOOR, _RIM, _SIDE, _FOOT = range(5)
_SOLID = "0" * 9


class Theme(NamedTuple):
    rim: Colour
    side: Colour
    foot: Colour


THEMES = {
    "hedge": Theme(palette.GREEN, palette.DARK_GREEN, palette.DUSK),
    "pond": Theme(palette.LIGHT_BLUE, palette.DARK_CYAN, palette.DARK_BLUE),
    "brick": Theme(palette.GREY, palette.SLATE, palette.DUSK),
    "crystal": Theme(palette.PURPLE, palette.DARK_PURPLE, palette.DUSK),
}


def _tiles_by_kind(plan: FloorPlan) -> dict[str, list[Point]]:
    """Return where each kind of tile lies. A kind is the three by three tiles round it, a digit each: 1 for floor."""
    digits = f"{plan.floor:0{COLUMNS * ROWS}b}"[::-1]
    rows = [digits[start : start + COLUMNS] for start in range(0, len(digits), COLUMNS)]
    rows = [row[0] + row + row[-1] for row in (rows[0], *rows, rows[-1])]
    found: dict[str, list[Point]] = {}
    for y, (above, row, below) in enumerate(zip(rows, rows[1:], rows[2:], strict=False)):
        for x in range(COLUMNS):
            kind = "1" * 9 if row[x + 1] == "1" else above[x : x + 3] + row[x : x + 3] + below[x : x + 3]
            found.setdefault(kind, []).append((x * TILE_PX, y * TILE_PX))
    found.pop(_SOLID, None)
    return found


def _is_wall(kind: str, x: int, y: int) -> bool:
    """Return whether a pixel of this kind of tile, or just outside it, is wall."""
    across, down = (0 if x < TILE_PX // 2 else 2), (0 if y < TILE_PX // 2 else 2)
    depth_x = min(x, TILE_PX - 1 - x) + 0.5
    depth_y = min(y, TILE_PX - 1 - y) + 0.5
    if kind[4] == "1" or (kind[across + down * 3] == "1" and hypot(max(0, depth_x), max(0, depth_y)) < _MARGIN_PX):
        return False
    from_x = min(x + 0.5 if kind[3] == "1" else 99, TILE_PX - x - 0.5 if kind[5] == "1" else 99) - _MARGIN_PX
    from_y = min(y + 0.5 if kind[1] == "1" else 99, TILE_PX - y - 0.5 if kind[7] == "1" else 99) - _MARGIN_PX
    return hypot(max(0, _CORNER_PX - from_x), max(0, _CORNER_PX - from_y)) < _CORNER_PX


@cache
def _shape(kind: str) -> bytes:
    wall = {(x, y) for x in range(-1, TILE_PX + 1) for y in range(-1, TILE_PX + 2) if _is_wall(kind, x, y)}

    def part(x: int, y: int) -> int:
        if (x, y) not in wall:
            return _FLOOR
        if (x, y + 1) not in wall:
            return _FOOT
        if (x, y - 1) not in wall or (x - 1, y) not in wall:
            return _RIM
        return _SIDE if (x + 1, y) not in wall or (x, y + 2) not in wall else _PATTERN

    return bytes(part(x, y) for y in range(TILE_PX) for x in range(TILE_PX))


@cache
def _tile(kind: str, theme_name: str) -> Surface:
    return paint(_shape(kind), (TILE_PX, TILE_PX), [FLOOR, *THEMES[theme_name]])


def pattern(theme: str) -> Surface:
    return sprite("maze_walls", theme)


@lru_cache(maxsize=6)
def walls(plan: FloorPlan) -> Surface:
    """Return the picture of a maze with all its seeds. It is shared, so never draw on it."""
    image, fill = Surface((WIDTH_PX, HEIGHT_PX), 0, 32), pattern(plan.theme)
    width, height = fill.get_size()
    image.fblits([(fill, (x, y)) for x in range(0, WIDTH_PX, width) for y in range(0, HEIGHT_PX, height)])
    for kind, places in _tiles_by_kind(plan).items():
        image.fblits(zip(repeat(_tile(kind, plan.theme)), places))
    _draw_den(image, plan)
    image.fblits(zip(repeat(sprite("maze_things", "seed")), map(centre, tiles(plan.dots))))
    return image


def _draw_den(image: Surface, plan: FloorPlan) -> None:
    x, y = plan.pen_middle
    hollow = Rect(0, 0, 52, 24).move_to(center=(x + 1, y + 1))
    pygame.draw.rect(image, THEMES[plan.theme].foot, hollow.inflate(2, 2), border_radius=7)
    pygame.draw.rect(image, palette.NIGHT, hollow, border_radius=6)
    door = Rect(hollow.centerx - 8, hollow.top - 5, 16, 5)
    image.fill(palette.NIGHT, door)
    image.fill(palette.BROWN, (door.left, door.top + 2, door.width, 1))
    for picket in range(door.left, door.right, 3):
        image.fill(palette.LIGHT_BROWN, (picket, door.top, 1, door.height))
