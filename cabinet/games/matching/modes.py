"""Matching's modes: which rules a set of options asks for, and the board that they play for."""

from cabinet.games.contract import STICKS, TOUCH, Options
from cabinet.games.matching.ladder import Ladder
from cabinet.games.matching.rules import Classic, Matching
from cabinet.games.matching.versus import AtOnce, ByTurns, Versus
from cabinet.texts import Texts

_TOUCH_SUFFIX = "-touch"


def mode_of(options: Options) -> str:
    return str(options.get("matching.mode", Classic.mode))


def new_rules(seed: int, options: Options) -> Matching:
    if mode_of(options) == Versus.mode:
        return AtOnce(seed, options) if options.get(STICKS) == 2 else ByTurns(seed, options)
    return Ladder(seed, options) if mode_of(options) == Ladder.mode else Classic(seed, options)


def board(options: Options) -> str:
    """Return the deck size for classic, or else the mode. A finger is faster than a stick, so it ranks apart."""
    mode = mode_of(options)
    name = str(options["matching.deck"]) if mode == Classic.mode else mode
    return name + _TOUCH_SUFFIX if options.get(TOUCH) and mode != Versus.mode else name


def board_title(texts: Texts, name: str) -> str:
    plain = name.removesuffix(_TOUCH_SUFFIX)
    if plain in (Ladder.mode, Versus.mode):
        title = texts(f"option.matching.mode.values.{plain}")
    else:
        title = texts("matching.board", size=plain.replace("x", "×"))
    return title if plain == name else texts("matching.touch_board", board=title)
