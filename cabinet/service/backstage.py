"""What the service menu can reach that a player's scene cannot: the hardware, and every switch as it is."""

from collections.abc import Callable

from hardware.ports import BIT, Reading
from hardware.rig import Rig
from hardware.wiring.model import Wiring


class Backstage:
    def __init__(self, rig: Rig, wiring: Wiring, clock: Callable[[], int], wall_clock: Callable[[], float]) -> None:
        self.rig = rig
        self.wiring = wiring
        self.clock = clock
        self.wall_clock = wall_clock
        self.started_ns = clock()
        self.reading = Reading()  # this tick's, with coin, service and shutdown
        self.test_coins: list[int] = []  # the cents of each one stored since the menu was opened
        self._pressed_ns: dict[int, int] = {}

    def note(self, reading: Reading, now_ns: int) -> None:
        changed = reading.pressed | reading.held & ~self.reading.held
        if changed:
            self._pressed_ns.update((bit, now_ns) for bit in BIT.values() if changed & bit)
        self.reading = reading

    def held_ns(self, control: str) -> int:
        """For how long it has been closed without a break."""
        return self.clock() - self._pressed_ns[BIT[control]] if self.reading.held & BIT[control] else 0
