"""Scaled copies and textures of pictures, kept while they are in use and within a budget."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from pygame import Surface, transform

from hardware.display.fit import Size

MAX_PIXELS = 10_000_000  # 40 MB: a whole deck face up on a large panel
MAX_COPIES = 192

T = TypeVar("T")


class Copies(Generic[T]):
    def __init__(self) -> None:
        # Least recently used first. Holding the image keeps its id from passing to another.
        self._kept: dict[Hashable, tuple[T, int, Surface]] = {}
        self._pixels = 0

    def get(self, image: Surface, size: Size, make: Callable[[Surface, Size], T]) -> T:
        key = id(image), size
        entry = self._kept.pop(key, None)
        if entry is None:
            entry = make(image, size), size[0] * size[1] + image.width * image.height, image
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
