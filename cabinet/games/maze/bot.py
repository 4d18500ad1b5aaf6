"""The bots that play the demos: one hero, two heroes, or a hero and the red ghost that hunts it."""

from collections.abc import Callable
from functools import partial

from cabinet.games.contract import Bot, Inputs
from cabinet.games.maze.grid import CENTRE_PX, DIRECTIONS, OPPOSITE, STEP, TILE_PX, Tile, beside, bit, rings, tile_at
from cabinet.games.maze.hero_bot import HeroBot
from cabinet.games.maze.options import HUNT, TOGETHER
from cabinet.games.maze.rule_sets import RED
from cabinet.games.maze.rules import MazeRules
from cabinet.games.maze.sight import Appearance, Seen, Sight, sight

See = Callable[[], Sight | None]


class HunterBot:
    """Steers the red ghost along the shortest way to the hero, or the longest while it is frightened."""

    def __init__(self, see: See) -> None:
        self._see = see
        self._held = 0
        self._planned_for: Tile | None = None

    def move(self) -> Inputs:
        before, seen = self._held, self._see()
        if seen is None:
            self._held, self._planned_for = 0, None
        elif (tile := _next_centre(seen.ghosts[RED])) != self._planned_for:
            self._held, self._planned_for = _best_exit(seen, tile), tile
        return Inputs(self._held, self._held & ~before)


def _next_centre(ghost: Seen) -> Tile:
    """Return the tile at whose centre a ghost next chooses its way."""
    (x, y), (dx, dy) = ghost.at, STEP[ghost.facing]
    is_past_centre = dx * (x % TILE_PX - CENTRE_PX) + dy * (y % TILE_PX - CENTRE_PX) > 0
    return beside(tile_at(x, y), ghost.facing) if is_past_centre else tile_at(x, y)


def _best_exit(seen: Sight, tile: Tile) -> int:
    plan, red = seen.plan, seen.ghosts[RED]
    floor = plan.floor & ~plan.tunnel if seen.private_tunnel else plan.floor
    exits = [way for way in DIRECTIONS if way != OPPOSITE[red.facing] and bit(beside(tile, way)) & floor]
    if len(exits) < 2:
        return 0
    from_hero = list(rings(bit(tile_at(*seen.hero.at)), plan.floor & ~bit(tile)))

    def steps(way: int) -> int:
        first = bit(beside(tile, way))
        return next((count for count, ring in enumerate(from_hero) if ring & first), len(from_hero))

    return max(exits, key=steps) if red.look is Appearance.SCARED else min(exits, key=steps)


class HuntingSide:
    """Plays one side of a hunt: the hero on that player's turns, and the red ghost on the other's."""

    def __init__(self, rules: MazeRules, player: int, hero: Bot, hunter: Bot) -> None:
        self._rules, self._player, self._hero, self._hunter = rules, player, hero, hunter

    def move(self) -> Inputs:
        return (self._hero if self._rules.player.number == self._player else self._hunter).move()


class BotPair:
    """Plays both sides of a mode for two at once."""

    def __init__(self, first: Bot, second: Bot) -> None:
        self._first, self._second = first, second

    def move(self) -> Inputs:
        return Inputs.of_two(self._first.move(), self._second.move())


def new_bot(rules: MazeRules, seed: int) -> Bot:
    """Make the bot for a game's mode."""
    if rules.mode is TOGETHER:
        return BotPair(*(HeroBot(partial(sight, rules, player), 2 * seed + player) for player in (1, 2)))
    see = partial(sight, rules)
    if rules.mode is HUNT:
        return BotPair(*(HuntingSide(rules, side, HeroBot(see, 2 * seed + side), HunterBot(see)) for side in (1, 2)))
    return HeroBot(see, seed)
