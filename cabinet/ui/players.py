"""The colour and shape of each of two players, which are the same in every game."""

from pygame import Surface

from cabinet.ui.palette import CYAN, YELLOW, Colour, FixedColour
from cabinet.ui.screen import Point, Screen
from cabinet.ui.sprites import sprite

PLAYER_COLOURS: dict[int, Colour] = {1: FixedColour(YELLOW), 2: FixedColour(CYAN)}
PLAYER_SWAPS = {1: "", 2: "Yy3>Cc5"}  # turns a yellow sprite into that player's
PAIR_WIDTH = 19


def player_badge(player: int, scale: int = 1) -> Surface:
    """Return player 1's disc or player 2's diamond, nine pixels a side."""
    return sprite("controls", f"player_{player}", scale)


def draw_pair(screen: Screen, at: Point) -> None:
    """Draw both badges side by side, from a top left corner: the sign of a game for two."""
    screen.put(player_badge(1), at)
    screen.put(player_badge(2), (at[0] + PAIR_WIDTH - player_badge(2).width, at[1]))
