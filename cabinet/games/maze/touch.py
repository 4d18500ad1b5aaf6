"""Turns swipes and taps on the arrow pad into a held stick."""

from cabinet.games.contract import STICK, SWIPES, Inputs
from cabinet.games.maze.grid import NAME

_DIRECTIONS = SWIPES | {name: direction for direction, name in NAME.items()}


class TouchStick:
    """Holds the first player's stick in the direction last touched, until another touch or the real stick moves it."""

    def __init__(self) -> None:
        self.direction = 0

    def apply(self, inputs: Inputs) -> Inputs:
        """Return this tick's inputs with the touched direction held."""
        touched = _DIRECTIONS.get(inputs.target, 0) if inputs.target else 0
        if touched:
            self.direction = touched
        elif not self.direction:
            return inputs
        elif (inputs.held | inputs.pressed) & STICK:
            self.direction = 0
        return Inputs(inputs.held | self.direction, inputs.pressed | touched)
