"""The alerts that only the running cabinet can see, which it leaves for `cabinet alerts` and `cabinet publish`."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from cabinet.alerts import Alert
from cabinet.run_files import CABINET_UNIT, RunFile, is_cabinet_running

_SEEN_ONLY_INSIDE = (
    "alert.wiring_fault",
    "alert.coin.",
    "alert.sound_",
    "alert.stuck.",
    "alert.crashed.",
    "alert.switched_off.",
    "alert.store.cannot_write",
    "alert.store.coins_waiting",
    "alert.store.no_backup",
    "alert.store.wipe_waiting",
)


def seen_only_inside(alerts: Iterable[Alert]) -> list[Alert]:
    return [alert for alert in alerts if alert.key.startswith(_SEEN_ONLY_INSIDE) and not alert.dismissible]


def leave_alerts(data: Path, alerts: Sequence[Alert]) -> None:
    """Slow. A cabinet with nothing to tell has no file."""
    if alerts:
        RunFile(data, CABINET_UNIT).write(alerts)
    else:
        RunFile(data, CABINET_UNIT).remove()


def with_live_alerts(data: Path, alerts: Sequence[Alert]) -> list[Alert]:
    """Return the alerts that a running cabinet has left, and then the others. A stopped cabinet's do not count."""
    left = RunFile(data, CABINET_UNIT).read()
    try:
        live = [Alert(*fields) for fields in left] if left and is_cabinet_running(data) else []
    except (TypeError, KeyError):
        live = []
    return list({alert.key: alert for alert in (*live, *alerts)}.values())
