"""How the menu writes what the catalogue does not hold: dates, and other people's names and messages."""

from collections.abc import Collection
from itertools import count

from cabinet.service.page import Title
from cabinet.store.days import stamp
from cabinet.ui import font

_MAX_QUOTED_PIXELS = 1000


def moment(unix_seconds: float) -> str:
    """In figures, which read the same in every language."""
    return stamp(int(unix_seconds))[:-3]


def own_title(name: str) -> Title:
    """A heading that somebody typed."""
    return lambda: font.shorten(name, 200, True)


def brief(name: str) -> str:
    """Somebody's own text, short enough to stand within a line of help."""
    return font.shorten(name, 150)


def quoted(words: object) -> str:
    """A message from outside the catalogue, short enough for a notice."""
    return font.shorten(" ".join(str(words).split())[:400], _MAX_QUOTED_PIXELS)


def unused_name(name: str, taken: Collection[str], most_letters: int) -> str:
    folded = {other.casefold() for other in taken}
    endings = (f" {number}" if number > 1 else "" for number in count(1))
    names = (name[: most_letters - len(ending)].rstrip() + ending for ending in endings)
    return next(name for name in names if name.casefold() not in folded)
