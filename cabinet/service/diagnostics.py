"""What the service menu can reach that a player's scene cannot: the hardware, and every switch as it is."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from cabinet.store.store import Store
from hardware.ports import BIT, Health, Reading
from hardware.rig import Rig
from hardware.wiring.model import Wiring

if TYPE_CHECKING:
    from hardware.usb_drive import Drive


class Diagnostics:
    def __init__(self, rig: Rig, wiring: Wiring, clock: Callable[[], int], wall_clock: Callable[[], float]) -> None:
        self.rig = rig
        self.wiring = wiring
        self.clock = clock
        self.wall_clock = wall_clock
        self.started_ns = clock()
        self.reading = Reading()  # this tick's, with coin, service and shutdown
        self.test_coins: list[int] = []  # the cents of each one stored since the menu was opened
        self.health = Health()  # as last checked
        self._pressed_ns: dict[int, int] = {}

    def note(self, reading: Reading, now_ns: int) -> None:
        changed = reading.pressed | reading.held & ~self.reading.held
        if changed:
            self._pressed_ns.update((bit, now_ns) for bit in BIT.values() if changed & bit)
        self.reading = reading

    def held_ns(self, control: str) -> int:
        """Return how long this control has been held without a break."""
        return self.clock() - self._pressed_ns[BIT[control]] if self.reading.held & BIT[control] else 0

    def closed_within(self, control: str, span_ns: int) -> bool:
        return BIT[control] in self._pressed_ns and self.clock() - self._pressed_ns[BIT[control]] <= span_ns

    def usb_drive(self) -> "Drive":
        """Return the USB drive. A simulated cabinet never mounts one, and has only the folder in CABINET_STICK."""
        from hardware.usb_drive import FolderDrive, UsbDrive, open_drive

        stick = open_drive()
        out_of_bounds = self.rig.simulated and isinstance(stick, UsbDrive)
        return FolderDrive(Path(os.devnull)) if out_of_bounds else stick

    def check_health(self, store: Store) -> None:
        store.run(self.rig.host.health, self._take_health)

    def _take_health(self, health: Health) -> None:
        self.health = health
