"""Maze, as the cabinet sees it."""

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.games.game import Game, Mode, Poster
from cabinet.games.maze.bot import new_bot
from cabinet.games.maze.drawing.finale import MazeFinale
from cabinet.games.maze.drawing.lesson import draw_lesson
from cabinet.games.maze.drawing.poster import draw_poster
from cabinet.games.maze.drawing.view import targets, view_of, warm_up
from cabinet.games.maze.maze_file import parse_maze
from cabinet.games.maze.maze_sets import maze_faults
from cabinet.games.maze.modes import new_rules
from cabinet.games.maze.options import MODES, OPTIONS, board, board_title, fingerprint, player_count
from cabinet.games.maze.rule_sets import LATEST_VERSION
from cabinet.games.maze.rules import MazeRules
from cabinet.ui.palette import GREEN

POSTER_TICKS = 11 * TICKS_PER_SECOND

GAME: Game[MazeRules] = Game(
    id="maze",
    rules_version=LATEST_VERSION,
    oldest_rules_version=1,
    colour=GREEN,
    options=OPTIONS,
    modes=tuple(Mode(it.id, it.at_once, 2 if it.at_once else 1, without=it.without) for it in MODES.values()),
    rules=new_rules,
    view=view_of,
    bot=new_bot,
    board=board,
    board_title=board_title,
    draw_lesson=draw_lesson,
    players=player_count,
    faster_wins_ties=False,
    idle_ticks=60 * TICKS_PER_SECOND,
    poster=Poster(POSTER_TICKS, draw_poster),
    shows_champion=True,
    warm_up=warm_up,
    targets=targets,
    finale=MazeFinale,
    turn=lambda rules: 1 if rules.mode.at_once else rules.player.number,
    urgent=lambda rules: rules.urgent,
    fingerprint=fingerprint,
    pack_checks={"mazes": parse_maze},
    file_faults=maze_faults,
)
