"""Maze's settings, and the leaderboard that each combination plays for: `house`, `arcade-lives5-extra0`..."""

from cabinet.games.contract import Options
from cabinet.options import Option
from cabinet.texts import Texts

RULES = Option("maze.rules", "house", ("house", "arcade"))
LIVES = Option("maze.lives", 3, least=1, most=5)
EXTRA_LIFE = Option("maze.extra_life", 10_000, (0, 10_000, 15_000, 20_000))
PLAYERS = Option("maze.players", 1, (1, 2), operator=False, player=True)
OPTIONS = (RULES, LIVES, EXTRA_LIFE, PLAYERS)

_SUFFIXES = {"lives": LIVES, "extra": EXTRA_LIFE}


def board(options: Options) -> str:
    changed = (f"{word}{options[it.key]}" for word, it in _SUFFIXES.items() if options[it.key] != it.default)
    return "-".join((str(options[RULES.key]), *changed))


def board_title(texts: Texts, name: str) -> str:
    rules, *suffixes = name.split("-")
    parts = [texts(f"maze.board.{rules}") if rules in RULES.choices else rules]
    for suffix in suffixes:
        word = suffix.rstrip("0123456789")
        key = "maze.board.no_extra" if suffix == "extra0" else f"maze.board.{word}"
        parts.append(texts(key, n=suffix.removeprefix(word)) if key in texts else suffix)
    return ", ".join(parts)
