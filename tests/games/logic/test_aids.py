"""Bringing the last row back, crossing colours out, and the warning against a repeated guess."""

import pytest

from cabinet.games.contract import DOWN, LEFT, RIGHT, RULES_VERSION, START, UP, A, B
from cabinet.games.dice import Dice
from cabinet.games.logic.commentary import remark
from cabinet.games.logic.feedback import Notice
from cabinet.games.logic.sounds import Sound
from tests.games.logic.table import Table


@pytest.fixture
def table():
    table = Table("13526")
    table.guess("12344")
    return table


def guesses(table):
    return ["".join(map(str, row["guess"])) for row in table.rules.state()["rows"]]


def test_b_on_an_empty_row_brings_the_last_row_back_and_the_stick_changes_it_in_place(table):
    table.press(B)
    assert (table.pegs, table.rules.cursor) == ([1, 2, 3, 4, 4], "place_1")
    table.press(RIGHT, UP, START)
    table.press(B, DOWN, LEFT, UP, UP, START)
    assert guesses(table) == ["12344", "13344", "83346"]
    assert table.rules.cursor == "1"


def test_a_steps_along_a_row_that_was_brought_back_and_then_goes_to_ok(table):
    table.press(B, UP, *[A] * 5)
    assert (table.rules.cursor, table.rules.score) == ("ok", 1)
    table.press(A)
    assert guesses(table)[-1] == "22344"


def test_b_puts_a_row_that_was_brought_back_away(table):
    table.press(B, B)
    assert (table.pegs, table.rules.cursor) == ([], "1")


def test_clearing_a_row_with_too_many_presses_of_b_leaves_it_empty(table):
    table.pick(*"123")
    table.press(*[B] * 30)
    assert (table.pegs, table.notice) == ([], Notice.EMPTY)
    table.wait(30)
    table.press(B)
    assert table.pegs == [1, 2, 3, 4, 4]


def test_start_crosses_a_colour_out_and_in_again(table):
    table.press(RIGHT, START)
    assert (table.guesser.crossed, table.rules.score) == ({2}, 1)
    table.press(START)
    assert table.guesser.crossed == set()


def test_a_crossed_colour_is_passed_over_in_place_but_can_still_be_picked(table):
    table.press(RIGHT, START, B, UP)
    assert table.pegs[0] == 3
    table.press(B, A)
    assert table.pegs == [2]


def test_with_every_colour_crossed_out_a_peg_can_still_be_changed(table):
    table.touch("cross", *"12345678")
    table.press(B, UP)
    assert table.pegs[0] == 2


@pytest.mark.parametrize(("guessed", "version"), [((), 2), (("12344",), 1)])
def test_there_are_no_aids_before_the_first_row_nor_under_the_first_rules(guessed, version):
    table = Table("13526", facts={RULES_VERSION: version})
    table.guess(*guessed)
    table.press(B, START)
    table.touch("again", "cross")
    assert (table.pegs, table.guesser.crossed, table.sounds[-2:]) == ([], set(), [Sound.REFUSE] * 2)


def test_a_repeated_guess_is_warned_of_while_it_stands_ready_and_one_press_still_spends_it(table):
    table.guess("55555")
    table.pick(*"1234")
    assert Sound.REPEATED not in table.sounds
    table.pick("4")
    said = remark(table.rules, False)
    assert (said.key, said.number, table.sounds[-1]) == ("say.repeated", 1, Sound.REPEATED)
    table.press(A)
    assert guesses(table) == ["12344", "55555", "12344"]


@pytest.mark.parametrize("seed", range(4))
def test_every_press_that_the_first_rules_accept_does_the_same_with_the_aids(seed):
    dice = Dice(seed)
    old, new = (Table(seed=seed, holes=seed % 2 == 0, facts={RULES_VERSION: version}) for version in (1, 2))
    for _ in range(1500):
        control = dice.pick([UP, DOWN, LEFT, RIGHT, A, A, A, B, START])
        refused = {B: not old.pegs, START: len(old.pegs) < 5, A: old.rules.cursor == "yes"}
        if not refused.get(control):
            old.press(control)
            new.press(control)
        assert (new.rules.cursor, new.rules.state()) == (old.rules.cursor, old.rules.state())
    assert new.rules.score > 10
