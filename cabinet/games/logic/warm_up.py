"""Fills the caches of Logic's pictures, a small step a tick."""

from collections.abc import Iterator
from functools import partial

from cabinet.games.logic import code_sets, pieces
from cabinet.games.logic.codes import Variant
from cabinet.games.logic.game import GAME
from cabinet.games.logic.lesson import draw_lesson
from cabinet.games.logic.outro import LogicOutro
from cabinet.games.logic.rules import Logic
from cabinet.games.logic.setter_view import draw_hand_over, draw_setting
from cabinet.games.logic.view import LogicView
from cabinet.ui.screen import Screen
from cabinet.ui.sprites import sheet, sprite


def warm_up(screen: Screen) -> Iterator[None]:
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
    unseen, rules = screen.unseen(), Logic(0, GAME.defaults())
    steps = LogicView(rules).rehearsal(unseen)
    steps += [partial(draw, unseen, rules) for draw in (draw_setting, draw_hand_over)]
    steps += [partial(pieces.draw_owl, unseen, (0, 0), mood, 0, scale=2) for mood in pieces.Mood]
    steps += [partial(draw_lesson, unseen, unseen.rect, {}, 0), partial(LogicOutro(rules).draw, unseen, unseen.rect)]
    for step in steps:
        yield
        step()
