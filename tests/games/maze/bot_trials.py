"""Seeded games played by the bot, or by a random stick. Run as a module, it prints the figures of docs/maze.md."""

import statistics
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


def bot_game(rules, seed, last_level=255):
    game = new_game(rules, seed)
    bot = bot_for(game, seed)
    while game.result is None and game.level.number <= last_level:
        game.step(bot.move())
    return game


if __name__ == "__main__":
    for rules in ("house", "arcade"):
        games = [bot_game(rules, seed) for seed in range(100)]
        cleared = [sum(game.level.number > level for game in games) for level in range(1, 9)]
        print(f"{rules}: of 100 games, levels 1 to 8 were cleared in {cleared};", end=" ")
        print(f"median score {statistics.median(game.score for game in games):.0f}")
