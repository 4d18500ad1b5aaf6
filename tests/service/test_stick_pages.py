"""Export, backup, restore and picture decks, by way of a stand-in stick."""

import errno
import shutil
import time

import pytest

from cabinet.photos.shelf import deck_names
from cabinet.service.page import PATIENCE_TICKS
from cabinet.service.widgets.waiting import MAX_WORK_TICKS
from hardware.usb_drive import DriveError, DriveFault, FolderDrive
from tests.photos.pictures import album
from tests.service.at_the_menu import Operator, messy_folder, record_play
from tests.systemd.programs import Programs


class WatchedStick(FolderDrive):
    mounted = read_only = busy = False

    def mount(self):
        volume = super().mount()
        self.mounted = True
        return volume._replace(read_only=self.read_only)

    def release(self):
        if self.busy:
            raise DriveError(DriveFault.UNMOUNT, "target is busy")
        self.mounted = False


@pytest.fixture
def watched(cabinet, stick, monkeypatch):
    watched = WatchedStick(stick)
    monkeypatch.setattr(cabinet.rig, "usb_drive", lambda: watched)
    return watched


@pytest.mark.parametrize(("deed", "written"), [("export", "*/plays.csv"), ("backup", "*.zip")])
def test_after_writing_the_stick_is_let_go_and_nothing_on_it_is_replaced(operator, stick, watched, deed, written):
    operator.enter("stick", deed).tap("a", "a")
    assert len(list(stick.glob(written))) == 2
    assert "The stick is safe to pull." in operator.sees()
    assert not watched.mounted


def test_a_missing_stick_can_be_plugged_in_and_tried_again(operator, stick):
    stick.rmdir()
    assert "No USB stick found" in operator.enter("stick", "backup").sees()
    stick.mkdir()
    operator.tap("a")
    assert "The backup is saved as cabinet-backup-2026-06-0" in operator.sees()


def test_a_simulated_cabinet_never_looks_for_a_real_stick(operator, tmp_path, monkeypatch):
    programs = Programs(tmp_path / "bin", monkeypatch)
    programs.add("lsblk", "udisksctl")
    monkeypatch.delenv("CABINET_STICK", raising=False)
    assert "No USB stick found" in operator.enter("stick", "export").sees()
    assert programs.calls == []


def test_a_read_only_stick_is_named_as_such(operator, stick, watched):
    watched.read_only = True
    assert "The stick is read-only." in operator.enter("stick", "export").sees()
    assert (list(stick.iterdir()), watched.mounted) == ([], False)


def test_a_full_stick_is_named_as_such(operator, stick, watched, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("cabinet.store.export.write_rows", full)
    assert "The stick is full." in operator.enter("stick", "export").sees()
    assert (list(stick.iterdir()), watched.mounted) == ([], False)


def test_a_stick_that_will_not_unmount_is_not_called_safe_until_it_is_ejected(operator, watched):
    watched.busy = True
    seen = operator.enter("stick", "backup").sees()
    assert "Do not pull it yet" in seen
    assert "safe" not in seen
    watched.busy = False
    assert "safe to pull" in operator.enter("stick", "eject").sees()
    assert not watched.mounted


def test_a_backup_comes_back_and_a_damaged_one_changes_nothing(cabinet, operator, stick, watched):
    record_play(cabinet.set(volume=30), "maze", 900, "EVA")
    operator.enter("stick", "backup")
    (good,) = stick.iterdir()
    (stick / "CUT.ZIP").write_bytes(good.read_bytes()[:-300])
    (stick / "._CUT.ZIP").write_bytes(b"\0")
    operator.enter("system", "reset_scores").agree()
    cabinet.set(volume=90)
    assert "._" not in operator.enter("stick", "restore").sees()
    assert not watched.mounted
    seen = operator.choose("CUT.ZIP").sees()
    assert (operator.cursor, cabinet.store.settings["volume"]) == ("failed", 90)
    assert "CUT.ZIP" in seen
    assert str(stick) not in seen
    operator.tap("a")
    assert "The backup is restored." in operator.choose(good.name).agree().sees()
    assert (cabinet.store.settings["volume"], len(cabinet.store.scores.boards()), watched.mounted) == (30, 1, False)


def test_a_slow_backup_is_not_timed_out_or_left_but_a_hung_one_is(cabinet, operator, watched, monkeypatch):
    finish = []
    monkeypatch.setattr(cabinet.store, "back_up", lambda file, done, failed: finish.append(done))
    operator.enter("stick", "backup").tap("b", "service")
    cabinet.wait(PATIENCE_TICKS + 60)
    assert operator.cursor == "wait"
    operator.menu.pages[-1].age_ticks = MAX_WORK_TICKS
    cabinet.wait_for("attract")
    finish[0](None)
    cabinet.wait(2)
    assert (cabinet.scene, watched.mounted) == ("attract", False)


def test_a_deck_is_imported_explained_previewed_used_and_removed(cabinet, operator, stick, watched):
    messy_folder(stick / "Pub")
    operator.enter("decks", "import")
    assert (operator.cursor, watched.mounted) == ("Pub", False)
    seen = operator.choose("Pub").sees()
    assert "6 Pictures imported ▶ 3 Files skipped 2 Pictures missing Yes Card back Yes Logo The stick is safe" in seen
    assert not watched.mounted
    assert "1 Same picture as another 000 (1).jpg 1 Damaged or cut off" in operator.choose("skipped").sees()
    operator.tap("b")
    operator.choose("imported").sees()
    assert len(cabinet.supervisor.presenter.pictures()) == 6
    operator.tap("b")
    operator.choose("use_in_bar")
    assert len(cabinet.supervisor.screen.photos.faces) == 6
    operator.enter("decks", "deck.Pub", "remove_deck").agree()
    assert (deck_names(cabinet.store.folder), cabinet.supervisor.screen.photos.faces) == ([], ())
    assert "Pub" not in operator.sees()


def test_a_folder_named_like_a_deck_does_not_replace_it_unasked(cabinet, operator, stick):
    album(stick / "DCIM", range(2))
    operator.enter("decks", "import", "DCIM")
    (stick / "DCIM").rename(stick / "dcim")
    operator.enter("decks", "import", "dcim").tap("a")
    assert deck_names(cabinet.store.folder) == ["DCIM", "dcim 2"]


def test_a_folder_that_has_gone_since_it_was_listed_is_explained(cabinet, operator, stick):
    album(stick / "Pub", range(2))
    operator.enter("decks", "import")
    shutil.rmtree(stick / "Pub")
    assert "Not a folder that can be read" in operator.choose("Pub").sees()
    assert deck_names(cabinet.store.folder) == []


def test_the_cabinet_goes_on_during_an_import_and_b_cancels_it(switch_on, stick, watched, monkeypatch):
    def until(condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline
            cabinet.wait(1)
            time.sleep(0.002)

    album(stick / "Pub", range(150))
    cabinet = switch_on(threaded=True)
    operator = Operator(cabinet).enter()
    until(lambda: operator.cursor == "status")
    operator.choose("decks", "import")
    until(lambda: operator.cursor == "Pub")
    operator.tap("a")
    until(lambda: "File " in operator.sees())
    operator.tap("b")
    until(lambda: operator.cursor == "failed")
    assert "The import was cancelled." in operator.sees()
    assert (deck_names(cabinet.store.folder), watched.mounted) == ([], False)


def test_an_album_that_is_still_a_zip_is_imported(cabinet, operator, stick, tmp_path):
    shutil.make_archive(stick / "Garden party", "zip", album(tmp_path / "album", [1, 2]))
    assert "Garden party.zip" in operator.enter("decks", "import").sees()
    operator.choose("Garden party.zip")
    assert deck_names(cabinet.store.folder) == ["Garden party"]


def test_a_backup_that_a_laptop_has_unpacked_is_offered_and_restored(cabinet, operator, stick):
    cabinet.set(volume=30)
    operator.enter("stick", "backup")
    shutil.unpack_archive(next(stick.iterdir()), stick / "Unpacked")
    cabinet.set(volume=90)
    assert "The backup is restored." in operator.enter("stick", "restore").choose("Unpacked").agree().sees()
    assert cabinet.store.settings["volume"] == 30


def test_the_reminder_to_back_up_leads_straight_to_a_backup(cabinet, operator, stick):
    cabinet.tap("coin")
    cabinet.switched_on_at += 31 * 86400
    cabinet.wait(130)
    operator.enter("status", "alert.backup_due").tap("a")
    assert [file.name for file in stick.iterdir()] == ["cabinet-backup-2026-07-02-01.zip"]
    operator.tap("a")
    assert "Time for a backup" not in operator.sees()
