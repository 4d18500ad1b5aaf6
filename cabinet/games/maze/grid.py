"""Tiles, directions and sets of tiles.

A set of tiles is one integer with a bit a tile. A whole flood fill is then a few dozen shifts, which is what lets a
maze be checked, and the bot look ahead, inside one frame.
"""

from collections.abc import Iterator

from cabinet.games.contract import DOWN, LEFT, RIGHT, UP

COLUMNS, ROWS = 28, 30
TILE_PX = 8
CENTRE_PX = 3  # of a tile's pixels 0 to 7, the one that counts as its centre
WIDTH_PX, HEIGHT_PX = COLUMNS * TILE_PX, ROWS * TILE_PX
EFFORT_PER_PX = 80  # an actor gathers its speed in % each tick, so 100% is 1.25 px

Tile = tuple[int, int]
Point = tuple[int, int]  # in pixels
TileSet = int

DIRECTIONS = (UP, LEFT, DOWN, RIGHT)  # in the order that breaks a ghost's ties
STEP = {UP: (0, -1), LEFT: (-1, 0), DOWN: (0, 1), RIGHT: (1, 0)}
OPPOSITE = {UP: DOWN, DOWN: UP, LEFT: RIGHT, RIGHT: LEFT}
NAME = {UP: "up", LEFT: "left", DOWN: "down", RIGHT: "right"}

_LEFT_EDGE = sum(1 << row * COLUMNS for row in range(ROWS))
_RIGHT_EDGE = _LEFT_EDGE << COLUMNS - 1
_TOP_EDGE = (1 << COLUMNS) - 1
EDGE = _LEFT_EDGE | _RIGHT_EDGE | _TOP_EDGE | _TOP_EDGE << (ROWS - 1) * COLUMNS


def tile_at(x: int, y: int) -> Tile:
    return x // TILE_PX, y // TILE_PX


def centre(tile: Tile) -> Point:
    return tile[0] * TILE_PX + CENTRE_PX, tile[1] * TILE_PX + CENTRE_PX


def beside(tile: Tile, direction: int) -> Tile:
    """Return the next tile in a direction. The left and right edges join."""
    dx, dy = STEP[direction]
    return (tile[0] + dx) % COLUMNS, tile[1] + dy


def squared_distance(one: Tile, other: Tile) -> int:
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


def bit(tile: Tile) -> TileSet:
    return 1 << tile[1] * COLUMNS + tile[0]


def tiles(of: TileSet) -> Iterator[Tile]:
    """Yield the tiles of a set in reading order."""
    while of:
        lowest = of & -of
        y, x = divmod(lowest.bit_length() - 1, COLUMNS)
        yield x, y
        of ^= lowest


def around(these: TileSet) -> TileSet:
    """Return every neighbour of these floor tiles, walls included."""
    wrapped = (these & _LEFT_EDGE) << COLUMNS - 1 | (these & _RIGHT_EDGE) >> COLUMNS - 1
    return these << 1 | these >> 1 | these << COLUMNS | these >> COLUMNS | wrapped


def rings(start: TileSet, floor: TileSet) -> Iterator[TileSet]:
    """Yield the tiles of the floor that lie 0, 1, 2... steps from the start."""
    while start:
        yield start
        floor &= ~start
        start = around(start) & floor
