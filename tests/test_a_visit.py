"""Whole visits, through the mock pins."""

import pytest

from tests.installed import GAMES


def names_and_points(cabinet, game):
    [(_, board)] = cabinet.store.scores.boards(game)
    return [(entry.name, entry.points) for entry in cabinet.store.scores.top(game, board)]


@pytest.mark.parametrize("game", GAMES)
def test_a_stranger_plays_signs_and_finds_the_score_after_a_restart(switch_on, game):
    cabinet = switch_on()
    assert cabinet.scene == "attract"
    points = cabinet.play(game)
    cabinet.sign("OWL")
    assert cabinet.scene == "leaderboard"
    cabinet.wait_for("attract")
    assert points > 0
    assert names_and_points(switch_on(), game) == [("OWL", points)]


def test_a_score_is_stored_before_any_name_is_asked_for(switch_on):
    points = switch_on().play("matching")
    assert names_and_points(switch_on(), "matching") == [("---", points)]


def test_start_goes_forward_one_scene_a_press(cabinet):
    for scene in ("select", "intro", "play"):
        cabinet.press("start")
        assert cabinet.scene == scene


def test_b_goes_back(cabinet):
    cabinet.open_intro("maze")
    cabinet.press("b")
    assert (cabinet.scene, cabinet["cursor"]) == ("select", "maze")
    cabinet.press("b")
    assert cabinet.scene == "attract"


def test_a_single_game_skips_the_select_screen(cabinet):
    cabinet.set(logic__enabled=False, maze__enabled=False).press("start")
    assert cabinet.scene == "intro"
    cabinet.press("start")
    assert cabinet["game"] == "matching"


def test_one_more_go_is_two_presses_and_the_name_is_ready(cabinet):
    first = cabinet.set(matching__deck="2x2").play("matching")
    cabinet.sign("BEA")
    cabinet.wait(30)
    cabinet.tap("start", "start")
    second = cabinet.finish()
    cabinet.sign("")
    assert sorted(names_and_points(cabinet, "matching")) == sorted([("BEA", first), ("BEA", second)])


def test_the_intro_offers_the_operators_choice_and_the_players_change_is_not_stored(cabinet):
    cabinet.set(logic__holes=True).open_intro("logic")
    cabinet.point_at("logic.repeats", "up")
    cabinet.tap("a", "start")
    options = cabinet.supervisor.scene.match.options
    assert (options["logic.holes"], options["logic.repeats"]) == (True, False)
    assert cabinet.store.settings["logic.repeats"] is True


def test_both_players_of_a_maze_game_pay_and_both_sign(cabinet):
    cabinet.set(free_play=False).press("coin")
    cabinet.wait(3)
    cabinet.point_at("maze")
    cabinet.tap("start", "up", "right", "start")
    assert (cabinet.scene, cabinet["credits"]) == ("intro", 1)
    cabinet.tap("coin", "start")
    assert (cabinet.scene, cabinet["credits"]) == ("play", 0)
    cabinet.finish()
    cabinet.sign("ONE")
    cabinet.sign("TWO")
    assert {name for name, _ in names_and_points(cabinet, "maze")} == {"ONE", "TWO"}


def test_a_score_of_zero_is_not_asked_for_a_name(cabinet):
    cabinet.start("matching")
    cabinet.wait_for("thanks")
    cabinet.wait_for("name", "leaderboard")
    assert cabinet.scene == "leaderboard"
    assert cabinet.store.scores.boards() == []


def test_a_closed_switch_changes_the_very_next_frame(cabinet):
    cabinet.start("matching")
    cabinet.wait(30)
    cabinet.hold("right")
    cabinet.wait(1)
    assert cabinet["cursor"] == "1"
