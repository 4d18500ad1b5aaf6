"""Leaves the running cabinet's own alerts where other processes can read them, whenever they change."""

from collections.abc import Callable
from functools import partial

from cabinet.alerts import Alert, Observations, list_alerts
from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.jobs import Jobs
from cabinet.live_alerts import leave_alerts, seen_only_inside
from cabinet.store.store import Store
from cabinet.texts import Texts

CHECK_TICKS = 5 * TICKS_PER_SECOND


class AlertWatch:
    def __init__(self, store: Store, jobs: Jobs, observe: Callable[[], Observations]) -> None:
        self._store, self._jobs, self._observe = store, jobs, observe
        self._english = Texts()
        self._left: list[Alert] | None = None
        self._ticks = 0
        self._writing = False

    def step(self) -> None:
        """Call it once a tick."""
        self._ticks += 1
        if self._ticks % CHECK_TICKS != 1 or self._writing:
            return
        alerts = seen_only_inside(list_alerts(self._store, self._english, self._observe()))
        if alerts != self._left:
            self._left, self._writing = alerts, True
            self._jobs.submit(partial(leave_alerts, self._store.folder, alerts), self._written, self._written)

    def _written(self, _: object) -> None:
        self._writing = False
