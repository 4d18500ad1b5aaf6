"""Makes this cabinet's report from its store, beside the running cabinet.

The store is opened as any command opens it, read, and closed at once. So the reporter holds no lock or transaction
between reports, and never does the cabinet's upkeep.
"""

import math
import sqlite3
import time
from contextlib import suppress
from pathlib import Path

from cabinet import __version__, files
from cabinet.alerts import Alert, list_alerts, observe_from_outside
from cabinet.app.game_loader import load_catalogue
from cabinet.errors import BadInput
from cabinet.live_alerts import with_live_alerts
from cabinet.net.route.report import MAX_ALERTS, Report, ReportedAlert
from cabinet.packs.in_use import load_packs
from cabinet.packs.shelf import shelf_folder
from cabinet.run_files import is_cabinet_running
from cabinet.store.store import Store
from cabinet.texts import Texts
from hardware.host.checkup import is_volatile

REREAD_SECONDS = 60  # for what changes with no write to the store, such as the temperature
UNREADABLE = Alert("alert.route.unreadable", "Books cannot be read", "The totals are the last ones that could be.")


class Reporter:
    def __init__(self, data: Path, wiring_file: Path | None) -> None:
        """Raises BadInput if the store cannot be read, since a cabinet's id is in it."""
        self._data, self._wiring_file = data, wiring_file
        self._games = load_catalogue()
        self._store_stamp: object = None
        self._packs_stamp: object = None
        self._reread_at = -math.inf
        self._totals, self._alerts = self._read_store()

    def report(self) -> Report:
        if _stamp(*self._store_files) != self._store_stamp or time.monotonic() >= self._reread_at:
            try:
                self._totals, self._alerts = self._read_store()
            except (BadInput, OSError, sqlite3.Error):
                self._alerts = [UNREADABLE]
        alerts = with_live_alerts(self._data, self._alerts)[:MAX_ALERTS]
        # An alert's detail can quote a file, so it stays at home.
        reported = tuple(ReportedAlert(alert.key, alert.label, alert._replace(detail="").text) for alert in alerts)
        return self._totals._replace(running=is_cabinet_running(self._data), alerts=reported)

    @property
    def _store_files(self) -> list[Path]:
        return files.database_files(self._data / files.DATABASE)[:2]  # with its log

    def _read_store(self) -> tuple[Report, list[Alert]]:
        is_first = self._store_stamp is None
        self._store_stamp, self._reread_at = _stamp(*self._store_files), time.monotonic() + REREAD_SECONDS
        if not is_first:
            self._store_files[0].stat()  # making a lost store again is the cabinet's business
        if (stamp := _stamp(shelf_folder(self._data))) != self._packs_stamp:
            self._packs_stamp = stamp
            load_packs(self._data, self._games)
        seen = observe_from_outside(self._wiring_file)
        with Store(self._data, self._games, threaded=False, live=False, volatile=is_volatile(self._data)) as store:
            if not store.identity.id:
                raise BadInput(f"this cabinet has no id yet, and {self._data} cannot be written")
            # The wording of these may name an event or a guest, so only their labels are sent.
            private = {alert.key for alert in store.alerts.stored() if str in map(type, alert.fields.values())}
            alerts = list_alerts(store, Texts(), seen)
            return _totals(store), [alert._replace(advice="") if alert.key in private else alert for alert in alerts]


def _totals(store: Store) -> Report:
    books = store.books
    return Report(
        store.identity.id,
        store.identity.name,
        __version__,
        currency=store.settings.text("currency"),
        cents=books.lifetime.cents,
        plays=books.lifetime.plays,
        period=books.period_number,
        period_cents=books.period.cents,
        period_plays=books.period.plays,
    )


def _stamp(*paths: Path) -> list[tuple[int, int]]:
    """Return something that changes whenever one of these files does."""
    stamps = []
    for path in paths:
        with suppress(OSError):
            status = path.stat()
            stamps.append((status.st_mtime_ns, status.st_size))
    return stamps
