import pytest

from cabinet.games.contract import Score
from tests.installed import GAMES


def games_shown(cabinet, ticks=60 * 150):
    """What ran, in order, until the first game came round again."""
    shown = [None]
    for _ in range(ticks // 60):
        cabinet.wait(60)
        status = cabinet.status()
        assert status["scene"] == "attract"
        if status["game"] != shown[-1]:
            shown.append(status["game"])
    shown = [game for game in shown if game]
    return shown[: shown.index(shown[0], 1)]


def test_attract_shows_each_game_played_by_its_bot_and_books_nothing(cabinet):
    assert games_shown(cabinet) == list(GAMES)
    assert cabinet.store.books.lifetime.plays == 0
    assert cabinet.store.scores.boards() == []


def test_a_game_that_is_off_is_not_shown(cabinet):
    assert games_shown(cabinet.set(matching__enabled=False)) == ["logic", "maze"]


@pytest.mark.parametrize("control", ["up", "down", "left", "right", "a", "b", "start", "coin"])
def test_any_control_wakes_it(cabinet, control):
    cabinet.press(control)
    cabinet.wait(10)
    assert (cabinet.scene, cabinet["cursor"]) == ("select", "logic")


def test_waking_a_demo_puts_the_cursor_on_its_game(cabinet):
    while cabinet["game"] != "matching":
        cabinet.wait(60)
    cabinet.press("start")
    assert cabinet["cursor"] == "matching"


@pytest.mark.parametrize("wanted", [False, True])
def test_attract_is_silent_unless_the_operator_wants_sound(switch_on, wanted):
    switch_on().set(attract_sound=wanted)
    cabinet = switch_on()
    cabinet.wait(60 * 20)
    assert bool(cabinet.rig.speaker.played) == wanted


def test_the_maze_champions_game_is_shown_again_move_for_move(switch_on):
    cabinet = switch_on().set(logic__enabled=False, matching__enabled=False, maze__lives=1)
    points = cabinet.play("maze")
    last = cabinet["state"]
    cabinet.sign("ACE")
    cabinet = switch_on(seed=9)
    while not (cabinet.supervisor.scene.match and cabinet.supervisor.scene.match.result and cabinet["state"] == last):
        cabinet.wait(20)
        assert cabinet.ticks < 60 * 120
    assert cabinet.status()["score"] == points


def test_a_damaged_champions_replay_is_skipped(cabinet):
    ledger = cabinet.store.ledger
    ledger.start_play("maze", "house", 1, lambda play: ledger.finish_play(play, [Score(500, 600)], b"cabinet-rep\xff"))
    cabinet.wait(2)
    assert cabinet.store.scores.champion("maze", "house")
    assert games_shown(cabinet) == list(GAMES)
