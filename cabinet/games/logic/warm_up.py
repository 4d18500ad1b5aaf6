"""Fills the caches that would otherwise make the first tick of a game slow."""

from collections.abc import Iterator

from cabinet.games.logic import code_sets, pieces
from cabinet.games.logic.codes import Variant
from cabinet.games.logic.options import OPTIONS
from cabinet.games.logic.race import Race
from cabinet.games.logic.race_view import RaceView
from cabinet.games.logic.rules import Logic
from cabinet.games.logic.view import LogicView
from cabinet.ui.screen import Screen


def warm_up(screen: Screen) -> Iterator[None]:
    widest, unseen = Variant(holes=True, repeats=False), screen.unseen()
    code_sets.allowed(widest)
    for size in pieces.PEG_SIZES:
        for peg in widest.pegs:
            pieces.peg(peg, size)
            pieces.crossed_peg(peg, size)
    yield
    options = {option.key: option.default for option in OPTIONS}
    LogicView(Logic(0, options)).draw(unseen)
    RaceView(Race(0, options)).draw(unseen)
