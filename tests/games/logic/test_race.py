from collections import Counter
from statistics import median

import pytest

from cabinet.games.contract import RIGHT, START, A, Inputs, on_side
from cabinet.games.game import Verdict
from cabinet.games.logic.game import GAME
from cabinet.games.logic.time_limit import PAID_TICKS
from tests.games.logic.table import Table


def race(**options):
    return Table(mode="race", **options)


def test_both_pay_for_a_race_and_it_needs_two_sticks():
    options = {**GAME.defaults(), "logic.mode": "race"}
    assert (GAME.players(options), GAME.mode(options).min_sticks, GAME.mode(options).at_once) == (2, 2, True)


def test_both_have_the_same_code_with_colours_and_places_shuffled_differently():
    pairs = [[each.secret for each in race(seed=seed, holes=True).rules.rounds] for seed in range(900)]
    assert all(sorted(Counter(one).values()) == sorted(Counter(other).values()) for one, other in pairs)
    agreeing = sum(a == b for one, other in pairs for a, b in zip(one, other, strict=True))
    assert 0.09 < agreeing / (5 * len(pairs)) < 0.13  # one in nine, as between strangers' codes
    assert any((one[0] == one[1]) != (other[0] == other[1]) for one, other in pairs)


def test_each_stick_works_its_own_board():
    table = race()
    table.as_player(1).pick("1", "2")
    table.as_player(2).guess("88888")
    table.touch("3")
    first, second = table.rules.state()["boards"]
    assert (first, second["pegs"], len(second["rows"])) == ({"rows": [], "pegs": [1, 2]}, [], 1)
    assert table.rules.state()["secret"] is None


@pytest.mark.parametrize("player", [1, 2])
def test_the_first_to_crack_the_code_wins_whatever_the_rows_and_nobody_ranks(player):
    table = race().as_player(player)
    table.guess("11111", "22222", table.secret)
    assert GAME.verdict(table.rules) == Verdict(player)
    assert [score.ranks for score in table.rules.result] == [False, False]


@pytest.mark.parametrize(("misses", "winner"), [((0, 0), None), ((1, 0), 2), ((0, 1), 1)])
def test_on_the_same_tick_fewer_rows_win(misses, winner):
    table = race()
    for player, count in enumerate(misses, 1):
        table.as_player(player).guess(*["11111"] * count)
        table.pick(*table.secret)
    both = START | on_side(START, 2)
    table.rules.step(Inputs(both, both))
    assert GAME.verdict(table.rules) == Verdict(winner)


@pytest.mark.parametrize("player", [1, 2])
def test_whoever_gives_up_loses(player):
    table = race().as_player(player)
    table.pick("end")
    table.press(RIGHT, A)
    assert GAME.verdict(table.rules) == Verdict(3 - player)


def test_a_race_that_runs_out_of_time_or_is_left_is_a_draw():
    late, left = race(paid=True), race()
    late.rules.tick = PAID_TICKS - 1
    late.wait(1)
    left.rules.give_up()
    assert [GAME.verdict(table.rules) for table in (late, left)] == [Verdict(None)] * 2


@pytest.mark.long
def test_neither_side_has_an_edge_over_1000_races():
    wins, seconds = Counter(), []
    for seed in range(1000):
        rules = race(seed=seed).rules
        bot = GAME.bot(rules, seed + 1)
        while rules.result is None:
            rules.step(bot.move())
        wins[rules.winner] += 1
        seconds.append(rules.tick / 60)
    print(f"wins by player, 0 for a draw: {dict(wins)}; median {median(seconds):.0f} s")
    assert abs(wins[1] - wins[2]) < 3 * 1000**0.5  # three standard deviations of a fair coin
