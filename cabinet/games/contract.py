"""What the cabinet asks of a game's rules and bot.

A game is a function of a seed, its options and one `Inputs` a tick. It reads no clock, disk or global random
state, and it returns cues rather than playing them. So a bot can play it, a test can hurry it, and a record can be
replayed. What the cabinet asks of a game's pictures is in `game.py`, since this module must not know pygame.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol, Self

from cabinet.options import Value
from hardware.control_bits import BIT, SECOND_SIDE_SHIFT

TICKS_PER_SECOND = 60

UP, DOWN, LEFT, RIGHT, A, B, START = (BIT[name] for name in ("up", "down", "left", "right", "a", "b", "start"))
STICK = UP | DOWN | LEFT | RIGHT
BUTTONS = A | B | START
_ONE_SIDE = STICK | BUTTONS

# The targets that a swipe gives, and the direction of each.
SWIPES = {"swipe_up": UP, "swipe_down": DOWN, "swipe_left": LEFT, "swipe_right": RIGHT}

# Each of the game's options under its full key (`logic.holes`), and the facts below. Read those with `get`.
Options = Mapping[str, Value]
PAID = "paid"  # true when the play cost money
STICKS = "sticks"  # how many sticks the players have, 1 or 2; 1 if started by touch in a mode that allows it
TOUCH = "touch"  # true when the game was started by touch; for `Game.board`, when any touch was used in it
DAY = "day"  # the business day, as `date.toordinal` numbers it
RULES_VERSION = "rules_version"  # of the replay being played; without it the game's latest rules apply
FACTS: Options = {PAID: False, STICKS: 1, TOUCH: False, DAY: 1}  # with their defaults


def countdown_seconds(ticks: int) -> int:
    """Return the seconds left, rounded up, so that a countdown says 0 only when the time is over."""
    return -(-ticks // TICKS_PER_SECOND)


def minutes_and_seconds(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def on_side(mask: int, player: int) -> int:
    """Return a mask of controls as player 1's or player 2's: `on_side(A, 2)` is the second player's A."""
    return mask << SECOND_SIDE_SHIFT * (player - 1)


def of_side(mask: int, player: int) -> int:
    """Return one player's part of a mask, as plain UP, A and so on."""
    return mask >> SECOND_SIDE_SHIFT * (player - 1) & _ONE_SIDE


class _Masks(NamedTuple):
    held: int = 0
    pressed: int = 0


class Inputs(_Masks):
    """One tick's input: masks of the controls that are held and newly pressed, and the target that was touched.

    A tap that began and ended between two ticks is in `pressed` alone. Only a mode for two at once gets the two sides
    apart; for any other the cabinet merges them. It unpacks as `held, pressed`, which games may rely on.
    """

    target: str | None = None  # a name from `Game.targets`, or one of SWIPES

    def __new__(cls, held: int = 0, pressed: int = 0, target: str | None = None) -> Self:
        inputs = super().__new__(cls, held, pressed)
        inputs.target = target
        return inputs

    def __eq__(self, other: object) -> bool:
        return super().__eq__(other) is True and self.target == getattr(other, "target", None)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = _Masks.__hash__

    def __repr__(self) -> str:
        return f"Inputs({self.held:#x}, {self.pressed:#x}, {self.target!r})"

    @classmethod
    def of_two(cls, first: "Inputs", second: "Inputs") -> "Inputs":
        """Join two players' inputs into one value."""
        return cls(first.held | on_side(second.held, 2), first.pressed | on_side(second.pressed, 2), first.target)

    def side(self, player: int) -> "Inputs":
        """Return the inputs of player 1 or 2 alone. A touch counts as player 1's."""
        return Inputs(of_side(self.held, player), of_side(self.pressed, player), self.target if player == 1 else None)

    def merged(self) -> "Inputs":
        """Return the inputs as if both sides worked the same controls."""
        held, pressed = self
        if not (held | pressed) & ~_ONE_SIDE:
            return self
        return Inputs(of_side(held, 1) | of_side(held, 2), of_side(pressed, 1) | of_side(pressed, 2), self.target)


class Cues(NamedTuple):
    sounds: tuple[str, ...] = ()  # to start now: names of files in a `sounds` folder
    loop: str | None = None  # the background sound that should be running
    lamps: int = 0  # the buttons that would do something now; two at once light the second side with `on_side`


class Score(NamedTuple):
    points: int
    ticks: int  # the time it took, which breaks a tie where the game says so
    ranks: bool = True  # false keeps it off the boards, as zero points does


class Rules(Protocol):
    def step(self, inputs: Inputs) -> Cues:
        """Play one tick. Not called once there is a result."""

    def give_up(self) -> None:
        """End the game because the player has walked away. There is a result from then on."""

    @property
    def result(self) -> tuple[Score, ...] | None:
        """A score for each player who paid, once the game is over."""

    @property
    def score(self) -> int:
        """The points of the player whose turn it is."""

    @property
    def cursor(self) -> str | None:
        """The highlighted thing, for `cabinet simulate`."""

    def state(self) -> dict[str, Any]:
        """Return what a player can see, as JSON data for `cabinet simulate`."""


class Bot(Protocol):
    def move(self) -> Inputs:
        """Return this tick's inputs, from what a player can see: both players' in a mode for two at once.

        Long thinking is spread over ticks, by count.
        """
