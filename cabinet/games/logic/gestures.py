"""How a setter names pegs with nothing on the screen to give them away.

A push of the stick is a colour from 1 to 4, or from 5 to 8 while `a` is held. `a` tapped alone is a hole.
A tap is known only once it is let go, so every gesture counts then: else a peg's timing would betray a hole.
"""

from cabinet.games.contract import DOWN, LEFT, RIGHT, STICK, UP, A, Inputs
from cabinet.games.logic.codes import HOLE

DIRECTIONS = (UP, RIGHT, DOWN, LEFT)  # clockwise, in the order of the colours


class SetterGestures:
    def __init__(self) -> None:
        self._pushed = 0  # the first direction of the gesture under way
        self._shifted = self._a_alone = False
        self._off_centre = 0

    def read(self, inputs: Inputs) -> int | None:
        """Return the peg whose gesture ends on this tick."""
        pressed, touched = inputs.pressed & STICK, inputs.held | inputs.pressed
        # The setter cannot see a slip, so a stick that brushes a diagonal must not enter a second peg.
        from_centre = not self._off_centre & inputs.held & ~pressed
        self._off_centre = (self._off_centre | pressed) & inputs.held
        peg = self._let_go() if not self._pushed & inputs.held & ~pressed else None
        if pressed in DIRECTIONS and from_centre:
            self._pushed = pressed
        self._shifted |= bool(self._pushed and touched & A)
        self._a_alone = (self._a_alone or bool(inputs.pressed & A)) and not (pressed or self._pushed)
        if peg is None and self._a_alone and not inputs.held & A:
            self._a_alone = False
            return HOLE
        return peg

    def _let_go(self) -> int | None:
        pushed, shifted = self._pushed, self._shifted
        self._pushed, self._shifted = 0, False
        return 1 + DIRECTIONS.index(pushed) + len(DIRECTIONS) * shifted if pushed else None
