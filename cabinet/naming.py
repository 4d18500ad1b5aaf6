"""Fits the names of events and decks to their limits, without cutting them inside a word."""

from collections.abc import Collection
from itertools import count


def shortened_name(words: str, max_letters: int) -> str:
    """Return as many whole words as fit. Only a first word that is too long is cut."""
    if len(words) <= max_letters:
        return words
    start = words[: max_letters + 1]
    whole_words = start[: max(0, *map(start.rfind, " -_"))].rstrip(",.:;&-–_ ")
    return whole_words or words[:max_letters]


def unused_name(words: str, taken: Collection[str], max_letters: int) -> str:
    """Return the words as a name, with a number after them if they are taken."""
    folded = {name.casefold() for name in taken}
    endings = (f" {number}" if number > 1 else "" for number in count(1))
    names = (shortened_name(words, max_letters - len(ending)) + ending for ending in endings)
    return next(name for name in names if name.casefold() not in folded)
