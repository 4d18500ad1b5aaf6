"""One code and the guesses made at it."""

from enum import StrEnum
from functools import cached_property
from typing import Any

from cabinet.games.logic.codes import Code, Row, Variant, mark
from cabinet.games.logic.review import Par


class Ending(StrEnum):
    """How a round ended. The catalogue words each under `logic.ending`."""

    SOLVED = "solved"
    OUT_OF_ROWS = "out_of_rows"
    OUT_OF_TIME = "out_of_time"
    GIVEN_UP = "given_up"


class Round:
    def __init__(self, player: int, variant: Variant, secret: Code = (), row_limit: int = 0) -> None:
        self.player = player  # who guesses: 1 or 2
        self.variant = variant
        self.secret = secret  # shorter than a code until it has been set
        self.row_limit = row_limit  # 0 is none
        self.rows: list[Row] = []
        self.clue_count = 0  # how many of the first rows a puzzle gave
        self.ticks = 0
        self.ending: Ending | None = None

    @property
    def solved(self) -> bool:
        return self.ending is Ending.SOLVED

    @property
    def guess_count(self) -> int:
        return len(self.rows) - self.clue_count

    @property
    def on_last_row(self) -> bool:
        return len(self.rows) + 1 == self.row_limit

    @cached_property
    def par(self) -> Par:
        """The par of this round's code. Ask only once the code is set."""
        return Par(self.variant, self.secret)

    def add_guess(self, guess: Code) -> None:
        """Mark a guess, and end the round if it is right or was the last one allowed."""
        self.rows.append(Row(guess, mark(self.secret, guess)))
        if guess == self.secret:
            self.ending = Ending.SOLVED
        elif len(self.rows) == self.row_limit:
            self.ending = Ending.OUT_OF_ROWS

    def rows_as_json(self) -> list[dict[str, Any]]:
        return [{"guess": list(guess), "black": black, "white": white} for guess, (black, white) in self.rows]
