"""Debounces one switch on the leading edge: a change after a quiet spell counts at once, so it adds no lag.

The chatter that follows is ignored until the contact has been still for a while, however long it chatters.
"""

from hardware.ports import Edge

SETTLE_NS = 10_000_000
SPIKE_NS = 1_000_000
_LONG_AGO_NS = -(1 << 62)


class Debouncer:
    def __init__(self, closed: bool = False, *, ignore_spikes: bool = False) -> None:
        """With `ignore_spikes`, a closure counts as a press only once it has lasted SPIKE_NS."""
        self.closed = closed
        self._ignore_spikes = ignore_spikes
        self._outlasted = False
        self._contact = closed
        self._changed_ns = _LONG_AGO_NS
        self._released_ns = _LONG_AGO_NS
        self._presses = 0

    def feed(self, edge: Edge) -> None:
        if edge.closed == self._contact:
            return
        scripted = self._contact and edge.at_ns == self._changed_ns
        self._outlasted |= scripted or self._outlasts_a_spike(edge.at_ns)
        was_still = self.is_still(edge.at_ns)
        if was_still:
            self._follow()
        self._contact, self._changed_ns = edge.closed, edge.at_ns
        if was_still:
            self._follow()

    def take_presses(self, now_ns: int) -> int:
        """Return the number of presses since the last call."""
        if self.is_still(now_ns):
            self._follow()
        outlasted, self._outlasted = self._outlasted, False
        if self._ignore_spikes and not (outlasted or self._outlasts_a_spike(now_ns)):
            self._presses = 0 if self.is_still(now_ns) else self._presses
            return 0
        presses, self._presses = self._presses, 0
        return presses

    def is_still(self, now_ns: int) -> bool:
        return now_ns - self._changed_ns >= SETTLE_NS

    def _outlasts_a_spike(self, now_ns: int) -> bool:
        return self._contact and now_ns - self._changed_ns >= SPIKE_NS

    def _follow(self) -> None:
        if self.closed == self._contact:
            return
        self.closed = self._contact
        if not self.closed:
            self._released_ns = self._changed_ns
        # A worn contact that drops out while held is not pressed again. Only a script does it in no time, and means it.
        elif not 0 < self._changed_ns - self._released_ns < SETTLE_NS:
            self._presses += 1
