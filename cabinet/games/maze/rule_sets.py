"""The two rule sets. They differ by a few figures and by each ghost's choice of target, and by nothing else."""

from collections.abc import Callable
from typing import Any, NamedTuple

from cabinet.games.contract import LEFT, RULES_VERSION, UP, Options
from cabinet.games.maze.floor_plan import FloorPlan
from cabinet.games.maze.grid import COLUMNS, ROWS, STEP, Tile, bit, squared_distance
from cabinet.options import Value

RED, PINK, CYAN, ORANGE = range(4)
COLOURS = ("red", "pink", "cyan", "orange")
CORNERS = ((COLUMNS - 3, -3), (2, -3), (COLUMNS - 1, ROWS + 1), (0, ROWS + 1))

SHY_SQUARED_TILES = 64
NEAR_MOUTH_SQUARED_TILES = 25


class Quarry(NamedTuple):
    """What a chasing ghost goes by."""

    tile: Tile
    facing: int
    red: Tile
    plan: FloorPlan

    def ahead(self, steps: int) -> Tile:
        dx, dy = (-1, -1) if self.facing == UP else STEP[self.facing]  # the 1980 slip, which good players rely on
        return self.tile[0] + steps * dx, self.tile[1] + steps * dy


def hunt(quarry: Quarry, own: Tile) -> Tile:
    return quarry.tile


def ambush(quarry: Quarry, own: Tile) -> Tile:
    return quarry.ahead(4)


def flank(quarry: Quarry, own: Tile) -> Tile:
    x, y = quarry.ahead(2)
    return 2 * x - quarry.red[0], 2 * y - quarry.red[1]


def shy_away(quarry: Quarry, own: Tile) -> Tile:
    return quarry.tile if squared_distance(own, quarry.tile) >= SHY_SQUARED_TILES else CORNERS[ORANGE]


def guard_tunnel(quarry: Quarry, own: Tile) -> Tile:
    left, right = quarry.plan.mouths
    if bit(quarry.tile) & quarry.plan.tunnel:
        return right if quarry.facing == LEFT else left
    for mouth in (left, right):
        if squared_distance(quarry.tile, mouth) <= NEAR_MOUTH_SQUARED_TILES:
            return mouth
    return flank(quarry, own)


class Temper(NamedTuple):
    target: Callable[[Quarry, Tile], Tile]
    extra_speed: int = 0  # on top of the level's, while it hunts
    scatters: bool = True
    whim_percent: int = 0  # of the junctions where it takes a random exit


class RuleSet(NamedTuple):
    name: str
    fruit_points: tuple[int, ...]
    private_tunnel: bool  # it bars the ghosts and carries the player straight through
    tempers: tuple[Temper, Temper, Temper, Temper]
    late_rush: bool = False  # after a death the rush waits until orange is outside the pen, not until it sets off


HOUSE = RuleSet(
    name="house",
    fruit_points=(150, 300, 500, 700, 1000, 2000, 3000, 6000),
    private_tunnel=True,
    tempers=(
        Temper(hunt, scatters=False),
        Temper(ambush, extra_speed=5),
        Temper(guard_tunnel),
        Temper(shy_away, extra_speed=-15, whim_percent=50),
    ),
)
ARCADE = RuleSet(
    name="arcade",
    fruit_points=(100, 300, 500, 700, 1000, 2000, 3000, 5000),
    private_tunnel=False,
    tempers=(Temper(hunt), Temper(ambush), Temper(flank), Temper(shy_away)),
)
RULE_SETS = {rule_set.name: rule_set for rule_set in (HOUSE, ARCADE)}

LATEST_VERSION = 2
# What differed in each earlier version of the rules, so that its replays still play.
_EARLIER_VERSIONS: dict[Value, dict[str, Any]] = {1: {"late_rush": True}}


def rule_set_for(options: Options) -> RuleSet:
    """Return the chosen rule set, as it was in the version being played."""
    differences = _EARLIER_VERSIONS.get(options.get(RULES_VERSION, LATEST_VERSION), {})
    return RULE_SETS[str(options["maze.rules"])]._replace(**differences)
