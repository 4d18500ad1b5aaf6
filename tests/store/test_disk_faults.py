import errno
import os
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

from cabinet.games.contract import Score
from cabinet.store.db import schema
from cabinet.store.store import Store
from cabinet.texts import Refusal
from cabinet.tools.bench.filler import fill_with_plays
from tests.installed import GAMES
from tests.store.visit import Bar, contents, full_disk, read_only


@pytest.fixture
def open_folder():
    with tempfile.TemporaryDirectory() as home:
        Path(home).chmod(0o755)
        yield Path(home, "data")


def spy_on_connections(monkeypatch, prepare):
    connect = schema.connect

    def spying(*arguments, **keywords):
        db = connect(*arguments, **keywords)
        prepare(db)
        return db

    monkeypatch.setattr(schema, "connect", spying)


def test_the_store_is_written_through_a_fully_synced_log(bar, monkeypatch):
    connections = []
    spy_on_connections(monkeypatch, connections.append)
    bar.restart()
    pragmas = [connections[-1].execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")]
    assert pragmas == ["wal", 2]


def test_a_coin_that_cannot_be_stored_waits_unseen_and_is_never_dropped(bar):
    heard = []
    with full_disk():
        bar.ledger.insert(50, 1, False, heard.append)
        bar.ledger.insert(20, 1, False, heard.append)
        bar.wait(12)
        assert (bar.takes_money, bar.ledger.credits, heard) == (False, 0, [])
        assert bar.alert_names() == ["cannot_write", "coins_waiting"]
    bar.wait(6)
    assert (bar.takes_money, bar.ledger.held_cents, len(heard), bar.alert_names()) == (True, 70, 2, [])
    bar.power_cut()
    assert (bar.books.lifetime.cents, bar.books.lifetime.coins) == (70, 2)


def test_a_waiting_coin_is_tried_once_more_at_closing(bar):
    with full_disk():
        bar.coin()
    bar.restart()
    assert bar.ledger.credits == 1


def test_coins_that_are_still_waiting_at_a_stop_are_in_the_log(bar, caplog):
    bar.coin(100)
    with full_disk():
        bar.coin(50)
        bar.coin(20)
        bar.coin(10, test=True)
        bar.close()
    assert "coins: 2, worth 70 cents" in caplog.messages[-1]


def test_a_stop_that_loses_scores_says_so_and_a_sound_one_says_nothing(bar, caplog):
    bar.coin()
    bar.restart()
    assert caplog.messages == []
    with full_disk():
        bar.play(10, "ANA")
        bar.close()
    assert "is lost" in caplog.messages[-1]


def test_a_coin_whose_commit_landed_although_it_failed_is_counted_once(bar, monkeypatch):
    transaction = schema.transaction

    @contextmanager
    def failing_after_the_commit(db, *mode):
        monkeypatch.undo()
        with transaction(db, *mode):
            yield
        raise OSError(errno.EIO, "the sync failed")

    monkeypatch.setattr(schema, "transaction", failing_after_the_commit)
    bar.coin()
    assert not bar.takes_money
    bar.coin(20)
    bar.wait(6)
    assert (bar.books.lifetime.cents, bar.ledger.coins_waiting) == (70, 0)


def test_on_a_full_disk_free_play_goes_on_and_is_saved_when_there_is_room(bar):
    old = bar.play(10, "OLD").entry
    with full_disk():
        new = bar.play(20, "NEW", replay=b"best").entry
        assert bar.names() == ["NEW", "OLD"]
        assert (bar.scores.is_saved(old), bar.scores.is_saved(new)) == (True, False)
    bar.wait(6)
    assert bar.scores.is_saved(new)
    bar.power_cut()
    assert (bar.scores.champion("matching", "4x4"), bar.books.lifetime.plays) == (("NEW", 20, b"best"), 2)


def test_on_a_full_disk_no_credit_is_taken_and_the_operator_can_switch_to_free_play(bar):
    bar.set({"free_play": False})
    bar.coin()
    with full_disk():
        assert bar.start() is None
        with pytest.raises(Refusal):
            bar.do(bar.books.close_period)
        bar.set({"free_play": True})
        assert (bar.start().paid, bar.ledger.credits) == (False, 1)


@pytest.mark.parametrize("ending", [Bar.pull_the_plug, lambda bar: bar.close()])
def test_a_cabinet_that_starts_on_a_full_disk_has_its_scores_and_money(bar, ending):
    bar.coin()
    bar.play(10, "ANA")
    bar.restart()
    bar.coin()
    bar.play(20, "BOB")
    ending(bar)
    with full_disk():
        bar.open()
        assert (bar.takes_money, bar.names(), bar.ledger.credits) == (False, ["BOB", "ANA"], 2)
    bar.wait(6)
    assert (bar.takes_money, bar.alert_names()) == (True, [])


def test_a_first_start_on_a_full_disk_plays_and_makes_its_store_later(tmp_path):
    with full_disk():
        bar = Bar(tmp_path / "data")
        bar.play(10, "ANA")
    with bar:
        bar.wait(6)
        bar.power_cut()
        assert (bar.names(), bar.alert_names()) == (["ANA"], [])


def test_coins_are_locked_out_before_the_disk_is_quite_full(bar, monkeypatch):
    disk = list(os.statvfs(bar.folder))
    disk[3:5] = 1, 1
    monkeypatch.setattr(os, "statvfs", lambda _: os.statvfs_result(disk))
    bar.wait(1)
    assert (bar.takes_money, bar.alert_names()) == (False, ["no_room"])
    bar.coin()
    assert bar.ledger.credits == 1


@pytest.mark.parametrize("ending", [Bar.pull_the_plug, lambda bar: bar.close()])
def test_on_a_read_only_folder_free_play_goes_on_and_nothing_changes(open_folder, ending):
    bar = Bar(open_folder)
    bar.play(10, "OLD")
    ending(bar)
    before = contents(open_folder)
    with read_only(open_folder):
        with Store(open_folder, GAMES, threaded=False, live=False) as command:
            assert command.books.lifetime.plays == 1
            with pytest.raises(Refusal):
                command.wait_for(command.settings.set, "volume", 10)
        with Bar(open_folder) as bar:
            bar.play(20, "NEW")
            bar.wait(11)
            assert (bar.names(), bar.takes_money, bar.alert_names()) == (["NEW", "OLD"], False, ["cannot_write"])
    assert contents(open_folder) == before


def test_a_command_that_may_not_read_the_store_says_so_rather_than_show_empty_books(open_folder):
    Bar(open_folder).close()
    (open_folder / "cabinet.db").chmod(0)
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        with pytest.raises(Refusal, match=str(open_folder)):
            Store(open_folder, GAMES, threaded=False, live=False)
    finally:
        os.seteuid(user)


def test_no_frame_waits_for_a_stalled_commit(tmp_path, monkeypatch):
    moving, stalled, frame_thread = threading.Event(), threading.Event(), threading.get_ident()
    statements_on_the_frame_thread = []

    def stall(statement):
        if threading.get_ident() == frame_thread:
            statements_on_the_frame_thread.append(statement)
        elif statement == "COMMIT" and not moving.is_set():
            stalled.set()
            moving.wait(20)

    spy_on_connections(monkeypatch, lambda db: db.set_trace_callback(stall))
    moving.set()
    with Bar(tmp_path / "data", threaded=True) as bar:
        play = bar.start()
        moving.clear()
        statements_on_the_frame_thread.clear()
        heard = []
        bar.ledger.insert(50, 1, False, lambda _: heard.append("coin"))
        assert stalled.wait(20)
        bar.ledger.finish_play(play, [Score(10, 60)], None, lambda _: heard.append("score"))
        bar.back_up(tmp_path / "stick.zip", lambda _: heard.append("backup"))
        bar.wait(15)
        assert (heard, bar.ledger.credits, bar.names(), statements_on_the_frame_thread) == ([], 0, [], [])
        moving.set()
        bar.settle()
        assert (sorted(heard), bar.ledger.credits, bar.names()) == (["backup", "coin", "score"], 1, ["---"])


def test_a_slow_backup_holds_up_no_coin(tmp_path):
    finish, heard = threading.Event(), []
    with Bar(tmp_path / "data", threaded=True) as bar:
        bar._writer.run_in_background(lambda: finish.wait(20), heard.append, heard.append)
        bar.ledger.insert(50, 1, False, heard.append)
        while not heard:
            bar.pump()
            finish.wait(0.001)
        assert heard == [None]
        finish.set()


def test_closing_stores_every_write_still_on_its_way(tmp_path):
    with Bar(tmp_path / "data", threaded=True) as bar:
        for _ in range(30):
            bar.ledger.insert(10)
        bar.restart()
        assert bar.books.lifetime.cents == 300


@pytest.mark.parametrize("plays", [8000, pytest.param(100_000, marks=pytest.mark.long)])
def test_starting_and_playing_take_no_more_steps_in_a_well_used_store(tmp_path, monkeypatch, plays):
    def steps_with(count):
        with Bar(tmp_path / str(count)) as bar:
            bar.close()
            fill_with_plays(bar.folder, count, [("matching", "4x4"), ("maze", "house")], int(bar.now))
            steps.clear()
            bar.open()
            bar.coin()
            assert bar.play(99_999, "NO1").is_record  # a name that is new in both stores
            bar.wait(1)
            assert bar.books.lifetime.plays == count + 1
            return len(steps)

    steps = []
    spy_on_connections(monkeypatch, lambda db: db.set_progress_handler(lambda: steps.append(1), 100))
    assert steps_with(plays) <= steps_with(1000) * 1.1
