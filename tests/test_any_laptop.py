"""The window, `simulate` and the data commands need nothing of Unix. Windows is imitated: see without_unix.py."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from cabinet import files
from cabinet.photos.shelf import deck_folder, deck_names
from tests.photos.pictures import album
from tests.store.visit import shelve_deck

HARNESS = Path(__file__).with_name("without_unix.py")


@pytest.fixture
def laptop(tmp_path):
    def run(*arguments, script="", data="Ľubo's 100% #1"):
        command = [sys.executable, "-P", HARNESS, *arguments, "--data", tmp_path / data]
        variables = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        done = subprocess.run(command, input=script, env=variables, capture_output=True, text=True, check=False)
        assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
        return done.stdout

    return run


def test_the_window_opens(laptop, tmp_path):
    laptop("run", "--seconds", "0.3", data="data")
    assert (tmp_path / "data" / files.DATABASE).exists()


def test_a_simulated_visit_takes_a_coin_starts_a_game_and_is_backed_up(laptop, tmp_path):
    visit = ["press service", "wait 5", "press service", "wait 5", "press coin", *["wait 30", "press start"] * 3]
    assert json.loads(laptop("simulate", script="\n".join(visit)).splitlines()[-1])["game"] == "logic"
    laptop("backup", tmp_path / "all.zip")
    laptop("restore", tmp_path / "all.zip", data="new")
    assert json.loads(laptop("books", "--json", data="new"))["lifetime"]["coins"] == 1


@pytest.mark.long
def test_the_other_data_commands_work(laptop, tmp_path):
    photos = album(tmp_path / "photos", [1, 2])
    for _ in range(2):  # the second time, every file is there to be replaced
        assert json.loads(laptop("deck", "import", photos, "--name", "What: now?", "--json"))["imported"] == 2
        laptop("settings", "set", "matching.pictures", "What: now?")
        laptop("backup", tmp_path / "all.zip")
        laptop("restore", tmp_path / "all.zip")
    assert "What: now?" in laptop("settings", "get", "matching.pictures")
    assert json.loads(laptop("scores", "--json")) == []
    assert {path.parent.name for path in tmp_path.glob("*/decks/*/deck.json")} == {"What%3A now%3F"}


def test_a_decks_folder_has_a_name_that_windows_allows(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "ON_WINDOWS", True)
    folders = {"C:x": "C%3Ax", 'a<>"|?*': "a%3C%3E%22%7C%3F%2A", "Aux": "%41ux", "nul.1": "%6Eul.1", "Etc.": "Etc%2E"}
    for name, folder in folders.items():
        shelve_deck(tmp_path, name)
        assert deck_folder(tmp_path, name).name == folder
    assert set(deck_names(tmp_path)) == set(folders)
