"""Maze, as the cabinet sees it."""

from typing import Any

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.games.game import Game, Poster
from cabinet.games.maze.options import OPTIONS, PLAYERS, board, board_title
from cabinet.games.maze.rule_sets import LATEST_VERSION
from cabinet.later import later
from cabinet.ui.palette import GREEN

POSTER_TICKS = 11 * TICKS_PER_SECOND

GAME: Game[Any] = Game(
    id="maze",
    rules_version=LATEST_VERSION,
    oldest_rules_version=1,
    colour=GREEN,
    options=OPTIONS,
    rules=later("cabinet.games.maze.rules", "MazeRules"),
    view=later("cabinet.games.maze.drawing.view", "MazeView"),
    bot=later("cabinet.games.maze.bot", "bot_watching"),
    board=board,
    board_title=board_title,
    draw_lesson=later("cabinet.games.maze.drawing.lesson", "draw_lesson"),
    players=lambda options: int(options[PLAYERS.key]),
    faster_wins_ties=False,
    idle_ticks=60 * TICKS_PER_SECOND,
    poster=Poster(POSTER_TICKS, later("cabinet.games.maze.drawing.poster", "draw_poster")),
    shows_champion=True,
    warm_up=later("cabinet.games.maze.warm_up", "warm_up"),
)
