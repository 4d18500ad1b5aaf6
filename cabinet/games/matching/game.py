"""Matching as the cabinet sees it."""

from collections.abc import Iterator

from cabinet.decks.shelf import BUILTIN, MOST_NAME_LETTERS
from cabinet.games.game import Game
from cabinet.games.matching import art
from cabinet.games.matching.bot import MatchingBot
from cabinet.games.matching.header import draw_header
from cabinet.games.matching.lesson import draw_lesson
from cabinet.games.matching.rules import Matching
from cabinet.games.matching.sizes import DEFAULT_PRESET, PRESETS
from cabinet.games.matching.view import MatchingView
from cabinet.options import Option
from cabinet.ui import font
from cabinet.ui.palette import PINK
from cabinet.ui.screen import Screen

MOST_SUBTITLE_LETTERS = 60


def _warm_up(screen: Screen) -> Iterator[None]:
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


GAME: Game[Matching] = Game(
    id="matching",
    rules_version=1,
    colour=PINK,
    options=(
        Option("matching.deck", DEFAULT_PRESET, choices=PRESETS),
        Option("matching.subtitle", "", most=MOST_SUBTITLE_LETTERS),
        Option("matching.pictures", BUILTIN, most=MOST_NAME_LETTERS),
    ),
    rules=Matching,
    view=MatchingView,
    bot=MatchingBot,
    board=lambda options: str(options["matching.deck"]),
    board_title=lambda texts, board: texts("matching.board", size=board.replace("x", "×")),
    draw_lesson=draw_lesson,
    warm_up=_warm_up,
)
