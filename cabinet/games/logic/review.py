"""Hindsight on a round: its par, the codes still possible after each row, and the guesses that ignored a mark."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from cabinet.games.dice import Dice
from cabinet.games.logic import code_sets
from cabinet.games.logic.codes import Code, Row, Variant, mark
from cabinet.games.logic.solver import Solver

PAR_TRIES = 3  # par is the middle one, so that one stroke of the owl's luck does not set it
MIN_PAR = 4  # fewer is luck, whoever does it


class Par:
    """The guesses that the bot needs for a code. That is many frames' work, so `work` does some of it in advance."""

    def __init__(self, variant: Variant, secret: Code) -> None:
        self._tries: list[int] = []
        self._slices = self._solve(variant, secret)

    def work(self, slices: int | None) -> None:
        for _ in islice(self._slices, slices):
            pass

    @property
    def guesses(self) -> int:
        self.work(None)
        return max(MIN_PAR, sorted(self._tries)[PAR_TRIES // 2])

    def _solve(self, variant: Variant, secret: Code) -> Iterator[None]:
        for seed in range(PAR_TRIES):
            self._tries.append((yield from Solver(variant, Dice(seed)).solve(secret)))


class Finding(NamedTuple):
    possible: int  # codes that fit this row's marks and all before it
    contradicts: int | None  # the number of the first earlier row whose marks had ruled this guess out


def review(variant: Variant, rows: Sequence[Row]) -> Iterator[Finding]:
    """Yield a finding for each row in turn."""
    fitting = code_sets.EVERY_CODE
    # Only a row that ruled something out can be the first to rule out a guess. However long the game, they are few.
    telling: list[tuple[int, Row]] = []
    for number, row in enumerate(rows, 1):
        clash = next((earlier for earlier, (guess, marks) in telling if mark(row.guess, guess) != marks), None)
        before, fitting = fitting, fitting & code_sets.answering(*row)
        if fitting != before:
            telling.append((number, row))
        yield Finding((fitting & code_sets.allowed(variant)).bit_count(), clash)
