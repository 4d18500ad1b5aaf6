"""The time zone, and the reminder that goes by the calendar."""

from datetime import UTC, date, datetime

import pytest

from cabinet.alerts import list_alerts, observe_from_outside
from cabinet.cli.data import open_store
from cabinet.errors import BadInput
from cabinet.store.days import stamp, unix_seconds, use_zone
from cabinet.store.store import Store
from cabinet.texts import Texts
from tests.setup.new_owner import NewOwner

NOON = int(datetime(2026, 6, 1, 12, tzinfo=UTC).timestamp())


def today(store):
    return date.fromordinal(store.scores.today)


@pytest.mark.parametrize(
    ("typed", "stored"),
    [(" europe/BRATISLAVA ", "Europe/Bratislava"), ("utc", "UTC"), ("etc/gmt-3", "Etc/GMT-3"), ("", "")],
)
def test_a_zone_is_taken_in_any_letter_case(cabinet, typed, stored):
    assert cabinet.set(time_zone=typed).store.settings["time_zone"] == stored


def test_what_is_no_zone_is_refused(cabinet):
    for name in ("Europe", "../../etc/passwd", "zone.tab", "Mars/Olympus", "a\0"):
        with pytest.raises(BadInput, match="IANA name"):
            cabinet.store.settings.set("time_zone", name)


def test_a_running_cabinet_follows_a_command_that_changes_the_zone(cabinet):
    cabinet.set(time_zone="UTC", quiet__from=1, quiet__until=3, day_ends_hour=0)
    assert (today(cabinet.store), cabinet.rig.speaker.volume_percent) == (date(2026, 6, 1), 70)
    with open_store(cabinet.store.folder) as store:
        store.wait_for(store.settings.set, "time_zone", "Pacific/Kiritimati")
    use_zone("UTC")  # the command was another process
    cabinet.wait(130)
    assert (today(cabinet.store), cabinet.rig.speaker.volume_percent) == (date(2026, 6, 2), 20)
    assert stamp(NOON) == "2026-06-02 02:00:00"
    assert unix_seconds(datetime(2026, 6, 2, 2)) == NOON


def test_a_command_has_the_cabinets_day_from_its_start_and_a_reset_keeps_the_zone(cabinet):
    cabinet.set(time_zone="Pacific/Pago_Pago").store.wait_for(cabinet.store.settings.reset)
    use_zone("UTC")
    with Store(cabinet.store.folder, threaded=False, live=False, wall_clock=lambda: NOON) as store:
        assert today(store) == date(2026, 5, 31)


def test_takings_without_a_backup_for_a_month_are_an_alert_until_one_is_on_a_stick(switch_on, tmp_path, monkeypatch):
    def is_due(day):
        nonlocal cabinet
        cabinet = switch_on(day=day)
        return "alert.backup_due" in [
            each.key for each in list_alerts(cabinet.store, Texts(), observe_from_outside(None))
        ]

    (tmp_path / "stick").mkdir()
    monkeypatch.setenv("CABINET_STICK", str(tmp_path / "stick"))
    cabinet = switch_on().set(time_zone="UTC")
    assert not is_due(date(2026, 8, 1))  # nothing to lose
    cabinet.tap("coin", "b")
    assert not is_due(date(2026, 8, 30))
    assert is_due(date(2026, 8, 31))
    NewOwner(cabinet).enter("stick", "backup").cabinet.wait(10)
    assert not is_due(date(2026, 12, 1))  # no coin since
    cabinet.tap("coin", "b")
    assert is_due(date(2026, 12, 1))
