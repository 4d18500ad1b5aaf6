"""The coin door: one acceptor of any kind, behind a lockout that lets in only coins that we want and can hear."""

from collections.abc import Callable, Sequence

from hardware.coins.lockout import Lockout
from hardware.coins.source import MS, Source
from hardware.ports import NS_PER_SECOND, Coin

FALL_NS = 300 * MS  # from a coin passing the lockout to its signal
CLOSING_STEP_NS = 10 * MS
CLOSING_LIMIT_NS = 3000 * MS  # twenty slow pulses


class CoinDoor:
    def __init__(self, source: Source, lockout: Lockout | None, sleep: Callable[[float], None]) -> None:
        """The lockout is on to let coins in, so a cabinet that is off gives them back."""
        self._source = source
        self._lockout = lockout
        self._sleep = sleep
        self._wanted = self._unlocked = self._closed = False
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
        if not self._closed:
            self._wanted = wanted
            self._source.accept(wanted)
            self._set_lockout()

    @property
    def faults(self) -> Sequence[str]:
        return [fault.value for fault in self._source.faults]

    @property
    def widths_ms(self) -> Sequence[int]:
        return self._source.widths_ms

    def close(self) -> None:
        """Lock coins out and wait for any that is already inside. One more `poll` then reports it."""
        if self._closed:
            return
        self.accept(False)
        for now_ns in range(self._now_ns, self._now_ns + CLOSING_LIMIT_NS, CLOSING_STEP_NS):
            self._last_coins += self.poll(now_ns)
            falling = self._falling_until_ns is not None and now_ns < self._falling_until_ns
            if not falling and not self._source.busy:
                break
            self._sleep(CLOSING_STEP_NS / NS_PER_SECOND)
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
