"""Logic's settings, and the leaderboard that each combination plays for."""

from cabinet.options import Option

CABINET, PLAYER, DUEL = "cabinet", "player", "duel"

OPTIONS = (
    Option("logic.setter", CABINET, (CABINET, PLAYER, DUEL), operator=False, player=True),
    Option("logic.holes", False, player=True),
    Option("logic.repeats", True, player=True),
    Option("logic.rows", 0, (0, 10, 12)),
)


def board_name(holes: bool, repeats: bool) -> str:
    """The leaderboard that a variant plays for."""
    return ("repeats" if repeats else "distinct") + ("-holes" if holes else "")
