"""The real coin drivers on mock pins and ptys, with a clock that moves only when told."""

import os
import time
import tty

from gpiozero.pins.mock import MockFactory

from hardware.coins.choice import open_coins
from hardware.ports import Edge
from hardware.wiring.model import OutputPin, OutputWiring, Wiring

MS = 1_000_000
TICK_NS = 1_000_000_000 // 60
PATIENCE_SECONDS = 60
COIN_PIN, METER_PIN, LOCKOUT_PIN = 6, 12, 13
LOCKOUT_ONLY = OutputWiring(lockout=OutputPin(LOCKOUT_PIN))


def wait_for(condition, meanwhile=lambda: None):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        meanwhile()
        time.sleep(0.001)


class Cable:
    """A pty behind a fixed name, as a USB adapter is behind /dev/serial/by-id."""

    def __init__(self, path):
        self.path = path
        self.fd = None

    def plug_in(self):
        self.fd, self._port = os.openpty()
        tty.setraw(self._port)
        self.path.symlink_to(os.ttyname(self._port))

    def unplug(self):
        if self.fd is not None:
            self.path.unlink()
            os.close(self.fd)
            os.close(self._port)
            self.fd = None


class Bench:
    def __init__(self, coins, outputs=LOCKOUT_ONLY, closed=False):
        self.now_ns = 5000 * MS
        self.coins = []
        self.edges = []  # may lie in the future: each is delivered when its time comes
        self.taps = 0
        self.devices = []  # called after every poll, and while closing waits
        self.factory = MockFactory()
        wiring = Wiring(coins=coins, outputs=outputs)
        self.door, self.outputs = open_coins(
            wiring, self.factory, self._due_edges, self._take_taps, self._sleep, closed_at_start=closed
        )

    @property
    def cents(self):
        return [coin.cents for coin in self.coins]

    @property
    def widths_ms(self):
        return tuple(pulse.width_us / 1000 for pulse in self.door.recent_pulses)

    @property
    def unlocked(self):
        return bool(self.factory.pin(LOCKOUT_PIN).state)

    def signal(self, *lengths_ms):
        """From now on the line is closed, open, closed ... for these times. An even number leaves it closed."""
        at_ns = self.now_ns
        self.edges.append(Edge(True, at_ns))
        for place, length_ms in enumerate(lengths_ms):
            at_ns += round(length_ms * MS)
            self.edges.append(Edge(place % 2 == 1, at_ns))

    def tick(self, ticks=1):
        for _ in range(ticks):
            self.now_ns += TICK_NS
            self.coins += self.door.poll(self.now_ns)
            self.outputs.step(self.now_ns)
            self._run_devices()

    def stall(self, ms):
        self.now_ns += ms * MS

    def tick_until(self, condition):
        """For whatever needs the thread that opens the port."""
        wait_for(condition, self.tick)

    def close(self):
        self.door.accept(False)
        self.door.close()
        self._run_devices()
        self.coins += self.door.poll(self.now_ns)
        self.outputs.close()

    def _sleep(self, seconds):
        self.now_ns += round(seconds * 1e9)
        self._run_devices()

    def _run_devices(self):
        for device in self.devices:
            device()

    def _due_edges(self):
        due = [edge for edge in self.edges if edge.at_ns <= self.now_ns]
        del self.edges[: len(due)]
        return due

    def _take_taps(self):
        taps, self.taps = self.taps, 0
        return taps
