"""A pack on a cabinet: added, used, backed up, spoilt, cut off by the mains, and removed."""

import json
import os
import shutil
import threading
from itertools import count
from pathlib import Path

import pytest
from PIL import Image

from cabinet.asset_files import find_asset
from cabinet.cli.main import main
from cabinet.errors import BadInput
from cabinet.packs import shelf
from cabinet.packs.shelf import add_pack, read_packs, remove_pack
from cabinet.ui.sprites import sheet
from tests.installed import GAMES
from tests.packs.making import CZECH, EXAMPLE, MAZE, folder_of, tree, zip_of
from tests.service.at_the_menu import Operator

NOTICE_TICKS = 70


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def anchor(tmp_path):
    return folder_of(tmp_path / "stick" / "anchor", {"texts/cs.toml": CZECH, "mazes/1.txt": MAZE})


@pytest.fixture
def command(data, capsys):
    def command(*words, code=0):
        assert main([*map(str, words), "--data", str(data)]) == code
        return "".join(capsys.readouterr())

    return command


def test_the_commands_add_list_use_and_remove_a_pack(command, anchor):
    assert "settings set language cs" in command("pack", "add", anchor)
    listed = json.loads(command("pack", "list", "--json"))
    assert [(pack["name"], pack["title"], pack["fault"]) for pack in listed] == [("anchor", "The Anchor", None)]
    command("settings", "set", "language", "cs")
    command("settings", "set", "maze.set", "anchor")
    assert "this cabinet has anchor" in command("pack", "remove", "../packs", code=2)
    command("pack", "remove", "Anchor")
    assert command("pack", "list", "--json") == "[]\n"
    assert [command("settings", "get", key) for key in ("language", "maze.set")] == ["en\n", "builtin\n"]


def test_the_example_brings_a_look_faces_a_maze_a_sound_and_a_text(data, switch_on):
    assert add_pack(data, EXAMPLE, GAMES).unknown_texts == ()
    cabinet = switch_on().set(maze__set="harbour")
    screen = cabinet.supervisor.screen
    assert (screen.look.name, screen.mascot, bool(screen.look.backdrop)) == ("Harbour Lights", False, True)
    assert "lighthouse" in sheet("matching_faces")
    assert find_asset("sounds", "coin.wav").is_relative_to(data)
    maze = GAMES["maze"]
    assert maze.board(cabinet.store.settings.game_options("maze")) != maze.board(maze.defaults())
    cabinet.press("start")
    assert "All aboard" in cabinet.look()["texts"]


@pytest.mark.long
def test_a_game_in_a_packs_maze_replays_only_while_the_pack_is_there(data, anchor, switch_on, command):
    add_pack(data, anchor, GAMES)
    cabinet = switch_on().set(maze__set="anchor")
    score = cabinet.play("maze")
    cabinet.wait(30)
    (replay,) = (data / "replays").iterdir()
    assert f"score {score}" in command("replay", replay, "--display", "headless")
    remove_pack(data, "anchor")
    assert "anchor" in command("replay", replay, "--display", "headless", code=2)


def test_a_running_cabinet_takes_up_a_pack_only_between_games(data, cabinet, anchor):
    cabinet.start("logic")
    add_pack(data, anchor, GAMES)
    cabinet.wait(2 * NOTICE_TICKS)
    assert cabinet.supervisor.screen.look.name == ""
    cabinet.tap("service", "service")
    cabinet.wait(NOTICE_TICKS)
    assert cabinet.supervisor.screen.look.name == "The Anchor"
    assert "Kredity: 0" in cabinet.set(language="cs", free_play=False).look()["texts"]
    remove_pack(data, "anchor")
    cabinet.wait(NOTICE_TICKS)
    assert cabinet.supervisor.screen.mascot and "Credits: 0" in cabinet.look()["texts"]


@pytest.mark.long
def test_the_frame_thread_opens_no_file_to_take_up_a_pack(data, switch_on, anchor, monkeypatch):
    cabinet, opened, real_open = switch_on(threaded=True), [], Path.open
    cabinet.status()
    add_pack(data, folder_of(anchor, {"sprites/matching_faces.txt": "@ a\nr\n@ b\nbb\n"}), GAMES)

    def noted_open(path, *how, **named):
        opened.append(threading.current_thread())
        return real_open(path, *how, **named)

    monkeypatch.setattr(Path, "open", noted_open)
    for _ in range(NOTICE_TICKS):
        cabinet.wait(1)
        cabinet.status()
        cabinet.wait_for_answers()
    assert cabinet.supervisor.screen.look.name == "The Anchor"
    assert opened and threading.current_thread() not in opened


def test_the_last_pack_added_gives_the_look_and_one_of_its_name_is_replaced(data, cabinet, tmp_path):
    for name, title in (("b", "First"), ("a", "Second"), ("b", "Third")):
        add_pack(data, folder_of(tmp_path / name, {"pack.toml": f'title = "{title}"'}), GAMES)
        cabinet.wait(NOTICE_TICKS)
        assert cabinet.supervisor.screen.look.name == title
    assert [pack.name for pack in read_packs(data, GAMES)] == ["a", "b"]


def test_a_ninth_pack_is_refused(data, tmp_path):
    for number in range(shelf.MAX_PACKS):
        add_pack(data, folder_of(tmp_path / str(number), {"pack.toml": ""}), GAMES)
    with pytest.raises(BadInput, match="at most 8 packs"):
        add_pack(data, folder_of(tmp_path / "ninth", {}), GAMES)


def test_the_menu_adds_a_zip_from_a_stick_uses_it_and_removes_it(cabinet, anchor, monkeypatch):
    stick = anchor.parent
    zip_of(stick / "anchor.zip", tree(anchor))
    zip_of(stick / "photos.zip", {"cake.jpg": ""})
    monkeypatch.setenv("CABINET_STICK", str(stick))
    operator = Operator(cabinet).enter("packs", "add_pack")
    assert "photos.zip" not in operator.sees()
    assert "The pack anchor is added" in operator.choose("anchor.zip").sees()
    operator.tap("a")
    operator.choose("pack.anchor", "maze.set.anchor")
    assert cabinet.store.settings["maze.set"] == "anchor"
    operator.choose("remove_pack").agree()
    cabinet.wait(NOTICE_TICKS)
    assert cabinet.store.settings["maze.set"] == "builtin" and "anchor" not in operator.sees().lower()


@pytest.mark.parametrize(
    ("name", "content"),
    [("mazes/1.txt", b"\0\0"), ("pack.toml", b"\xff"), ("texts/cs.toml", b'a = "{n.real}"'), ("run.py", b"")],
)
def test_a_pack_that_is_spoilt_on_the_card_is_left_out_with_an_alert(data, anchor, switch_on, command, name, content):
    add_pack(data, anchor, GAMES)
    add_pack(data, folder_of(data.parent / "other", {"pack.toml": 'title = "Sound"'}), GAMES)
    command("settings", "set", "language", "cs")
    (data / "packs" / "anchor" / name).write_bytes(content)
    alerts = {alert["key"]: alert["text"] for alert in json.loads(command("alerts", "--json"))}
    assert name in alerts["alert.pack.anchor"]
    cabinet = switch_on()
    assert (cabinet.supervisor.screen.look.name, cabinet.supervisor.screen.texts.language) == ("Sound", "en")
    cabinet.start("maze")
    assert remove_pack(data, "anchor") == "anchor"


def test_a_stored_picture_is_measured_before_it_is_decoded(data, anchor):
    add_pack(data, anchor, GAMES)
    Image.new("1", (5000, 5000)).save(data / "packs" / "anchor" / "logo.png")
    assert "at most 960 pixels" in read_packs(data, GAMES)[0].fault


def test_a_pack_survives_a_release_that_has_other_texts_and_sounds(data, anchor):
    add_pack(data, anchor, GAMES)
    shutil.copytree(EXAMPLE / "sounds", sounds := data / "packs" / "anchor" / "sounds")
    (sounds / "coin.wav").rename(sounds / "dropped.wav")
    (data / "packs" / "anchor" / "texts" / "cs.toml").write_text(CZECH.replace("{n}", "{renamed}"), encoding="utf-8")
    assert read_packs(data, GAMES)[0].fault is None


@pytest.mark.long
def test_a_backup_carries_packs_and_a_restored_one_is_checked(data, anchor, command, tmp_path):
    command("pack", "add", anchor)
    command("pack", "add", folder_of(tmp_path / "bad", {"pack.toml": ""}))
    command("settings", "set", "language", "cs")
    (data / "packs" / "bad" / "pack.toml").write_text("\ntitle = 3")
    command("backup", tmp_path / "backup.zip")
    shutil.rmtree(data)
    command("restore", tmp_path / "backup.zip")
    assert command("settings", "get", "language") == "cs\n"
    faults = [pack["fault"] for pack in json.loads(command("pack", "list", "--json"))]
    assert faults == [None, "pack.toml line 2: title must be a text in quotes"]


@pytest.mark.parametrize("change", ["replace", "remove"])
def test_a_power_cut_at_any_step_leaves_the_old_packs_or_the_new(data, anchor, tmp_path, monkeypatch, change):
    """The data folder is copied before each call that changes it, and each copy is then opened as at a start."""
    add_pack(data, anchor, GAMES)
    old, numbers = tree(data), count()

    def cut_before(real):
        def call(*arguments, **named):
            shutil.copytree(data, tmp_path / "cuts" / str(next(numbers)))
            return real(*arguments, **named)

        return call

    newer = folder_of(tmp_path / "newer", {"mazes/2.txt": MAZE})
    with monkeypatch.context() as patch:
        for name in ("rename", "replace", "fsync", "unlink", "rmdir"):
            patch.setattr(os, name, cut_before(getattr(os, name)))
        add_pack(data, newer, GAMES) if change == "replace" else remove_pack(data, "anchor")
    outcomes = []
    for cut in (tmp_path / "cuts").iterdir():
        assert not any(pack.fault for pack in read_packs(cut, GAMES))
        outcomes.append([old, tree(data)].index(tree(cut)))
    assert set(outcomes) == {0, 1}
