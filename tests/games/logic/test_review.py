from itertools import product

from cabinet.games.logic.codes import COLOURS, Row, Variant, mark
from cabinet.games.logic.review import Review
from tests.games.logic.table import digits

USUAL = Variant(holes=False, repeats=True)


def review(secret, *guesses, variant=USUAL):
    rows = [Row(digits(guess), mark(digits(secret), digits(guess))) for guess in guesses]
    found = Review(variant, digits(secret), rows)
    found.steps = 0
    while found.par is None:
        found.step()
        found.steps += 1
    return found


def test_the_review_counts_the_codes_still_possible_after_each_row():
    guesses, codes, counts = ("11234", "55667", "56781", "56788"), list(product(COLOURS, repeat=5)), []
    for guess in map(digits, guesses):
        reply = mark(digits("56788"), guess)
        codes = [code for code in codes if mark(code, guess) == reply]
        counts.append(len(codes))
    assert [finding.possible for finding in review("56788", *guesses).findings] == counts
    assert (counts[0], counts[-1]) == (1024, 1)


def test_the_review_names_the_first_row_that_had_ruled_a_guess_out():
    findings = review("56788", "11234", "55555", "66666", "15678", "56788").findings
    assert [finding.contradicts for finding in findings] == [None, None, 2, 1, None]


def test_a_repeat_where_the_code_has_none_contradicts_no_mark():
    findings = review("45678", "11111", "22222", variant=Variant(holes=False, repeats=False)).findings
    assert findings == [(7 * 6 * 5 * 4 * 3, None), (6 * 5 * 4 * 3 * 2, None)]


def test_par_belongs_to_the_code_and_not_to_the_play():
    codes = ("56788", "11111", "12345", "81726", "33442")
    pars = [review(code, code).par for code in codes]
    assert pars == [review(code, "11234", "88888").par for code in codes]
    assert all(4 <= par <= 7 for par in pars)


def test_the_review_takes_a_slice_for_each_row():
    assert review("56788", *["11234"] * 101).steps == review("56788", "11234").steps + 100
