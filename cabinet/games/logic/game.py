"""Logic as the cabinet sees it."""

from cabinet.games.contract import TICKS_PER_SECOND, Options
from cabinet.games.game import CLASSIC, Game, Mode, Verdict
from cabinet.games.logic.bot import LogicBot
from cabinet.games.logic.finale import LogicFinale, view_of
from cabinet.games.logic.lesson import draw_lesson
from cabinet.games.logic.options import OPTIONS, PUZZLE, PUZZLE_BOARDS, RACE, leaderboard, mode_of
from cabinet.games.logic.puzzle import IGNORED_OPTIONS, Puzzle, riddle_for
from cabinet.games.logic.race import Race
from cabinet.games.logic.rules import LATEST_VERSION, Logic
from cabinet.games.logic.targets import targets
from cabinet.games.logic.warm_up import warm_up
from cabinet.ui.palette import CYAN

IDLE_TICKS = 3 * 60 * TICKS_PER_SECOND

MODES = (
    CLASSIC,
    Mode(PUZZLE, daily=True, without=IGNORED_OPTIONS),
    Mode(RACE, at_once=True, min_sticks=2, without=("logic.setter", "logic.rows")),
)


def _rules(seed: int, options: Options) -> Logic | Race:
    mode = mode_of(options)
    return (Race if mode == RACE else Puzzle if mode == PUZZLE else Logic)(seed, options)


def _verdict(rules: Logic | Race) -> Verdict | None:
    return None if rules.winner is None else Verdict(rules.winner or None)


GAME: Game[Logic | Race] = Game(
    id="logic",
    rules_version=LATEST_VERSION,
    oldest_rules_version=1,
    colour=CYAN,
    options=OPTIONS,
    modes=MODES,
    rules=_rules,
    view=view_of,
    bot=LogicBot,
    board=leaderboard,
    board_title=lambda texts, board: texts(f"logic.board.{board}") if f"logic.board.{board}" in texts else board,
    score_unit=lambda texts, board: texts("logic.seconds") if board in PUZZLE_BOARDS else "",
    draw_lesson=draw_lesson,
    players=lambda options: 2 if mode_of(options) == RACE else 1,
    fewer_is_better=True,
    idle_ticks=IDLE_TICKS,
    warm_up=warm_up,
    prepare=lambda options: riddle_for(options) if mode_of(options) == PUZZLE else None,
    targets=targets,
    finale=LogicFinale,
    verdict=_verdict,
    turn=lambda rules: 1 if isinstance(rules, Race) else rules.turn,
    urgent=lambda rules: rules.urgent,
)
