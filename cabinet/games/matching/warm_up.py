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
    aside = Screen(screen.canvas.subsurface(screen.rect), screen.texts)
    aside.canvas.set_clip((0, 0, 0, 0))  # so that drawing on it fills the caches and changes no pixel
    rules = Matching(0, GAME.defaults())
    yield
    draw_header(aside, rules)
    yield
    view = MatchingView(rules)
    view.draw(aside)
    for ending in ("matching.cleared", "matching.time_up"):
        yield
        font.measure(screen.texts(ending), True)
    yield
    view.outro().draw(aside, aside.rect)
