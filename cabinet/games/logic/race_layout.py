"""Where things go in a race: two boards side by side, or in portrait one above the other."""

from functools import lru_cache
from typing import NamedTuple

from pygame import Rect

from cabinet.games.logic.board import Board
from cabinet.games.logic.codes import PLACES
from cabinet.games.logic.guesser import BOARD_LINES
from cabinet.games.logic.layout import TrayLayout, play_area
from cabinet.games.logic.pieces import OWL_SIZE
from cabinet.games.logic.race import MIN_BOARD_LINES
from cabinet.ui.screen import Point

_GAP = 2
_OWL_COLUMN_WIDTH = 48
_MIN_CARD_HEIGHT = 64
_MIN_SIDE_WIDTH, _MAX_SIDE_WIDTH = 157, 210


class Side(NamedTuple):
    """One player's part of the screen."""

    board: Board
    board_at: Rect
    tray: TrayLayout
    card: Rect  # the player's name and progress, or a message
    perch: bool = False  # there is room for an owl on top of the card


class RaceLayout(NamedTuple):
    sides: tuple[Side, Side]
    middle: Rect | None  # a column for the owl, on a wide screen


@lru_cache(maxsize=2)
def race_layout(size: Point) -> RaceLayout:
    room = play_area(size)
    if size[1] > size[0]:
        half = Rect(0, 0, room.width, (room.height - _GAP) // 2)
        return RaceLayout(
            (_flat(half.move_to(midtop=room.midtop)), _flat(half.move_to(midbottom=room.midbottom))), None
        )
    wide = room.width >= 2 * _MIN_SIDE_WIDTH + _OWL_COLUMN_WIDTH
    middle = Rect(0, 0, _OWL_COLUMN_WIDTH if wide else _GAP, room.height).move_to(center=room.center)
    half = Rect(0, 0, min(_MAX_SIDE_WIDTH, (room.width - middle.width) // 2), room.height)
    sides = _upright(half.move_to(midright=middle.midleft), 1), _upright(half.move_to(midleft=middle.midright), 2)
    return RaceLayout(sides, middle if wide else None)


def _board(width: int, height: int, min_lines: int) -> Board:
    """Return the board with the largest pegs that fills the width and shows enough lines."""
    for peg in (19, 17, 15):
        board = Board(peg, (peg + 1, peg + 1), 7, 0, left=16, right=4)
        spare, lines = width - board.size[0], (height - board.size[1]) // board.pitch[1]
        if spare >= 0 and lines >= min_lines:
            break
    wider = max(0, min(8, spare // PLACES))
    right = board.right + max(0, min(4, spare - wider * PLACES))
    return board._replace(pitch=(peg + 1 + wider, peg + 1), lines=min(lines, BOARD_LINES), right=right)


def _upright(room: Rect, player: int) -> Side:
    """Lay out a side with its board over its tray and card. The tray is on the outer edge, by the player's hand."""
    peg = 19 if room.width >= 190 and room.height >= 250 else 15
    tray = TrayLayout((0, 0), (peg + (6 if room.width >= 170 else 3), peg + 2), peg)
    board = _board(room.width, room.height - tray.box.height - _GAP, MIN_BOARD_LINES + 1)
    whole = Rect(0, 0, board.size[0], board.size[1] + _GAP + tray.box.height).move_to(center=room.center)
    card = Rect(0, 0, whole.width - tray.box.width - _GAP, tray.box.height)
    if player == 1:
        tray, card = tray.moved(bottomleft=whole.bottomleft), card.move_to(bottomright=whole.bottomright)
    else:
        tray, card = tray.moved(bottomright=whole.bottomright), card.move_to(bottomleft=whole.bottomleft)
    return Side(board, Rect(whole.topleft, board.size), tray, card)


def _flat(room: Rect) -> Side:
    """Lay out a side with its card over its tray, beside the board."""
    cell = 20 if room.width >= 250 else 16
    tray = TrayLayout((0, 0), (cell, cell + 2), 17 if cell > 16 else 15)
    board = _board(room.width - tray.box.width - _GAP, room.height, MIN_BOARD_LINES)
    whole = Rect(0, 0, board.size[0] + _GAP + tray.box.width, board.size[1]).move_to(center=room.center)
    tray = tray.moved(bottomright=whole.bottomright)
    card = Rect(tray.box.left, whole.top, tray.box.width, tray.box.top - whole.top - _GAP)
    perch = card.height >= _MIN_CARD_HEIGHT + OWL_SIZE[1]
    if perch:
        card = Rect(card.left, card.bottom - _MIN_CARD_HEIGHT, card.width, _MIN_CARD_HEIGHT)
    return Side(board, Rect(whole.topleft, board.size), tray, card, perch)
