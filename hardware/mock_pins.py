"""gpiozero's mock pins on a clock of the caller's, for machines with no header and for the simulated cabinet."""

from collections import deque
from collections.abc import Callable

from gpiozero.pins.mock import MockFactory, MockPin

from hardware.ports import NS_PER_SECOND
from hardware.wiring.header import FORTY_PIN_REVISION
from hardware.wiring.model import InputPin, Wiring

KEPT_STATES = 64


class _ClockedPin(MockPin):  # type: ignore[misc]
    grounded = False

    def clear_states(self) -> None:
        super().clear_states()
        self.states: deque[object] = deque(self.states, KEPT_STATES)  # gpiozero's own list grows for ever

    def _set_pull(self, value: str) -> None:
        super()._set_pull(value)
        if self.grounded:  # a closed contact beats the pull-up
            self.drive_low()

    def _call_when_changed(self) -> None:
        self._last_change = self.factory.clock() / NS_PER_SECOND
        super()._call_when_changed()


class MockPins(MockFactory):  # type: ignore[misc]
    """A mock pin factory in which every switch of the wiring starts at rest."""

    def __init__(self, wiring: Wiring, clock: Callable[[], int]) -> None:
        super().__init__(f"{FORTY_PIN_REVISION:x}", _ClockedPin)
        self.clock = clock
        for switch in (*(switch for _, switch in wiring.switches()), wiring.coins.pulse_input):
            if switch and switch.normally_closed:
                self.flip(switch, False)

    def flip(self, switch: InputPin, closed: bool) -> None:
        """Press or release a switch. `closed` means pressed, so it opens the contact of a normally closed one."""
        pin = self.pin(switch.pin)
        pin.grounded = closed != switch.normally_closed
        if pin.grounded:
            pin.drive_low()
        else:
            pin.drive_high()
