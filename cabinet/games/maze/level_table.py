"""What changes from level to level. Speeds are in % of 1.25 px a tick."""

from typing import NamedTuple

FRUITS = ("cherry", "strawberry", "orange", "apple", "grapes", "spaceship", "bell", "key")


class Difficulty(NamedTuple):
    """One row of the table."""

    fruit: int  # its place in FRUITS
    player: int
    ghost: int
    ghost_in_tunnel: int
    player_in_fright: int
    ghost_in_fright: int
    fright_seconds: int
    flashes: int
    rush: tuple[tuple[int, int], tuple[int, int]]  # dots left, and the red ghost's speed from there on


# fmt: off
_LEVELS = (
    Difficulty(0,  80, 75, 40,  90, 50, 6, 5, (( 20,  80), (10,  85))),
    Difficulty(1,  90, 85, 45,  95, 55, 5, 5, (( 30,  90), (15,  95))),
    Difficulty(2,  90, 85, 45,  95, 55, 4, 5, (( 40,  90), (20,  95))),
    Difficulty(2,  90, 85, 45,  95, 55, 3, 5, (( 40,  90), (20,  95))),
    Difficulty(3, 100, 95, 50, 100, 60, 2, 5, (( 40, 100), (20, 105))),  # level 5
    Difficulty(3, 100, 95, 50, 100, 60, 5, 5, (( 50, 100), (25, 105))),
    Difficulty(4, 100, 95, 50, 100, 60, 2, 5, (( 50, 100), (25, 105))),
    Difficulty(4, 100, 95, 50, 100, 60, 2, 5, (( 50, 100), (25, 105))),
    Difficulty(5, 100, 95, 50, 100, 60, 1, 3, (( 60, 100), (30, 105))),
    Difficulty(5, 100, 95, 50, 100, 60, 5, 5, (( 60, 100), (30, 105))),  # level 10
    Difficulty(6, 100, 95, 50, 100, 60, 2, 5, (( 60, 100), (30, 105))),
    Difficulty(6, 100, 95, 50, 100, 60, 1, 3, (( 80, 100), (40, 105))),
    Difficulty(7, 100, 95, 50, 100, 60, 1, 3, (( 80, 100), (40, 105))),
    Difficulty(7, 100, 95, 50, 100, 60, 3, 5, (( 80, 100), (40, 105))),
    Difficulty(7, 100, 95, 50, 100, 60, 1, 3, ((100, 100), (50, 105))),  # level 15
    Difficulty(7, 100, 95, 50, 100, 60, 1, 3, ((100, 100), (50, 105))),
    Difficulty(7, 100, 95, 50,   0,  0, 0, 0, ((100, 100), (50, 105))),
    Difficulty(7, 100, 95, 50, 100, 60, 1, 3, ((100, 100), (50, 105))),
    Difficulty(7, 100, 95, 50,   0,  0, 0, 0, ((120, 100), (60, 105))),
    Difficulty(7, 100, 95, 50,   0,  0, 0, 0, ((120, 100), (60, 105))),  # level 20
    Difficulty(7,  90, 95, 50,   0,  0, 0, 0, ((120, 100), (60, 105))),  # and every later one
)
# fmt: on


def difficulty_for(level: int) -> Difficulty:
    return _LEVELS[min(level, len(_LEVELS)) - 1]


def flip_ticks(level: int) -> tuple[int, ...]:
    """Return the ticks at which the ghosts flip between scatter and chase."""
    if level == 1:
        return (420, 1620, 2040, 3240, 3540, 4740, 5040)
    if level < 5:
        return (420, 1620, 2040, 3240, 3540, 65534, 65535)
    return (300, 1500, 1800, 3000, 3300, 65534, 65535)


def pen_dots(level: int) -> tuple[int, int, int]:
    """Return how many dots pink, cyan and orange each count before leaving the pen."""
    return {1: (0, 30, 60), 2: (0, 0, 50)}.get(level, (0, 0, 0))


def pen_patience_ticks(level: int) -> int:
    """Return how long the first in the queue waits while no dot is eaten."""
    return 240 if level < 5 else 180
