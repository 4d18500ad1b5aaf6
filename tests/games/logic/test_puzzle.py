from datetime import date
from itertools import product
from random import Random
from statistics import median, quantiles
from typing import NamedTuple

import pytest

from cabinet.games.contract import DAY, TOUCH, Score
from cabinet.games.logic import code_sets, reveal
from cabinet.games.logic.codes import COLOURS, PLACES, Row, mark
from cabinet.games.logic.commentary import remark
from cabinet.games.logic.game import GAME
from cabinet.games.logic.mode_lessons import PUZZLE_ANSWER, PUZZLE_CLUES
from cabinet.games.logic.puzzle import VARIANT, riddle_of_day
from cabinet.games.logic.sounds import Sound
from cabinet.texts import Texts
from tests.games.logic.table import Table

FIRST_DAY = date(2026, 1, 1).toordinal()
OPTIONS = {**GAME.defaults(), "logic.mode": "puzzle"}


def puzzle(day=FIRST_DAY, **options):
    return Table(mode="puzzle", facts={DAY: day}, **options)


def answers(rows):
    """Mark codes one at a time, apart from the generator's own arithmetic. The first row has no marks."""
    assert rows[0].marks == (0, 0)
    codes = product(set(COLOURS) - set(rows[0].guess), repeat=PLACES)
    return [code for code in codes if all(mark(code, guess) == marks for guess, marks in rows)]


def check_day(day):
    played = puzzle(day, seed=day).rules.round
    assert 4 <= len(played.rows) <= 7
    assert answers(played.rows) == [played.secret]
    assert all(row.marks.black <= 3 for row in played.rows)


def test_the_board_opens_with_rows_that_leave_exactly_one_code():
    for day in (1, *range(FIRST_DAY, FIRST_DAY + 7)):
        check_day(day)


@pytest.mark.long
def test_every_date_of_ten_years_has_a_puzzle_with_exactly_one_answer():
    for day in range(FIRST_DAY, date(2036, 1, 1).toordinal()):
        check_day(day)


def test_the_lessons_puzzle_has_one_answer_too():
    assert answers([Row(guess, mark(PUZZLE_ANSWER, guess)) for guess in PUZZLE_CLUES]) == [PUZZLE_ANSWER]


def test_the_day_picks_the_puzzle_and_each_play_disguises_it():
    def difficulty(table):
        possible, counts = code_sets.allowed(VARIANT), []
        for row in table.rules.round.rows:
            possible &= code_sets.answering(*row)
            counts.append((row.marks, possible.bit_count()))
        return tuple(counts)

    plays = [puzzle(seed=seed) for seed in range(10)]
    assert len({difficulty(table) for table in plays}) == 1
    assert len({table.secret for table in plays}) == 10
    assert len({difficulty(puzzle(FIRST_DAY + day)) for day in range(10)}) == 10


def test_the_other_options_do_not_change_the_puzzle():
    assert puzzle(setter="duel", holes=True, repeats=False, rows=10).rules.state() == puzzle().rules.state()


def test_prepare_makes_the_puzzle_so_that_the_game_need_not():
    riddle_of_day.cache_clear()
    GAME.prepare({**OPTIONS, DAY: FIRST_DAY})
    assert riddle_of_day.cache_info().misses == 1
    puzzle()
    assert riddle_of_day.cache_info().misses == 1


@pytest.mark.parametrize("wrong", [0, 2])
def test_the_score_is_seconds_and_a_wrong_answer_adds_thirty(wrong):
    table = puzzle()
    table.touch(*[*"11111", "ok"] * wrong)
    table.wait(600 - 6 * wrong - 5)
    table.touch(*table.secret, "ok")
    assert table.rules.result == (Score(11 + 30 * wrong, 601 + 1800 * wrong, True),)


def test_the_owl_names_a_row_that_rules_a_wrong_answer_out():
    table = puzzle()
    table.guess("".join(map(str, table.rules.round.rows[0].guess)))
    table.wait(reveal.COVER_TICKS)
    said = remark(table.rules, False)
    assert (said.key, said.number, table.sounds[-1]) == ("say.wrong_answer", 1, Sound.PENALTY)


def test_an_unsolved_puzzle_does_not_rank():
    table = puzzle()
    table.wait(60)
    table.rules.give_up()
    assert table.rules.result == (Score(1, 60, False),)


def test_the_puzzle_has_a_board_in_seconds_and_touch_has_another():
    boards = [GAME.board({**OPTIONS, TOUCH: touch}) for touch in (False, True)]
    assert boards == ["puzzle", "puzzle-touch"]
    assert [GAME.score_unit(Texts(), board) for board in (*boards, "repeats")] == ["Seconds", "Seconds", ""]
    assert GAME.mode(OPTIONS).daily


class Model(NamedTuple):
    """A player who builds an answer peg by peg, and goes back when it cannot fit some row."""

    check_seconds: float  # to hold a part of an answer against one row
    lapse: float  # the chance of overlooking a misfit
    press_ticks: int
    patience: int  # checks before the player fills up the answer at random and tries it; doubled by each miss


def could_fit(pegs, row):
    free = PLACES - len(pegs)
    black = sum(a == b for a, b in zip(pegs, row.guess, strict=False))
    shared = sum(min(pegs.count(peg), row.guess.count(peg)) for peg in set(pegs))
    return black <= row.marks.black <= black + free and shared <= sum(row.marks) <= shared + free


def model_seconds(model, day):
    table, chance = puzzle(day, seed=day), Random(day)
    rows = table.rules.round.rows
    colours = [colour for colour in COLOURS if colour not in rows[0].guess]
    while table.rules.result is None:
        checks, stack, pegs = 0, [()], ()
        telling = sorted(rows[1:], key=lambda row: -2 * row.marks.black - row.marks.white)
        while stack and checks < model.patience << table.rules.wrong_answers:
            tried = stack.pop()
            misfit = next((n for n, row in enumerate(telling, 1) if not could_fit(tried, row)), 0)
            checks += misfit or len(telling)
            if not misfit or chance.random() < model.lapse:
                pegs = tried
                if len(pegs) == PLACES:
                    break
                stack += [(*pegs, colour) for colour in chance.sample(colours, len(colours))]
        table.rules.round.ticks += int((checks * model.check_seconds) * 60) + 14 * model.press_ticks
        table.touch(*map(str, (*pegs, *chance.choices(colours, k=PLACES - len(pegs)))), "ok")
    return table.rules.score, table.rules.wrong_answers


@pytest.mark.long
def test_in_the_puzzle_skill_shows_and_thinking_beats_guessing():
    models = {
        "expert": Model(0.4, 0.01, 12, 10_000),
        "novice": Model(1.2, 0.08, 30, 10_000),
        "hasty": Model(0.4, 0.01, 12, 25),
    }
    seconds = {}
    for name, model in models.items():
        times, wrong = zip(*(model_seconds(model, FIRST_DAY + day) for day in range(200)), strict=True)
        seconds[name] = median(times)
        print(name, "quartiles", quantiles(times), "mean wrong answers", sum(wrong) / len(wrong))
    assert 2 * seconds["expert"] < seconds["novice"]
    assert seconds["expert"] < seconds["hasty"]
    assert seconds["novice"] < 6 * 60
