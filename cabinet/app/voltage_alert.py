"""Stores an alert when the supply's voltage dips, so that the operator learns of it even after a restart."""

from cabinet.store.store import Store
from hardware.ports import Host

UNDER_VOLTAGE = "alert.machine.under_voltage"


class VoltageAlert:
    def __init__(self, store: Store, host: Host) -> None:
        self._store = store
        self._host = host
        self._dips_seen = 0

    def update(self) -> None:
        """Store the alert unless it stands already: a weak supply is a bad moment for writing to the card."""
        dips = self._host.voltage_dips
        if dips != self._dips_seen and not self._store.alerts.stored(UNDER_VOLTAGE):
            self._store.alerts.add(UNDER_VOLTAGE)
        self._dips_seen = dips
