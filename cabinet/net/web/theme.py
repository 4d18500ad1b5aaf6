"""The cabinet's look, or a pack's or an event's, as a style sheet and pictures for a browser."""

import io
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import SRCALPHA, Surface

from cabinet.app.event_look_watch import load_look
from cabinet.games.catalogue import Catalogue
from cabinet.packs.in_use import pack_look, use_packs
from cabinet.packs.shelf import read_packs, shelf_stamp
from cabinet.store.db.state import Event
from cabinet.texts import Texts
from cabinet.ui import palette
from cabinet.ui.backdrop import draw_look_backdrop
from cabinet.ui.look import Look
from cabinet.ui.owl import draw_owl
from cabinet.ui.palette import Colour, darker, lighter
from cabinet.ui.screen import Screen
from cabinet.ui.sprites import sprite

MAX_LOGO_SIZE = (480, 240)
_SKIES = {"wide": (384, 216), "tall": (130, 282)}  # a fifth of a television's pixels, and a third of a phone's
_MASCOT_SIZE = (58, 50)


class Theme(NamedTuple):
    name: str  # of the pack, if its look is worn
    emblem: str  # the file of the owl or the logo; empty for a look that has none
    files: dict[str, bytes]


def theme_stamp(data: Path, event: Event | None) -> object:
    """Return a value that changes whenever the theme may have."""
    return shelf_stamp(data), event and (event.id, event.colours, event.look_folder, event.pictures)


def load_theme(data: Path, event: Event | None, games: Catalogue) -> Theme:
    """Take up the packs, with their texts and rude names, and make the theme. No large picture stays in memory."""
    look = _take_up_packs(data, games)
    look = (event and load_look(data, event, _MASCOT_SIZE)) or look
    files = _backdrops(look) | {"crown.png": _encoded(sprite("owl", "crown"), "png")}
    emblem = "logo.png" if look.logo else "owl.png" if look == Look() else ""
    if emblem:
        files[emblem] = _encoded(_fitted(look.logo) if look.logo else _mascot(), "png")
    files["look.css"] = _style_sheet(look, games).encode()
    return Theme(look.name, emblem, files)


def _take_up_packs(data: Path, games: Catalogue) -> Look:
    packs = read_packs(data, games)
    use_packs(data, packs)
    look = pack_look()
    use_packs(data, [pack._replace(look=Look()) for pack in packs])
    return look


def _backdrops(look: Look) -> dict[str, bytes]:
    if look.backdrop:
        return {"backdrop.jpg": _encoded(look.backdrop, "jpg")}
    files = {}
    for shape, size in _SKIES.items():
        sky = Surface(size, 0, 32)
        draw_look_backdrop(sky, look, 0)
        files[f"{shape}.png"] = _encoded(sky, "png")
    return files


def _mascot() -> Surface:
    screen = Screen(Surface(_MASCOT_SIZE, SRCALPHA, 32), Texts())
    moon = sprite("owl", "moon")
    screen.put(moon, moon.get_rect(topright=screen.rect.topright).topleft)
    draw_owl(screen, (screen.rect.centerx - 4, screen.rect.bottom - 2))
    return screen.canvas


def _fitted(logo: Surface) -> Surface:
    size = logo.get_rect().fit((0, 0), MAX_LOGO_SIZE).size
    return pygame.transform.smoothscale(logo, size) if 0 < size[0] < logo.get_width() and size[1] else logo


def _encoded(picture: Surface, kind: str) -> bytes:
    if picture.get_colorkey():
        picture, keyed = Surface(picture.size, SRCALPHA, 32), picture
        picture.blit(keyed)
    file = io.BytesIO()
    pygame.image.save(picture, file, kind)
    return file.getvalue()


def _style_sheet(look: Look, games: Catalogue) -> str:
    blues = {"panel": palette.NIGHT, "stripe": palette.DUSK, "edge": palette.SLATE}
    colours = {name: look.swaps.get(colour, colour) for name, colour in blues.items()}
    colours |= _shades("heading", look.heading or palette.YELLOW)
    rules = [_rule(":root", colours), *(_rule(f".game-{id}", _shades("game", games[id].colour)) for id in games)]
    if look.backdrop:
        rules.append(".sky { background-image: url(backdrop.jpg); image-rendering: auto; }")
    else:
        rules.append(".sky { background-image: url(wide.png); }")
        rules.append("@media (orientation: portrait) { .sky { background-image: url(tall.png); } }")
    return "\n".join(rules)


def _shades(name: str, colour: Colour) -> dict[str, Colour]:
    return {name: colour, f"{name}-light": lighter(colour), f"{name}-dark": darker(colour)}


def _rule(selector: str, colours: dict[str, Colour]) -> str:
    values = " ".join(f"--{name}: #{bytes(colour).hex()};" for name, colour in colours.items())
    return f"{selector} {{ {values} }}"
