"""What a player can see of the game. It is all that a bot gets: no targets, modes, timers or dice."""

from enum import IntEnum, auto
from typing import NamedTuple

from cabinet.games.maze.floor_plan import FloorPlan
from cabinet.games.maze.ghost import Ghost
from cabinet.games.maze.grid import Point, TileSet, bit
from cabinet.games.maze.level import Level
from cabinet.games.maze.rules import MazeRules, Phase


class Appearance(IntEnum):
    """How a ghost is drawn."""

    HUNTING = auto()
    SCARED = auto()
    FLASHING = auto()
    EYES = auto()


class Seen(NamedTuple):
    """One actor as it appears on the screen."""

    at: Point
    facing: int
    look: Appearance = Appearance.HUNTING


class Sight(NamedTuple):
    plan: FloorPlan
    private_tunnel: bool  # arrows on its floor show it
    food: TileSet
    fruit: TileSet
    hero: Seen
    ghosts: tuple[Seen, ...]
    other_hero: TileSet


def look_of(level: Level, ghost: Ghost) -> Appearance:
    if ghost.frightened:
        return Appearance.FLASHING if level.fright_is_ending else Appearance.SCARED
    return Appearance.EYES if ghost.is_eyes else Appearance.HUNTING


def sight(rules: MazeRules, player: int | None = None) -> Sight | None:
    """Return the game as seen around a player's hero, by default the only one. None while that hero is not running."""
    if rules.phase is not Phase.PLAYING:
        return None
    level, hero, other_hero = rules.level, None, 0
    for running in level.running:
        if player in (None, running.player.number):
            hero = running
        else:
            other_hero = bit(running.tile)
    if hero is None:
        return None
    plan = level.plan._replace(no_up=0) if level.plan.no_up else level.plan  # those marks are not drawn for the hero
    ghosts = tuple([Seen((ghost.x, ghost.y), ghost.facing, look_of(level, ghost)) for ghost in level.ghosts])
    fruit = sum([fruit.tiles for fruit in level.fruits()])
    seen = Seen((hero.x, hero.y), hero.facing)
    return Sight(plan, level.rule_set.private_tunnel, level.food, fruit, seen, ghosts, other_hero)
