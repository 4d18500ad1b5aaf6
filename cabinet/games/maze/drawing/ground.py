"""The walls with what lies on the paths: seeds in play, and flowers once the maze is cleared.

The picture is kept from frame to frame, and only the tiles that have changed are drawn again.
"""

from functools import lru_cache
from itertools import accumulate, repeat
from operator import or_

from pygame import Surface

from cabinet.games.maze.drawing import cast
from cabinet.games.maze.drawing.walls import FLOOR, walls
from cabinet.games.maze.floor_plan import FloorPlan
from cabinet.games.maze.grid import COLUMNS, HEIGHT_PX, ROWS, WIDTH_PX, TileSet, bit, centre, rings, tiles
from cabinet.games.maze.level import Level
from cabinet.games.maze.modes.hunt import HuntLevel
from cabinet.ui.sprites import sprite

_EVERY_OTHER_TILE = sum(bit((x, y)) for y in range(ROWS) for x in range(y % 2, COLUMNS, 2))
_PETALS = ("", "p8>u7", "p8>lw", "p8>o2")
_BLOOM_TICKS_A_STEP = 2


class Ground:
    def __init__(self) -> None:
        self._image = Surface((WIDTH_PX, HEIGHT_PX), 0, 32)
        self._level: Level | None = None
        self._seeds = self._flowers = 0

    def with_seeds(self, level: Level) -> Surface:
        """Return the level's picture with the seeds that are left."""
        if level is not self._level or self._flowers:
            self._clear(level)
        self._sow(level.food & level.plan.dots)
        return self._image

    def in_bloom(self, level: Level, source: TileSet, age_ticks: int) -> Surface:
        """Return the level's picture with flowers spreading along its paths from some tiles."""
        spread = _spread(source, level.plan.floor)
        flowers = spread[min(age_ticks // _BLOOM_TICKS_A_STEP, len(spread) - 1)] & ~level.plan.tunnel
        if level is not self._level or self._flowers & ~flowers:
            self._clear(level)
        self._sow(level.food & level.plan.dots & ~flowers)
        for tile in tiles(flowers & ~self._flowers):
            petals, (x, y) = _PETALS[(tile[0] * 3 + tile[1] * 5) // 2 % len(_PETALS)], centre(tile)
            image = sprite("maze_things", "flower", swap=petals) if bit(tile) & _EVERY_OTHER_TILE else cast.thing("bud")
            self._image.blit(image, image.get_rect(center=(x + 1, y + 1)))
        self._flowers = flowers
        return self._image

    def _clear(self, level: Level) -> None:
        self._level, self._seeds, self._flowers = level, level.plan.dots, 0
        self._image.blit(walls(level.plan), (0, 0))
        if level.rule_set.private_tunnel:
            _draw_tunnel_arrows(self._image, level.plan)
        if isinstance(level, HuntLevel):  # the hunter has to see where the fox may not go
            for x, y in map(centre, tiles(level.plan.no_up)):
                self._image.blit(cast.thing("no_way_up"), (x - 3, y - 6))

    def _sow(self, seeds: TileSet) -> None:
        if seeds == self._seeds:
            return
        seed = cast.thing("seed")
        self._image.fblits(zip(repeat(seed), map(centre, tiles(seeds & ~self._seeds))))
        for tile in tiles(self._seeds & ~seeds):
            self._image.fill(FLOOR, (centre(tile), seed.size))
        self._seeds = seeds


@lru_cache(maxsize=2)
def _spread(source: TileSet, floor: TileSet) -> list[TileSet]:
    """Return the tiles within 0, 1, 2... steps of the source."""
    return list(accumulate(rings(source, floor), or_))


def _draw_tunnel_arrows(ground: Surface, plan: FloorPlan) -> None:
    """Mark a tunnel that carries the player through."""
    for mouth, side in zip(plan.mouths, (-1, 1), strict=True):
        arrow, (x, y) = sprite("maze_things", "arrow", mirror=side < 0), centre(mouth)
        for distance in (11, 17, 23):
            ground.blit(arrow, arrow.get_rect(center=(x + 1 + side * distance, y + 1)))
