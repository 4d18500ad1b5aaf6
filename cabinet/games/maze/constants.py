"""The points and pauses that are the same on every level. `level_table.py` has what changes."""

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
TIME_UP_TICKS = 70
