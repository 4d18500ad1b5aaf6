"""A maze as the rules know it: where its floor, food, tunnel and pen are."""

from typing import NamedTuple

from cabinet.games.maze.grid import TILE_PX, Point, Tile, TileSet, centre

THEMES = ("hedge", "pond", "brick", "crystal")


class FloorPlan(NamedTuple):
    theme: str
    floor: TileSet  # where the player can go, the tunnel included
    dots: TileSet
    pills: TileSet
    tunnel: TileSet
    no_up: TileSet  # junctions where a hunting ghost cannot turn up
    pen: TileSet  # its inside and its door
    mouths: tuple[Tile, Tile]  # the tiles just outside the tunnel: left, right
    # The maze is an even number of tiles wide, so what stands in its middle takes two. These are the left ones.
    start: Tile
    fruit: Tile
    doorstep: Tile

    @property
    def pen_middle(self) -> Point:
        x, y = between(self.doorstep)
        return x, y + 3 * TILE_PX


def between(left: Tile) -> Point:
    """Return the point where this tile meets the one on its right."""
    x, y = centre(left)
    return x + TILE_PX // 2, y
