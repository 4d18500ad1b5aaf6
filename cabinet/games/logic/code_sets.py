"""Sets of codes as the bits of one integer: bit n stands for the code that spells n in base nine.

Marking every code in turn would take many frames. With a ready set for "this peg in that place" and for "at least
so many of this peg", a few dozen ANDs and ORs sort all 59,049 codes by their reply to a guess.
"""

from collections.abc import Iterable
from functools import cache

from cabinet.games.logic.codes import COLOURS, HOLE, PLACES, Code, Marks, Variant

CodeSet = int

_BASE = len(COLOURS) + 1
_CODES: int = _BASE**PLACES
EVERY_CODE: CodeSet = (1 << _CODES) - 1


@cache
def allowed(variant: Variant) -> CodeSet:
    barred = 0 if variant.holes else _holding(HOLE)[1]
    if not variant.repeats:
        for peg in range(_BASE):
            barred |= _holding(peg)[2]
    return EVERY_CODE ^ barred


def answering(guess: Code, marks: Marks) -> CodeSet:
    """Return the codes against which this guess earns these marks."""
    placed, shared = _tallies(guess)
    black, both = marks.black, marks.black + marks.white
    return (placed[black] ^ placed[black + 1]) & (shared[both] ^ shared[both + 1])


def count_replies(codes: CodeSet, guess: Code) -> int:
    """Count the different replies that these codes could give. The more, the more the guess will tell."""
    placed, shared = _tallies(guess)
    by_black = [codes & (placed[count] ^ placed[count + 1]) for count in range(PLACES + 1)]
    by_both = [shared[count] ^ shared[count + 1] for count in range(PLACES + 1)]
    return sum(1 for black, some in enumerate(by_black) for others in by_both[black:] if some & others)


def nth(codes: CodeSet, rank: int) -> Code:
    """Return the member that has `rank` members below it, found by halving."""
    number, width = 0, _CODES
    while width > 1:
        half = width // 2
        low = codes & ((1 << half) - 1)
        below = low.bit_count()
        if rank < below:
            codes, width = low, half
        else:
            codes, width = codes >> half, width - half
            number, rank = number + half, rank - below
    return tuple(number // _BASE**place % _BASE for place in range(PLACES))


def _tallies(guess: Code) -> tuple[list[CodeSet], list[CodeSet]]:
    """Return two lists by n: the codes with at least n pegs placed as in the guess, and with at least n shared."""
    placed = _at_least(_with(peg, place) for place, peg in enumerate(guess))
    # A guess's second red is matched by just the codes that hold two reds or more.
    shared = _at_least(_holding(peg)[guess[: place + 1].count(peg)] for place, peg in enumerate(guess))
    return placed, shared


def _at_least(sets: Iterable[CodeSet]) -> list[CodeSet]:
    """Return a list whose item n is the codes that are in at least n of the sets. It ends with an empty set."""
    tally = [EVERY_CODE]
    for codes in sets:
        tally.append(0)
        for count in range(len(tally) - 1, 1, -1):
            tally[count] |= tally[count - 1] & codes
        tally[1] |= codes
    return [*tally, 0]


@cache
def _holding(peg: int) -> list[CodeSet]:
    return _at_least(_with(peg, place) for place in range(PLACES))


def _with(peg: int, place: int) -> CodeSet:
    run: int = _BASE**place
    return _with_a_hole(place) << peg * run


@cache
def _with_a_hole(place: int) -> CodeSet:
    run: int = _BASE**place
    codes, period = (1 << run) - 1, run * _BASE
    while period < _CODES:
        codes |= codes << period
        period *= 2
    return codes & EVERY_CODE
