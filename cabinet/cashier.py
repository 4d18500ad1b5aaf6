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

    def collect(self, now_ns: int, testing: bool) -> None:
        for coin in self._acceptor.poll(now_ns):
            cents = self._store.settings.number("coin.cents") if coin.cents is None else coin.cents
            self._store.ledger.insert(cents, coin.pieces, testing, partial(self._stored, cents, testing))

    def mind_the_door(self, open_for_business: bool, testing: bool) -> None:
        store = self._store
        self._acceptor.accept(open_for_business and store.takes_money and (testing or not store.ledger.full))

    def _stored(self, cents: int, test: bool, _: None) -> None:
        if not test:
            # The meter counts takings in units of `coin.cents`. The lifetime total carries what is left over.
            unit, total = self._store.settings.number("coin.cents"), self._store.books.lifetime.cents
            self._outputs.count(total // unit - (total - cents) // unit)
        self._banked(cents, test)
