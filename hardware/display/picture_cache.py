"""Scaled copies and textures of pictures, kept while they are in use and within a budget."""

import weakref
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from pygame import Surface, transform

from hardware.display.fit import Size

MAX_PIXELS = 10_000_000  # 40 MB: a whole deck face up on a large panel
MAX_COPIES = 192

T = TypeVar("T")


class PictureCache(Generic[T]):
    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[T, int, weakref.ref[Surface]]] = {}  # least recently used first
        self._pixels = 0

    def begin_frame(self) -> None:
        """Drop the copies of pictures that are gone, before their ids can be taken for those of new ones."""
        for key in [key for key, (_, _, image) in self._kept.items() if image() is None]:
            self._pixels -= self._kept.pop(key)[1]

    def get(self, image: Surface, size: Size, make: Callable[[Surface, Size], T]) -> T:
        key = id(image), size
        entry = self._kept.pop(key, None)
        if entry is None:
            entry = make(image, size), size[0] * size[1] + image.width * image.height, weakref.ref(image)
            self._pixels += entry[1]
            while self._kept and (self._pixels > MAX_PIXELS or len(self._kept) >= MAX_COPIES):
                self._pixels -= self._kept.pop(next(iter(self._kept)))[1]
        self._kept[key] = entry
        return entry[0]


def smooth_copy(image: Surface, size: Size) -> Surface:
    if image.get_bitsize() < 24:  # smoothscale takes no palette
        full_colour = Surface(image.size, 0, 32)
        full_colour.blit(image)
        image = full_colour
    return transform.smoothscale(image, size)
