"""What the operator should know about the store, for the Status page."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from cabinet.store.change import Change
from cabinet.store.days import clock_is_set
from cabinet.store.healing import RESTORED, STARTED_AFRESH
from cabinet.store.ledger import REFUNDS_LIMITED, Ledger
from cabinet.store.merge import SET_ASIDE
from cabinet.store.upkeep import Upkeep
from cabinet.store.writer import Done, Writer, ignore

ONE_OFF = (RESTORED, STARTED_AFRESH, SET_ASIDE, REFUNDS_LIMITED)


class Alert(NamedTuple):
    """Worded by `texts(alert.key, **alert.fields)`."""

    key: str
    fields: Mapping[str, object]

    @property
    def is_one_off(self) -> bool:
        """It tells of something past, and stays until it is dismissed. The others end with their cause."""
        return self.key in ONE_OFF


class Alerts:
    """Iterate over it: the gravest comes first."""

    def __init__(self, writer: Writer, ledger: Ledger, upkeep: Upkeep) -> None:
        self._writer = writer
        self._ledger = ledger
        self._upkeep = upkeep

    def __iter__(self) -> Iterator[Alert]:
        memory = self._writer.memory
        if memory.fault:
            newer = memory.fault.key == "store.newer"
            yield Alert("alert.store.newer" if newer else "alert.store.cannot_write", {})
            if self._ledger.coins_waiting:
                yield Alert("alert.store.coins_waiting", {"n": self._ledger.coins_waiting})
        elif not memory.has_room:
            yield Alert("alert.store.no_room", {})
        elif self._upkeep.backup_fault:
            yield Alert("alert.store.no_backup", {})
        for key in ONE_OFF:
            if key in memory.state.notices:
                yield Alert(key, {"when": memory.state.notices[key]} if key == RESTORED else {})
        if not clock_is_set(self._writer.now()):
            yield Alert("alert.store.clock_unset", {})

    def dismiss(self, key: str, done: Done[None] = ignore) -> None:
        def work(change: Change) -> None:
            change.set(notices={other: detail for other, detail in change.state.notices.items() if other != key})

        self._writer.write(work, done)
