"""Fills the caches of Matching's pictures, a small step a tick."""

from collections.abc import Iterator

from cabinet.games.matching import art
from cabinet.games.matching.game import GAME
from cabinet.games.matching.header import draw_header
from cabinet.games.matching.rules import Matching
from cabinet.games.matching.view import MatchingView
from cabinet.ui import font
from cabinet.ui.screen import Screen


def warm_up(screen: Screen) -> Iterator[None]:
    yield from art.prepare()
    unseen, rules = screen.unseen(), Matching(0, GAME.defaults())
    yield
    draw_header(unseen, rules)
    yield
    view = MatchingView(rules)
    view.draw(unseen)
    for ending in ("matching.cleared", "matching.time_up"):
        yield
        font.measure(screen.texts(ending), True)
    yield
    view.outro().draw(unseen, unseen.rect)
