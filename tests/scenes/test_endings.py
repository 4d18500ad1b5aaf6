"""What happens between the end of one game and the start of the next."""

import pytest

from tests.installed import GAMES
from tests.scenes.staging import begin, end_game, put_on_board, start_event

SECOND = 60
QUICK = {"matching__deck": "2x2", "maze__lives": 1}


@pytest.fixture
def just_finished(cabinet):
    cabinet.set(**QUICK).play("matching")
    return cabinet


def names(cabinet):
    scores = cabinet.store.scores
    return [entry.name for game, board in scores.boards() for entry in scores.top(game, board)]


def tap_start_until_playing(cabinet):
    """Three times a second. Returns how many ticks it took."""
    for tick in range(20 * SECOND):
        cabinet.rig.flip("start", tick % 20 < 3)
        cabinet.wait(1)
        if cabinet.scene == "play":
            cabinet.release("start")
            return tick
    raise AssertionError(f"still in {cabinet.scene}")


def test_the_ending_plays_on_the_field_before_the_thank_you(just_finished):
    first = just_finished.look()
    assert (first["scene"], first["targets"]) == ("thanks", {})
    assert "Thank you!" not in first["texts"]
    just_finished.wait(3 * SECOND + 1)
    assert {"Thank you!", "Go on"} <= set(just_finished.look()["texts"])


def test_thanks_is_deaf_for_two_seconds(just_finished):
    just_finished.wait(100)
    just_finished.press("start")
    just_finished.wait(14)
    assert just_finished.scene == "thanks"
    just_finished.press("start")
    assert just_finished.scene == "name"


def test_beating_the_record_is_the_headline(cabinet):
    put_on_board(cabinet, "matching", 10, "OLD", **QUICK)
    cabinet.play("matching")
    cabinet.wait_for_target("start")
    assert "New record!" in cabinet.look()["texts"]


@pytest.mark.parametrize("record", [True, False])
@pytest.mark.parametrize("game", [pytest.param(game, marks=[pytest.mark.long] * (game == "logic")) for game in GAMES])
def test_tapping_start_is_in_the_next_game_within_six_seconds_and_signs_nothing(cabinet, game, record):
    for _ in range(0 if record else 10):
        put_on_board(cabinet, game, 1 if GAMES[game].fewer_is_better else 900_000, **QUICK)
    cabinet.set(free_play=False, **QUICK).store.ledger.add_service_credits(2)
    cabinet.play(game)
    cabinet.wait(1)
    assert cabinet.supervisor.context.session.placings[0].is_record == record
    assert tap_start_until_playing(cabinet) <= 6 * SECOND
    assert (cabinet["game"], cabinet["credits"], set(names(cabinet))) == (game, 0, {"---"})


@pytest.mark.long
@pytest.mark.parametrize(("game", "mode"), [(game.id, mode.id) for game in GAMES.values() for mode in game.modes])
def test_tapping_start_is_in_the_next_game_within_six_seconds_in_every_mode(cabinet, game, mode):
    begin(cabinet, game, panel__sticks=2, **QUICK, **{f"{game}__mode": mode})
    cabinet.play_as_the_bot(60 * SECOND)
    cabinet.wait_for("thanks")
    assert tap_start_until_playing(cabinet) <= 6 * SECOND
    assert (cabinet.supervisor.scene.match.mode.id, set(names(cabinet)) - {"---"}) == (mode, set())


@pytest.mark.parametrize("late_ticks", [70, 100, 125, 200])
def test_tapping_that_begins_late_signs_nothing_either(just_finished, late_ticks):
    just_finished.wait(late_ticks)
    assert late_ticks + tap_start_until_playing(just_finished) <= 6 * SECOND
    assert names(just_finished) == ["---"]


@pytest.mark.parametrize("game", ["matching", pytest.param("logic", marks=pytest.mark.long)])
def test_a_keen_guest_of_an_event_passes_the_name_screen_in_time(cabinet, game):
    start_event(cabinet, games=(game,))
    cabinet.play(game)
    assert tap_start_until_playing(cabinet) <= 6 * SECOND
    assert ("record" in cabinet.rig.speaker.played, names(cabinet)) == (True, ["---"])


def test_the_scores_that_a_keen_player_skipped_get_the_name_signed_later(just_finished):
    tap_start_until_playing(just_finished)
    just_finished.finish()
    just_finished.sign("ZOE")
    assert names(just_finished) == ["ZOE", "ZOE"]


def test_a_keen_player_whose_last_game_scored_nothing_is_still_asked_to_sign(just_finished):
    tap_start_until_playing(just_finished)
    end_game(just_finished)
    just_finished.sign("ZOE")
    assert names(just_finished) == ["ZOE"]


def test_hammering_a_skips_nothing_pays_nothing_and_is_offered_nothing(just_finished):
    seen = []
    for _ in range(100):
        just_finished.press("a")
        seen.append(just_finished.scene)
        assert not just_finished.supervisor.scene.hints()
    assert (set(seen), names(just_finished)) == ({"thanks", "name"}, ["---"])
    just_finished.wait(30)
    just_finished.sign("ZOE")
    assert names(just_finished) == ["ZOE"]


def test_whenever_start_is_offered_a_press_is_heard(just_finished):
    for tick in range(6 * SECOND):
        offered = tick % 20 == 0 and "start" in just_finished.supervisor.scene.targets()
        just_finished.rig.flip("start", tick % 20 < 3)
        just_finished.wait(1)
        if offered:
            break
    assert offered
    assert just_finished.scene != "thanks"


def test_a_keen_player_with_no_credit_left_is_asked_for_a_name(cabinet):
    cabinet.set(free_play=False, **QUICK).store.ledger.add_service_credits(1)
    cabinet.play("matching")
    for _ in range(30):
        cabinet.press("start")
        cabinet.wait(14)
    assert (cabinet.scene, names(cabinet)) == ("name", ["---"])


@pytest.mark.parametrize(("credits", "scene"), [(1, "attract"), (2, "select")])
def test_done_leads_to_select_while_credits_are_left(cabinet, credits, scene):
    cabinet.set(free_play=False).store.ledger.add_service_credits(credits)
    begin(cabinet, "matching")
    end_game(cabinet)
    cabinet.wait_for("leaderboard")
    cabinet.wait(30)
    cabinet.press("b")
    assert cabinet.scene == scene
