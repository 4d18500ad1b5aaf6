"""A part of a kept picture that is drawn again only when the value that it shows has changed."""

from collections.abc import Callable
from typing import Any, TypeVar

from pygame import Rect

from cabinet.ui.screen import Screen

T = TypeVar("T")


class Gauge:
    """Shows the value of `read` in an area of a kept picture. What is in that area at first is its background."""

    def __init__(self, kept: Screen, area: Rect, read: Callable[[], T], draw: Callable[[T], object]) -> None:
        self._kept, self._area = kept, area.clip(kept.rect)
        self._read: Callable[[], Any] = read
        self._draw: Callable[[Any], object] = draw
        self._background = kept.canvas.subsurface(self._area).copy()
        self._shown: object = self  # unlike any value
        self._texts: list[str] = []

    def update(self) -> list[str]:
        """Bring the picture up to date, and return the strings that this part of it holds."""
        if (value := self._read()) != self._shown:
            kept, self._shown = self._kept, value
            kept.drawn_texts = self._texts = []
            kept.put(self._background, self._area.topleft)
            with kept.clipped(self._area):
                self._draw(value)
        return self._texts
