"""Between the acceptor and the ledger, above every scene: a coin counts whatever is on the screen."""

from collections.abc import Callable
from functools import partial

from cabinet.store.store import Store
from hardware.ports import Acceptor, Outputs


class Cashier:
    def __init__(self, acceptor: Acceptor, outputs: Outputs, store: Store, banked: Callable[[int, bool], None]) -> None:
        """`banked` hears of each coin once it is on the disk: its cents, and whether it was a test coin."""
        self._acceptor = acceptor
        self._outputs = outputs
        self._store = store
        self._banked = banked
        self._metered_cents = store.books.lifetime.cents

    def collect(self, now_ns: int, testing: bool) -> None:
        for coin in self._acceptor.poll(now_ns):
            cents = self._store.settings.number("coin.cents") if coin.cents is None else coin.cents
            self._store.ledger.insert(cents, coin.pieces, testing, partial(self._stored, cents, testing))

    def mind_the_door(self, open_for_business: bool, testing: bool) -> None:
        store = self._store
        self._acceptor.accept(open_for_business and store.takes_money and (testing or not store.ledger.full))

    def _stored(self, cents: int, test: bool, _: None) -> None:
        if not test:
            # The meter counts takings in units of `coin.cents`. Going by the total carries what is left over.
            unit, before = self._store.settings.number("coin.cents"), self._metered_cents
            self._metered_cents += cents
            self._outputs.count(self._metered_cents // unit - before // unit)
        self._banked(cents, test)
