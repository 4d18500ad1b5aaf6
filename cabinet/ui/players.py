"""The colour and shape of each of two players, which are the same in every game."""

from pygame import Surface

from cabinet.ui.palette import CYAN, YELLOW
from cabinet.ui.sprites import sprite

PLAYER_COLOURS = {1: YELLOW, 2: CYAN}
PLAYER_SWAPS = {1: "", 2: "Yy3>Cc5"}  # turns a yellow sprite into that player's


def player_badge(player: int, scale: int = 1) -> Surface:
    """Return player 1's disc or player 2's diamond, nine pixels a side."""
    return sprite("controls", f"player_{player}", scale)
