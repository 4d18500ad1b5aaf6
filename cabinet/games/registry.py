"""The games of this cabinet, in the order of the select screen. A new game is one more line."""

from typing import Any

from cabinet.games.game import Game
from cabinet.games.logic.game import GAME as LOGIC
from cabinet.games.matching.game import GAME as MATCHING
from cabinet.games.maze.game import GAME as MAZE

_ALL: tuple[Game[Any], ...] = (LOGIC, MATCHING, MAZE)
GAMES = {game.id: game for game in _ALL}
