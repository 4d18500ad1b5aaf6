"""A bot that plays Logic as a person would: it looks at the marks, thinks, and walks the pointer peg by peg.

Its whole game is one generator of inputs, one a tick, so a slice of the solver's thinking is just a tick in which
nothing is pressed.
"""

from collections.abc import Iterator
from itertools import repeat

from cabinet.games.contract import DOWN, RIGHT, START, TICKS_PER_SECOND, UP, A, B, Inputs
from cabinet.games.dice import Dice
from cabinet.games.logic import reveal
from cabinet.games.logic.codes import HOLE, PLACES, Code, Marks, Row
from cabinet.games.logic.gestures import DIRECTIONS
from cabinet.games.logic.guesser import Guesser
from cabinet.games.logic.race import Race
from cabinet.games.logic.rules import Logic, Phase
from cabinet.games.logic.solver import Solver
from cabinet.games.logic.tray import OK, item_of

NOTHING = Inputs()
PRESS_TICKS = 3
MIN_PAUSE_TICKS = 5  # between two presses; up to twice as long
CLUE_READING_TICKS = 3 * TICKS_PER_SECOND // 2
MAX_PEGS_EDITED = 2  # for more, entering the row afresh is as quick

Moves = Iterator[Inputs | None]  # None is a tick of thought


class LogicBot:
    """Plays every part in a game: both sides of a race, and the setter as well as the guesser."""

    def __init__(self, rules: Logic | Race, seed: int) -> None:
        # Not the seed itself: if the game had the same one, the bot's chances would follow the code's.
        seeds = Dice(~seed)
        if isinstance(rules, Race):
            self._sides = [_Player(seeds.roll()).break_code(guesser) for guesser in rules.guessers]
        else:
            self._sides = [_Player(seeds.roll()).play(rules), iter(())]

    def move(self) -> Inputs:
        return Inputs.of_two(*(next(side, None) or NOTHING for side in self._sides))


class _Player:
    def __init__(self, seed: int) -> None:
        self._dice = Dice(seed)

    def play(self, rules: Logic) -> Moves:
        while rules.phase is not Phase.OVER:
            if rules.phase is Phase.GUESSING:
                yield from self.break_code(rules.guesser)
                continue
            if rules.phase is Phase.SETTING:
                yield from self._set_code(rules.variant.deal(self._dice))
            yield from repeat(NOTHING, reveal.OPEN_TICKS)
            yield from self._press(START)

    def _set_code(self, code: Code) -> Moves:
        for peg in code:
            shifted, direction = divmod(peg - 1, len(DIRECTIONS))
            yield from self._press(A if peg == HOLE else DIRECTIONS[direction] | (A if shifted else 0))

    def break_code(self, guesser: Guesser) -> Moves:
        played = guesser.round
        solver = Solver(played.variant, self._dice)
        for clue in list(played.rows):
            yield from repeat(NOTHING, CLUE_READING_TICKS)
            yield from self._learn(guesser, solver, clue)
        while played.ending is None:
            guess = yield from solver.choose()
            yield from self._enter(guesser, guess)
            yield from repeat(NOTHING, reveal.COVER_TICKS - PRESS_TICKS)  # watching the marks land
            if played.ending is None:
                yield from self._learn(guesser, solver, played.rows[-1])

    def _learn(self, guesser: Guesser, solver: Solver, row: Row) -> Moves:
        solver.learn(row)
        if guesser.has_aids and row.marks == Marks(0, 0):
            for peg in sorted(set(row.guess) - guesser.crossed):
                yield from self._walk_to(guesser, item_of(peg), START)

    def _enter(self, guesser: Guesser, guess: Code) -> Moves:
        last = guesser.round.rows[-1].guess if guesser.has_aids else None
        changes = [place for place in range(PLACES) if not last or guess[place] != last[place]]
        if len(changes) > MAX_PEGS_EDITED:
            for item in (*map(item_of, guess), OK):
                yield from self._walk_to(guesser, item, A)
            return
        yield from self._press(B)
        for place in changes:
            while guesser.editing != place:
                yield from self._press(RIGHT)
            while (peg := guesser.pegs[place]) != guess[place]:
                yield from self._press(UP if guess[place] > (peg or HOLE) else DOWN)
        yield from self._press(START)

    def _walk_to(self, guesser: Guesser, item: str, button: int) -> Moves:
        for control in (*guesser.tray.way(guesser.pointer, item), button):
            yield from self._press(control)

    def _press(self, controls: int) -> Moves:
        yield from repeat(NOTHING, MIN_PAUSE_TICKS + self._dice.below(MIN_PAUSE_TICKS + 1))
        yield Inputs(controls, controls)
        yield from repeat(Inputs(controls), PRESS_TICKS - 1)
