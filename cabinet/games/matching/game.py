"""Matching as the cabinet sees it."""

from typing import Any

from cabinet.games.game import Game, PhotoOptions
from cabinet.games.matching.sizes import DEFAULT_PRESET, PRESETS, Size
from cabinet.later import later
from cabinet.options import Option
from cabinet.photos.shelf import BUILTIN, MAX_NAME_LETTERS
from cabinet.ui.palette import PINK

MOST_SUBTITLE_LETTERS = 60

GAME: Game[Any] = Game(
    id="matching",
    rules_version=1,
    colour=PINK,
    options=(
        Option("matching.deck", DEFAULT_PRESET, choices=PRESETS),
        Option("matching.subtitle", "", most=MOST_SUBTITLE_LETTERS),
        Option("matching.pictures", BUILTIN, most=MAX_NAME_LETTERS),
    ),
    rules=later("cabinet.games.matching.rules", "Matching"),
    view=later("cabinet.games.matching.view", "MatchingView"),
    bot=later("cabinet.games.matching.bot", "MatchingBot"),
    board=lambda options: str(options["matching.deck"]),
    board_title=lambda texts, board: texts("matching.board", size=board.replace("x", "×")),
    draw_lesson=later("cabinet.games.matching.lesson", "draw_lesson"),
    warm_up=later("cabinet.games.matching.warm_up", "warm_up"),
    photo_options=PhotoOptions(
        "matching.pictures", "matching.deck", "matching.subtitle", lambda size: Size.of(size).pairs
    ),
)
