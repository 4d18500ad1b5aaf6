"""Seeded games played by the bot, or by a random stick. Run as a module, it prints the figures of docs/maze.md."""

from collections import deque
from functools import partial

from cabinet.games.contract import Inputs
from cabinet.games.dice import Dice
from cabinet.games.maze.bot import MazeBot
from cabinet.games.maze.rules import MazeRules
from cabinet.games.maze.sight import sight


def new_game(rules="house", seed=0, lives=3, extra_life=10_000, players=1):
    options = {"maze.rules": rules, "maze.lives": lives, "maze.extra_life": extra_life, "maze.players": players}
    return MazeRules(seed, options)


def bot_for(game, seed=0):
    return MazeBot(partial(sight, game), seed)


class RandomStick:
    def __init__(self, seed):
        self._dice, self._held = Dice(seed), 0

    def move(self):
        before = self._held
        if self._dice.chance(8):
            self._held = self._dice.below(16)
        return Inputs(self._held, self._held & ~before)


def slow_bot_for(game, seed, late_ticks):
    """A stand-in for a slow player: the bot, seeing the ghosts where they were a moment ago."""
    earlier = deque(maxlen=late_ticks + 1)

    def see():
        if (now := sight(game)) is None:
            earlier.clear()
            return None
        earlier.append(now.ghosts)
        return now._replace(ghosts=earlier[0])

    return MazeBot(see, seed)


def bot_game(rules, seed, levels, player=bot_for):
    game = new_game(rules, seed)
    game.player.level = game._new_level(levels[0])
    bot = player(game, seed)
    while game.result is None and game.level.number in levels:
        game.step(bot.move())
    return game


def clears(rules, level, games, player=bot_for):
    """How many seeded games clear one level, starting it with three lives."""
    return sum(bot_game(rules, seed, [level], player).level.number > level for seed in range(games))


if __name__ == "__main__":
    for rules in ("house", "arcade"):
        for late_ticks in (0, 15, 30):
            player = partial(slow_bot_for, late_ticks=late_ticks)
            first, fifth = (clears(rules, level, 100, player) for level in (1, 5))
            print(
                f"{rules}, {late_ticks} ticks late: of 100 games, {first} clear level 1 and {fifth} clear level 5",
                flush=True,
            )
