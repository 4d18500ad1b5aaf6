"""The coin door: an acceptor of any kind, and a lockout that opens only while coins are wanted and can be counted."""

from collections.abc import Callable, Iterator, Sequence

from hardware.coins.lockout import Lockout
from hardware.coins.source import MS, CoinSource
from hardware.ports import NS_PER_SECOND, Coin, MeasuredPulse, RefusedCoin

FALL_NS = 300 * MS  # from a coin passing the lockout to its signal
DRAIN_STEP_NS = 10 * MS
MAX_DRAIN_IDLE_NS = 3 * NS_PER_SECOND  # a line that is busy for this long without paying is only noisy
MAX_DRAIN_NS = 40 * NS_PER_SECOND  # a note of 100 pulses, 350 ms apart. The unit's TimeoutStopSec must be longer


class CoinDoor:
    def __init__(self, source: CoinSource, lockout: Lockout | None, sleep: Callable[[float], None]) -> None:
        """Join an acceptor to its lockout.

        The lockout is on to let coins in, so a cabinet that is off gives them back.
        """
        self._source = source
        self._lockout = lockout
        self._sleep = sleep
        self._wanted = self._unlocked = self._drained = self._closed = False
        self._now_ns = 0
        self._falling_until_ns: int | None = None
        self._last_coins: list[Coin] = []

    def poll(self, now_ns: int) -> Sequence[Coin]:
        if self._closed:
            coins, self._last_coins = self._last_coins, []
            return coins
        self._now_ns = now_ns
        coins = self._source.poll(now_ns)
        self._set_lockout()
        return coins

    def accept(self, wanted: bool) -> None:
        if not self._drained:
            self._wanted = wanted
            self._source.accept(wanted)
            self._set_lockout()

    @property
    def faults(self) -> Sequence[str]:
        return [fault.value for fault in self._source.faults]

    @property
    def recent_pulses(self) -> Sequence[MeasuredPulse]:
        return self._source.recent_pulses

    def take_refusals(self) -> Sequence[RefusedCoin]:
        refusals = list(self._source.refusals)
        self._source.refusals.clear()
        return refusals

    def drain(self) -> Iterator[Sequence[Coin]]:
        if self._drained:
            return
        self.accept(False)
        self._drained = True
        paid_ns = self._now_ns
        for now_ns in range(self._now_ns, self._now_ns + MAX_DRAIN_NS, DRAIN_STEP_NS):
            coins = self.poll(now_ns)
            yield coins
            paid_ns = now_ns if coins else paid_ns
            falling = self._falling_until_ns is not None and now_ns < self._falling_until_ns
            if not (falling or self._source.busy) or now_ns - paid_ns >= MAX_DRAIN_IDLE_NS:
                return
            self._sleep(DRAIN_STEP_NS / NS_PER_SECOND)

    def close(self) -> None:
        """Free the pins and the port. If nobody has drained the door, one more `poll` reports its last coins."""
        if self._closed:
            return
        self._last_coins = [coin for coins in self.drain() for coin in coins]
        self._closed = True
        self._source.close()
        if self._lockout:
            self._lockout.close()

    def _set_lockout(self) -> None:
        unlocked = self._wanted and self._source.listening
        if self._lockout is None:
            return
        self._lockout.hold(unlocked)
        if self._unlocked and not unlocked:
            self._falling_until_ns = self._now_ns + FALL_NS
        self._unlocked = unlocked
