"""Codes, and the marks that a guess earns against one."""

from collections.abc import Sequence
from typing import NamedTuple

from cabinet.games.dice import Dice

PLACES = 5
HOLE = 0  # marked like a ninth colour
COLOURS = (1, 2, 3, 4, 5, 6, 7, 8)

Code = tuple[int, ...]


class Marks(NamedTuple):
    black: int  # right in colour and place
    white: int  # right in colour only


class Row(NamedTuple):
    guess: Code
    marks: Marks


def mark(code: Sequence[int], guess: Sequence[int]) -> Marks:
    black = sum(hidden == shown for hidden, shown in zip(code, guess, strict=True))
    shared = sum(min(code.count(peg), guess.count(peg)) for peg in set(guess))
    return Marks(black, shared - black)


class Variant(NamedTuple):
    """Which codes may be set."""

    holes: bool
    repeats: bool

    @property
    def pegs(self) -> Code:
        return (HOLE, *COLOURS) if self.holes else COLOURS

    def allows(self, code: Sequence[int]) -> bool:
        return (self.holes or HOLE not in code) and (self.repeats or len(set(code)) == len(code))

    def deal(self, dice: Dice) -> Code:
        """Return any allowed code, each as likely as the next."""
        if self.repeats:
            return tuple(dice.pick(self.pegs) for _ in range(PLACES))
        pegs = list(self.pegs)
        dice.shuffle(pegs)
        return tuple(pegs[:PLACES])


class Disguise(NamedTuple):
    """A shuffle of colours and places. Applied to both a code and a guess, it leaves the marks as they were."""

    colours: dict[int, int]
    places: tuple[int, ...]

    @classmethod
    def pick(cls, variant: Variant, dice: Dice) -> "Disguise":
        pegs, places = list(variant.pegs), list(range(PLACES))
        dice.shuffle(pegs)
        dice.shuffle(places)
        return cls(dict(zip(variant.pegs, pegs, strict=True)), tuple(places))

    def apply(self, code: Code) -> Code:
        return tuple(self.colours[code[place]] for place in self.places)


def first_contradiction(guess: Code, rows: Sequence[Row]) -> int | None:
    """Return the number of the first row whose marks show that this guess cannot be the code."""
    return next((number for number, row in enumerate(rows, 1) if mark(guess, row.guess) != row.marks), None)
