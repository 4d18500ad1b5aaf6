"""A bot that plays Logic as a person would: it looks at the marks, thinks, and walks the pointer peg by peg.

Its whole game is one generator of inputs, one a tick, so a slice of the solver's thinking is just a tick in which
nothing is pressed.
"""

from collections.abc import Generator, Iterator
from itertools import repeat

from cabinet.games.contract import START, A, Inputs
from cabinet.games.dice import Dice
from cabinet.games.logic import code_sets, reveal
from cabinet.games.logic.codes import HOLE, Code
from cabinet.games.logic.gestures import DIRECTIONS
from cabinet.games.logic.rules import Logic, Phase
from cabinet.games.logic.solver import Solver
from cabinet.games.logic.tray import OK, item_of

NOTHING = Inputs()
PRESS_TICKS = 3
PAUSE_TICKS = 5  # the least between two presses; up to twice as long


class LogicBot:
    def __init__(self, rules: Logic, seed: int) -> None:
        self._rules = rules
        # Not the seed itself: if the game had the same one, the bot's chances would follow the code's.
        self._dice = Dice(Dice(~seed).roll())
        self._moves = self._play()

    def move(self) -> Inputs:
        return next(self._moves, None) or NOTHING

    def _play(self) -> Iterator[Inputs | None]:
        yield from code_sets.prepare(self._rules.variant)
        while self._rules.phase is not Phase.OVER:
            if self._rules.phase is Phase.GUESSING:
                yield from self._break_code()
                continue
            if self._rules.phase is Phase.SETTING:
                yield from self._set_code()
            yield from repeat(None, reveal.OPEN_TICKS)
            yield from self._press(START)

    def _set_code(self) -> Iterator[Inputs | None]:
        for peg in self._rules.variant.deal(self._dice):
            shifted, direction = divmod(peg - 1, len(DIRECTIONS))
            yield from self._press(A if peg == HOLE else DIRECTIONS[direction] | (A if shifted else 0))

    def _break_code(self) -> Iterator[Inputs | None]:
        solver = Solver(self._rules.variant, self._dice)
        while self._rules.phase is Phase.GUESSING:
            guess: Code = yield from solver.choose()
            for item in (*map(item_of, guess), OK):
                yield from self._pick(item)
            yield from repeat(None, reveal.COVER_TICKS - PRESS_TICKS)  # watching the marks land
            solver.learn(self._rules.round.rows[-1])

    def _pick(self, item: str) -> Iterator[Inputs | None]:
        for direction in self._rules.tray.way(self._rules.pointer, item):
            yield from self._press(direction)
        yield from self._press(A)

    def _press(self, controls: int) -> Generator[Inputs | None, None, None]:
        yield from repeat(None, PAUSE_TICKS + self._dice.below(PAUSE_TICKS + 1))
        yield Inputs(controls, controls)
        yield from repeat(Inputs(controls), PRESS_TICKS - 1)
