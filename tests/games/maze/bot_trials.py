"""Seeded games played by bots and model players. Run as a module, it prints the figures of docs/maze.md."""

import sys
from collections import Counter, deque
from functools import partial
from statistics import median
from typing import NamedTuple

from cabinet.games.contract import Inputs
from cabinet.games.dice import Dice
from cabinet.games.maze.bot import BotPair, HunterBot, HuntingSide, new_bot
from cabinet.games.maze.hero_bot import HeroBot
from cabinet.games.maze.modes import new_rules
from cabinet.games.maze.options import OPTIONS
from cabinet.games.maze.rules import Phase
from cabinet.games.maze.sight import sight

LAPSE_TICKS = 30


def options_for(**changes):
    return {option.key: option.default for option in OPTIONS} | {f"maze.{key}": it for key, it in changes.items()}


def new_game(rules="house", seed=0, **options):
    return new_rules(seed, options_for(rules=rules, **options))


def bot_for(game, seed=0):
    return new_bot(game, seed)


class RandomStick:
    def __init__(self, seed):
        self._dice, self._held = Dice(seed), 0

    def move(self):
        before = self._held
        if self._dice.chance(8):
            self._held = self._dice.below(16)
        return Inputs(self._held, self._held & ~before)


class Skill(NamedTuple):
    late_ticks: int  # it sees the ghosts where they were this long ago
    lapses_a_minute: int = 0  # in a lapse the stick stays where it is for half a second


NOVICE, REGULAR, EXPERT = Skill(24, 30), Skill(12, 12), Skill(4, 2)


class ModelPlayer:
    """A bot with a reaction delay and lapses of attention."""

    def __init__(self, game, seed, skill, player=None, hunter=False):
        self._sight, self._skill, self._dice = partial(sight, game, player), skill, Dice(~seed)
        self._bot = HunterBot(self._sight) if hunter else HeroBot(self._see_late, seed)
        self._earlier = deque(maxlen=skill.late_ticks + 1)
        self._held = self._lapse_ticks = 0

    def _see_late(self):
        if (now := self._sight()) is None:
            self._earlier.clear()
            return None
        self._earlier.append(now.ghosts)
        return now._replace(ghosts=self._earlier[0])

    def move(self):
        before, wanted = self._held, self._bot.move().held
        if self._lapse_ticks:
            self._lapse_ticks -= 1
        elif self._dice.below(3600) < self._skill.lapses_a_minute:
            self._lapse_ticks = LAPSE_TICKS
        else:
            self._held = wanted
        return Inputs(self._held, self._held & ~before)


def clears(rules, level, games, late_ticks=0):
    """Count the seeded games that clear one level, starting it with three lives."""
    cleared = 0
    for seed in range(games):
        game = new_game(rules, seed)
        game.level = game.new_level(level)
        player = ModelPlayer(game, seed, Skill(late_ticks))
        while game.result is None and game.level.number == level:
            game.step(player.move())
        cleared += game.level.number > level
    return cleared


def sprints(skill, games):
    """Return the medians of a model player's score, deaths, refills and longest chain."""
    rows = []
    for seed in range(games):
        game, deaths = new_game(seed=seed, mode="sprint"), 0
        player = ModelPlayer(game, seed, skill)
        while not game.finished:
            game.step(player.move())
            deaths += game.phase is Phase.CAUGHT and game.phase_ticks == 0
        rows.append((game.score, deaths, game.player.fruit_eaten, game.level.best_chain))
    return dict(zip(("score", "deaths", "refills", "chain"), map(median, zip(*rows, strict=True)), strict=True))


def wins(mode, games, skill=NOVICE):
    """Count the wins of players 1 and 2, and the draws as None, between two equal model players."""
    tally = Counter()
    for seed in range(games):
        game, sides = new_game(seed=seed, mode=mode), []
        for number in (1, 2):
            model = partial(ModelPlayer, game, 2 * seed + number, skill)
            hunts = mode == "hunt"
            sides.append(HuntingSide(game, number, model(), model(hunter=True)) if hunts else model(number))
        pair = BotPair(*sides)
        while not game.finished:
            game.step(pair.move())
        tally[game.winner and game.winner.number] += 1
    return tally


if __name__ == "__main__":
    for mode in sys.argv[1:] or ("classic", "sprint", "together", "hunt"):
        if mode == "classic":
            for rules in ("house", "arcade"):
                for late in (0, 15, 30):
                    first, fifth = (clears(rules, level, 100, late) for level in (1, 5))
                    print(f"{rules}, {late} ticks late: of 100, {first} clear level 1 and {fifth} level 5", flush=True)
        elif mode == "sprint":
            for skill in (NOVICE, REGULAR, EXPERT):
                print(mode, skill, sprints(skill, 40), flush=True)
        else:
            print(mode, dict(wins(mode, 1000)), flush=True)
