"""The games of this cabinet, in the order of the select screen. A new game is one more line."""

from importlib import import_module
from typing import Any

from cabinet.games.game import Game

GAMES: dict[str, Game[Any]] = {}
for _id in ("logic", "matching", "maze"):
    try:
        GAMES[_id] = import_module(f"cabinet.games.{_id}.game").GAME
    except ModuleNotFoundError:  # until all three have landed
        continue
