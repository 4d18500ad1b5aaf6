import shutil
import sqlite3

import pytest

from cabinet import files
from cabinet.store.backup import auto_backups
from cabinet.store.db.faults import refusal_for
from cabinet.texts import Refusal
from tests.store.visit import Bar, contents

LITTLE_ROOM = 1 << 20  # enough for coins, but not for a backup


def leave_free(patch, room_bytes):
    patch.setattr(files, "free_bytes", lambda folder: room_bytes)


def test_a_wipe_without_room_keeps_a_backup_takes_coins_and_is_finished_when_there_is_room(bar, monkeypatch):
    event = bar.do(bar.events.create, "ZUZKA")
    bar.restart()
    with monkeypatch.context() as patch:
        leave_free(patch, LITTLE_ROOM)
        with pytest.raises(Refusal, match="full"):
            bar.do(bar.events.wipe, event)
        bar.coin()
        assert (bar.takes_money, bar.ledger.credits, bar.alert_names()) == (True, 1, ["wipe_waiting"])
        assert auto_backups.newest_sound(bar.folder)
    bar.wait(121)
    assert bar.alert_names() == []
    assert not any(b"ZUZKA" in content for content in contents(bar.folder).values())


def test_making_room_keeps_the_newest_backup_that_is_sound(bar, monkeypatch):
    for _ in range(3):
        bar.coin()
        bar.restart()
    newest, sound, _ = auto_backups.newest_first(bar.folder)
    newest.write_bytes(b"rubbish")
    leave_free(monkeypatch, LITTLE_ROOM)
    bar.wait(11)
    assert (auto_backups.newest_first(bar.folder), bar.alert_names()) == ([sound], ["no_backup"])


def test_a_crash_report_does_not_take_the_last_room(bar, monkeypatch):
    leave_free(monkeypatch, LITTLE_ROOM)
    with pytest.raises(Refusal, match="full"):
        bar.do(bar.keep_crash_report, b"report")


@pytest.mark.parametrize(("free_bytes", "key"), [(0, "store.full"), (1 << 30, "store.disk_fault")])
def test_an_io_error_on_a_full_disk_is_called_full(tmp_path, monkeypatch, free_bytes, key):
    fault = sqlite3.OperationalError("disk I/O error")
    fault.sqlite_errorcode = sqlite3.SQLITE_IOERR_SHMSIZE
    usage = shutil.disk_usage(tmp_path)._replace(free=free_bytes)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    assert refusal_for(fault, tmp_path).key == key


def test_data_that_will_not_outlast_the_power_is_an_alert(tmp_path):
    with Bar(tmp_path, volatile=True) as bar:
        assert (bar.alert_names(), bar.takes_money) == (["volatile"], True)
