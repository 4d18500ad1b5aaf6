from itertools import pairwise

import pytest

from cabinet.games.logic.bot import LogicBot
from tests.games.logic.table import Table


def play(table, seed):
    bot, moves = LogicBot(table.rules, seed), []
    while table.rules.result is None and len(moves) < 10_000:
        moves.append(bot.move())
        table.rules.step(moves[-1])
    return moves


@pytest.mark.long
def test_the_bot_averages_at_most_six_guesses_over_200_games():
    tables = [Table(seed=seed) for seed in range(200)]
    for seed, table in enumerate(tables):
        play(table, seed)
    assert all(table.rules.round.solved for table in tables)
    print("mean", sum(table.rules.score for table in tables) / 200, "worst", max(table.rules.score for table in tables))
    assert 5.0 < sum(table.rules.score for table in tables) / 200 <= 6.0  # any lower and it must be peeking


@pytest.mark.parametrize("holes", [False, True])
@pytest.mark.parametrize("repeats", [False, True])
def test_the_bot_plays_a_duel_in_every_variant(holes, repeats):
    table = Table(setter="duel", holes=holes, repeats=repeats)
    play(table, 7)
    assert table.rules.rounds[0].solved
    assert table.rules.winner is not None


@pytest.mark.parametrize("mode", ["classic", "puzzle"])
def test_the_bot_knows_only_the_marks(mode):
    class Hidden:
        """Passes everything on except the way to the code."""

        def __init__(self, thing):
            self._thing = thing

        def __getattr__(self, name):
            assert name not in ("secret", "rounds")
            found = getattr(self._thing, name)
            return Hidden(found) if name in ("round", "guesser") else found

    rules = Table(mode=mode).rules
    bot = LogicBot(Hidden(rules), 1)
    while rules.result is None:
        rules.step(bot.move())
    assert rules.round.solved


def test_the_bot_presses_no_faster_than_a_person():
    moves = play(Table(), 3)
    presses = [tick for tick, move in enumerate(moves) if move.pressed]
    assert min(later - earlier for earlier, later in pairwise(presses)) >= 8
