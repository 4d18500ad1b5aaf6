"""Tells a hand that is still hammering on from the end of a game from one that means what it presses."""

from cabinet.games.contract import BUTTONS, TICKS_PER_SECOND, Inputs

_PAUSE_TICKS = 24  # longer than the gap between two blows, shorter than it takes to read a screen
_BLOWS = 3
_PATIENCE_TICKS = 15 * TICKS_PER_SECOND  # whoever is still hammering by then wants to get on


class MashFilter:
    """Once the hand has paused after the deaf time, quick presses are just quick presses."""

    def __init__(self, deaf_ticks: int) -> None:
        self._deaf_ticks = deaf_ticks
        self._blows = 0
        self._quiet_ticks = 0
        self._over = False

    def filter(self, inputs: Inputs) -> Inputs:
        """The inputs, less whatever is not meant. Call it every tick."""
        if self._over:
            return inputs
        self._quiet_ticks += 1
        if self._quiet_ticks > _PAUSE_TICKS:
            self._blows = 0
        self._deaf_ticks -= 1
        if self._deaf_ticks < (0 if self._blows < _BLOWS else -_PATIENCE_TICKS):
            self._over = True
            return inputs
        if inputs.pressed & BUTTONS:
            self._blows, self._quiet_ticks = self._blows + 1, 0
        return Inputs()
