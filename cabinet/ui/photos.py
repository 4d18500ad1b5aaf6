"""An operator's pictures, ready to draw."""

from typing import NamedTuple

from pygame import Surface


class Photos(NamedTuple):
    faces: tuple[Surface, ...] = ()
    back: Surface | None = None
    logo: Surface | None = None
