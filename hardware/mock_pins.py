"""gpiozero's mock pins on a clock of the caller's, for machines with no header and for the simulated cabinet."""

from collections import deque
from collections.abc import Callable

from gpiozero.pins.mock import MockFactory, MockPin

from hardware.pins import NS_PER_SECOND

BOARD_REVISION = "c03114"  # any Pi with the 40-pin header
KEPT_STATES = 64


class _ClockedPin(MockPin):  # type: ignore[misc]
    def clear_states(self) -> None:
        super().clear_states()
        self.states: deque[object] = deque(self.states, KEPT_STATES)  # gpiozero's own list grows for ever

    def _call_when_changed(self) -> None:
        self._last_change = self.factory.clock() / NS_PER_SECOND
        super()._call_when_changed()


class MockPins(MockFactory):  # type: ignore[misc]
    def __init__(self, clock: Callable[[], int]) -> None:
        super().__init__(BOARD_REVISION, _ClockedPin)
        self.clock = clock
