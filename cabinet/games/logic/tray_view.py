"""Draws the tray: pegs on felt, the keys, and the pointer's brackets."""

from functools import lru_cache

from pygame import Rect, Surface

from cabinet.games.logic import pieces
from cabinet.games.logic.board_image import wood
from cabinet.games.logic.guesser import Guesser
from cabinet.games.logic.layout import TRAY_RIM, TrayLayout
from cabinet.games.logic.tray import AGAIN, CROSS, DELETE, END, OK, item_of, peg_of
from cabinet.ui.hints import Icon, icon
from cabinet.ui.palette import (
    BLUE,
    DUSK,
    GREEN,
    GREY,
    INK,
    NIGHT,
    ORANGE,
    PURPLE,
    RED,
    SLATE,
    WHITE,
    YELLOW,
    Colour,
    darker,
)
from cabinet.ui.panel import panel_pieces
from cabinet.ui.pixels import blank
from cabinet.ui.screen import Point, Screen
from cabinet.ui.sprites import sprite

_FLASH_TICKS = 10  # a touched peg stays lit for this long
_MIN_LETTERED_KEY_WIDTH = 20


def draw_tray(screen: Screen, tray: TrayLayout, guesser: Guesser, pointer_swap: str = "") -> None:
    cells = guesser.tray.cells
    screen.put(_felt(tray, cells), tray.topleft)
    for peg in guesser.crossed:
        screen.centre(pieces.crossed_peg(peg, tray.peg), tray.cell(cells, item_of(peg)).center)
    # A key that would do nothing is dull.
    ok_colour = ORANGE if guesser.repeated_row else GREEN if guesser.guess else SLATE
    for item, colour in ((DELETE, RED if guesser.pegs else SLATE), (OK, ok_colour), (END, SLATE)):
        draw_key(screen, tray.cell(cells, item), item, colour)
    if tray.rail_width:
        _draw_rail(screen, tray, guesser)
    if guesser.round.ending or guesser.answer:
        return
    just_placed = guesser.feedback.tick - guesser.placed_at < _FLASH_TICKS
    if guesser.editing is not None or (screen.touch and just_placed):
        held = guesser.pegs[guesser.last_place if guesser.editing is None else guesser.editing]
        _light(screen, tray, guesser, held)
    elif not screen.touch:
        _light(screen, tray, guesser, peg_of(guesser.pointer))
        draw_pointer(screen, tray.cell(cells, guesser.pointer), pointer_swap)


def draw_pointer(screen: Screen, around: Rect, swap: str = "") -> None:
    box = around.inflate(4, 4) if screen.tick // 20 % 2 else around.inflate(2, 2)
    screen.put(_brackets(box.size, swap), box.topleft)


@lru_cache(maxsize=16)
def _brackets(size: Point, swap: str) -> Surface:
    image = blank(size)
    for turn, corner in enumerate(("topleft", "topright", "bottomright", "bottomleft")):
        bracket = sprite(pieces.SHEET, "corner", swap=swap, turn=turn)
        image.blit(bracket, bracket.get_rect(**{corner: getattr(image.get_rect(), corner)}))
    return image


def draw_key(screen: Screen, key: Rect, item: str, colour: Colour) -> None:
    screen.put(_key_face(key.size, colour), key.topleft)
    if item != OK:
        screen.centre(pieces.ornament(item), key.center)
    elif key.width < _MIN_LETTERED_KEY_WIDTH:
        screen.centre(sprite(pieces.SHEET, "tick", swap="w>e" if colour == SLATE else ""), key.center)
    else:
        at = (key.centerx, key.centery - 3)
        screen.text(screen.texts("logic.ok"), at, GREY if colour == SLATE else WHITE, "centre", bold=True)


def _light(screen: Screen, tray: TrayLayout, guesser: Guesser, peg: int | None) -> None:
    if peg is not None:
        cell = tray.cell(guesser.tray.cells, item_of(peg))
        screen.fill(SLATE, cell.inflate(-2, -2))
        screen.centre(_tray_peg(peg, tray.peg, guesser.crossed), (cell.centerx, cell.centery - 1))


def _draw_rail(screen: Screen, tray: TrayLayout, guesser: Guesser) -> None:
    """Draw the two aids. For a player at the stick, each shows the button that works it."""
    for name, button, colour, usable in (
        (AGAIN, Icon.B, BLUE, screen.touch or not guesser.pegs),
        (CROSS, Icon.START, YELLOW if guesser.crossing else PURPLE, screen.touch or not guesser.guess),
    ):
        key, lit = tray.rail_key(name), usable and guesser.has_aids and not guesser.round.ending
        screen.put(_key_face(key.size, colour if lit else SLATE), key.topleft)
        shows_button = lit and not screen.touch
        image = sprite(pieces.SHEET, name, swap="" if lit else "wr1Rk>essed")
        screen.centre(image, (key.centerx, key.centery - 5 * shows_button))
        if shows_button:
            screen.centre(icon(button), (key.centerx, key.centery + 7))


def _tray_peg(peg: int, size: int, crossed: frozenset[int]) -> Surface:
    return pieces.crossed_peg(peg, size) if peg in crossed else pieces.peg(peg, size)


@lru_cache(maxsize=32)
def _key_face(size: Point, colour: Colour) -> Surface:
    face = blank(size)
    face.blits(panel_pieces((0, 0, *size), colour, darker(colour)))
    return face


@lru_cache(maxsize=4)
def _felt(tray: TrayLayout, cells: tuple[str, ...]) -> Surface:
    image = wood(tray.box.size)
    felt = image.get_rect().inflate(-2 * TRAY_RIM, -2 * TRAY_RIM)
    image.fill(INK, felt.inflate(2, 2))
    image.fill(NIGHT, felt)
    at_origin = tray.moved(topleft=(0, 0))
    for item in cells:
        if (peg := peg_of(item)) is not None:
            cell = at_origin.cell(cells, item)
            image.fill(DUSK, cell.inflate(-2, -2))
            pieces.lay(image, pieces.peg(peg, tray.peg), cell.center)
    return image
