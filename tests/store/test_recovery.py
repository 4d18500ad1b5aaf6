import random
import shutil

import pytest

from cabinet.store.backup import auto_backups, recovery
from cabinet.store.db import schema
from cabinet.texts import Refusal
from tests.store.visit import Bar, contents, run_sql

PAGE = schema.PAGE_BYTES
MISHAPS = {
    "empty": lambda content: b"",
    "cut off": lambda content: content[: len(content) // 2],
    "cut off in the header": lambda content: content[:50],
    "scrambled": lambda content: random.Random(1).randbytes(len(content)),
    "scrambled after the header": lambda content: content[:100] + random.Random(2).randbytes(len(content) - 100),
    "zeroed": lambda content: bytes(len(content)),
    "one digit of the takings changed": lambda content: content.replace(b'"cents":150', b'"cents":950'),
}


@pytest.fixture
def bar(bar):
    """With a backup that holds a score, a setting and some money."""
    bar.set({"language": "sk"})
    bar.coin(150)
    bar.play(10, "ANA", replay=b"best")
    bar.restart()
    return bar


def scramble_page_of(file, table):
    ((page,),) = run_sql(file, f"SELECT rootpage FROM sqlite_schema WHERE name = '{table}'")
    run_sql(file, "PRAGMA wal_checkpoint(TRUNCATE)")
    with file.open("r+b") as stream:
        stream.seek((page - 1) * PAGE)
        stream.write(random.Random(page).randbytes(PAGE))


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_ruined_store_is_set_aside_and_the_backup_comes_back(bar, mishap):
    bar.close()
    ruin = MISHAPS[mishap](bar.file.read_bytes())
    bar.file.write_bytes(ruin)
    bar.open()
    assert (bar.names(), bar.books.lifetime.cents, bar.settings["language"]) == (["ANA"], 150, "sk")
    assert (bar.folder / "damaged/store-000001/cabinet.db").read_bytes() == ruin
    bar.restart()
    assert (bar.alert_names(), bar.takes_money) == (["restored"], True)


def test_a_missing_store_comes_back_from_its_backup(bar):
    bar.close()
    bar.file.unlink()
    bar.open()
    assert (bar.names(), bar.alert_names()) == (["ANA"], ["restored"])


def test_money_and_settings_later_than_the_backup_are_salvaged_from_the_ruins(bar):
    bar.set({"free_play": False})
    bar.coin(200)
    bar.start()
    bar.pull_the_plug()
    bar.file.write_bytes(b"")
    bar.open()
    assert (bar.books.lifetime.cents, bar.ledger.held_cents, bar.settings["free_play"]) == (350, 350, False)
    assert (bar.folder / "damaged/store-000001/cabinet.db-wal").stat().st_size > 0


def test_a_damaged_backup_is_passed_over_for_an_older_one(bar):
    bar.play(20, "BOB")
    bar.close()
    bar.file.write_bytes(b"")
    newest = auto_backups.newest_first(bar.folder)[0]
    scramble_page_of(newest, "plays")
    bar.open()
    assert bar.names() == ["BOB", "ANA"]


def test_without_a_backup_the_store_is_rebuilt_from_the_journal(bar):
    bar.close()
    shutil.rmtree(bar.folder / "backups")
    bar.file.write_bytes(b"rubbish")
    bar.open()
    assert (bar.names(), bar.alert_names()) == (["ANA"], ["repaired"])


def test_damage_that_a_write_runs_into_costs_neither_the_write_nor_any_money(bar):
    bar.set({"free_play": False})
    bar.coin(200)
    bar.pull_the_plug()
    scramble_page_of(bar.file, "plays")
    bar.open()
    assert bar.alert_names() == []
    bar.play(20, "BOB")
    assert (bar.names(), bar.ledger.held_cents, bar.alert_names()) == (["BOB", "ANA"], 300, ["restored"])


def test_damage_where_nothing_reads_is_found_soon_after_the_start_and_never_backed_up(bar):
    bar.close()
    scramble_page_of(bar.file, "periods")
    bar.open()
    bar.coin()
    backups = contents(bar.folder / "backups")
    bar.wait(11)
    assert (bar.alert_names(), bar.books.lifetime.cents, bar.names()) == (["restored"], 200, ["ANA"])
    assert contents(bar.folder / "backups") == backups


def test_a_store_deleted_under_a_live_cabinet_is_put_back_with_its_money(bar):
    bar.coin()
    bar.file.unlink()
    bar.wait(1)
    bar.power_cut()
    assert (bar.books.lifetime.cents, bar.names()) == (200, ["ANA"])


@pytest.mark.parametrize("rounds", [25, pytest.param(1500, marks=pytest.mark.long)])
def test_no_scrambling_stops_the_cabinet_or_changes_the_takings(bar, rounds):
    bar.close()
    whole, dice = bar.file.read_bytes(), random.Random(7)
    shutil.copytree(bar.folder, bar.folder.with_name("whole"))
    for _ in range(rounds):
        shutil.rmtree(bar.folder)
        shutil.copytree(bar.folder.with_name("whole"), bar.folder)
        content = bytearray(whole)
        for _ in range(dice.choice([1, 5, 50])):  # near the ends of pages, where their contents are
            content[(dice.randrange(len(whole) // PAGE) * PAGE + dice.randrange(-600, 20)) % len(whole)] ^= (
                dice.randrange(1, 256)
            )
        bar.file.write_bytes(content)
        bar.open()
        bar.coin()
        bar.play(20, "BOB")
        bar.restart()
        assert bar.books.lifetime.cents == 200
        bar.close()


def test_a_bug_in_a_write_is_raised_and_costs_no_sound_store_its_place(bar):
    with pytest.raises(OverflowError):
        bar.play(2**70)
    assert not (bar.folder / recovery.FOLDER).exists()


def test_a_store_from_a_newer_version_is_left_untouched_while_free_play_goes_on(bar):
    bar.close()
    run_sql(bar.file, "PRAGMA user_version = 2000")
    before = contents(bar.folder)
    bar.open()
    bar.coin()
    placing = bar.play(30, "NEW")
    bar.wait(12)
    assert (bar.takes_money, bar.ledger.credits, bar.alert_names()) == (False, 0, ["newer", "coins_waiting"])
    assert (bar.names(), bar.scores.is_saved(placing.entry), bar.settings["language"]) == (["NEW"], False, "sk")
    bar.close()
    assert contents(bar.folder) == before


def test_a_second_cabinet_on_the_same_data_is_refused(bar, monkeypatch):
    monkeypatch.setattr("cabinet.store.store.LOCK_SECONDS", 0)
    with pytest.raises(Refusal, match="already running"):
        Bar(bar.folder)


def test_backups_come_early_then_every_few_minutes_and_stay_bounded(tmp_path):
    with Bar(tmp_path / "new") as bar:
        bar.coin()
        assert auto_backups.newest_first(bar.folder) == []
        bar.wait(10)
        bar.coin()
        bar.wait(290)
        assert len(auto_backups.newest_first(bar.folder)) == 1
        bar.wait(10)
        assert len(auto_backups.newest_first(bar.folder)) == 2
        bar.restart()
        assert len(auto_backups.newest_first(bar.folder)) == 2
        for _ in range(5):
            bar.coin()
            bar.restart()
        assert sorted(contents(bar.folder / "backups")) == [f"auto-00000{n}.db" for n in range(3, 8)]
