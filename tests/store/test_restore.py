import errno
import shutil
import zipfile

import pytest

from cabinet.games.contract import Score
from cabinet.store.backup import auto_backups, merge, restore
from cabinet.texts import Refusal
from tests.store.visit import Bar, full_disk, photo, run_sql, set_aside, shelve_deck


@pytest.mark.parametrize("threaded", [False, True])
def test_a_backup_brings_everything_to_a_new_cabinet(bar, backup, tmp_path, threaded):
    with Bar(tmp_path / "new", threaded) as new:
        new.do(new.restore, backup)
        assert (new.settings.own, new.books.lifetime, new.ledger.credits) == (bar.settings.own, bar.books.lifetime, 2)
        assert (new.scores.champion("matching", "4x4"), photo(new)) == (("ANA", 10, b"best"), b"first photo")
        assert (new.folder / "replays/matching-4x4.replay").read_bytes() == b"best"
        new.play(20, "BOB")
        new.power_cut()
        assert (new.names(), new.alert_names()) == (["BOB", "ANA"], [])


def test_an_old_backup_brings_back_scores_and_settings_but_never_winds_back_the_money(bar, backup):
    bar.play(20, "BOB")
    bar.coin(20)
    bar.set({"volume": 0})
    shelve_deck(bar.folder, "Svadba/Ľ", b"second photo")
    money = bar.books.lifetime, bar.books.period, bar.books.last_seven_days, bar.ledger.held_cents
    bar.do(bar.restore, backup)
    assert (bar.books.lifetime, bar.books.period, bar.books.last_seven_days, bar.ledger.held_cents) == money
    assert (bar.names(), bar.settings["volume"], photo(bar)) == (["ANA"], 70, b"first photo")


def test_another_cabinets_backup_lowers_no_lifetime_total(backup, tmp_path):
    with Bar(tmp_path / "other") as other:
        for _ in range(3):
            other.play(10)
        other.do(other.restore, backup)
        assert (other.books.lifetime.plays, other.books.lifetime.cents) == (3, 150)


def test_what_a_new_card_had_taken_stays_in_the_audit_through_every_restore(bar, backup, tmp_path):
    bar.coin(500)
    bar.do(bar.back_up, tmp_path / "later.zip")
    with Bar(tmp_path / "new") as new:
        new.set({"free_play": False})
        new.coin(120)
        new.play(10)
        new.start()
        new.do(new.ledger.add_service_credits)
        for file in (backup, backup, tmp_path / "later.zip"):
            new.do(new.restore, file)
            assert set_aside(new) == [("credits_set_aside", 70, 1), ("takings_set_aside", 120, 0)]
            assert new.alert_names() == ["takings_set_aside"]
        assert new.books.lifetime.cents == bar.books.lifetime.cents


def test_only_coins_taken_since_the_last_restore_are_set_aside(bar, backup, tmp_path):
    bar.coin(500)
    bar.do(bar.back_up, tmp_path / "later.zip")
    with Bar(tmp_path / "new") as new:
        new.do(new.restore, backup)
        new.coin(20)
        new.do(new.restore, tmp_path / "later.zip")
        assert ("takings_set_aside", 20, 0) in set_aside(new)


def test_a_cabinets_own_latest_backup_sets_nothing_aside(bar, backup):
    bar.do(bar.restore, backup)
    assert (set_aside(bar), bar.alert_names()) == ([], [])


@pytest.mark.parametrize("coins_since", [0, 1])
def test_a_game_that_was_finished_after_the_backup_is_not_refunded(bar, backup, coins_since):
    play = bar.start()
    bar.do(bar.back_up, backup)
    bar.answer(bar.ledger.finish_play, play, [Score(5, 60)], None)
    for _ in range(coins_since):
        bar.coin()
    bar.do(bar.restore, backup)
    bar.restart()
    assert (bar.ledger.credits, bar.books.lifetime.refunds) == (1 + coins_since, 0)
    assert run_sql(bar.file, "SELECT outcome FROM plays") == [("finished",)] * 2


def test_a_game_that_only_the_backup_knows_of_is_refunded(bar, backup, tmp_path):
    bar.start()
    bar.do(bar.back_up, backup)
    with Bar(tmp_path / "new") as new:
        new.do(new.restore, backup)
        assert (new.ledger.credits, new.books.lifetime.refunds) == (2, 1)


def undo(bar, restores_ago=0):
    bar.do(bar.restore, auto_backups.undo_copies(bar.folder)[restores_ago])


def test_a_restore_can_be_undone_even_after_two_more(bar, backup):
    bar.play(20, "BOB")
    bar.set({"volume": 0})
    shelve_deck(bar.folder, "Svadba/Ľ", b"second photo")
    for _ in range(3):
        bar.do(bar.restore, backup)
    bar.coin()
    undo(bar, 2)
    assert (bar.names(), bar.settings["volume"], photo(bar)) == (["BOB", "ANA"], 0, b"second photo")
    assert (bar.books.lifetime.cents, len(list(bar.folder.glob("undo/*")))) == (200, 3)


def test_undoing_never_winds_back_a_coin_taken_since(backup, tmp_path):
    with Bar(tmp_path / "other") as other:
        other.coin(20)
        other.do(other.restore, backup)
        other.coin(50)
        undo(other)
        assert (other.names(), other.books.lifetime.cents) == ([], 200)


@pytest.fixture
def richer(bar, backup, tmp_path):
    bar.coin(500)
    bar.do(bar.back_up, tmp_path / "richer.zip")
    return tmp_path / "richer.zip"


@pytest.mark.parametrize("cents", [0, 20])
def test_undoing_two_wrong_restores_leaves_nothing_of_them(backup, richer, tmp_path, cents):
    with Bar(tmp_path / "other") as other:
        if cents:
            other.coin(cents)
        other.do(other.restore, backup)
        other.do(other.restore, richer)
        undo(other, 1)
        assert (other.books.lifetime.cents, other.ledger.held_cents) == (cents, cents)
        assert (set_aside(other), other.alert_names()) == ([], [])


def test_undoing_never_winds_back_a_coin_taken_between_two_restores(backup, richer, tmp_path):
    with Bar(tmp_path / "other") as other:
        other.coin(20)
        other.do(other.restore, backup)
        other.coin(50)
        other.do(other.restore, richer)
        undo(other, 1)
        assert [cents for kind, cents, _ in set_aside(other) if kind == "takings_set_aside"] == [50, 20]
        assert (other.books.lifetime.cents, other.alert_names()) == (650, ["takings_set_aside"])


def test_service_credits_given_between_two_restores_are_set_aside(backup, richer, tmp_path):
    with Bar(tmp_path / "other") as other:
        other.do(other.restore, backup)
        other.do(other.ledger.add_service_credits)
        other.do(other.restore, richer)
        assert set_aside(other) == [("credits_set_aside", 0, 1)]


def test_the_copy_for_undoing_holds_only_the_decks_that_were_replaced(bar, backup):
    shelve_deck(bar.folder, "beer")
    bar.do(bar.restore, backup)
    with zipfile.ZipFile(auto_backups.undo_copies(bar.folder)[0]) as archive:
        assert archive.namelist() == ["cabinet.db", "manifest.json"]


def test_wiping_an_event_removes_the_copies_for_undoing(bar, backup):
    event = bar.do(bar.events.create, "Party")
    bar.do(bar.back_up, backup)
    bar.do(bar.restore, backup)
    assert auto_backups.undo_copies(bar.folder)
    bar.do(bar.events.wipe, event)
    assert list(bar.folder.rglob("*.zip")) == []


def test_a_restore_that_could_not_be_undone_is_refused(bar, backup, monkeypatch):
    def no_room(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    bar.play(20, "BOB")
    monkeypatch.setattr(zipfile.ZipFile, "writestr", no_room)
    with pytest.raises(Refusal, match="full"):
        bar.do(bar.restore, backup)
    assert (bar.names(), bar.takes_money, restore.is_unfinished(bar.folder)) == (["BOB", "ANA"], True, False)


class PowerCut(BaseException):
    pass


def cut_power_at(bar, monkeypatch, module, name):
    """Keeps the folder as it is at that call, and puts it back once the store has been got out of the way."""
    frozen = bar.folder.with_name("at the cut")

    def cut(*_):
        shutil.copytree(bar.folder, frozen)
        raise PowerCut

    monkeypatch.setattr(module, name, cut)
    with pytest.raises(PowerCut):
        bar.do(bar.restore, bar.folder.with_name("backup.zip"))
    monkeypatch.undo()
    bar.close()
    shutil.rmtree(bar.folder)
    frozen.rename(bar.folder)
    bar.open()


@pytest.mark.parametrize(
    ("step", "outcome"),
    [((merge, "merge"), (["BOB", "ANA"], b"second photo", 0)), ((restore, "_finish"), (["ANA"], b"first photo", 1))],
    ids=["before it takes over", "after"],
)
def test_a_restore_cut_short_leaves_the_old_store_or_the_new_and_never_a_mix(bar, backup, monkeypatch, step, outcome):
    bar.play(20, "BOB")
    shelve_deck(bar.folder, "Svadba/Ľ", b"second photo")
    cut_power_at(bar, monkeypatch, *step)
    assert (bar.names(), photo(bar), len(auto_backups.undo_copies(bar.folder))) == outcome
    assert not restore.is_unfinished(bar.folder)


def test_a_restore_onto_a_full_disk_is_refused_and_leaves_the_store_whole(bar, backup):
    bar.play(20, "BOB")
    with full_disk(8192), pytest.raises(Refusal, match="full"):
        bar.do(bar.restore, backup)
    assert (bar.names(), restore.is_unfinished(bar.folder)) == (["BOB", "ANA"], False)


def test_a_restore_that_would_fill_the_card_is_refused_and_coins_are_still_taken(bar, backup, monkeypatch):
    bar.play(20, "BOB")
    with zipfile.ZipFile(backup) as archive:
        room_to_unpack = auto_backups.SPARE_BYTES + archive.getinfo("cabinet.db").file_size * 3 // 2
    monkeypatch.setattr("cabinet.files.free_bytes", lambda _: room_to_unpack)
    with pytest.raises(Refusal, match="full"):
        bar.do(bar.restore, backup)
    assert (bar.names(), bar.takes_money) == (["BOB", "ANA"], True)
