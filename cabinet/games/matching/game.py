"""Matching as the cabinet sees it."""

from collections.abc import Iterator

from cabinet.games.contract import Options
from cabinet.games.game import CLASSIC, Game, Mode, PhotoOptions
from cabinet.games.matching import art
from cabinet.games.matching.bot import MatchingBot
from cabinet.games.matching.face_check import check_faces
from cabinet.games.matching.finale import MatchingFinale
from cabinet.games.matching.ladder import Ladder
from cabinet.games.matching.layout import targets
from cabinet.games.matching.lesson import draw_lesson
from cabinet.games.matching.modes import board, board_title, mode_of, new_rules
from cabinet.games.matching.rules import LATEST_VERSION, Matching
from cabinet.games.matching.sizes import DEFAULT_PRESET, PRESETS, Size
from cabinet.games.matching.versus import Versus
from cabinet.games.matching.view import MatchingView
from cabinet.options import Option
from cabinet.photos.shelf import BUILTIN, MAX_NAME_LETTERS
from cabinet.ui.palette import PINK
from cabinet.ui.screen import Screen

MAX_SUBTITLE_LETTERS = 60
MODES = (CLASSIC, Mode(Ladder.mode, without=("matching.deck",)), Mode(Versus.mode, at_once=True))


def _players(options: Options) -> int:
    return Versus.players if mode_of(options) == Versus.mode else 1


def _warm_up(screen: Screen) -> Iterator[None]:
    """Read both sprite sheets and outline the faces."""
    art.ornament("tick")
    for name in art.face_names():
        art.outlined(name)
    yield


GAME: Game[Matching] = Game(
    id="matching",
    rules_version=LATEST_VERSION,
    oldest_rules_version=1,
    colour=PINK,
    options=(
        Option("matching.mode", CLASSIC.id, choices=tuple(mode.id for mode in MODES), player=True),
        Option("matching.deck", DEFAULT_PRESET, choices=PRESETS),
        Option("matching.subtitle", "", most=MAX_SUBTITLE_LETTERS),
        Option("matching.pictures", BUILTIN, most=MAX_NAME_LETTERS),
    ),
    modes=MODES,
    rules=new_rules,
    view=MatchingView,
    bot=MatchingBot,
    players=_players,
    board=board,
    board_title=board_title,
    draw_lesson=draw_lesson,
    warm_up=_warm_up,
    targets=targets,
    pack_checks={f"sprites/{art.FACES}.txt": check_faces},
    finale=MatchingFinale,
    turn=lambda rules: rules.turn,
    urgent=lambda rules: rules.hurrying,
    photo_options=PhotoOptions(
        "matching.pictures", "matching.deck", "matching.subtitle", lambda size: Size.of(size).pairs
    ),
)
