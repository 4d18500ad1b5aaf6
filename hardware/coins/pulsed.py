"""The two acceptors that use one GPIO line for each chute: a plain coin switch, and an electronic pulse acceptor."""

from collections.abc import Callable, Iterable, Sequence

from hardware.coins.pulses import Pulse, PulseReader, PulseTiming
from hardware.coins.source import MS, CoinSource, Fault
from hardware.ports import FIRST_COIN_LINE, Coin, CoinLine, Edge, MeasuredPulse
from hardware.wiring.model import PulseWiring, SwitchWiring

Edges = Callable[[], Iterable[Edge]]
Taps = Callable[[], int]

SWITCH_BOUNCE_MS = 15  # under one tick, so a coin shows at once
PULSE_BOUNCE_MS = 5  # a transistor does not bounce: this only bridges a spike
MAX_NOTE_REST_MS = 1000  # a note acceptor rests longer between its pulses than a coin acceptor does


class _LineSource(CoinSource):
    def __init__(self, timing: PulseTiming, edges: Edges, closed_at_start: bool) -> None:
        super().__init__()
        self._timing = timing
        self._readers = {FIRST_COIN_LINE: PulseReader(timing, self.refusals.append, closed_at_start)}
        self._latest = self._readers[FIRST_COIN_LINE]  # whose pulses the coin test shows
        self._edges = edges

    def _read_pulses(self, now_ns: int) -> list[tuple[CoinLine, Pulse]]:
        """Time each line alone, so that two coins that fall at once are both counted."""
        edges = list(self._edges())
        for edge in edges:
            if edge.line not in self._readers:
                self._readers[edge.line] = PulseReader(self._timing, self.refusals.append, False)
            if not edge.found:
                self._latest = self._readers[edge.line]
        return [
            (line, pulse)
            for line, reader in self._readers.items()
            for pulse in reader.read([edge for edge in edges if edge.line == line], now_ns)
        ]

    @property
    def listening(self) -> bool:
        return not any(reader.jammed for reader in self._readers.values())

    @property
    def busy(self) -> bool:
        return any(reader.under_way for reader in self._readers.values())

    @property
    def faults(self) -> Sequence[Fault]:
        return () if self.listening else (Fault.JAMMED,)

    @property
    def recent_pulses(self) -> Sequence[MeasuredPulse]:
        return tuple(self._latest.recent)


class CoinSwitch(_LineSource):
    """A microswitch that a falling coin closes. A coin key or USB button is the same switch behind an encoder.

    `taps` counts the presses of such keys and buttons, and `unchosen_taps` those among them that came from a USB
    button which is the coin only by default.
    """

    def __init__(
        self, wiring: SwitchWiring, edges: Edges, taps: Taps, unchosen_taps: Taps, closed_at_start: bool
    ) -> None:
        # What sticks on the switch is most likely a player's coin, so a jam earns that one.
        timing = PulseTiming(wiring.min_ms, wiring.max_ms, SWITCH_BOUNCE_MS, jam_counts=True)
        super().__init__(timing, edges, closed_at_start)
        self._taps = taps
        self._unchosen_taps = unchosen_taps

    def poll(self, now_ns: int) -> list[Coin]:
        count = len(self._read_pulses(now_ns)) + self._taps()
        unchosen = self._unchosen_taps()
        return [Coin(None, unchosen=number < unchosen) for number in range(count)]


class PulseAcceptor(_LineSource):
    """An acceptor that sends a train of pulses for each coin. Quick coins merge, so every pulse has a fixed worth."""

    def __init__(self, wiring: PulseWiring, edges: Edges, closed_at_start: bool) -> None:
        # An overlong pulse is the acceptor losing power or a shorted wire, so it earns nothing.
        super().__init__(PulseTiming(wiring.min_ms, wiring.max_ms, PULSE_BOUNCE_MS), edges, closed_at_start)
        self._pulse_cents = wiring.cents
        self._gap_ns = wiring.gap_ms * MS
        self._max_rest_ns = max(wiring.gap_ms, MAX_NOTE_REST_MS) * MS
        self._last_end_ns: dict[CoinLine, int] = {}
        self._paying_in = False

    def poll(self, now_ns: int) -> list[Coin]:
        coins = []
        for line, pulse in self._read_pulses(now_ns):
            first = line not in self._last_end_ns or pulse.start_ns - self._last_end_ns[line] >= self._gap_ns
            coins.append(Coin(self._pulse_cents, pieces=int(first)))
            self._last_end_ns[line] = pulse.end_ns
        self._paying_in = any(now_ns - end_ns <= self._max_rest_ns for end_ns in self._last_end_ns.values())
        return coins

    @property
    def busy(self) -> bool:
        return self._paying_in or super().busy
