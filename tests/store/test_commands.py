import csv
import io
import json
import os
import shlex

import pytest

from cabinet.cli.main import main
from tests.store.visit import NOBODY, Bar, contents, run_sql, shelve_deck


def test_get_prints_the_bare_value_that_set_stored(command):
    for key, value in (("free_play", "false"), ("coin.cents", "7"), ("matching.subtitle", "Ľúbime ťa; 'x'")):
        assert command("settings", "set", key, value) == ""
        assert command("settings", "get", key) == f"{value}\n"
    values = json.loads(command("settings", "--json"))
    assert (values["free_play"], values["coin.cents"], values["logic.rows"]) == (False, 7, 0)
    assert len(command("settings").splitlines()) == len(values)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("set", "coin.cents", "-5"), "coin.cents"),
        (("set", "language", "de"), "en, ro, sk"),
        (("set", "matching.pictures", "nope"), "matching.pictures"),
        (("set", "venue.message", "a\nb"), "one line"),
        (("set", "service.pin", "12"), "4 to 8"),
        (("get", "freeplay"), "free_play"),
        (("get",), "KEY"),
        (("set", "volume"), "VALUE"),
        (("drop",), "get"),
    ],
)
def test_a_bad_setting_gets_one_line_and_changes_nothing(command, arguments, cause):
    before = command("settings", "--json")
    assert cause in command("settings", *arguments, refused=True)
    assert command("settings", "--json") == before


@pytest.mark.parametrize("place", range(4))
def test_a_flag_may_stand_anywhere_among_a_settings_words(command, place):
    def flagged(*words):
        return command("settings", *words[:place], "--json", *words[place:])

    flagged("set", "venue.message", "Hi")
    assert flagged("get", "venue.message") == '"Hi"\n'


@pytest.mark.parametrize("words", ["set venue.message -- -hi", "set --json -- venue.message -hi"])
def test_a_text_may_start_with_a_dash(command, tmp_path, words):
    assert main(["settings", "--data", str(tmp_path / "data"), *words.split()]) == 0
    assert command("settings", "get", "venue.message") == "-hi\n"


def test_the_pin_is_never_listed_and_an_empty_one_is_the_way_back_in(bar, command):
    command("settings", "set", "service.pin", "4321")
    assert json.loads(command("settings", "--json"))["service.pin"] == "****"
    bar.wait(1)
    for _ in range(3):
        assert not bar.answer(bar.pin.check, "0000")
    command("settings", "set", "service.pin", "")
    bar.wait(1)
    assert (bar.pin.is_set, bar.pin.wait_seconds) == (False, 0)


def test_scores_are_listed_best_first_within_each_board(bar, command):
    assert json.loads(command("scores", "--json")) == []
    bar.play(10, "=Ľ1")
    bar.play(20, "TOP", ticks=90)
    listed = json.loads(command("scores", "--json"))
    assert listed[0] == {"game": "matching", "board": "4x4", "name": "TOP", "score": 20, "ticks": 90}
    assert listed[1]["name"] == "=Ľ1"
    sheet = command("scores", "--csv")
    assert sheet.startswith("\ufeff")
    assert [row["name"] for row in csv.DictReader(io.StringIO(sheet[1:]))] == ["TOP", "'=Ľ1"]
    assert "TOP" in command("scores")


def test_during_an_event_its_scores_are_the_ones_listed(bar, command):
    bar.play(10, "BAR")
    bar.do(bar.events.start, bar.do(bar.events.create, "Expo"))
    bar.play(5, "GUEST")
    assert [line["name"] for line in json.loads(command("scores", "--json"))] == ["GUEST"]


def test_reading_the_books_beside_a_game_does_not_refund_it(bar, command):
    bar.set({"free_play": False})
    bar.coin(100)
    bar.coin(20, test=True)
    bar.start()
    books = json.loads(command("books", "--json"))
    expected = {"cents": 100, "coins": 1, "test_cents": 20, "plays": 1, "refunds": 0}
    assert set(books) == {"lifetime", "period"}
    assert books["lifetime"].items() >= expected.items()
    assert [row["cents"] for row in csv.DictReader(io.StringIO(command("books", "--csv")))] == ["100", "100"]
    assert "€1.00" in command("books")


def test_backup_works_beside_a_cabinet_and_restore_waits_for_it_to_stop(bar, command, tmp_path, monkeypatch):
    monkeypatch.setattr("cabinet.store.store.LOCK_SECONDS", 0)
    bar.play(10, "ANA")
    command("backup", tmp_path / "all.zip")
    bar.play(20, "BOB")
    assert "running" in command("restore", tmp_path / "all.zip", refused=True)
    bar.close()
    command("restore", tmp_path / "all.zip")
    assert [line["name"] for line in json.loads(command("scores", "--json"))] == ["ANA"]


def test_an_empty_stores_backup_replaces_nothing(bar, command, tmp_path):
    bar.coin()
    command("backup", tmp_path / "all.zip")
    good = (tmp_path / "all.zip").read_bytes()
    for _ in range(2):
        assert "typo" in command("backup", tmp_path / "all.zip", data=tmp_path / "typo", refused=True)
    assert (tmp_path / "all.zip").read_bytes() == good


def test_an_empty_store_can_be_backed_up_again_and_again_with_a_note(tmp_path, capsys):
    (tmp_path / "all.zip").touch()
    for _ in range(2):
        assert main(["backup", str(tmp_path / "all.zip"), "--data", str(tmp_path / "fresh")]) == 0
        assert "fresh" in capsys.readouterr().err


def test_a_restore_tells_of_the_takings_it_sets_aside_and_how_to_undo_it(bar, command, tmp_path):
    bar.coin(500)
    command("backup", tmp_path / "all.zip")
    card = tmp_path / "new card"
    with Bar(card) as new:
        new.coin(200)
        new.set({"free_play": False})
        new.play(10, "NEW")
    said = command("restore", tmp_path / "all.zip", data=card)
    assert said.startswith("The backup is restored.\n")
    assert all(amount in said for amount in ("€2.00", "€1.50"))
    assert main(shlex.split(said.splitlines()[-1].partition("To undo it: cabinet ")[2])) == 0
    with Bar(card) as new:
        assert (new.names(), new.books.lifetime.cents, new.ledger.held_cents) == (["NEW"], 200, 150)
        assert new.alert_names() == []


def test_a_file_that_cannot_be_a_backup_is_named(command, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "notes.txt").write_text("hello")
    for name in ("missing", "pipe", "notes.txt", "data"):
        assert name in command("restore", tmp_path / name, refused=True)
    for name in ("nowhere/all.zip", "pipe", "notes.txt/all.zip"):
        assert name in command("backup", tmp_path / name, refused=True)


def test_every_command_refuses_a_newer_store_and_leaves_it_untouched(bar, command, tmp_path):
    command("backup", tmp_path / "all.zip")
    bar.close()
    run_sql(bar.file, "PRAGMA user_version = 99")
    before = contents(bar.folder)
    for words in (["settings", "set", "volume", 0], ["scores"], ["books"], ["restore", tmp_path / "all.zip"]):
        assert "newer version" in command(*words, refused=True)
    assert contents(bar.folder) == before


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can make files for somebody else")
def test_root_leaves_no_file_of_its_own_in_another_users_data(command, tmp_path):
    with Bar(tmp_path / "source") as source:
        shelve_deck(source.folder, "photos")
        source.play(10, replay=b"best")
        source.do(source.back_up, tmp_path / "all.zip")
    data = tmp_path / "data"
    data.mkdir()
    os.chown(data, NOBODY, NOBODY)
    command("settings", "set", "volume", 10)
    (data / "cabinet.db").write_bytes(b"")
    command("restore", tmp_path / "all.zip")
    assert {path.name for path in data.iterdir()} >= {"cabinet.db", "backups", "damaged", "decks", "replays", "undo"}
    assert {(path.stat().st_uid, path.stat().st_gid) for path in data.rglob("*")} == {(NOBODY, NOBODY)}


@pytest.mark.parametrize("name", ["50% off?mode=ro#1", "%41", "Ľ a ; b & c", os.fsdecode(b"caf\xe9")])
def test_a_data_folder_may_have_any_name(command, tmp_path, name):
    command("settings", "set", "volume", "30", data=tmp_path / name)
    assert command("settings", "get", "volume", data=tmp_path / name) == "30\n"
    assert [path.parent.name for path in tmp_path.rglob("cabinet.db")] == [name]
