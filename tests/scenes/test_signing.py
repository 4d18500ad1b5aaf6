from itertools import combinations, product

import pytest
from pygame import Surface

from cabinet.scenes.name_layout import CODE_SIDE
from cabinet.ui.targets import min_target_side
from tests.scenes.signing import end_game, start_event, store_score


@pytest.fixture
def just_finished(cabinet):
    end_game(cabinet.set(matching__deck="2x2"), 500)
    return cabinet


def names(cabinet):
    return [entry.name for entry in cabinet.store.scores.top("matching", "2x2")]


def test_name_entry_times_out_and_keeps_the_score(just_finished):
    just_finished.wait_for("attract")
    assert names(just_finished) == ["---"]


def test_a_time_out_keeps_the_letters_already_picked(just_finished):
    just_finished.wait_for("name")
    just_finished.tap("right", "a")
    just_finished.wait_for("attract")
    assert names(just_finished) == ["B--"]


def test_start_signs_what_is_shown(just_finished):
    just_finished.sign("")
    assert names(just_finished) == ["AAA"]


def test_b_deletes_and_a_alone_can_sign(just_finished):
    just_finished.wait_for("name")
    just_finished.tap("a", "b", "right", "a", "a", "down", "a")
    assert just_finished["cursor"] == "ok"
    just_finished.press("a")
    assert names(just_finished) == ["BBL"]


def test_a_rude_name_is_refused_and_another_can_be_given(just_finished):
    just_finished.sign("ASS")
    assert (just_finished.scene, names(just_finished)) == ("name", ["---"])
    just_finished.sign("ADA")
    assert names(just_finished) == ["ADA"]


@pytest.mark.parametrize(("language", "name"), [("sk", "ĽÔŽ"), ("ro", "ȘĂȚ")])
def test_a_name_can_use_the_languages_own_letters(cabinet, language, name):
    cabinet.set(matching__deck="2x2", language=language)
    end_game(cabinet, 500)
    cabinet.sign(name)
    assert names(cabinet) == [name]


@pytest.mark.parametrize("button", ["start", "a"])
def test_a_double_press_by_the_first_player_does_not_touch_the_seconds_name(cabinet, button):
    end_game(cabinet.set(matching__deck="2x2"), 500, 400)
    cabinet.tap("right", "a", "a", "a", button)
    cabinet.wait(4)
    cabinet.press(button)
    assert cabinet.scene == "name"
    cabinet.wait(20)
    cabinet.sign("EVA")
    assert names(cabinet) == ["BBB", "EVA"]


def test_a_double_press_on_a_rude_name_does_not_sign_another(just_finished):
    just_finished.sign("ASS")
    just_finished.press("start")
    assert (just_finished.scene, names(just_finished)) == ("name", ["---"])


def test_a_refused_name_keeps_its_letters(just_finished):
    just_finished.sign("ASS")
    just_finished.wait(20)
    just_finished.press("b")
    just_finished.sign("H")
    assert names(just_finished) == ["ASH"]


def test_a_returning_player_signs_in_two_presses_in_any_game(cabinet):
    store_score(cabinet.set(matching__deck="2x2").store, 4, "ZOE", game="logic")
    end_game(cabinet, 500)
    cabinet.tap("b", "start")
    assert names(cabinet) == ["ZOE"]


def test_recent_names_change_no_move_of_the_stick(cabinet):
    store_score(cabinet.set(matching__deck="2x2").store, 4, "ZOE", game="logic")
    end_game(cabinet, 500)
    cabinet.tap("up", "a", "b", "b", "down", "right", "a", "a", "a", "a")
    assert names(cabinet) == ["BBB"]


def test_a_returning_player_sees_their_best_and_their_run_of_nights(cabinet):
    for days_ago, points in ((4, 900), (2, 100), (1, 100)):
        store_score(cabinet.store, points, "ZOE", days_ago=days_ago)
    end_game(cabinet, 500)
    cabinet.press("b")
    assert "Your best: 900 · 3 nights in a row" in cabinet.look()["texts"]


def test_a_record_names_the_score_that_it_beat(cabinet):
    store_score(cabinet.store, 900, "ZOE")
    end_game(cabinet, 950)
    assert {"New record!", "950", "You beat ZOE's 900"} <= set(cabinet.look()["texts"])


def test_a_name_can_be_signed_by_touch_alone(just_finished):
    for target in ("Z", "X", "delete", "O", "E", "ok"):
        just_finished.touch(target)
    assert names(just_finished) == ["ZOE"]


@pytest.mark.long
@pytest.mark.parametrize("size", [(320, 240), (800, 480), (1920, 1080), (224, 288), (480, 800), (1080, 1920)])
def test_every_target_suits_a_finger_and_stays_clear_of_the_code(switch_on, size):
    cabinet = switch_on(size=size)
    screen = cabinet.supervisor.screen
    store_score(cabinet.store, 100, "ZOE", board="2x2")
    for in_event, language in product((False, True), ("en", "sk")):
        if in_event and not cabinet.store.events.running:
            start_event(cabinet.store)
        end_game(cabinet.set(language=language), 500)
        scene = cabinet.supervisor.scene
        scene.code = Surface((CODE_SIDE, CODE_SIDE))
        layout, targets = scene._layout(), list(scene.targets().values())
        parts = [layout.card, layout.name, layout.advice, layout.keys, layout.code, *layout.recent]
        assert not [pair for pair in combinations(parts, 2) if pair[0].colliderect(pair[1])]
        cabinet.press("start")
        cabinet.wait(21)
        targets += cabinet.supervisor.scene.targets().values()
        assert all(min(area.size) >= min_target_side(screen.size) and screen.rect.contains(area) for area in targets)
