"""The select screen and the intro."""

import threading
from datetime import date

import pytest

from cabinet.games.catalogue import Catalogue
from cabinet.games.contract import DAY, PAID, STICKS, TOUCH
from cabinet.options import Option
from cabinet.scenes.preparation import MAX_PREPARING_TICKS
from tests.installed import GAMES
from tests.scenes.staging import begin, open_intro, put_on_board

EIGHT = [f"game{number}" for number in range(8)]


def options(cabinet):
    return cabinet.supervisor.context.session.options


def only(game, **changes):
    return Catalogue([GAMES[game]._replace(**changes)])


def test_select_shows_the_record_and_that_two_can_play(cabinet):
    put_on_board(cabinet, "maze", 4320, "ADA")
    cabinet.press("start")
    texts = cabinet.look()["texts"]
    assert {"ADA", "Points: 4320"} <= set(texts)
    assert (texts.count("1-2 players"), texts.count("Be the first!")) == (3, 2)


def test_a_game_that_two_cannot_play_says_so(switch_on):
    alone = GAMES["logic"]._replace(verdict=None)  # its race needs a second stick
    cabinet = switch_on(catalogue=Catalogue([alone, GAMES["maze"]]))
    cabinet.press("start")
    assert cabinet.look()["texts"].count("1 player") == 1
    cabinet.set(panel__sticks=2).tap("b", "start")
    assert "1 player" not in cabinet.look()["texts"]


@pytest.fixture(params=[(640, 480), (480, 640)], ids=["landscape", "portrait"])
def eight_games(switch_on, request):
    maze = GAMES["maze"]
    copies = [maze._replace(id=name, options=tuple(it._replace(player=False) for it in maze.options)) for name in EIGHT]
    cabinet = switch_on(catalogue=Catalogue(copies), size=request.param)
    cabinet.press("start")
    return cabinet


def test_the_stick_reaches_each_of_eight_games(eight_games):
    for game in [*EIGHT, EIGHT[0]]:
        assert eight_games["cursor"] == game
        assert game in eight_games.look()["targets"]
        eight_games.press("right")


def test_a_finger_reaches_each_of_eight_games(eight_games):
    seen = []
    for _ in range(3):
        seen += [name for name in eight_games.look()["targets"] if name in EIGHT]
        eight_games.touch("next")
    assert sorted(set(seen)) == EIGHT
    eight_games.touch("previous")
    eight_games.touch("game7")
    assert (eight_games.scene, eight_games.supervisor.context.session.game.id) == ("intro", "game7")


def test_a_paid_intro_shows_the_record_beside_the_price(cabinet):
    put_on_board(cabinet, "logic", 4, "ADA")
    open_intro(cabinet, "logic", free_play=False)
    assert {"ADA", "Guesses: 4", "Credits needed: 1"} <= set(cabinet.look()["texts"])


@pytest.mark.parametrize(("sticks", "modes"), [(1, ["puzzle", "classic"]), (2, ["puzzle", "race", "classic"])])
def test_sideways_goes_through_the_modes_that_the_panel_has_sticks_for(cabinet, sticks, modes):
    open_intro(cabinet, "logic", panel__sticks=sticks)
    for mode in modes:
        cabinet.press("right")
        assert (cabinet["cursor"], options(cabinet)["logic.mode"]) == ("play", mode)


@pytest.mark.parametrize(("sticks", "mode"), [(1, "classic"), (2, "hunt")])
def test_the_operators_mode_comes_first_if_it_can_be_played(cabinet, sticks, mode):
    cabinet.set(panel__sticks=sticks, maze__mode="hunt").start("maze")
    assert cabinet.supervisor.scene.match.mode.id == mode


def test_a_mode_leaves_out_the_options_that_mean_nothing_in_it(cabinet):
    open_intro(cabinet, "logic", panel__sticks=2, logic__mode="race")
    assert [name for name in cabinet.look()["targets"] if name.startswith("logic.") and "=" not in name] == [
        "logic.holes",
        "logic.repeats",
    ]


@pytest.mark.parametrize(
    ("game", "presses", "key", "value"),
    [
        ("maze", "right", "maze.players", 2),
        ("maze", "left", "maze.players", 2),
        ("maze", "up right", "maze.players", 2),
        ("maze", "down a", "maze.players", 2),
        ("logic", "down left", "logic.setter", "duel"),
        ("logic", "down down a", "logic.holes", True),
        ("logic", "up a", "logic.repeats", False),
        ("logic", "down right up", "logic.setter", "player"),
    ],
)
def test_the_presses_of_the_first_release_still_set_an_option(cabinet, game, presses, key, value):
    cabinet.open_intro(game)
    cabinet.tap(*presses.split(), "start")
    match = cabinet.supervisor.scene.match
    assert (match.options[key], match.mode.id) == (value, "classic")


def test_three_starts_open_classic_logic_on_the_tick_of_the_first_release(cabinet):
    cabinet.tap("start", "start")
    cabinet.hold("start")
    assert cabinet.wait_for("play") == 2
    assert (cabinet["game"], cabinet.supervisor.scene.match.mode.id) == ("logic", "classic")


def test_a_finger_reaches_more_options_than_fit_and_a_number_goes_round(switch_on):
    extra = [Option(f"logic.extra{number}", 2, least=1, most=2, operator=False, player=True) for number in range(4)]
    cabinet = switch_on(catalogue=only("logic", options=(*GAMES["logic"].options, *extra)))
    cabinet.touch("start")
    for _ in range(3):
        cabinet.touch("more")
    cabinet.touch("logic.extra3")
    assert options(cabinet)["logic.extra3"] == 1


def test_a_game_is_told_the_facts(switch_on):
    cabinet = switch_on(day=date(2027, 3, 5)).set(panel__sticks=2, free_play=False)
    cabinet.press("coin")
    begin(cabinet, "logic")
    facts = {key: options(cabinet)[key] for key in (STICKS, TOUCH, DAY, PAID)}
    assert facts == {STICKS: 2, TOUCH: False, DAY: date(2027, 3, 5).toordinal(), PAID: True}


@pytest.mark.parametrize(("game", "mode", "sticks"), [("matching", "versus", 1), ("maze", "together", 2)])
def test_a_game_started_by_touch_has_one_stick_unless_it_needs_two(cabinet, game, mode, sticks):
    open_intro(cabinet, game, panel__sticks=2)
    cabinet.touch(f"{game}.mode={mode}")
    cabinet.touch("play")
    assert (cabinet.scene, options(cabinet)[STICKS], options(cabinet)[TOUCH]) == ("play", sticks, sticks == 1)


@pytest.fixture
def slowly_prepared(switch_on):
    """A paid game that has been asked for, and the switch that lets its preparation end."""
    may_end = threading.Event()
    cabinet = switch_on(catalogue=only("logic", prepare=lambda options: may_end.wait()), threaded=True)
    cabinet.store.wait_for(cabinet.store.ledger.add_service_credits, 1)
    cabinet.set(free_play=False).tap("start", "start")
    cabinet.store.wait_for_the_disk()
    yield cabinet, may_end
    may_end.set()


def test_frames_go_on_while_a_game_is_prepared(slowly_prepared):
    cabinet, may_end = slowly_prepared
    cabinet.wait(30)
    assert "One moment" in cabinet.look()["texts"]
    may_end.set()
    cabinet.wait_for_answers()
    cabinet.wait(1)
    assert cabinet.scene == "play"


def test_a_preparation_that_never_ends_is_refunded(slowly_prepared):
    cabinet, _ = slowly_prepared
    cabinet.wait(MAX_PREPARING_TICKS + 1)
    cabinet.store.settle()
    assert (cabinet.scene, cabinet["credits"]) == ("attract", 1)
