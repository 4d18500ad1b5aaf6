"""Turns the raw edges of one line into measured pulses.

Only the edges' own timestamps are used, so a stalled frame changes nothing. The line is filtered as a capacitor
would do it: time spent closed charges it and time spent open drains it. A bouncing contact soon reaches the shortest
allowed width, and a burst of spikes never does, however long it lasts.
"""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from hardware.coins.source import MS
from hardware.ports import Edge

WIDTHS_KEPT = 16


class Timing(NamedTuple):
    shortest_ms: int  # anything shorter is a spike
    longest_ms: int  # anything longer is a jam
    bounce_ms: int  # an opening shorter than this does not end a pulse
    jam_counts: bool = False  # as one pulse, reported when it passes the longest width


class Pulse(NamedTuple):
    start_ns: int
    end_ns: int


class PulseReader:
    def __init__(self, timing: Timing, closed_at_start: bool = False) -> None:
        self._timing = timing
        self.widths_ms: deque[int] = deque(maxlen=WIDTHS_KEPT)
        self._take_up_line(closed_at_start)

    def _take_up_line(self, closed: bool) -> None:
        self._closed = closed
        self._changed_ns: int | None = None
        self._start_ns: int | None = None  # of the pulse under way
        self._charge_ns = 0
        self._long_enough = False
        self._spent = closed  # the pulse under way can earn nothing more
        self.jammed = closed

    @property
    def under_way(self) -> bool:
        """True while a pulse that may yet count has begun and not ended."""
        return self._start_ns is not None and not self.jammed

    def read(self, edges: Iterable[Edge], now_ns: int) -> list[Pulse]:
        pulses: list[Pulse] = []
        for edge in edges:
            if edge.found:
                pulses += self._leave_line(edge.at_ns)
                self._take_up_line(edge.closed)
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
        """A coin that is on the old switch still counts, as if it had fallen off just now."""
        if self._changed_ns is None:
            return []
        pulses = self._follow(Edge(False, at_ns), self._changed_ns)
        return pulses + self._judge(self._changed_ns + self._timing.bounce_ms * MS, self._changed_ns)

    def _change(self, at_ns: int, lasted_ns: int) -> None:
        self._charge_ns = max(0, self._charge_ns + (lasted_ns if self._closed else -lasted_ns))
        self._long_enough |= self._charge_ns >= self._timing.shortest_ms * MS
        # After a stall the clock can run ahead of an edge still on its way, so only the edge may condemn a pulse.
        self._spent |= self._charge_ns > self._timing.longest_ms * MS
        self._closed = not self._closed
        self._changed_ns = at_ns
        if self._start_ns is None:
            self._start_ns = at_ns

    def _judge(self, at_ns: int, changed_ns: int) -> list[Pulse]:
        """What follows from the line having stayed as it is until `at_ns`."""
        start_ns = self._start_ns
        if start_ns is None:
            return []
        if self._closed:
            if self._spent or self._charge_ns + at_ns - changed_ns <= self._timing.longest_ms * MS:
                return []
            self.jammed = True
            self._spent = self._timing.jam_counts
            return [Pulse(start_ns, at_ns)] if self._timing.jam_counts else []
        if at_ns - changed_ns < self._timing.bounce_ms * MS:
            return []
        counts = self._long_enough and not self._spent
        self.widths_ms.append(round((changed_ns - start_ns) / MS))
        self._start_ns, self._charge_ns = None, 0
        self.jammed = self._spent = self._long_enough = False
        return [Pulse(start_ns, changed_ns)] if counts else []
