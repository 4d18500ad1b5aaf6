"""Keeps the screen in the running event's look, whether the menu, a command or a restore started or ended the event."""

import logging
from functools import partial
from pathlib import Path

import pygame
from pygame import Color, Surface

from cabinet.errors import BadInput
from cabinet.jobs import Jobs, log_failure
from cabinet.photos.loader import load_logo
from cabinet.photos.look_pictures import load_picture
from cabinet.store.db.state import Event
from cabinet.store.event_looks import BACKGROUND, LOGO, picture_path
from cabinet.store.store import Store
from cabinet.ui.look import Colours, Look, covering, dimmed
from cabinet.ui.palette import Colour
from cabinet.ui.screen import Screen

logger = logging.getLogger(__name__)

CHARCOAL = (34, 38, 46)  # behind a logo that has no colour in it
_SAMPLE_SIZE = (24, 24)
_MIN_CHROMA = 40  # of 255; a pixel with less is grey
_HUE_DEGREES = 30


class EventLookWatch:
    def __init__(self, store: Store, jobs: Jobs, screen: Screen) -> None:
        self._store, self._jobs, self._screen = store, jobs, screen
        self._sources: object = None  # what the latest load was made from
        self._loaded: list[Look | None] = []  # holds a look until it is worn

    def step(self, mid_game: bool) -> None:
        """Load the look off the frame thread if it has changed, and put it on between games."""
        event, screen = self._store.events.running, self._screen
        sources = event and (event.colours, event.look_folder, event.pictures, screen.photos.logo)
        if sources != self._sources:
            self._sources, self._loaded = sources, [] if event else [None]
            if event:
                load = partial(load_look, self._store.folder, event, screen.size)
                self._jobs.submit(load, partial(self._take, sources), log_failure)
        if self._loaded and not mid_game:
            screen.wear_for_event(self._loaded.pop())

    def _take(self, sources: object, look: Look | None) -> None:
        if sources == self._sources:
            self._loaded = [look]


def load_look(data: Path, event: Event, size: tuple[int, int]) -> Look | None:
    """Return an event's look, or None if it has no logo, background or colour. Its deck's logo will do. Slow."""
    logo = _load(data, event, LOGO) or load_logo(data, event.pictures)
    background = _load(data, event, BACKGROUND)
    colours = Colours(*map(_colour, event.colours[: len(Colours._fields)]))
    if not (logo or background or any(colours)):
        return None
    if not (colours.background or colours.panel):
        picture = background or logo
        colours = colours._replace(background=_main_colour(picture) if picture else CHARCOAL)
    backdrop = background and dimmed(background)
    if backdrop:
        covering(backdrop, size)
    return Look("", logo, colours, backdrop)


def _load(data: Path, event: Event, name: str) -> Surface | None:
    try:
        path = picture_path(data, event, name)
        return load_picture(path, name) if path else None
    except (BadInput, OSError) as fault:
        logger.warning("the event's %s is left out: %s", name, fault)
        return None


def _colour(written: str) -> Colour | None:
    try:
        colour = Color(written)
    except ValueError:
        return None
    return colour.r, colour.g, colour.b


def _main_colour(picture: Surface) -> Colour:
    """Return a deep shade of a picture's commonest hue, against which the picture itself still stands out."""
    sample = pygame.transform.scale(picture, _SAMPLE_SIZE)
    pixels = (sample.get_at((x, y)) for x in range(sample.width) for y in range(sample.height))
    hues = [pixel.hsva[0] for pixel in pixels if pixel.a > 127 and max(pixel[:3]) - min(pixel[:3]) >= _MIN_CHROMA]
    if not hues:
        return CHARCOAL
    bands = [hue // _HUE_DEGREES for hue in hues]
    shade = Color.from_hsva(hues[bands.index(max(sorted(set(bands)), key=bands.count))], 60, 20, 100)
    return shade.r, shade.g, shade.b
