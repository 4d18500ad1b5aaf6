"""The limit on a paid game's length, which keeps one coin from holding the cabinet all night."""

from cabinet.games.contract import TICKS_PER_SECOND

PAID_TICKS = 20 * 60 * TICKS_PER_SECOND
WARNING_TICKS = 2 * 60 * TICKS_PER_SECOND
HURRY_TICKS_LEFT = (WARNING_TICKS, *(seconds * TICKS_PER_SECOND for seconds in (60, 30, 10, 3, 2, 1)))


def ticks_left(paid: bool, tick: int) -> int | None:
    """Return the time that a paid game has left, once it is short enough to warn of."""
    left = PAID_TICKS - tick
    return left if paid and left <= WARNING_TICKS else None
