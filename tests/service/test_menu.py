"""What holds for the whole menu: who can open it, how it is left, and that every page explains itself."""

import random

import pytest

from cabinet.service.page import PATIENCE_TICKS
from tests.service.at_the_menu import Operator, record_play
from tests.service.tour import tour

PLAYERS_CONTROLS = ("up", "down", "left", "right", "a", "b", "start")
SMALLEST = ((320, 240), (224, 288))


@pytest.mark.long
def test_every_page_shows_its_help_and_keys(cabinet, tmp_path):
    for name in tour(cabinet, tmp_path):
        page = Operator(cabinet).menu.pages[-1]
        assert page.help, name
        assert page.hints or page.working, name


def test_the_service_button_opens_the_menu_and_leaves_it_from_any_depth(operator):
    operator.enter("settings", "prices", "credit.cents")
    assert operator.cabinet.scene == "service"
    operator.tap("service")
    assert operator.cabinet.scene == "attract"


def test_b_goes_back_a_page_at_a_time_to_the_row_it_came_from(operator):
    operator.enter("settings", "sound").tap("b")
    assert operator.cursor == "sound"
    operator.tap("b")
    assert operator.cursor == "settings"
    operator.tap("b")
    assert operator.cabinet.scene == "attract"


def test_no_player_control_changes_a_setting_quits_or_powers_off(cabinet, monkeypatch):
    asked = []
    monkeypatch.setattr(cabinet.rig.host, "power", asked.append)
    before, dice = dict(cabinet.store.settings.own), random.Random(4)
    for _ in range(500):
        control = dice.choice((*PLAYERS_CONTROLS, "coin"))
        dice.choice((cabinet.press, cabinet.press, cabinet.hold, cabinet.release))(control)
        cabinet.wait(dice.randrange(8))
        assert cabinet.scene != "service"
    assert (cabinet.store.settings.own, asked, cabinet.supervisor.over) == (before, [], False)


@pytest.mark.parametrize(
    ("path", "stuck"),
    [
        ((), "service"),
        pytest.param(("tests", "switches"), "b", marks=pytest.mark.long),
        (("tests", "switches"), "a"),
        pytest.param(("settings", "venue", "venue.message"), "right", marks=pytest.mark.long),
        pytest.param(("tests", "patterns"), "right", marks=pytest.mark.long),
        (("controls", "wizard"), "up"),
        pytest.param(("system", "shut_down"), "left", marks=pytest.mark.long),
    ],
)
def test_a_page_left_alone_goes_back_to_attract_even_with_a_switch_stuck(cabinet, operator, path, stuck):
    if path:
        operator.enter(*path)
    cabinet.hold(stuck)
    cabinet.wait(6)
    assert cabinet.scene == "service"
    assert cabinet.wait_for("attract") <= PATIENCE_TICKS + 30 * 60


def test_the_press_that_answers_the_warning_does_nothing_else(cabinet, operator):
    operator.enter("settings", "prices")
    cabinet.wait(PATIENCE_TICKS - 120)
    assert "Still there?" in operator.sees()
    operator.tap("a")
    cabinet.wait(600)
    assert (operator.cursor, cabinet.store.settings["free_play"]) == ("free_play", True)


def test_coins_in_the_menu_are_test_coins(cabinet, operator):
    cabinet.set(free_play=False)
    operator.enter("books").tap("coin")
    assert "Test coin: €0.50" in operator.sees()
    totals = cabinet.store.books.lifetime
    assert (cabinet["credits"], totals.cents, totals.test_cents) == (0, 0, 50)
    operator.tap("service", "coin")
    assert cabinet["credits"] == 1


def test_a_coin_is_a_real_one_until_the_pin_is_given(cabinet, operator):
    cabinet.set(free_play=False)
    cabinet.store.wait_for(cabinet.store.pin.set, "2580")
    operator.enter().tap("coin")
    assert (cabinet["credits"], cabinet.store.books.lifetime.cents) == (1, 50)
    assert "Credits: 1" in operator.sees()
    operator.key_in("2580").tap("coin")
    assert (cabinet["credits"], cabinet.store.books.lifetime.test_cents) == (1, 50)


def test_an_answer_that_comes_after_the_menu_was_left_opens_nothing(cabinet, operator, monkeypatch):
    late = []
    monkeypatch.setattr(cabinet.store.books, "audit", lambda done, failed: late.append(done))
    operator.enter("books", "audit")
    assert operator.cursor == "wait"
    operator.enter()
    late[0]([])
    cabinet.wait(2)
    assert operator.cursor == "status"


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.long) for seed in range(1, 5))])
def test_random_presses_in_the_menu_never_raise(switch_on, stick, seed):
    cabinet, dice = switch_on(size=SMALLEST[seed % 2]), random.Random(seed)
    record_play(cabinet, "maze", 500, "OWL")
    controls = (*PLAYERS_CONTROLS, "a", "a", "down", "down", "b", "coin")
    for _ in range(2500 if seed else 300):
        if cabinet.scene != "service" or dice.random() < 0.02:
            Operator(cabinet).hold("b", 130)  # the only way out of the switch test
            Operator(cabinet).enter().tap(*["down"] * dice.randrange(10))
        cabinet.press(dice.choice(controls))
        cabinet.status()
    assert not cabinet.supervisor.screen.misfits
