"""The figures of the game: points, pauses, and what each level changes. Speeds are in % of 1.25 px a tick."""

from typing import NamedTuple

from cabinet.games.contract import TICKS_PER_SECOND

DOT_POINTS, PILL_POINTS = 10, 50
GHOST_POINTS = (200, 400, 800, 1600)
DOT_PAUSE_TICKS, PILL_PAUSE_TICKS = 1, 3
FREEZE_TICKS = 60
FLASH_TICKS = 28  # one flash of a ghost, on and off, unless the fright is too short for that
EYES_SPEED, PEN_SPEED = 160, 40
FRUIT_AT_DOTS = (70, 170)
FRUIT_TICKS = range(9 * TICKS_PER_SECOND, 10 * TICKS_PER_SECOND + 1)
INTERLUDES_AFTER = (2, 5, 9, 13, 17)
ENDING_LEVEL = 256

# The pauses between chases. Each has the tune of its name.
READY_TICKS = 210  # a player's first life
RESUME_TICKS = 100  # a later life or level
CAUGHT_TICKS = 40  # everything stands still
DEATH_TICKS = 110  # then the hedgehog curls up and rolls away to nothing
GAME_OVER_TICKS = 130
CLEAR_TICKS = 130
INTERLUDE_TICKS = 420
ENDING_TICKS = 900

FRUITS = ("cherry", "strawberry", "orange", "apple", "grapes", "spaceship", "bell", "key")


class Figures(NamedTuple):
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
    Figures(0,  80, 75, 40,  90, 50, 6, 5, (( 20,  80), (10,  85))),
    Figures(1,  90, 85, 45,  95, 55, 5, 5, (( 30,  90), (15,  95))),
    Figures(2,  90, 85, 45,  95, 55, 4, 5, (( 40,  90), (20,  95))),
    Figures(2,  90, 85, 45,  95, 55, 3, 5, (( 40,  90), (20,  95))),
    Figures(3, 100, 95, 50, 100, 60, 2, 5, (( 40, 100), (20, 105))),  # level 5
    Figures(3, 100, 95, 50, 100, 60, 5, 5, (( 50, 100), (25, 105))),
    Figures(4, 100, 95, 50, 100, 60, 2, 5, (( 50, 100), (25, 105))),
    Figures(4, 100, 95, 50, 100, 60, 2, 5, (( 50, 100), (25, 105))),
    Figures(5, 100, 95, 50, 100, 60, 1, 3, (( 60, 100), (30, 105))),
    Figures(5, 100, 95, 50, 100, 60, 5, 5, (( 60, 100), (30, 105))),  # level 10
    Figures(6, 100, 95, 50, 100, 60, 2, 5, (( 60, 100), (30, 105))),
    Figures(6, 100, 95, 50, 100, 60, 1, 3, (( 80, 100), (40, 105))),
    Figures(7, 100, 95, 50, 100, 60, 1, 3, (( 80, 100), (40, 105))),
    Figures(7, 100, 95, 50, 100, 60, 3, 5, (( 80, 100), (40, 105))),
    Figures(7, 100, 95, 50, 100, 60, 1, 3, ((100, 100), (50, 105))),  # level 15
    Figures(7, 100, 95, 50, 100, 60, 1, 3, ((100, 100), (50, 105))),
    Figures(7, 100, 95, 50,   0,  0, 0, 0, ((100, 100), (50, 105))),
    Figures(7, 100, 95, 50, 100, 60, 1, 3, ((100, 100), (50, 105))),
    Figures(7, 100, 95, 50,   0,  0, 0, 0, ((120, 100), (60, 105))),
    Figures(7, 100, 95, 50,   0,  0, 0, 0, ((120, 100), (60, 105))),  # level 20
    Figures(7,  90, 95, 50,   0,  0, 0, 0, ((120, 100), (60, 105))),  # and every later one
)
# fmt: on


def figures_for(level: int) -> Figures:
    return _LEVELS[min(level, len(_LEVELS)) - 1]


def flip_ticks(level: int) -> tuple[int, ...]:
    """When the ghosts flip between scatter and chase."""
    if level == 1:
        return (420, 1620, 2040, 3240, 3540, 4740, 5040)
    if level < 5:
        return (420, 1620, 2040, 3240, 3540, 65534, 65535)
    return (300, 1500, 1800, 3000, 3300, 65534, 65535)


def pen_dots(level: int) -> tuple[int, int, int]:
    """How many dots pink, cyan and orange each count before leaving the pen."""
    return {1: (0, 30, 60), 2: (0, 0, 50)}.get(level, (0, 0, 0))


def pen_patience_ticks(level: int) -> int:
    """How long the first in the queue waits while no dot is eaten."""
    return 240 if level < 5 else 180
