"""Maze's settings and modes, and the leaderboard that each combination plays for.

A board's name is words joined by dashes: `house`, `arcade-lives5-extra0`, `together-house`, `sprint-touch`. A pack's
mazes add their set's name and digest: `house.harbour.1a2b3c4d`.
"""

from typing import NamedTuple

from cabinet.games.contract import TOUCH, Options
from cabinet.games.maze.maze_sets import BUILT_IN, MazeSet, maze_set, pack_set_names
from cabinet.options import Option
from cabinet.texts import Texts


class MazeMode(NamedTuple):
    """The facts of a mode that the rules need. They cannot use the cabinet's `Mode`, whose module imports pygame."""

    id: str
    at_once: bool = False  # two play at the same time, with a stick each
    without: tuple[str, ...] = ()  # keys of the options that it ignores


RULES = Option("maze.rules", "house", ("house", "arcade"))
LIVES = Option("maze.lives", 3, least=1, most=5)
EXTRA_LIFE = Option("maze.extra_life", 10_000, (0, 10_000, 15_000, 20_000))
PLAYERS = Option("maze.players", 1, (1, 2), operator=False, player=True)
SET = Option("maze.set", BUILT_IN, (BUILT_IN,), more_choices=pack_set_names)

CLASSIC = MazeMode("classic")
SPRINT = MazeMode("sprint", without=(RULES.key, LIVES.key, EXTRA_LIFE.key, PLAYERS.key))
TOGETHER = MazeMode("together", at_once=True, without=(PLAYERS.key,))
HUNT = MazeMode("hunt", at_once=True, without=(LIVES.key, EXTRA_LIFE.key, PLAYERS.key))
MODES = {mode.id: mode for mode in (CLASSIC, SPRINT, TOGETHER, HUNT)}
MODE = Option("maze.mode", CLASSIC.id, tuple(MODES), player=True)

OPTIONS = (MODE, RULES, LIVES, EXTRA_LIFE, SET, PLAYERS)

_SUFFIXES = {"lives": LIVES, "extra": EXTRA_LIFE}
_RELEASE_DIGEST = "97ffef3a"  # of the four mazes of the first release, whose replays hold no fingerprint


def mode_of(options: Options) -> MazeMode:
    return MODES[str(options.get(MODE.key, MODE.default))]


def mazes_of(options: Options) -> MazeSet:
    return maze_set(str(options.get(SET.key, SET.default)))


def player_count(options: Options) -> int:
    mode = mode_of(options)
    return int(options[PLAYERS.key]) if mode is CLASSIC else 2 if mode.at_once else 1


def fingerprint(options: Options) -> str:
    """Return what a replay must store to be sure that it is played in the same mazes."""
    digest = mazes_of(options).digest
    return "" if digest == _RELEASE_DIGEST else digest


def board(options: Options) -> str:
    mode, mazes = mode_of(options), mazes_of(options)
    words = [] if mode is CLASSIC else [mode.id]
    if RULES.key not in mode.without:
        words.append(str(options[RULES.key]))
    for word, option in _SUFFIXES.items():
        if option.key not in mode.without and options[option.key] != option.default:
            words.append(f"{word}{options[option.key]}")
    if mode is SPRINT and options.get(TOUCH):
        words.append("touch")
    return "-".join(words) + ("" if mazes.name == BUILT_IN else f".{mazes.name}.{mazes.digest}")


def board_title(texts: Texts, name: str) -> str:
    words, _, mazes = name.partition(".")
    parts = [mazes.rpartition(".")[0]] if mazes else []
    for word in words.split("-"):
        stem = word.rstrip("0123456789")
        key = "maze.board.no_extra" if word == "extra0" else f"maze.board.{stem}"
        if word in MODES:
            parts.append(MODE.word(texts, word))
        elif not (word == RULES.default and parts):  # after a mode or a set, the usual rules go without saying
            parts.append(texts(key, n=word.removeprefix(stem)) if key in texts else word)
    return ", ".join(parts)
