"""The two acceptors that speak through one GPIO line: a plain coin switch, and an electronic pulse acceptor."""

from collections.abc import Callable, Iterable, Sequence

from hardware.coins.pulses import PulseReader, Timing
from hardware.coins.source import MS, Fault, Source
from hardware.ports import Coin, Edge
from hardware.wiring.model import PulseWiring, SwitchWiring

Edges = Callable[[], Iterable[Edge]]

SWITCH_BOUNCE_MS = 15  # under one tick, so a coin shows at once
PULSE_BOUNCE_MS = 5  # a transistor does not bounce: this only bridges a spike


class _Line(Source):
    def __init__(self, reader: PulseReader, edges: Edges) -> None:
        self._reader = reader
        self._edges = edges

    @property
    def listening(self) -> bool:
        return not self._reader.jammed

    @property
    def busy(self) -> bool:
        return self._reader.under_way

    @property
    def faults(self) -> Sequence[Fault]:
        return (Fault.JAMMED,) if self._reader.jammed else ()

    @property
    def widths_ms(self) -> Sequence[int]:
        return tuple(self._reader.widths_ms)


class CoinSwitch(_Line):
    """A microswitch that a falling coin closes. A coin key or USB button is the same switch behind an encoder."""

    def __init__(self, wiring: SwitchWiring, edges: Edges, taps: Callable[[], int], closed_at_start: bool) -> None:
        # What sticks on the switch is most likely a player's coin, so a jam earns that one.
        timing = Timing(wiring.min_ms, wiring.max_ms, SWITCH_BOUNCE_MS, jam_counts=True)
        super().__init__(PulseReader(timing, closed_at_start), edges)
        self._taps = taps

    def poll(self, now_ns: int) -> list[Coin]:
        return [Coin(None)] * (len(self._reader.read(self._edges(), now_ns)) + self._taps())


class PulseAcceptor(_Line):
    """Sends a train of pulses for each coin. Two quick coins merge into one train, so every pulse has one worth."""

    def __init__(self, wiring: PulseWiring, edges: Edges, closed_at_start: bool) -> None:
        # An overlong pulse is the acceptor losing power or a shorted wire, so it earns nothing.
        timing = Timing(wiring.min_ms, wiring.max_ms, PULSE_BOUNCE_MS)
        super().__init__(PulseReader(timing, closed_at_start), edges)
        self._pulse_cents = wiring.cents
        self._train_gap_ns = wiring.gap_ms * MS
        self._train_ends_ns: int | None = None
        self._in_train = False

    def poll(self, now_ns: int) -> list[Coin]:
        coins = []
        for pulse in self._reader.read(self._edges(), now_ns):
            first = self._train_ends_ns is None or pulse.start_ns >= self._train_ends_ns
            coins.append(Coin(self._pulse_cents, pieces=int(first)))
            self._train_ends_ns = pulse.end_ns + self._train_gap_ns
        self._in_train = self._train_ends_ns is not None and now_ns <= self._train_ends_ns
        return coins

    @property
    def busy(self) -> bool:
        return self._in_train or super().busy
