"""The tray as it is drawn: pegs on felt, three keys, and the pointer's brackets."""

from pygame import Rect

from cabinet.games.logic import pieces
from cabinet.games.logic.board import wood
from cabinet.games.logic.codes import PLACES
from cabinet.games.logic.layout import TRAY_RIM, Layout
from cabinet.games.logic.rules import Logic
from cabinet.games.logic.tray import COLUMNS, DELETE, END, LINES, OK, Tray, peg_of
from cabinet.ui.palette import DUSK, GREEN, GREY, INK, NIGHT, RED, SLATE, WHITE, Colour, darker
from cabinet.ui.screen import Screen


def draw_tray(screen: Screen, where: Layout, rules: Logic) -> None:
    screen.put(wood(where.tray.size), where.tray.topleft)
    felt = where.tray.inflate(-2 * TRAY_RIM, -2 * TRAY_RIM)
    screen.fill(INK, felt.inflate(2, 2))
    screen.fill(NIGHT, felt)
    for item in rules.tray.items:
        cell, peg, chosen = _cell(felt, rules.tray, item), peg_of(item), item == rules.cursor
        if peg is None:
            _draw_key(screen, cell.inflate(-2, -2), item, _key_colour(rules, item))
            continue
        screen.fill(SLATE if chosen else DUSK, cell.inflate(-2, -2))
        screen.centre(pieces.peg(peg, where.tray_peg), (cell.centerx, cell.centery - chosen))
    if rules.cursor in rules.tray.items:
        draw_pointer(screen, _cell(felt, rules.tray, rules.pointer))


def draw_pointer(screen: Screen, around: Rect) -> None:
    box = around.inflate(4, 4) if screen.tick // 20 % 2 else around.inflate(2, 2)
    for turn, corner in enumerate(("topleft", "topright", "bottomright", "bottomleft")):
        image = pieces.ornament("corner", turn=turn)
        screen.put(image, image.get_rect(**{corner: getattr(box, corner)}).topleft)


def _cell(felt: Rect, tray: Tray, item: str) -> Rect:
    width, height = felt.width // COLUMNS, felt.height // LINES
    line, column = divmod(tray.cells.index(item), COLUMNS)
    return Rect(felt.x + column * width, felt.y + line * height, width * tray.cells.count(item), height)


def _key_colour(rules: Logic, item: str) -> Colour:
    """A key that would do nothing is dull."""
    if item == OK:
        return GREEN if len(rules.pegs) == PLACES else SLATE
    return RED if item == DELETE and rules.pegs else SLATE


def _draw_key(screen: Screen, key: Rect, item: str, colour: Colour) -> None:
    screen.panel(key.inflate(2, 2), colour, darker(colour))
    if item in (DELETE, END):
        screen.centre(pieces.ornament(item), key.center)
    else:
        at = (key.centerx, key.centery - 3)
        screen.text(screen.texts("logic.ok"), at, WHITE if colour == GREEN else GREY, "centre", bold=True)
