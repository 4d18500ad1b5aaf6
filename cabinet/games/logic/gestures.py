"""How a setter names pegs with nothing on the screen to give them away.

A push of the stick is a colour from 1 to 4, or from 5 to 8 while `a` is held. `a` tapped alone is a hole.
"""

from cabinet.games.contract import DOWN, LEFT, RIGHT, STICK, UP, A, Inputs
from cabinet.games.logic.codes import HOLE

DIRECTIONS = (UP, RIGHT, DOWN, LEFT)  # clockwise, in the order of the colours


class Gestures:
    def __init__(self) -> None:
        self._pushed = 0
        self._a_alone = False

    def read(self, inputs: Inputs) -> int | None:
        """The peg whose gesture ends on this tick."""
        pressed = inputs.pressed & STICK
        # The setter cannot see a slip, so a stick that brushes a diagonal must not enter a second peg.
        from_centre = not self._pushed & inputs.held & ~pressed
        self._pushed = (self._pushed | pressed) & inputs.held
        self._a_alone = (self._a_alone or bool(inputs.pressed & A)) and not pressed
        if pressed in DIRECTIONS and from_centre:
            shifted = (inputs.held | inputs.pressed) & A
            return 1 + DIRECTIONS.index(pressed) + (len(DIRECTIONS) if shifted else 0)
        if self._a_alone and not inputs.held & A:
            self._a_alone = False
            return HOLE
        return None
