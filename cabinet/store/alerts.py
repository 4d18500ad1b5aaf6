"""The store's alerts for the Status page, and the alerts that other parts store until they are dismissed."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from cabinet.store.days import clock_is_set
from cabinet.store.db.transaction import Transaction
from cabinet.store.db.writer import Done, Writer, ignore
from cabinet.store.ledger import Ledger
from cabinet.store.upkeep import Upkeep


class StoredAlert(NamedTuple):
    """An alert, worded by `texts(alert.key, **alert.fields)`."""

    key: str
    fields: Mapping[str, object]
    is_one_off: bool = False  # it tells of something past and stays until dismissed; the others end with their cause


class Alerts:
    """Iterating gives the store's own alerts, gravest first. Other parts of the cabinet can store theirs here too."""

    def __init__(self, writer: Writer, ledger: Ledger, upkeep: Upkeep, volatile: bool) -> None:
        self._volatile = volatile
        self._writer = writer
        self._ledger = ledger
        self._upkeep = upkeep

    def __iter__(self) -> Iterator[StoredAlert]:
        snapshot = self._writer.snapshot
        if snapshot.fault:
            newer = snapshot.fault.key == "store.newer"
            yield StoredAlert("alert.store.newer" if newer else "alert.store.cannot_write", {})
            if self._ledger.coins_waiting:
                yield StoredAlert("alert.store.coins_waiting", {"n": self._ledger.coins_waiting})
        elif not snapshot.has_room:
            yield StoredAlert("alert.store.no_room", {})
        elif self._upkeep.backup_fault:
            yield StoredAlert("alert.store.no_backup", {})
        if self._volatile:
            yield StoredAlert("alert.store.volatile", {})
        if snapshot.state.wiping and self._upkeep.wipe_fault:
            yield StoredAlert("alert.store.wipe_waiting", {})
        yield from self.stored("alert.store.")
        if not clock_is_set(self._writer.now()):
            yield StoredAlert("alert.store.clock_unset", {})

    def stored(self, prefix: str = "") -> list[StoredAlert]:
        """Return the stored alerts whose keys start with `prefix`. One stored by a later version may have no text."""
        state = self._writer.snapshot.state
        return [StoredAlert(key, state.alert_fields(key), True) for key in state.notices if key.startswith(prefix)]

    def add(self, key: str, done: Done[None] = ignore, **fields: int | str) -> None:
        """Store an alert until it is dismissed. It replaces one of the same key."""
        self._writer.write(lambda transaction: transaction.raise_alert(key, **fields), done)

    def dismiss(self, key: str, done: Done[None] = ignore) -> None:
        """Remove a stored alert."""

        def work(transaction: Transaction) -> None:
            transaction.set(
                notices={other: detail for other, detail in transaction.state.notices.items() if other != key}
            )

        self._writer.write(work, done)
