"""Tonight's puzzle: marked rows that leave exactly one code, to be found against the clock."""

from functools import lru_cache
from typing import NamedTuple

from cabinet.games.contract import DAY, FACTS, TICKS_PER_SECOND, Cues, Inputs, Options, Score, countdown_seconds
from cabinet.games.dice import Dice
from cabinet.games.logic import code_sets, reveal
from cabinet.games.logic.codes import COLOURS, PLACES, Code, Disguise, Row, Variant, mark
from cabinet.games.logic.options import CABINET
from cabinet.games.logic.rules import Logic
from cabinet.games.logic.sounds import Sound

VARIANT = Variant(holes=False, repeats=True)
CLUE_COUNTS = (5, 6)
MAX_CLUE_BLACKS = 3  # with four, the answer could be had by trying
ANSWER_COLOURS = (3, 4)
COLOURS_RULED_OUT = 4  # by the first row; with three, a novice takes too long for a bar
PENALTY_SECONDS = 30

_FIXED_OPTIONS: Options = {
    "logic.setter": CABINET,
    "logic.holes": VARIANT.holes,
    "logic.repeats": VARIANT.repeats,
    "logic.rows": 0,
}
IGNORED_OPTIONS = tuple(_FIXED_OPTIONS)


class Riddle(NamedTuple):
    """A day's puzzle, before a play shuffles its colours and places."""

    answer: Code
    clues: tuple[Row, ...]


def riddle_for(options: Options) -> Riddle:
    return riddle_of_day(int(options.get(DAY, FACTS[DAY])))


@lru_cache(maxsize=4)
def riddle_of_day(day: int) -> Riddle:
    """Make a day's puzzle, by dealing codes until the clues for one come out right."""
    dice = Dice(day)
    while True:
        answer = VARIANT.deal(dice)
        if len(set(answer)) in ANSWER_COLOURS and (clues := _clues(answer, dice)):
            return Riddle(answer, clues)


def _clues(answer: Code, dice: Dice) -> tuple[Row, ...] | None:
    """Return the rows of a sensible game that stops one guess short, or None if they make a poor puzzle.

    The first row earns no mark, so that anyone can begin by crossing half the colours out.
    """
    absent = [colour for colour in COLOURS if colour not in answer]
    dice.shuffle(absent)
    guess = tuple(absent[place % COLOURS_RULED_OUT] for place in range(PLACES))
    possible = code_sets.allowed(VARIANT)
    clues: list[Row] = []
    while len(clues) < max(CLUE_COUNTS) and (marks := mark(answer, guess)).black <= MAX_CLUE_BLACKS:
        clues.append(Row(guess, marks))
        possible &= code_sets.answering(guess, marks)
        count = possible.bit_count()
        if count == 1:
            return tuple(clues) if len(clues) in CLUE_COUNTS else None
        guess = code_sets.nth(possible, dice.below(count))
    return None


class Puzzle(Logic):
    """A classic game whose board opens with the clues on it, and whose score is seconds."""

    def __init__(self, seed: int, options: Options) -> None:
        super().__init__(seed, {**options, **_FIXED_OPTIONS})
        riddle, disguise = riddle_for(options), Disguise.pick(VARIANT, Dice(seed))
        self.round.secret = disguise.apply(riddle.answer)
        self.round.rows = [Row(disguise.apply(guess), marks) for guess, marks in riddle.clues]
        self.round.clue_count = len(riddle.clues)

    @property
    def wrong_answers(self) -> int:
        return self.round.guess_count - self.round.solved

    @property
    def clock_ticks(self) -> int:
        return self.round.ticks + self.wrong_answers * PENALTY_SECONDS * TICKS_PER_SECOND

    @property
    def score(self) -> int:
        return countdown_seconds(self.clock_ticks)

    @property
    def result(self) -> tuple[Score, ...] | None:
        return (Score(self.score, self.clock_ticks, ranks=self.round.solved),) if self.round.ending else None

    def step(self, inputs: Inputs) -> Cues:
        cues = super().step(inputs)
        if self.guesser.marked_age == reveal.COVER_TICKS:  # the marks of a wrong answer have landed
            return cues._replace(sounds=(*cues.sounds, Sound.PENALTY))
        return cues
