from collections import Counter
from functools import cache
from itertools import product

import pytest

from cabinet.games.dice import Dice
from cabinet.games.logic import code_sets
from cabinet.games.logic.codes import COLOURS, Marks, Variant, mark
from tests.games.logic.table import digits

VARIANTS = [Variant(holes, repeats) for holes in (False, True) for repeats in (False, True)]
REPLIES = [Marks(black, white) for black in range(6) for white in range(6 - black)]


@pytest.mark.parametrize(
    ("code", "guess", "marks"),
    [
        ("12345", "11111", (1, 0)),
        ("11223", "22114", (0, 4)),
        ("11223", "12121", (2, 2)),
        ("12345", "23451", (0, 5)),
        ("12333", "33312", (1, 4)),
    ],
)
def test_black_is_for_colour_and_place_and_white_for_colour_alone(code, guess, marks):
    assert mark(digits(code), digits(guess)) == marks


def test_a_hole_is_marked_like_a_ninth_colour():
    assert mark(digits("10203"), digits("00123")) == (2, 3)


def test_each_variant_has_its_number_of_codes():
    assert [code_sets.allowed(variant).bit_count() for variant in VARIANTS] == [6720, 32768, 15120, 59049]
    every = list(product(range(9), repeat=5))
    assert [sum(map(variant.allows, every)) for variant in VARIANTS] == [6720, 32768, 15120, 59049]


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_cabinet_deals_only_allowed_codes_and_every_peg_in_every_place(variant):
    codes = [variant.deal(Dice(seed)) for seed in range(300)]
    assert all(map(variant.allows, codes))
    assert all(set(place) == set(variant.pegs) for place in zip(*codes, strict=True))
    assert any(len(set(code)) < 5 for code in codes) == variant.repeats


def test_11234_splits_the_codes_into_twenty_replies():
    guess, codes = digits("11234"), code_sets.allowed(Variant(holes=False, repeats=True))
    split = Counter(mark(code, guess) for code in product(COLOURS, repeat=5))
    assert (len(split), split[0, 0], split[0, 2], split[4, 0], split[4, 1]) == (20, 1024, 7051, 35, 0)
    assert all((codes & code_sets.answering(guess, marks)).bit_count() == split[marks] for marks in REPLIES)
    assert code_sets.count_replies(codes, guess) == 20


def test_code_sets_agree_with_marking_one_code_at_a_time():
    dice, variant = Dice(5), Variant(holes=True, repeats=True)
    for guess in [digits("00000"), digits("88880"), *(variant.deal(dice) for _ in range(25))]:
        parts = {marks: code_sets.answering(guess, marks) for marks in REPLIES}
        assert sum(part.bit_count() for part in parts.values()) == 59049
        for marks, part in parts.items():
            size = part.bit_count()
            for rank in {0, size - 1, dice.below(size)} if size else ():
                assert mark(code_sets.nth(part, rank), guess) == marks


@pytest.mark.long
def test_knuths_minimax_takes_5801_guesses_and_five_at_worst():
    codes = list(product(range(1, 7), repeat=4))
    reply = cache(mark)

    def depths(possible, guess, depth):
        parts = {}
        for code in possible:
            parts.setdefault(reply(code, guess), []).append(code)
        for marks, part in parts.items():
            if marks.black == 4:
                yield depth
                continue
            worst = {each: max(Counter(reply(code, each) for code in part).values()) for each in codes}
            yield from depths(part, min(codes, key=lambda each: (worst[each], each not in part)), depth + 1)

    found = list(depths(codes, (1, 1, 2, 2), 1))
    assert (len(found), sum(found), max(found)) == (1296, 5801, 5)
