"""A workbench for the drivers: a wiring file from a string, and a rig or a panel on a clock that the test moves."""

from pathlib import Path

from hardware.ports import BIT
from hardware.simulated_rig import SimulatedRig
from hardware.wiring.file import load_wiring

PROFILES = Path(__file__).parents[2] / "assets" / "profiles"
MS = 1_000_000
TICK_NS = 16_666_667


def wiring_from(folder, text=""):
    path = folder / "wiring.toml"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return load_wiring(path, PROFILES)


def names(mask):
    return {control for control, bit in BIT.items() if mask & bit}


class Clock:
    def __init__(self):
        self.ns = 5_000 * MS

    def __call__(self):
        return self.ns


class Bench:
    """Collects every press and coin, tick by tick."""

    def __init__(self, controls, clock, acceptor=None):
        self.controls, self.clock, self.acceptor = controls, clock, acceptor
        self.presses, self.coins, self.held, self.left = [], [], set(), False

    def tick(self, ticks=1):
        for _ in range(ticks):
            self.clock.ns += TICK_NS
            reading = self.controls.read(self.clock.ns)
            self.presses += sorted(names(reading.pressed))
            self.held = names(reading.held)
            self.left |= reading.leave
            self.coins += self.acceptor.poll(self.clock.ns) if self.acceptor else []
        return self


class PinBench(Bench):
    def __init__(self, wiring):
        clock = Clock()
        self.rig = SimulatedRig(wiring, (640, 480), clock)
        super().__init__(self.rig.controls, clock, self.rig.acceptor)

    def chatter(self, control, *steps):
        """Each step is a state, and how many milliseconds it lasts."""
        for closed, ms in steps:
            self.rig.flip(control, closed)
            self.clock.ns += round(ms * MS)

    def press(self, control):
        for closed in (True, False):
            self.rig.flip(control, closed)
            self.tick(3)
