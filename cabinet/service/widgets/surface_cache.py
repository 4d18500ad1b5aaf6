"""Pictures that the menu keeps only while it is open, which is a few minutes of a cabinet's week."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar, cast

F = TypeVar("F", bound=Callable[..., object])

_clearers: list[Callable[[], None]] = []


def cached_while_open(size: int) -> Callable[[F], F]:
    def keep(draw: F) -> F:
        kept = lru_cache(maxsize=size)(draw)
        _clearers.append(kept.cache_clear)
        return cast(F, kept)

    return keep


def forget_pictures() -> None:
    for clear in _clearers:
        clear()
