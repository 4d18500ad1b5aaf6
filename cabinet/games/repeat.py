"""A held stick that repeats, as a held key does."""

from cabinet.games.contract import STICK, Inputs


class StickRepeat:
    """Repeats a held direction. One that was already held at the start, as a stuck switch is, never repeats."""

    def __init__(self, delay_ticks: int = 18, every_ticks: int = 6) -> None:
        self._delay_ticks = delay_ticks
        self._every_ticks = every_ticks
        self._direction = 0
        self._wait_ticks = 0

    def step(self, inputs: Inputs) -> int:
        """Return the directions that count as pressed on this tick."""
        pressed = inputs.pressed & STICK
        if pressed:
            self._direction, self._wait_ticks = pressed, self._delay_ticks
            return pressed
        self._direction &= inputs.held
        self._wait_ticks -= 1
        if self._wait_ticks > 0:
            return 0
        self._wait_ticks = self._every_ticks
        return self._direction
