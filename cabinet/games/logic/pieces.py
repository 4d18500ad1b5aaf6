"""The things that Logic is played with, as images: pegs, marks, the cover and the owl."""

from enum import StrEnum
from functools import cache, lru_cache

import pygame
from pygame import Rect, Surface

from cabinet.games.logic.codes import HOLE
from cabinet.ui import font
from cabinet.ui.palette import (
    BLUE,
    DARK_BLUE,
    DARK_YELLOW,
    GREY,
    INK,
    LIGHT_BLUE,
    LIGHT_YELLOW,
    RED,
    WHITE,
    YELLOW,
    Colour,
)
from cabinet.ui.pixels import blank
from cabinet.ui.screen import Point, Screen
from cabinet.ui.sprites import sprite

SHEET, PEG_SHEET, OWL_SHEET = "logic", "logic_pegs", "logic_owl"
PEG_SIZES = (11, 15, 17, 19, 25)
OWL_SIZE = (34, 38)

_RAMPS = ("Rr1", "Oo2", "Yy3", "Gg4", "Cc5", "Bb6", "Uu7", "Pp8")
_DARK_COLOURS = (1, 6, 7)  # their numbers read better in white
_EYES_AT = ((5, 13), (20, 13))
_BLINK_EVERY_TICKS, _BLINK_TICKS = 200, 8


class Mood(StrEnum):
    """The owl's eyes, by their sprites."""

    WATCHING = "eye"
    SHUT = "shut"
    GLAD = "glad"
    SORRY = "sorry"
    SMUG = "smug"
    ALARMED = "alarmed"


@cache
def peg(which: int, size: int) -> Surface:
    if which == HOLE:
        return sprite(PEG_SHEET, f"hole_{size}")
    return _lettered(_RAMPS[which - 1], size, str(which), WHITE if which in _DARK_COLOURS else INK)


@cache
def dull_peg(which: int, size: int) -> Surface:
    """Return a peg without its colour, as it looks once that colour is crossed out."""
    return _lettered("kds", size, "" if which == HOLE else str(which), GREY)


@cache
def crossed_peg(which: int, size: int) -> Surface:
    image = dull_peg(which, size).copy()
    pygame.draw.line(image, RED, (2, size - 3), (size - 4, 2), 2 + (size > 19))
    return image


@cache
def cap(size: int) -> Surface:
    """Return the cap that hides a setter's peg."""
    return _lettered("dse", size, "?", WHITE)


def socket(size: int) -> Surface:
    return sprite(PEG_SHEET, f"socket_{size}")


def ornament(name: str, *, turn: int = 0, scale: int = 1) -> Surface:
    return sprite(SHEET, name, scale, turn=turn)


def lay(image: Surface, piece: Surface, centre: Point) -> None:
    image.blit(piece, (centre[0] - piece.get_width() // 2, centre[1] - piece.get_height() // 2))


def _lettered(ramp: str, size: int, letter: str, colour: Colour) -> Surface:
    image = sprite(PEG_SHEET, f"peg_{size}", swap=f"Rr1>{ramp}").copy()
    _stamp(image, letter, colour, (size // 2, size // 2), bold=size > PEG_SIZES[0], scale=1 + (size == PEG_SIZES[-1]))
    return image


def _stamp(image: Surface, letter: str, colour: Colour, centre: Point, *, bold: bool, scale: int = 1) -> None:
    left = centre[0] - font.measure(letter, bold) * scale // 2
    top = centre[1] - font.CAP_HEIGHT * scale // 2 - font.ACCENT_HEIGHT * scale
    image.blit(font.lettering(letter, colour, bold, scale), (left, top))


@lru_cache(maxsize=8)
def cover(size: Point) -> Surface:
    """Return a brass-rimmed lid painted with the night sky, with a question mark over each place."""
    image = blank(size)
    box = image.get_rect()
    for inset, colour in enumerate((INK, DARK_YELLOW, DARK_BLUE)):
        image.fill(colour, box.inflate(-2 * inset, -2 * inset))
    image.fill(YELLOW, (1, 1, box.width - 2, 1))
    image.fill(BLUE, (2, 2, box.width - 4, 1))
    pitch = (box.width - 4) // 5
    for place in range(5):
        x = 2 + pitch * place + pitch // 2
        _stamp(image, "?", INK, (x + 1, box.centery + 1), bold=True)
        _stamp(image, "?", LIGHT_YELLOW, (x, box.centery), bold=True)
        if place:
            image.set_at((x - pitch // 2, box.centery + (4 if place % 2 else -3)), WHITE)
            image.set_at((x - pitch // 2 + 1, box.centery + (-4 if place % 2 else 4)), LIGHT_BLUE)
    return image


def draw_owl(screen: Screen, feet: Point, mood: Mood, tick: int, gaze: Point = (0, 0), scale: int = 1) -> None:
    """Draw the owl, unless the cabinet wears a look of its own."""
    if not screen.mascot:
        return
    body = sprite(OWL_SHEET, "owl", scale)
    box = body.get_rect(midbottom=feet)
    if mood is Mood.GLAD:
        box.y -= (0, 2, 3, 2)[tick // 6 % 4] * scale
        _draw_wings(screen, box, tick, scale)
    elif mood is Mood.WATCHING and tick % _BLINK_EVERY_TICKS >= _BLINK_EVERY_TICKS - _BLINK_TICKS:
        mood = Mood.SHUT
    screen.put(body, box.topleft)
    dx, dy = gaze if mood is Mood.WATCHING else (0, 0)
    for side, (x, y) in enumerate(_EYES_AT):
        eye = sprite(OWL_SHEET, mood, scale, mirror=bool(side) and mood is Mood.SORRY)
        screen.put(eye, (box.x + (x + dx) * scale, box.y + (y + dy) * scale))
    if mood is Mood.ALARMED:
        screen.put(sprite(OWL_SHEET, "sweat", scale), (box.right - 6 * scale, box.y + (8 + tick // 8 % 6) * scale))


def _draw_wings(screen: Screen, body: Rect, tick: int, scale: int) -> None:
    top = body.y + (16 + tick // 12 % 2 * 3) * scale
    screen.put(sprite(OWL_SHEET, "wing", scale), (body.left - 8 * scale, top))
    screen.put(sprite(OWL_SHEET, "wing", scale, mirror=True), (body.right - 4 * scale, top))
