"""How the menu writes what the catalogue does not hold: dates, and other people's names and messages."""

from cabinet.scenes.long_titles import shorten_at_word
from cabinet.service.page import Title
from cabinet.store.days import stamp
from cabinet.ui import font

_MAX_QUOTED_PIXELS = 1000


def moment(unix_seconds: float) -> str:
    """Write a date and time in figures, which read the same in every language."""
    return stamp(int(unix_seconds))[:-3]


def own_title(name: str) -> Title:
    """Make a heading of words that somebody typed."""
    return lambda: shorten_at_word(name, 200, True)


def brief(name: str) -> str:
    """Shorten somebody's own text until it can stand within a line of help."""
    return font.shorten(name, 150)


def quoted(words: object) -> str:
    """Shorten a message from outside the catalogue until it fits a notice."""
    return font.shorten(" ".join(str(words).split())[:400], _MAX_QUOTED_PIXELS)
