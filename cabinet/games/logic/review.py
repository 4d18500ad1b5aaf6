"""What hindsight says of a round: the codes still possible after each row, the guesses that ignored a mark, and par.

It is worked out a slice a tick while the cover comes off.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cabinet.games.dice import Dice
from cabinet.games.logic import code_sets
from cabinet.games.logic.codes import Code, Row, Variant, mark
from cabinet.games.logic.solver import Solver

PAR_TRIES = 3  # par is the middle one, so that one stroke of the owl's luck does not set it
LEAST_PAR = 4  # fewer is luck, whoever does it


class Finding(NamedTuple):
    possible: int  # codes that fit this row's marks and all before it
    contradicts: int | None  # the number of the first earlier row whose marks had ruled this guess out


class Review:
    def __init__(self, variant: Variant, secret: Code, rows: Sequence[Row]) -> None:
        self.findings: list[Finding] = []
        self.par: int | None = None
        self._slices = self._work(variant, secret, rows)

    def step(self) -> None:
        next(self._slices, None)

    def _work(self, variant: Variant, secret: Code, rows: Sequence[Row]) -> Iterator[None]:
        yield from code_sets.prepare(variant)
        tries = []
        for seed in range(PAR_TRIES):
            tries.append((yield from Solver(variant, Dice(seed)).solve(secret)))
        yield from self._go_through(variant, rows)
        self.par = max(LEAST_PAR, sorted(tries)[PAR_TRIES // 2])

    def _go_through(self, variant: Variant, rows: Sequence[Row]) -> Iterator[None]:
        fitting = code_sets.EVERY_CODE
        # Only a row that ruled something out can be the first to rule out a guess. However long the game, they are few.
        telling: list[tuple[int, Row]] = []
        for number, row in enumerate(rows, 1):
            yield
            clash = next((earlier for earlier, (guess, marks) in telling if mark(row.guess, guess) != marks), None)
            before, fitting = fitting, fitting & code_sets.answering(*row)
            if fitting != before:
                telling.append((number, row))
            self.findings.append(Finding((fitting & code_sets.allowed(variant)).bit_count(), clash))
