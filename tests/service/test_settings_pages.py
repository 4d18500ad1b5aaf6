"""Settings, the keyboard, the clock and the PIN."""

from datetime import datetime

import pytest

from hardware.host.linux import LinuxHost
from tests.service.at_the_menu import Operator
from tests.systemd.programs import Programs

ONLY_ONE_CHOICE = ("matching.pictures", "maze.set", "sound.output")  # until a deck, a pack or a card is added


def test_every_setting_has_a_row_that_changes_it_for_good(switch_on):
    cabinet = switch_on()
    operator, settings, changed = Operator(cabinet), cabinet.store.settings, {}
    for group in settings.groups:
        operator.enter("settings", group.id)
        for option in group.options:
            if option.key in ONLY_ONE_CHOICE or option.key == "maze.enabled":  # the last game stays on
                continue
            operator.point(option.key)
            if option.is_text:
                operator.tap("a", "a", "start")
            else:
                operator.tap("right")
            changed[option.key] = settings[option.key]
            assert changed[option.key] != option.default, option.key
    assert changed.items() <= switch_on().store.settings.own.items()


def test_presses_quicker_than_the_disk_all_count(cabinet, operator, monkeypatch):
    waiting, store_it = [], cabinet.store.settings.set
    monkeypatch.setattr(cabinet.store.settings, "set", lambda *write: waiting.append(write))
    operator.enter("settings", "sound").nudge("volume", "left", 3)
    for write in waiting:
        store_it(*write)
    cabinet.wait(2)
    assert cabinet.store.settings["volume"] == cabinet.rig.speaker.volume_percent == 40


def test_a_held_stick_runs_a_number_on_but_not_for_ever(cabinet, operator):
    operator.enter("settings", "prices").point("credit.cents")
    cabinet.hold("right")
    cabinet.wait(7 * 60)
    price = cabinet.store.settings["credit.cents"]
    cabinet.wait(10 * 60)
    assert cabinet.store.settings["credit.cents"] == price > 200


def test_a_held_stick_does_not_spin_the_picture(cabinet, operator):
    operator.enter("settings", "screen").point("rotation").hold("right", 100)
    assert cabinet.store.settings["rotation"] == 90


def test_a_price_is_dialled_to_the_cent_and_never_to_nothing(cabinet, operator):
    operator.enter("settings", "prices", "credit.cents").tap("left", *["down"] * 5, "a")
    assert "From €0.01" in operator.sees()
    assert cabinet.store.settings["credit.cents"] == 50
    operator.tap("left", "up", "right", "right", "down", "a")
    assert (cabinet.store.settings["credit.cents"], operator.cursor) == (109, "credit.cents")


def test_the_last_game_stays_on(cabinet, operator):
    operator.enter("settings", "games", "logic.enabled", "matching.enabled", "maze.enabled")
    assert cabinet.store.settings.games_on == ("maze",)
    assert "At least one game must stay on." in operator.sees()
    assert "On ◀ Maze" in operator.sees()


@pytest.mark.parametrize(("language", "words"), [("sk", "Ľúbi ťa, Žofia!"), ("ro", "Și țuică: 5+1 ♥")])
def test_the_keyboard_has_the_languages_letters_in_both_cases_and_punctuation(cabinet, operator, language, words):
    cabinet.set(language=language)
    operator.enter("settings", "venue", "venue.message").key_in(words)
    assert cabinet.store.settings["venue.message"] == words


def test_b_deletes_and_a_cancelled_text_is_not_stored(cabinet, operator):
    cabinet.set(venue__message="Quiz")
    operator.enter("settings", "venue", "venue.message").tap("b", "start")
    assert cabinet.store.settings["venue.message"] == "Qui"
    operator.tap("a")
    operator.key("clear")
    operator.key("cancel")
    assert (cabinet.store.settings["venue.message"], operator.cursor) == ("Qui", "venue.message")


def test_the_menu_changes_language_at_once(operator):
    operator.enter("settings", "venue").nudge("language", "left")
    assert "Podnik" in operator.sees()


def test_a_value_that_an_event_overlays_says_so(cabinet, operator):
    store = cabinet.set(free_play=False).store
    store.wait_for(store.events.start, store.wait_for(store.events.create, "Expo"))
    seen = operator.enter("settings", "prices").sees()
    assert "During the event it is: On." in seen
    assert "Off ◀ ★Free play" in seen


def test_the_clock_is_set_in_local_time_and_february_is_short(cabinet, operator, tmp_path, monkeypatch):
    programs = Programs(tmp_path / "bin", monkeypatch)
    programs.add("busctl", script="echo b false")
    cabinet.rig.host = LinuxHost(in_cabinet=True)
    cabinet.switched_on_at = datetime(2026, 3, 31, 20, 15).timestamp()
    operator.enter("settings", "clock").tap("up", "right", "down", "a")
    assert f"SetTime xbb {int(datetime(2027, 2, 28, 20, 15).timestamp())}000000 " in programs.calls[-1]
    assert "The clock is set." in operator.sees()


def test_an_unset_clock_can_be_dialled(cabinet, operator):
    cabinet.switched_on_at = 0
    assert "2025" in operator.enter("settings", "clock").sees()


def test_a_pin_guards_the_menu_until_it_is_removed(cabinet, operator):
    operator.enter("settings", "pin", "set_pin").key_in("2580").key_in("2580")
    operator.enter().type("258")
    assert "258" not in operator.sees()
    operator.key_in("1")
    assert "That is not the PIN." in operator.sees()
    operator.key_in("2580").choose("settings", "pin", "clear_pin").agree()
    assert operator.enter().cursor == "status"


def test_a_new_pin_must_be_typed_the_same_twice(cabinet, operator):
    operator.enter("settings", "pin", "set_pin").key_in("2580").key_in("2581")
    assert "did not match" in operator.sees()
    assert not cabinet.store.pin.is_set


def test_wrong_pins_are_slowed_even_across_visits(cabinet, operator):
    cabinet.store.wait_for(cabinet.store.pin.set, "1111")
    for _ in range(3):
        operator.enter().key_in("2222")
    operator.enter().key_in("1111")
    assert "Seconds to wait" in operator.sees()
    cabinet.wait(5 * 60)
    operator.tap("a")
    assert operator.cursor == "status"


def test_holding_service_is_no_way_round_the_pin(cabinet, operator):
    cabinet.store.wait_for(cabinet.store.pin.set, "1111")
    operator.hold("service", 6 * 60)
    assert "Enter the PIN" in operator.sees()
