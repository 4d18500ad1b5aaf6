"""Turns the raw edges of one line into measured pulses.

Only the edges' own timestamps are used, so a stalled frame changes nothing. The line is filtered as a capacitor
would do it: time spent closed charges it and time spent open drains it. A bouncing contact soon reaches the shortest
allowed width, and a burst of spikes never does, however long it lasts.
"""

from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from hardware.coins.source import MS
from hardware.ports import Edge, MeasuredPulse, PulseVerdict, RefusalKind, RefusedCoin

MAX_RECENT_PULSES = 16
NS_PER_US = 1000
_REFUSALS = {PulseVerdict.SHORT: RefusalKind.SHORT, PulseVerdict.LONG: RefusalKind.LONG}


class PulseTiming(NamedTuple):
    min_ms: int  # anything shorter is a spike
    max_ms: int  # anything longer is a jam
    bounce_ms: int  # an opening shorter than this does not end a pulse
    jam_counts: bool = False  # a jam is one pulse, reported when it passes `max_ms`


class Pulse(NamedTuple):
    start_ns: int
    end_ns: int


class PulseReader:
    """Measures and judges the pulses on one line. `on_refusal` is called for each that earns nothing."""

    def __init__(
        self, timing: PulseTiming, on_refusal: Callable[[RefusedCoin], None], closed_at_start: bool = False
    ) -> None:
        self._timing = timing
        self._on_refusal = on_refusal
        self.recent: deque[MeasuredPulse] = deque(maxlen=MAX_RECENT_PULSES)
        self._reset(closed_at_start)

    def _reset(self, closed: bool) -> None:
        self._closed = closed
        self._changed_ns: int | None = None
        self._start_ns: int | None = None  # of the pulse under way
        self._charge_ns = self._peak_ns = 0
        self._found_closed = closed  # the pulse under way began before we looked, so it has no width
        self._spent = closed  # the pulse under way can earn nothing more
        self._jam_paid = False
        self.jammed = closed

    @property
    def under_way(self) -> bool:
        """True while a pulse that may yet count has begun and not ended."""
        return self._start_ns is not None and not self.jammed

    def read(self, edges: Iterable[Edge], now_ns: int) -> list[Pulse]:
        """Take in these edges, and return the pulses that have earned money."""
        pulses: list[Pulse] = []
        for edge in edges:
            if edge.found:
                pulses += self._leave_line(edge.at_ns)
                self._reset(edge.closed)
            else:
                pulses += self._follow(edge, self._last_change_ns(min(now_ns, edge.at_ns)))
        changed_ns = self._last_change_ns(now_ns)
        return pulses + self._judge(max(now_ns, changed_ns), changed_ns)

    def _last_change_ns(self, first_seen_ns: int) -> int:
        if self._changed_ns is None:
            self._changed_ns = first_seen_ns
            self._start_ns = first_seen_ns if self._closed else None
        return self._changed_ns

    def _follow(self, edge: Edge, changed_ns: int) -> list[Pulse]:
        if edge.closed == self._closed:
            return []
        at_ns = max(edge.at_ns, changed_ns)
        pulses = self._judge(at_ns, changed_ns)
        self._change(at_ns, at_ns - changed_ns)
        return pulses

    def _leave_line(self, at_ns: int) -> list[Pulse]:
        """End the pulse under way when a remap picks another switch. A coin on the old one still counts."""
        if self._changed_ns is None:
            return []
        pulses = self._follow(Edge(False, at_ns), self._changed_ns)
        return pulses + self._judge(self._changed_ns + self._timing.bounce_ms * MS, self._changed_ns)

    def _change(self, at_ns: int, lasted_ns: int) -> None:
        self._charge_ns = max(0, self._charge_ns + (lasted_ns if self._closed else -lasted_ns))
        self._peak_ns = max(self._peak_ns, self._charge_ns)
        # After a stall the clock can run ahead of an edge still on its way, so only the edge may condemn a pulse.
        self._spent |= self._charge_ns > self._timing.max_ms * MS
        self._closed = not self._closed
        self._changed_ns = at_ns
        if self._start_ns is None:
            self._start_ns = at_ns

    def _judge(self, at_ns: int, changed_ns: int) -> list[Pulse]:
        """Return the pulse, if any, that is earned by the line having stayed as it is until `at_ns`."""
        start_ns = self._start_ns
        if start_ns is None:
            return []
        if self._closed:
            if self._spent or self._charge_ns + at_ns - changed_ns <= self._timing.max_ms * MS:
                return []
            self.jammed = True
            self._spent = self._jam_paid = self._timing.jam_counts
            return [Pulse(start_ns, at_ns)] if self._jam_paid else []
        if at_ns - changed_ns < self._timing.bounce_ms * MS:
            return []
        measured = self._measure(changed_ns - start_ns)
        if not self._found_closed:
            self.recent.append(measured)
            if measured.verdict in _REFUSALS:
                self._on_refusal(RefusedCoin(_REFUSALS[measured.verdict], measured.width_us))
        self._reset(closed=False)
        self._changed_ns = changed_ns
        return [Pulse(start_ns, changed_ns)] if measured.verdict is PulseVerdict.GOOD else []

    def _measure(self, span_ns: int) -> MeasuredPulse:
        if self._spent:
            return MeasuredPulse(-(-span_ns // NS_PER_US), PulseVerdict.JAM if self._jam_paid else PulseVerdict.LONG)
        if self._peak_ns < self._timing.min_ms * MS:
            # The charge is what was judged: a burst of spikes can span far more than the shortest allowed width.
            return MeasuredPulse(self._peak_ns // NS_PER_US, PulseVerdict.SHORT)
        return MeasuredPulse(span_ns // NS_PER_US, PulseVerdict.GOOD)
