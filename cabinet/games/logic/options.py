"""Logic's settings and modes, and the leaderboard that each combination plays for."""

from cabinet.games.contract import TOUCH, Options
from cabinet.games.logic.codes import Variant
from cabinet.options import Option

CLASSIC, PUZZLE, RACE = "classic", "puzzle", "race"
CABINET, PLAYER, DUEL = "cabinet", "player", "duel"
PUZZLE_BOARDS = ("puzzle", "puzzle-touch")

OPTIONS = (
    Option("logic.setter", CABINET, (CABINET, PLAYER, DUEL), operator=False, player=True),
    Option("logic.holes", False, player=True),
    Option("logic.repeats", True, player=True),
    Option("logic.rows", 0, (0, 10, 12)),
    Option("logic.mode", CLASSIC, (CLASSIC, PUZZLE, RACE), player=True),
)


def mode_of(options: Options) -> str:
    return str(options.get("logic.mode", CLASSIC))


def variant_of(options: Options) -> Variant:
    return Variant(bool(options["logic.holes"]), bool(options["logic.repeats"]))


def variant_name(variant: Variant) -> str:
    """Return the name of a variant, which is also that of its classic leaderboard."""
    return ("repeats" if variant.repeats else "distinct") + ("-holes" if variant.holes else "")


def leaderboard(options: Options) -> str:
    """Return the leaderboard that these options play for. The puzzle is timed, so touch has its own."""
    if mode_of(options) == PUZZLE:
        return PUZZLE_BOARDS[bool(options.get(TOUCH))]
    return variant_name(variant_of(options))
