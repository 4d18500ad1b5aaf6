"""What the service menu can observe of the machine: every switch as it is, the acceptor, the sound and the board."""

from collections.abc import Callable, Sequence

from cabinet.jobs import Jobs, log_failure
from cabinet.wiring_file import WiringFile
from hardware.ports import BIT, Acceptor, Health, Host, MeasuredPulse, Reading, SoundStatus, Speaker
from hardware.wiring.model import Wiring


class Diagnostics:
    """A read-only view of the hardware. A page that works a device is given that device when it is made."""

    def __init__(
        self,
        wiring: Wiring,
        acceptor: Acceptor,
        speaker: Speaker,
        host: Host,
        clock: Callable[[], int],
        wall_clock: Callable[[], float],
        wiring_file: WiringFile | None = None,
    ) -> None:
        self.wiring = wiring
        self.wiring_file = wiring_file
        self.clock = clock
        self.wall_clock = wall_clock
        self.started_ns = clock()
        self.reading = Reading()  # this tick's, with coin, service and shutdown
        self.test_coins: list[int] = []  # the cents of each one stored since the menu was opened
        self.health = Health()  # as last checked
        self._acceptor, self._speaker, self._host = acceptor, speaker, host
        self._pressed_ns: dict[int, int] = {}

    @property
    def acceptor_faults(self) -> Sequence[str]:
        return self._acceptor.faults

    @property
    def recent_pulses(self) -> Sequence[MeasuredPulse]:
        return self._acceptor.recent_pulses

    @property
    def sound(self) -> SoundStatus:
        return self._speaker.status

    def note(self, reading: Reading, now_ns: int) -> None:
        changed = reading.pressed | reading.held & ~self.reading.held
        if changed:
            self._pressed_ns.update((bit, now_ns) for bit in BIT.values() if changed & bit)
        self.reading = reading

    def held_ns(self, control: str) -> int:
        """Return for how long a switch has been closed without a break."""
        return self.clock() - self._pressed_ns[BIT[control]] if self.reading.held & BIT[control] else 0

    def has_closed(self, control: str) -> bool:
        """Return whether a switch has closed since the start, which shows that the cabinet has one."""
        return BIT[control] in self._pressed_ns

    def closed_within(self, control: str, span_ns: int) -> bool:
        return self.has_closed(control) and self.clock() - self._pressed_ns[BIT[control]] <= span_ns

    def check_health(self, jobs: Jobs) -> None:
        jobs.submit(self._host.health, self._take_health, log_failure)

    def _take_health(self, health: Health) -> None:
        self.health = health
