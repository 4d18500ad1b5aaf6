import logging

import pytest

from cabinet.scenes.scene import SceneId
from cabinet.store.store import Store
from tests.installed import GAMES
from tests.scenes.signing import end_game, start_event, store_score

FORM = {"consent": "May we write to you?", "fields": ("E-mail", "Company")}


def participants(cabinet):
    found = cabinet.store.wait_for(cabinet.store.guests.participants, cabinet.store.events.running)
    return [(guest.name, guest.details) for guest in found]


def names(cabinet):
    return [entry.name for entry in cabinet.store.scores.top("matching", "4x4")]


@pytest.fixture
def at_the_consent(cabinet):
    start_event(cabinet.store, **FORM)
    end_game(cabinet, 500)
    cabinet.sign("ZOE")
    cabinet.wait(20)
    return cabinet


@pytest.mark.parametrize(("points", "rank"), [(50, "12th place, 60 short"), (0, "12th place")])
def test_a_guest_is_asked_for_a_name_and_told_their_rank_whatever_they_scored(cabinet, points, rank):
    start_event(cabinet.store)
    for number in range(11):
        store_score(cabinet.store, 100 + 10 * number, f"GUEST {number}")
    end_game(cabinet, points)
    assert (cabinet.scene, rank in " ".join(cabinet.look()["texts"])) == ("name", True)
    cabinet.sign("ZOE")
    assert {rank, "ZOE"} <= set(cabinet.look()["texts"])


def test_a_guest_neither_inherits_nor_sees_an_earlier_name(cabinet):
    store_score(cabinet.store, 100, "BAR")
    start_event(cabinet.store)
    end_game(cabinet, 500)
    session = cabinet.supervisor.context.session
    cabinet.sign("ZOE")
    end_game(cabinet, 400)
    cabinet.supervisor.context.session.names = session.names
    cabinet.supervisor._enter(SceneId.NAME)
    cabinet.wait(2)
    assert not {"ZOE", "BAR"} & set(cabinet.look()["texts"])
    cabinet.tap("b", "start")
    assert names(cabinet) == ["ZOE", "---"]


@pytest.mark.parametrize("button", ["start", "a", "b"])
def test_pressing_on_without_reading_gives_no_consent(at_the_consent, button):
    at_the_consent.press(button)
    assert (at_the_consent.scene, names(at_the_consent), participants(at_the_consent)) == ("leaderboard", ["ZOE"], [])


def test_a_usb_keyboard_types_the_name_and_the_fields_and_none_is_shown_or_logged(cabinet, caplog):
    caplog.set_level(logging.DEBUG)
    start_event(cabinet.store, **FORM)
    end_game(cabinet, 500)
    cabinet.type_keys("Yoshitp\bo\n")
    cabinet.tap("right", "a")
    cabinet.type_keys("yo@example.org\nOwl Ltd\n")
    assert participants(cabinet) == [("YOSHITO", {"E-mail": "yo@example.org", "Company": "Owl Ltd"})]
    assert (cabinet.scene, "example" in f"{cabinet.look()}{caplog.text}") == ("leaderboard", False)


def test_the_form_is_filled_by_touch_and_a_guest_who_leaves_loses_only_the_field_in_hand(at_the_consent):
    for targets in (["yes"], ["shift", "z", "@", "x", "ok"], ["q"]):
        for target in targets:
            at_the_consent.touch(target)
        at_the_consent.wait(20)
    at_the_consent.wait_for("leaderboard")
    assert participants(at_the_consent) == [("ZOE", {"E-mail": "Z@x"})]


def test_the_name_screen_moves_on_when_another_process_signs_the_score(cabinet):
    start_event(cabinet.store, **FORM)
    end_game(cabinet, 500)
    score_id = cabinet.supervisor.scene.waiting[0].placing.entry.id
    with Store(cabinet.store.folder, GAMES, threaded=False, live=False) as outside:
        outside.scores.sign(score_id, "Ana Maria", details={"E-mail": "am@example.org"}, consent=True)
    assert cabinet.wait_for("leaderboard") <= 60
    assert "ANA MARIA" in cabinet.look()["texts"]
    assert participants(cabinet) == [("ANA MARIA", {"E-mail": "am@example.org"})]


@pytest.mark.long
def test_a_double_press_at_the_end_of_a_game_does_not_skip_a_guests_name(cabinet):
    start_event(cabinet.store, deck="2x2", wait_seconds=12)
    cabinet.play("matching")
    while cabinet.scene == "thanks":
        cabinet.wait(30)
        cabinet.press("start")
    cabinet.press("start")
    assert cabinet.scene == "name"
    assert 11 * 60 < cabinet.wait_for("leaderboard") <= 12 * 60
