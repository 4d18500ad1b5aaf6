import random
import shutil

import pytest

from cabinet.store.backup import auto_backups, recovery
from cabinet.store.db import journal
from cabinet.texts import Refusal
from tests.store.spoiling import PAGE, fresh_copy, spoil, start_and_read, trade
from tests.store.visit import Bar, run_sql

LOG = "cabinet.db-wal"


@pytest.fixture(scope="module")
def cut(tmp_path_factory):
    """A folder after a cut, with 250 cents in its backup and 500 in all, and what a cabinet reads from it."""
    bar = Bar(tmp_path_factory.mktemp("cut") / "data")
    bar.set({"free_play": False})
    trade(bar, "ANA")
    bar.wait(11)
    trade(bar, "BOB")
    bar.pull_the_plug()
    return bar.folder, start_and_read(fresh_copy(bar.folder))


@pytest.fixture
def folder(cut):
    return fresh_copy(cut[0])


def overwrite_page_of(file, name):
    ((page,),) = run_sql(file, f"SELECT rootpage FROM sqlite_schema WHERE name = '{name}'")
    with file.open("r+b") as stream:
        stream.seek((page - 1) * PAGE)
        stream.write(b"\xff" * PAGE)


@pytest.mark.parametrize("name", ["cabinet.db", LOG, journal.FILE, "backups/auto-000001.db"])
@pytest.mark.parametrize("mishap", ["deleted", "cut short", "one bit"])
def test_nothing_is_lost_with_any_one_file(cut, folder, name, mishap):
    spoil(folder / name, mishap, random.Random(1))
    assert start_and_read(folder)[:3] == cut[1][:3]


def test_a_lost_log_is_an_alert_and_its_money_is_in_the_next_backup(folder):
    (folder / LOG).unlink()
    assert start_and_read(folder).alerts == ["restored"]
    (folder / "cabinet.db").unlink()
    (folder / journal.FILE).unlink()
    assert start_and_read(folder).state.lifetime.cents == 500


def test_without_log_and_journal_the_books_are_the_backups_and_the_alert_says_since_when(folder):
    (folder / LOG).unlink()
    (folder / journal.FILE).unlink()
    with Bar(folder) as bar:
        assert (bar.books.lifetime.cents, bar.alert_names()) == (250, ["takings_unsure", "restored"])
        assert next(iter(bar.alerts)).fields == {"when": "2026-06-10 20:00"}


def test_rows_that_cannot_be_salvaged_are_counted_in_alerts(folder):
    (folder / LOG).unlink()
    (folder / journal.FILE).write_bytes(journal.read(folder).replace(b"owl:rows", b"owl:gone"))
    with Bar(folder) as bar:
        assert bar.books.lifetime.cents == 500
        assert {alert.key.rpartition(".")[2]: alert.fields for alert in bar.alerts} == {
            "days_lost": {"cents": 250},
            "periods_lost": {"n": 1},
            "plays_lost": {"n": 1},
            "restored": {"when": "2026-06-10 20:00"},
        }


@pytest.mark.parametrize("also_lost", [(), (journal.FILE,), (journal.FILE, "backups/auto-000001.db")])
def test_a_damaged_index_costs_no_closed_period_or_score(cut, folder, also_lost):
    overwrite_page_of(folder / "cabinet.db", "best_of_week")
    for name in also_lost:
        (folder / name).unlink()
    reading = start_and_read(folder)
    assert reading[:3] == cut[1][:3]
    assert {"restored", "repaired"} & set(reading.alerts)


@pytest.mark.parametrize(
    "change",
    [
        "periods SET totals = replace(totals, '200', '900')",
        "audit SET cents = 900 WHERE cents = 200",
        "days SET cents = 900 WHERE cents = 200",
    ],
)
def test_a_changed_digit_in_the_books_is_never_exported_and_is_put_right(cut, folder, change, tmp_path):
    run_sql(folder / "cabinet.db", f"UPDATE {change}")
    with Bar(folder, live=False) as command, pytest.raises(Refusal, match="damaged"):
        command.do(command.export, tmp_path)
    reading = start_and_read(folder)
    assert (reading[:3], reading.alerts) == (cut[1][:3], ["restored"])


def test_a_coin_does_not_make_a_changed_line_of_the_day_look_right(folder):
    run_sql(folder / "cabinet.db", "UPDATE days SET cents = 950 WHERE cents = 50 AND period = 3")
    with Bar(folder) as bar:
        bar.coin(50)
        assert bar.books.last_seven_days[-1][1].cents == 550


def test_a_damaged_newest_backup_is_replaced_although_nothing_has_changed(folder):
    start_and_read(folder)
    newest = auto_backups.newest_first(folder)[0]
    overwrite_page_of(newest, "plays")
    start_and_read(folder)
    assert auto_backups.newest_sound(folder).name > newest.name


def test_a_store_lost_just_after_a_restore_comes_back_as_restored(folder, tmp_path):
    with Bar(tmp_path / "other") as other:
        other.play(99, "ZED", game="maze", board="house")
        other.do(other.back_up, tmp_path / "other.zip")
    with Bar(folder) as bar:
        bar.do(bar.restore, tmp_path / "other.zip")
        bar.pull_the_plug()
        bar.file.unlink()
        bar.open()
        assert (bar.scores.boards(), bar.books.lifetime.cents) == ([("maze", "house")], 500)


def test_the_journal_stays_bounded_and_keeps_what_the_backup_lacks(bar, monkeypatch):
    monkeypatch.setattr(journal, "MAX_BYTES", 30_000)
    for name in ("ANA", "BOB", "CYD", "DAN"):
        bar.restart()
        trade(bar, name)
    assert (bar.folder / journal.FILE).stat().st_size <= 30_000
    bar.pull_the_plug()
    (bar.folder / LOG).unlink()
    bar.open()
    assert (bar.names(), bar.alert_names()) == (["DAN", "CYD", "BOB", "ANA"], ["restored"])


def test_only_the_latest_damaged_stores_are_kept(folder, monkeypatch):
    monkeypatch.setattr(recovery, "KEPT", 2)
    for _ in range(3):
        (folder / "cabinet.db").write_bytes(b"rubbish")
        Bar(folder).close()
    assert sorted(path.name for path in (folder / "damaged").iterdir()) == ["store-000002", "store-000003"]


def test_with_nothing_left_to_read_the_cabinet_starts_afresh_and_says_so(folder):
    shutil.rmtree(folder)
    folder.mkdir()
    (folder / "cabinet.db").write_bytes(b"rubbish")
    assert start_and_read(folder).alerts == ["started_afresh"]
