"""Maze, as the cabinet sees it."""

from functools import partial

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.games.game import Game, Poster
from cabinet.games.maze import boards, pages, view
from cabinet.games.maze.bot import MazeBot
from cabinet.games.maze.rules import MazeRules
from cabinet.games.maze.sight import sight
from cabinet.ui.palette import GREEN

GAME = Game(
    id="maze",
    rules_version=1,
    colour=GREEN,
    options=boards.OPTIONS,
    rules=MazeRules,
    view=view.MazeView,
    bot=lambda rules, seed: MazeBot(partial(sight, rules), seed),
    board=boards.board,
    board_title=boards.board_title,
    draw_lesson=pages.draw_lesson,
    players=lambda options: int(options[boards.PLAYERS.key]),
    faster_wins_ties=False,
    idle_ticks=60 * TICKS_PER_SECOND,
    poster=Poster(pages.POSTER_TICKS, pages.draw_poster),
    shows_champion=True,
    warm_up=view.warm_up,
)
