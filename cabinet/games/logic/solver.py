"""The owl's way of breaking a code, which the bot plays and par is measured by.

It only ever guesses a code that is still possible. Of a handful drawn at random it takes the one that could get the
most different replies. Thinking is a generator: each `yield` ends a slice small enough for one tick.
"""

from collections.abc import Generator

from cabinet.games.dice import Dice
from cabinet.games.logic import code_sets
from cabinet.games.logic.codes import PLACES, Code, Row, Variant, mark

CANDIDATES = 6
_MAX_CODES_A_SLICE = 5000  # among more codes than this, finding a candidate and weighing it are a slice each


class Solver:
    def __init__(self, variant: Variant, dice: Dice) -> None:
        self._dice = dice
        self._possible = code_sets.allowed(variant)

    def learn(self, row: Row) -> None:
        self._possible &= code_sets.answering(*row)

    def choose(self) -> Generator[None, None, Code]:
        count = self._possible.bit_count()
        ranks = range(count) if count <= CANDIDATES else [self._dice.below(count) for _ in range(CANDIDATES)]
        weighed = []
        for rank in ranks:
            yield
            guess = code_sets.nth(self._possible, rank)
            if count > _MAX_CODES_A_SLICE:
                yield
            weighed.append((code_sets.count_replies(self._possible, guess), guess))
        yield
        return max(weighed, key=lambda pair: pair[0])[1]

    def solve(self, code: Code) -> Generator[None, None, int]:
        """Play a whole game against a code, and return the number of guesses."""
        guesses = 0
        while True:
            guess = yield from self.choose()
            guesses += 1
            marks = mark(code, guess)
            if marks.black == PLACES:
                return guesses
            self.learn(Row(guess, marks))
