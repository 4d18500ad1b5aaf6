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


class ChaseFacts(NamedTuple):
    """The facts from which a chasing ghost works out its target."""

    tile: Tile
    facing: int
    red: Tile
    plan: FloorPlan

    def ahead(self, steps: int) -> Tile:
        dx, dy = (-1, -1) if self.facing == UP else STEP[self.facing]  # the 1980 slip, which good players rely on
        return self.tile[0] + steps * dx, self.tile[1] + steps * dy


def hunt(hero: ChaseFacts, own: Tile) -> Tile:
    return hero.tile


def ambush(hero: ChaseFacts, own: Tile) -> Tile:
    return hero.ahead(4)


def flank(hero: ChaseFacts, own: Tile) -> Tile:
    x, y = hero.ahead(2)
    return 2 * x - hero.red[0], 2 * y - hero.red[1]


def shy_away(hero: ChaseFacts, own: Tile) -> Tile:
    return hero.tile if squared_distance(own, hero.tile) >= SHY_SQUARED_TILES else CORNERS[ORANGE]


def guard_tunnel(hero: ChaseFacts, own: Tile) -> Tile:
    left, right = hero.plan.mouths
    if bit(hero.tile) & hero.plan.tunnel:
        return right if hero.facing == LEFT else left
    for mouth in (left, right):
        if squared_distance(hero.tile, mouth) <= NEAR_MOUTH_SQUARED_TILES:
            return mouth
    return flank(hero, own)


class Personality(NamedTuple):
    """How one ghost hunts."""

    target: Callable[[ChaseFacts, Tile], Tile]
    extra_speed: int = 0  # on top of the level's, while it hunts
    scatters: bool = True
    random_turn_percent: int = 0  # of the junctions where it takes a random exit


class RuleSet(NamedTuple):
    name: str
    fruit_points: tuple[int, ...]
    private_tunnel: bool  # it bars the ghosts and carries the player straight through
    personalities: tuple[Personality, Personality, Personality, Personality]
    late_rush: bool = False  # after a death the rush waits until orange is outside the pen, not until it sets off


HOUSE = RuleSet(
    name="house",
    fruit_points=(150, 300, 500, 700, 1000, 2000, 3000, 6000),
    private_tunnel=True,
    personalities=(
        Personality(hunt, scatters=False),
        Personality(ambush, extra_speed=5),
        Personality(guard_tunnel),
        Personality(shy_away, extra_speed=-15, random_turn_percent=50),
    ),
)
ARCADE = RuleSet(
    name="arcade",
    fruit_points=(100, 300, 500, 700, 1000, 2000, 3000, 5000),
    private_tunnel=False,
    personalities=(Personality(hunt), Personality(ambush), Personality(flank), Personality(shy_away)),
)
RULE_SETS = {rule_set.name: rule_set for rule_set in (HOUSE, ARCADE)}

LATEST_VERSION = 2
# What differed in each earlier version of the rules, so that its replays still play.
_EARLIER_VERSIONS: dict[Value, dict[str, Any]] = {1: {"late_rush": True}}


def rule_set_for(options: Options) -> RuleSet:
    """Return the chosen rule set, as it was in the version being played."""
    differences = _EARLIER_VERSIONS.get(options.get(RULES_VERSION, LATEST_VERSION), {})
    return RULE_SETS[str(options["maze.rules"])]._replace(**differences)
