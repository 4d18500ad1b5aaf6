"""The cards on a table and the hands that turn them, which every mode shares.

A card's place is its index, row by row. A timer is the tick at which something happened. The view animates from those
ticks, so no animation can hold up a press.
"""

from typing import NamedTuple

from cabinet.games.contract import DOWN, LEFT, RIGHT, TICKS_PER_SECOND, UP, A, Inputs
from cabinet.games.dice import Dice
from cabinet.games.matching.sizes import Size
from cabinet.games.repeat import StickRepeat

MISMATCH_TICKS = TICKS_PER_SECOND
LONG_AGO = -(10**6)


class Find(NamedTuple):
    """A pair that has been found."""

    tick: int
    places: tuple[int, int]  # in the order of turning
    player: int
    points: int


class Table:
    """One deal of cards."""

    def __init__(self, size: Size, dice: Dice, dealt_at: int = 0) -> None:
        self.size = size
        self.dealt_at = dealt_at
        self.looks_seed = dice.roll()  # the view picks the pictures with it
        self.cards = list(range(size.pairs)) * 2  # the pair that each place belongs to
        dice.shuffle(self.cards)
        self.up = [False] * len(self.cards)
        self.flipped_at = [LONG_AGO] * len(self.cards)
        self.found: dict[int, Find] = {}  # by pair, in the order of finding
        self.places = {str(place): place for place in range(len(self.cards))}  # by the name of their target

    def flip(self, place: int, tick: int) -> None:
        self.up[place] = not self.up[place]
        self.flipped_at[place] = tick

    def seen(self, place: int) -> int | None:
        """Return the card's pair, if a player can see it."""
        return self.cards[place] if self.up[place] else None

    @property
    def cleared(self) -> bool:
        return len(self.found) == self.size.pairs


class Hand:
    """A player's cursor, and the one or two cards that they have up which are not a pair.

    A press made in the last `keep_ticks` of a mismatch turns its card when the mismatch closes.
    """

    def __init__(self, player: int, place: int, keep_ticks: int) -> None:
        self.player = player
        self.place = place
        self.turned: list[int] = []
        self.missed_at = LONG_AGO
        self.pressed_place, self.pressed_at = place, LONG_AGO
        self.keep_ticks = keep_ticks
        self._press_waits = False
        self._stick = StickRepeat()

    @property
    def mismatched(self) -> bool:
        return len(self.turned) == 2

    def mismatch_is_over(self, tick: int) -> bool:
        return self.mismatched and tick - self.missed_at >= MISMATCH_TICKS

    def turn_back(self, table: Table, tick: int) -> None:
        for place in self.turned:
            table.flip(place, tick)
        self.turned.clear()

    def steer(self, inputs: Inputs, size: Size) -> bool:
        """Move the cursor by the stick, wrapping at the edges. Returns whether it moved."""
        directions = self._stick.step(inputs)
        row, column = divmod(self.place, size.columns)
        column += bool(directions & RIGHT) - bool(directions & LEFT)
        row += bool(directions & DOWN) - bool(directions & UP)
        before, self.place = self.place, row % size.rows * size.columns + column % size.columns
        return self.place != before

    def pick(self, inputs: Inputs, table: Table, tick: int) -> int | None:
        """Return the place that the player asks to turn on this tick, by A, by touch or by a kept press."""
        touched = table.places.get(inputs.target or "")
        if touched is not None:
            self.place = touched
        if touched is not None or inputs.pressed & A:
            self.pressed_place, self.pressed_at, self._press_waits = self.place, tick, True
        if self.mismatched or not self._press_waits:
            return None
        self._press_waits = False
        return self.pressed_place if tick - self.pressed_at <= self.keep_ticks else None
