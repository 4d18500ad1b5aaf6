"""A running cabinet follows what a command changes beside it."""

import os
import weakref

import pygame
import pytest
from PIL import Image, ImageDraw

from cabinet.app import photo_watch
from cabinet.cli.main import main
from cabinet.service.pages import preview
from tests.service.at_the_menu import Operator


def command(cabinet, *arguments):
    assert main([*map(str, arguments), "--data", str(cabinet.store.folder)]) == 0
    cabinet.wait(125)


def import_photos(cabinet, folder, count):
    folder.mkdir(exist_ok=True)
    for number in range(count):
        photo = Image.new("RGB", (90, 90), (250 - 80 * number, 80 * number, 60))
        ImageDraw.Draw(photo).ellipse((25 * number, 0, 25 * number + 30, 60), "white")
        photo.save(folder / f"{number}.png")
    command(cabinet, "deck", "import", folder, "--name", "Ours")


def test_language_volume_and_rotation_follow_the_settings(cabinet):
    for key, value in (("language", "ro"), ("volume", 30), ("rotation", 90)):
        command(cabinet, "settings", "set", key, value)
    assert cabinet.supervisor.screen.texts.language == "ro"
    assert cabinet.rig.speaker.volume_percent == 30
    assert (cabinet.shot().get_size(), cabinet.supervisor.screen.size) == ((640, 480), (240, 320))


def test_the_menu_leaves_a_new_languages_files_to_the_job_that_reads_them(cabinet, monkeypatch):
    asked = []
    monkeypatch.setattr("cabinet.alerts.text_faults", lambda language: asked.append(language) or {})
    cabinet.press("service")
    with monkeypatch.context() as slow_disk:
        slow_disk.setattr(cabinet.jobs, "submit", lambda *_: None)
        cabinet.store.settings.set("language", "sk")
        cabinet.wait(125)
    assert asked == []
    cabinet.store.settings.set("language", "ro")
    cabinet.wait(125)
    assert set(asked) == {"ro"}


@pytest.fixture
def spoilt_romanian(extra_assets):
    extra_assets("texts/ro.toml", '"')


def test_a_translation_that_cannot_be_read_is_named_and_english_stands_in(spoilt_romanian, switch_on, caplog):
    operator = Operator(switch_on())
    operator.enter("settings", "venue").nudge("language")
    assert "ro ◀ Limbă" in operator.sees()
    assert "texts/ro.toml" in caplog.text
    assert "Press start" in Operator(switch_on()).sees()
    assert "Unterminated string" in caplog.text


def test_a_deck_imported_anew_is_picked_up_but_not_in_mid_game(cabinet, tmp_path):
    import_photos(cabinet, tmp_path / "photos", 2)
    command(cabinet, "settings", "set", "matching.pictures", "Ours")
    cabinet.start("matching")
    import_photos(cabinet, tmp_path / "photos", 3)
    assert len(cabinet.supervisor.screen.photos.faces) == 2
    cabinet.wait_for("attract")
    assert len(cabinet.supervisor.screen.photos.faces) == 3
    command(cabinet, "settings", "set", "matching.pictures", "builtin")
    assert cabinet.supervisor.screen.photos.faces == ()


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give files away")
def test_a_deck_imported_by_root_belongs_to_the_cabinets_user(cabinet, tmp_path):
    os.chown(cabinet.store.folder, 4321, 4321)
    import_photos(cabinet, tmp_path / "photos", 2)
    assert {path.stat().st_uid for path in cabinet.store.folder.glob("decks/**/*")} == {4321}


def test_the_overlay_is_drawn_only_when_it_is_on(cabinet):
    def corner():
        return pygame.transform.average_color(cabinet.shot(), (0, 0, 120, 22))

    cabinet.wait(10)
    plain = corner()
    cabinet.set(overlay=True)
    assert corner()[1] > plain[1] + 10


def test_one_more_go_is_played_under_the_settings_as_they_now_stand(cabinet):
    cabinet.set(matching__deck="2x2").play("matching")
    cabinet.sign("")
    command(cabinet, "settings", "set", "matching.deck", "3x2")
    cabinet.tap("start", "start")
    assert (cabinet.scene, cabinet["state"]["columns"]) == ("play", 3)


@pytest.mark.parametrize("text", ["\U0001f469\u200d\u2764\ufe0f\u200d\U0001f468", "5\u202f€", "\U0001fa77"])
def test_a_text_pasted_from_a_phone_is_taken_and_drawn(cabinet, text):
    command(cabinet, "settings", "set", "venue.message", text)
    cabinet.status()
    assert cabinet.store.settings["venue.message"] == text


def test_photos_that_are_no_longer_in_use_are_let_go(cabinet, tmp_path, monkeypatch):
    import_photos(cabinet, tmp_path / "photos", 3)
    loaded, load_photos = [], photo_watch.load_photos

    def watched_load(*arguments):
        photos = load_photos(*arguments)
        loaded.extend(map(weakref.ref, photos.faces))
        return photos

    for module in (photo_watch, preview):
        monkeypatch.setattr(module, "load_photos", watched_load)
    cabinet.set(matching__pictures="Ours").start("matching")
    cabinet.status()
    cabinet.finish()
    cabinet.status()
    cabinet.wait_for("attract")
    Operator(cabinet).enter("decks", "deck.Ours").tap("a")
    cabinet.status()
    cabinet.set(matching__pictures="builtin").press("service")
    cabinet.wait(120)
    cabinet.status()
    assert len(loaded) == 6
    assert [face for face in loaded if face()] == []
