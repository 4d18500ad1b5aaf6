"""The tray as it is drawn: pegs on felt, three keys, and the pointer's brackets."""

from functools import lru_cache

from pygame import Rect, Surface

from cabinet.games.logic import pieces
from cabinet.games.logic.board_image import wood
from cabinet.games.logic.codes import PLACES
from cabinet.games.logic.layout import TRAY_RIM, Layout
from cabinet.games.logic.rules import Logic
from cabinet.games.logic.tray import COLUMNS, DELETE, END, LINES, OK, peg_of
from cabinet.ui.palette import DUSK, GREEN, GREY, INK, NIGHT, RED, SLATE, WHITE, Colour, darker
from cabinet.ui.screen import Point, Screen


def draw_tray(screen: Screen, where: Layout, rules: Logic) -> None:
    cells, size = rules.tray.cells, where.tray.size
    screen.put(_tray(size, cells, where.tray_peg), where.tray.topleft)
    # A key that would do nothing is dull.
    keys = {DELETE: RED if rules.pegs else SLATE, OK: GREEN if len(rules.pegs) == PLACES else SLATE, END: SLATE}
    for item, colour in keys.items():
        _draw_key(screen, _cell(size, cells, item).move(where.tray.topleft), item, colour)
    if rules.cursor in cells:
        cell, peg = _cell(size, cells, rules.pointer).move(where.tray.topleft), peg_of(rules.pointer)
        if peg is not None:
            screen.fill(SLATE, cell.inflate(-2, -2))
            screen.centre(pieces.peg(peg, where.tray_peg), (cell.centerx, cell.centery - 1))
        draw_pointer(screen, cell)


def draw_pointer(screen: Screen, around: Rect) -> None:
    box = around.inflate(4, 4) if screen.tick // 20 % 2 else around.inflate(2, 2)
    for turn, corner in enumerate(("topleft", "topright", "bottomright", "bottomleft")):
        image = pieces.ornament("corner", turn=turn)
        screen.put(image, image.get_rect(**{corner: getattr(box, corner)}).topleft)


@lru_cache(maxsize=32)
def _cell(tray: Point, cells: tuple[str, ...], item: str) -> Rect:
    width, height = (tray[0] - 2 * TRAY_RIM) // COLUMNS, (tray[1] - 2 * TRAY_RIM) // LINES
    line, column = divmod(cells.index(item), COLUMNS)
    return Rect(TRAY_RIM + column * width, TRAY_RIM + line * height, width * cells.count(item), height)


@lru_cache(maxsize=2)
def _tray(size: Point, cells: tuple[str, ...], peg_size: int) -> Surface:
    image = wood(size)
    felt = image.get_rect().inflate(-2 * TRAY_RIM, -2 * TRAY_RIM)
    image.fill(INK, felt.inflate(2, 2))
    image.fill(NIGHT, felt)
    for item in cells:
        if (peg := peg_of(item)) is not None:
            cell = _cell(size, cells, item)
            image.fill(DUSK, cell.inflate(-2, -2))
            pieces.lay(image, pieces.peg(peg, peg_size), cell.center)
    return image


def _draw_key(screen: Screen, key: Rect, item: str, colour: Colour) -> None:
    screen.panel(key, colour, darker(colour))
    if item in (DELETE, END):
        screen.centre(pieces.ornament(item), key.center)
    else:
        at = (key.centerx, key.centery - 3)
        screen.text(screen.texts("logic.ok"), at, WHITE if colour == GREEN else GREY, "centre", bold=True)
