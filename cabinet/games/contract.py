"""What the cabinet asks of a game's rules and bot.

A game is a function of a seed, its options and one `Inputs` a tick. It reads no clock, disk or global random
state, and it returns cues rather than playing them. So a bot can play it, a test can hurry it, and a record can be
replayed. What the cabinet asks of a game's pictures is in `game.py`, since this module must not know pygame.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol

from cabinet.options import Value

TICKS_PER_SECOND = 60

UP, DOWN, LEFT, RIGHT, A, B, START = (1 << bit for bit in range(7))
STICK = UP | DOWN | LEFT | RIGHT
BUTTONS = A | B | START

# Each of the game's options under its full key (`logic.holes`), and PAID.
Options = Mapping[str, Value]
PAID = "paid"  # true when the play cost money


def countdown_seconds(ticks: int) -> int:
    """Rounded up, so that a countdown says 0 only when the time is over."""
    return -(-ticks // TICKS_PER_SECOND)


def minutes_and_seconds(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


class Inputs(NamedTuple):
    """Masks of the controls. A tap that began and ended between two ticks is in `pressed` alone."""

    held: int = 0
    pressed: int = 0


class Cues(NamedTuple):
    sounds: tuple[str, ...] = ()  # to start now: names in assets/sounds/
    loop: str | None = None  # the background sound that should be running
    lamps: int = 0  # the buttons that would do something now


class Score(NamedTuple):
    points: int
    ticks: int  # the time it took, which breaks a tie where the game says so
    ranks: bool = True  # false keeps it off the boards, as zero points does


class Rules(Protocol):
    def step(self, inputs: Inputs) -> Cues:
        """Play one tick. Not called once there is a result."""

    def give_up(self) -> None:
        """The player has walked away: there is a result from now on."""

    @property
    def result(self) -> tuple[Score, ...] | None:
        """Once the game is over, a score for each player who paid."""

    @property
    def score(self) -> int:
        """The points of the player whose turn it is."""

    @property
    def cursor(self) -> str | None:
        """The highlighted thing, for `cabinet simulate`."""

    def state(self) -> dict[str, Any]:
        """What a player can see, as JSON data for `cabinet simulate`."""


class Bot(Protocol):
    def move(self) -> Inputs:
        """This tick's inputs, from what a player can see. Long thinking is spread over ticks, by count."""
