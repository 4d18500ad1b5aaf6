"""Logic as the cabinet sees it."""

from typing import Any

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.games.game import Game
from cabinet.games.logic.options import OPTIONS, board_name
from cabinet.later import later
from cabinet.ui.palette import CYAN

IDLE_TICKS = 3 * 60 * TICKS_PER_SECOND

GAME: Game[Any] = Game(
    id="logic",
    rules_version=1,
    colour=CYAN,
    options=OPTIONS,
    rules=later("cabinet.games.logic.rules", "Logic"),
    view=later("cabinet.games.logic.view", "LogicView"),
    bot=later("cabinet.games.logic.bot", "LogicBot"),
    board=lambda options: board_name(bool(options["logic.holes"]), bool(options["logic.repeats"])),
    board_title=lambda texts, board: texts(f"logic.board.{board}") if f"logic.board.{board}" in texts else board,
    draw_lesson=later("cabinet.games.logic.lesson", "draw_lesson"),
    fewer_is_better=True,
    idle_ticks=IDLE_TICKS,
    warm_up=later("cabinet.games.logic.warm_up", "warm_up"),
)
