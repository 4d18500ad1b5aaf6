import pytest

from cabinet.games.contract import DOWN, LEFT, RIGHT, RULES_VERSION, START, UP, A, B
from cabinet.games.game import Verdict
from cabinet.games.logic.feedback import Notice
from cabinet.games.logic.game import GAME
from cabinet.games.logic.rules import Phase
from tests.games.logic.table import Table


def test_four_directions_with_or_without_a_are_the_eight_colours():
    for shift, colours in ((0, (1, 2, 3, 4)), (A, (5, 6, 7, 8))):
        table = Table(setter="player", holes=True)
        table.step(shift, shift)
        for direction in (UP, RIGHT, DOWN, LEFT):
            table.step(shift | direction, direction)
            table.step(shift)
        table.wait(2)
        assert table.rules.round.secret == colours


def test_a_tapped_alone_is_a_hole_however_short_the_tap():
    table = Table(setter="player", holes=True)
    table.press(A)
    table.step(0, A)
    assert table.rules.round.secret == (0, 0)


def test_a_setter_gets_no_hole_when_holes_are_off():
    table = Table(setter="player")
    table.press(A)
    assert (table.rules.round.secret, table.notice) == ((), Notice.NO_HOLES)


def test_letting_go_of_the_a_that_started_the_game_is_no_hole():
    table = Table(setter="player", holes=True)
    table.wait(3, held=A)
    table.wait(3)
    assert table.rules.round.secret == ()


def test_a_held_or_wobbling_stick_enters_one_peg():
    table = Table(setter="player")
    table.step(UP, UP)
    table.wait(60, held=UP)
    table.step(UP | RIGHT, RIGHT)
    table.wait(2)
    assert table.rules.round.secret == (1,)


def test_a_that_comes_a_moment_after_the_stick_still_picks_the_upper_colour():
    table = Table(setter="player", holes=True)
    table.step(UP, UP)
    table.step(UP | A, A)
    table.step(A)
    table.wait(2)
    assert table.rules.round.secret == (5,)


def test_no_peg_is_lost_to_the_press_that_comes_as_it_is_let_go():
    table = Table(setter="player")
    for direction in (UP, RIGHT, RIGHT, DOWN, LEFT):
        table.step(direction, direction)
    table.press(START)
    assert (table.rules.phase, table.rules.round.secret) == (Phase.HAND_OVER, (1, 2, 2, 3, 4))


def test_a_forbidden_repeat_is_refused_only_at_start_and_b_mends_it():
    table = Table(setter="player", holes=True, repeats=False)
    table.enter("10230")
    assert table.notice is None
    table.press(START)
    assert (table.rules.phase, table.notice) == (Phase.SETTING, Notice.NO_REPEATS)
    table.press(B)
    table.set_code("8")
    assert (table.rules.phase, table.rules.round.secret) == (Phase.GUESSING, (1, 0, 2, 3, 8))


def test_a_code_needs_five_pegs_and_a_hand_over_follows():
    table = Table(setter="player")
    table.enter("1234")
    table.press(START)
    assert table.notice is Notice.UNFINISHED
    table.enter("56")
    table.press(START)
    table.wait(600)
    assert (table.rules.phase, table.rules.round.secret) == (Phase.HAND_OVER, (1, 2, 3, 4, 5))


def test_a_two_player_game_costs_one_credit_and_stays_off_the_boards():
    assert GAME.players({**GAME.defaults(), "logic.setter": "duel"}) == 1
    table = Table(setter="player")
    table.set_code("18273")
    table.guess("18273")
    assert [(score.points, score.ranks) for score in table.rules.result] == [(1, False)]


def test_half_a_code_is_never_shown():
    table = Table(setter="player")
    table.enter("123")
    table.rules.give_up()
    assert table.rules.state() == {"rows": [], "pegs": [], "secret": None}


def duel(second_players_guesses, first_players_guesses, version=2):
    table = Table(setter="duel", rows=10, facts={RULES_VERSION: version})
    table.set_code("11111")
    table.guess(*second_players_guesses)
    table.swap()
    table.set_code("22222")
    for guess in first_players_guesses:
        if table.rules.result is None:
            table.guess(guess)
    return table.rules


@pytest.mark.parametrize(
    ("second", "first", "winner"),
    [
        (["33333", "11111"], ["22222"], 1),
        (["11111"], ["33333", "22222"], 2),
        (["11111"], ["22222"], 0),
        (["33333"] * 10, ["33333"] * 9 + ["22222"], 1),
        (["33333"] * 10, ["33333"] * 10, 0),
    ],
)
def test_in_a_duel_roles_swap_and_fewer_guesses_wins(second, first, winner):
    rules = duel(second, first)
    assert [each.player for each in rules.rounds] == [2, 1]
    assert (rules.winner, rules.result[0].ranks) == (winner, False)
    assert GAME.verdict(rules) == Verdict(winner or None)


@pytest.mark.parametrize(("misses", "winner"), [(1, None), (2, 2)])
def test_a_duel_cut_short_has_a_winner_only_if_it_was_already_lost(misses, winner):
    rules = duel(["33333", "11111"], ["33333"] * misses, version=1)
    rules.give_up()
    assert rules.winner == winner


def test_a_duel_ends_as_soon_as_it_is_decided():
    assert duel(["33333", "11111"], ["33333"]).result is None
    decided = duel(["33333", "11111"], ["33333", "44444"])
    assert decided.result and GAME.verdict(decided) == Verdict(2)


def test_a_duel_of_the_first_rules_is_played_to_the_end():
    assert duel(["33333", "11111"], ["33333", "44444"], version=1).result is None


def test_a_duel_that_is_left_undecided_has_no_verdict():
    rules = duel(["33333", "11111"], ["33333"])
    rules.give_up()
    assert GAME.verdict(rules) is None


@pytest.mark.parametrize(("last", "winner"), [("18273", 2), ("11111", 1)])
def test_a_friends_code_is_won_by_the_guesser_if_it_is_cracked_and_else_by_the_setter(last, winner):
    table = Table(setter="player", rows=10)
    table.set_code("18273")
    table.guess(*["22222"] * 9, last)
    assert GAME.verdict(table.rules) == Verdict(winner)


def test_a_game_against_the_cabinet_has_no_verdict():
    table = Table("11111")
    table.guess("11111")
    assert GAME.verdict(table.rules) is None


def test_the_turn_follows_whoever_has_the_controls():
    table, turns = Table(setter="duel"), []
    table.watch = lambda: turns.append((table.rules.phase.name, GAME.turn(table.rules)))
    for _ in range(2):
        table.set_code("11111")
        table.guess("11111")
        table.swap()
    first = [("SETTING", 1), ("HAND_OVER", 2), ("GUESSING", 2), ("SWAP", 2)]
    assert list(dict.fromkeys(turns)) == [*first, ("SETTING", 2), ("HAND_OVER", 1), ("GUESSING", 1), ("OVER", 1)]


def test_one_press_too_many_does_not_skip_the_swap():
    table = Table(setter="duel")
    table.set_code("11111")
    table.guess("11111")
    table.press(A, A, START)
    assert (table.rules.phase, table.rules.result) == (Phase.SWAP, None)
