"""Logic as the cabinet sees it."""

from collections.abc import Iterator
from functools import partial

from pygame import Rect

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.games.game import Game
from cabinet.games.logic import code_sets, pieces
from cabinet.games.logic.bot import LogicBot
from cabinet.games.logic.codes import Variant
from cabinet.games.logic.lesson import draw_lesson
from cabinet.games.logic.outro import LogicOutro
from cabinet.games.logic.rules import CABINET, DUEL, PLAYER, Logic, variant_of
from cabinet.games.logic.setter_view import draw_hand_over, draw_setting
from cabinet.games.logic.view import LogicView, board_name
from cabinet.options import Option
from cabinet.ui.palette import CYAN
from cabinet.ui.screen import Screen
from cabinet.ui.sprites import sheet, sprite

IDLE_TICKS = 3 * 60 * TICKS_PER_SECOND


def _warm_up(screen: Screen) -> Iterator[None]:
    widest = Variant(holes=True, repeats=True)
    yield from code_sets.prepare(widest)
    for name in (pieces.SHEET, pieces.PEG_SHEET, pieces.OWL_SHEET):
        names = list(sheet(name))
        yield
        for start in range(0, len(names), 8):
            for each in names[start : start + 8]:
                sprite(name, each)
            yield
    for size in pieces.PEG_SIZES:
        for peg in widest.pegs:
            pieces.peg(peg, size)
            yield
    rules = Logic(0, GAME.defaults())
    steps = LogicView(rules).rehearsal(screen)
    steps += [partial(draw, screen, rules) for draw in (draw_setting, draw_hand_over)]
    steps += [partial(pieces.draw_owl, screen, (0, 0), mood, 0, scale=2) for mood in pieces.Mood]
    steps += [partial(draw_lesson, screen, screen.rect, {}, 0), partial(LogicOutro(rules).draw, screen, screen.rect)]
    for step in steps:
        with screen.clipped(Rect(0, 0, 0, 0)):
            step()
        yield


GAME: Game[Logic] = Game(
    id="logic",
    rules_version=1,
    colour=CYAN,
    options=(
        Option("logic.setter", CABINET, (CABINET, PLAYER, DUEL), operator=False, player=True),
        Option("logic.holes", False, player=True),
        Option("logic.repeats", True, player=True),
        Option("logic.rows", 0, (0, 10, 12)),
    ),
    rules=Logic,
    view=LogicView,
    bot=LogicBot,
    board=lambda options: board_name(*variant_of(options)),
    board_title=lambda texts, board: texts(f"logic.board.{board}") if f"logic.board.{board}" in texts else board,
    draw_lesson=draw_lesson,
    fewer_is_better=True,
    idle_ticks=IDLE_TICKS,
    warm_up=_warm_up,
)
