"""A look: the name, logo, colours and backdrop that a data pack or an event gives the cabinet.

Every screen writes in light letters, so a look's grounds are darkened and its headings lightened until they read.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

import pygame
from pygame import Color, Surface

from cabinet.toml_file import TomlTable
from cabinet.ui.palette import DUSK, INK, NIGHT, SLATE, WHITE, Colour, mix

# Relative luminance, as WCAG defines it. Against the lightest ground, white has a contrast of 11 and grey one of 3.4.
MAX_GROUND_LUMINANCE = 0.04
MAX_PANEL_LUMINANCE = 0.02  # leaves room for the lighter bar that marks a chosen row
EDGE_LUMINANCE = (0.06, 0.09)  # an edge's colour is also a chosen card's ground, and a faint word
MIN_HEADING_LUMINANCE = 0.36
_GLINT_PERCENT = 1  # of a backdrop may be brighter than a ground, as the stars are
_SAMPLE_SIZE = (64, 64)
_STEPS = [step / 50 for step in range(51)]


class Colours(NamedTuple):
    """The colours that a look asks for. One that is left out follows from the others, or stays the cabinet's."""

    background: Colour | None = None
    panel: Colour | None = None
    edge: Colour | None = None
    heading: Colour | None = None


@dataclass(frozen=True)
class Look:
    name: str = ""
    logo: Surface | None = None  # may be transparent
    colours: Colours = field(default_factory=Colours)
    backdrop: Surface | None = None  # as `dimmed` returns it

    @cached_property
    def background(self) -> Colour | None:
        """The colour behind everything, or None for the night sky."""
        wanted = self.colours.background or self.colours.panel
        return wanted and _darkened(wanted, MAX_GROUND_LUMINANCE)

    @cached_property
    def heading(self) -> Colour | None:
        return self.colours.heading and _lightened(self.colours.heading, MIN_HEADING_LUMINANCE)

    @cached_property
    def swaps(self) -> dict[Colour, Colour]:
        """The look's colour for each of the cabinet's night blues."""
        swaps = {}
        if wanted := self.colours.panel or self.colours.background:
            panel = _darkened(wanted, MAX_PANEL_LUMINANCE)
            swaps = {NIGHT: panel, DUSK: _lightened(panel, luminance(panel) + 0.016)}
        if wanted := self.colours.edge or wanted:
            swaps[SLATE] = _lightened(_darkened(wanted, EDGE_LUMINANCE[1]), EDGE_LUMINANCE[0])
        return swaps


def read_colours(table: TomlTable) -> Colours:
    """Read a `[colours]` table. Raises BadInput with the line of a fault."""
    table.only(*Colours._fields)
    return Colours(*(_read_colour(table, key) for key in Colours._fields))


def _read_colour(table: TomlTable, key: str) -> Colour | None:
    written = table.text(key).strip()
    if not written:
        return None
    digits = written.removeprefix("#")
    if len(digits) == 3 and written.startswith("#"):
        digits = "".join(digit * 2 for digit in digits)
    for spelling in (f"#{digits}", written.lower()):
        try:
            colour = Color(spelling)
        except ValueError:
            continue
        return colour.r, colour.g, colour.b
    raise table.fault(key, f'{key} must be a colour such as "#1a6b3c" or "navy", not "{written}"')


def luminance(colour: Colour) -> float:
    red, green, blue = (_linear(part / 255) for part in colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _linear(level: float) -> float:
    return level / 12.92 if level <= 0.04045 else float(((level + 0.055) / 1.055) ** 2.4)


def _darkened(colour: Colour, limit: float) -> Colour:
    return next(shade for step in _STEPS if luminance(shade := mix(colour, (0, 0, 0), step)) <= limit)


def _lightened(colour: Colour, limit: float) -> Colour:
    return next(tint for step in _STEPS if luminance(tint := mix(colour, WHITE, step)) >= limit)


def dimmed(picture: Surface) -> Surface:
    """Return a copy of a picture that is dark enough to write on. Slow, so not for the frame thread."""
    backdrop = Surface(picture.size, 0, 32)
    backdrop.fill(INK)
    backdrop.blit(picture)
    sample = pygame.image.tobytes(pygame.transform.scale(backdrop, _SAMPLE_SIZE), "RGB")
    pixels = sorted(zip(sample[::3], sample[1::3], sample[2::3], strict=True), key=luminance)
    bright = pixels[len(pixels) * (100 - _GLINT_PERCENT) // 100]
    if luminance(bright) > MAX_GROUND_LUMINANCE:
        level = 255 * max(_darkened(bright, MAX_GROUND_LUMINANCE)) // max(bright)
        backdrop.fill((level, level, level), special_flags=pygame.BLEND_RGB_MULT)
    return backdrop


# Each picture's latest scaled copy, which goes when the picture does.
_covers: WeakKeyDictionary[Surface, Surface] = WeakKeyDictionary()


def covering(picture: Surface, size: tuple[int, int]) -> Surface:
    """Return the middle of a picture, scaled to cover an area of this size."""
    if (cover := _covers.get(picture)) and cover.size == size:
        return cover
    part = pygame.Rect((0, 0), size).fit(picture.get_rect())
    cover = _covers[picture] = pygame.transform.smoothscale(picture.subsurface(part) if part else picture, size)
    return cover
