"""When marks land and the cover comes off, in ticks since a row was handed in.

The rules never wait for any of it. Sounds and pictures both read this timetable, which keeps them together.
"""

from cabinet.games.logic.codes import PLACES, Marks
from cabinet.games.logic.sounds import Sound

FIRST_MARK_TICKS = 12
MARK_TICKS = 8
COVER_TICKS = FIRST_MARK_TICKS + PLACES * MARK_TICKS + 6
SLIDE_TICKS = 30
OPEN_TICKS = COVER_TICKS + SLIDE_TICKS


def landing_tick(index: int) -> int:
    return FIRST_MARK_TICKS + index * MARK_TICKS


def mark_sounds(marks: Marks, age: int) -> tuple[str, ...]:
    index, late = divmod(age - FIRST_MARK_TICKS, MARK_TICKS)
    if late or index < 0:
        return ()
    if index < marks.black + marks.white:
        return (Sound.BLACK if index < marks.black else Sound.WHITE,)
    return (Sound.BLANK,) if index == 0 else ()


def cover_sounds(solved: bool, age: int) -> tuple[str, ...]:
    if age == OPEN_TICKS:
        return (Sound.SOLVED if solved else Sound.UNSOLVED,)
    return (Sound.COVER,) if age == COVER_TICKS else ()
