"""Filters out the presses of a player who is still hammering the buttons when a game ends."""

from cabinet.games.contract import BUTTONS, START, Inputs

PAUSE_TICKS = 24  # longer than the gap between two presses of a run, shorter than it takes to read a screen
_HAMMERING_PRESSES = 3


class MashFilter:
    """Drops all input for a deaf time, and after it for as long as a run of presses that began in it goes on."""

    def __init__(self, deaf_ticks: int) -> None:
        self.deaf = deaf_ticks > 0  # input is being dropped, so the screen should offer no control
        # This tick's start is the second or later of an unbroken run, the first that was heard. It must sign nothing.
        self.hurried = False
        self._deaf_ticks = deaf_ticks
        self._presses = self._starts = self._quiet_ticks = 0
        self._heard_starts: int | None = 0  # None once that first run is over

    @property
    def keen(self) -> bool:
        """Whether it is start that is being hammered: the player wants the next game."""
        return self.deaf and self._starts >= _HAMMERING_PRESSES

    def let_through(self) -> None:
        """Stop dropping input. The rest of a run of starts is hurried."""
        self.deaf, self._heard_starts = False, 1

    def filter(self, inputs: Inputs) -> Inputs:
        """Return the inputs, less whatever is not meant. Call it every tick."""
        self._quiet_ticks += 1
        self._deaf_ticks -= 1
        if self._quiet_ticks > PAUSE_TICKS:
            self._presses = self._starts = 0
        self.deaf = self.deaf and (self._deaf_ticks >= 0 or self._presses >= _HAMMERING_PRESSES)
        if not self.deaf:
            self._follow_first_run(inputs)
        if inputs.pressed & BUTTONS or inputs.target:
            self._presses, self._quiet_ticks = self._presses + 1, 0
            self._starts += bool(inputs.pressed & START)
        return Inputs() if self.deaf else inputs

    def _follow_first_run(self, inputs: Inputs) -> None:
        start = bool(inputs.pressed & START)
        something_else = not start and (inputs.pressed or inputs.target)
        if self._heard_starts and (something_else or self._quiet_ticks > PAUSE_TICKS):
            self._heard_starts = None
        self.hurried = start and bool(self._heard_starts)
        if start and self._heard_starts is not None:
            self._heard_starts += 1
