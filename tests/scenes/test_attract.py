import pytest

from cabinet.games.contract import DAY, Score
from tests.installed import GAMES
from tests.scenes.staging import put_on_board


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


@pytest.mark.long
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


@pytest.mark.long
def test_a_damaged_champions_replay_is_skipped(cabinet):
    ledger = cabinet.store.ledger
    ledger.start_play("maze", "house", 1, lambda play: ledger.finish_play(play, [Score(500, 600)], b"cabinet-rep\xff"))
    cabinet.wait(2)
    assert cabinet.store.scores.champion("maze", "house")
    assert games_shown(cabinet) == list(GAMES)


def pages(cabinet, count):
    """Turns the pages without waiting for them."""
    scene = cabinet.supervisor.scene
    for _ in range(count):
        scene.end_page_within(2)
        cabinet.wait(2)
        yield scene


@pytest.mark.parametrize("sticks", [1, 2])
def test_each_mode_that_can_be_played_has_its_demo_in_turn(switch_on, sticks):
    switch_on().set(panel__sticks=sticks)
    cabinet = switch_on()
    demos = [scene.match for scene in pages(cabinet, 18) if scene.match]
    playable = {(game.id, mode.id) for game in GAMES.values() for mode in game.modes if mode.min_sticks <= sticks}
    assert {(demo.game.id, demo.mode.id) for demo in demos} == playable
    assert cabinet.store.scores.today not in {demo.options[DAY] for demo in demos}


def test_the_boards_that_have_entries_are_shown_and_no_others(cabinet):
    cabinet.set(matching__enabled=False)
    for board in ("distinct", "repeats-holes", "puzzle"):
        put_on_board(cabinet, "logic", 7, "ADA", board=board)
    shown = [set(cabinet.look()["texts"]) for scene in pages(cabinet, 16) if scene._page.game and not scene.match]
    titles = {
        GAMES["logic"].board_title(cabinet.supervisor.screen.texts, board) for _, board in cabinet.store.scores.boards()
    }
    assert titles <= set().union(*shown)
    assert not any(cabinet.supervisor.screen.texts("board.empty") in page for page in shown)


def test_each_screen_names_the_tune_that_suits_it(cabinet):
    assert [scene.tune for scene in pages(cabinet, 2)] == ["logic", "matching"]
    cabinet.press("start")
    assert cabinet.supervisor.scene.tune == "menus"
    cabinet.tap("start", "start")
    assert (cabinet.supervisor.scene.tune, cabinet.supervisor.scene.urgent) == ("matching", False)
    cabinet.wait(40 * 60)
    assert cabinet.supervisor.scene.urgent
