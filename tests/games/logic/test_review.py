from itertools import product

from cabinet.games.logic.codes import COLOURS, Row, Variant, mark
from cabinet.games.logic.review import review
from tests.games.logic.table import Table, digits

USUAL = Variant(holes=False, repeats=True)


def findings(secret, *guesses, variant=USUAL):
    return list(review(variant, [Row(digits(guess), mark(digits(secret), digits(guess))) for guess in guesses]))


def test_the_review_counts_the_codes_still_possible_after_each_row():
    guesses, codes, counts = ("11234", "55667", "56781", "56788"), list(product(COLOURS, repeat=5)), []
    for guess in map(digits, guesses):
        reply = mark(digits("56788"), guess)
        codes = [code for code in codes if mark(code, guess) == reply]
        counts.append(len(codes))
    assert [finding.possible for finding in findings("56788", *guesses)] == counts
    assert (counts[0], counts[-1]) == (1024, 1)


def test_the_review_names_the_first_row_that_had_ruled_a_guess_out():
    found = findings("56788", "11234", "55555", "66666", "15678", "56788")
    assert [finding.contradicts for finding in found] == [None, None, 2, 1, None]


def test_a_repeat_where_the_code_has_none_contradicts_no_mark():
    found = findings("45678", "11111", "22222", variant=Variant(holes=False, repeats=False))
    assert found == [(7 * 6 * 5 * 4 * 3, None), (6 * 5 * 4 * 3 * 2, None)]


def test_par_belongs_to_the_code_and_not_to_the_play():
    def par(code, *misses):
        table = Table(code)
        table.guess(*misses, code)
        return table.rules.round.par.guesses

    codes = ("56788", "11111", "12345", "81726", "33442")
    pars = [par(code) for code in codes]
    assert pars == [par(code, "11234", "88888") for code in codes]
    assert all(4 <= each <= 7 for each in pars)
