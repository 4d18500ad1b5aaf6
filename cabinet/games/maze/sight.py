"""What a player can see of the game. It is all that the bot gets: no targets, modes, timers or dice."""

from enum import Enum, auto
from typing import NamedTuple

from cabinet.games.maze.floor_plan import FloorPlan
from cabinet.games.maze.ghost import Ghost
from cabinet.games.maze.grid import Point, TileSet
from cabinet.games.maze.level import Level
from cabinet.games.maze.rules import MazeRules, Phase


class Look(Enum):
    HUNTING = auto()
    BLUE = auto()
    FLASHING = auto()
    EYES = auto()


class Seen(NamedTuple):
    at: Point
    facing: int
    look: Look = Look.HUNTING


class Sight(NamedTuple):
    plan: FloorPlan
    private_tunnel: bool  # arrows on its floor show it
    food: TileSet
    fruit: bool
    hero: Seen
    ghosts: tuple[Seen, ...]


def look_of(level: Level, ghost: Ghost) -> Look:
    if ghost.frightened:
        return Look.FLASHING if level.fright_is_ending else Look.BLUE
    return Look.EYES if ghost.is_eyes else Look.HUNTING


def sight(rules: MazeRules) -> Sight | None:
    """None while nothing moves."""
    if rules.phase is not Phase.PLAYING:
        return None
    level, hero = rules.level, rules.level.hero
    plan = level.plan._replace(no_up=0) if level.plan.no_up else level.plan  # those marks are not drawn
    ghosts = tuple(Seen((ghost.x, ghost.y), ghost.facing, look_of(level, ghost)) for ghost in level.ghosts)
    seen = Seen((hero.x, hero.y), hero.facing)
    return Sight(plan, level.rule_set.private_tunnel, level.food, level.fruit_ticks > 0, seen, ghosts)
