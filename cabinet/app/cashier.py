"""The cashier carries coins from the acceptor to the ledger, whatever is on the screen."""

from collections.abc import Callable, Sequence
from functools import partial

from cabinet.store.coin_log import LineKind
from cabinet.store.store import Store
from hardware.ports import Acceptor, Coin, Outputs


class Cashier:
    def __init__(self, acceptor: Acceptor, outputs: Outputs, store: Store, banked: Callable[[int, bool], None]) -> None:
        """`banked` is called for each coin once it is on the disk, with its cents and whether it was a test coin."""
        self._acceptor = acceptor
        self._outputs = outputs
        self._store = store
        self._banked = banked
        self._metered_cents = store.books.lifetime.cents
        self._now_ns = 0

    def collect(self, now_ns: int, testing: bool) -> None:
        """Book the coins that have arrived, and log what was refused. Called every tick."""
        self._now_ns = now_ns
        self._book(self._acceptor.poll(now_ns), testing)
        self._store.ledger.coin_log.step(now_ns)

    def update_lockout(self, open_for_business: bool, testing: bool) -> None:
        """Let coins in only while they can be stored and the credit cap has not been reached."""
        store = self._store
        self._acceptor.accept(open_for_business and store.takes_money and (testing or not store.ledger.full))

    def close(self, testing: bool, feed_watchdog: Callable[[], None]) -> None:
        """Lock coins out, and book each that is still paying in as it comes. A large note can take many seconds."""
        for coins in self._acceptor.drain():
            self._book(coins, testing)
            feed_watchdog()
        self._store.ledger.coin_log.flush()

    def _book(self, coins: Sequence[Coin], testing: bool) -> None:
        ledger = self._store.ledger
        for refused in self._acceptor.take_refusals():
            ledger.coin_log.add_refusal(LineKind(refused.kind), refused.width_us, self._now_ns)
        for coin in coins:
            cents = self._store.settings.number("coin.cents") if coin.cents is None else coin.cents
            ledger.insert(cents, coin.pieces, testing, partial(self._stored, cents, testing), unchosen=coin.unchosen)

    def _stored(self, cents: int, test: bool, _: None) -> None:
        if not test:
            # The meter counts takings in units of `coin.cents`. Going by the total carries what is left over.
            unit, before = self._store.settings.number("coin.cents"), self._metered_cents
            self._metered_cents += cents
            self._outputs.count(self._metered_cents // unit - before // unit)
        self._banked(cents, test)
