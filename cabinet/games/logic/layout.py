"""Where things go on the play screen: the tray and the owl stand beside the board, or under it in portrait."""

from functools import lru_cache
from typing import NamedTuple

from pygame import Rect

from cabinet.games.logic.board import Board
from cabinet.games.logic.pieces import OWL_SIZE, PEG_SIZES
from cabinet.games.logic.rules import BOARD_ROWS
from cabinet.games.logic.tray import COLUMNS, LINES
from cabinet.ui.screen import HINT_BAR_HEIGHT, Point

TRAY_RIM = 4
_GAP = 3
_BOARD_TRIM = 19  # a board's height beyond its lines and one peg
_WIDEST_SIDE = 170


class Layout(NamedTuple):
    board: Board
    board_at: Rect
    tray: Rect
    tray_peg: int
    owl: Rect
    bubble: Rect
    title: Rect | None  # where there is room for one


@lru_cache(maxsize=2)
def layout(size: Point) -> Layout:
    room = Rect(0, 0, size[0], size[1] - HINT_BAR_HEIGHT).inflate(-4, -2)
    return _portrait(room) if size[1] > size[0] else _landscape(room)


def _board(width: int, height: int) -> Board:
    """The one with the largest pegs that fits."""
    for peg in reversed(PEG_SIZES):
        down = min(peg + 6, (height - _BOARD_TRIM - peg) // BOARD_ROWS)
        board = Board(peg, (peg + 1, down), 9 if peg > 17 else 7, BOARD_ROWS)
        spare = width - board.size[0]
        if down > peg and spare >= 0:
            break
    return board._replace(pitch=(peg + 1 + min(spare // 5, 7), down))


def _landscape(room: Rect) -> Layout:
    board = _board(room.width * 57 // 100, room.height)
    side_width = min(_WIDEST_SIDE, room.width - board.size[0] - 2 * _GAP)
    gap = min(16, (room.width - board.size[0] - side_width) // 2 + 1)
    board_at = Rect((0, 0), board.size)
    board_at.midleft = (room.centerx - (board_at.width + gap + side_width) // 2, room.centery)
    side = Rect(board_at.right + gap, board_at.top, side_width, board_at.height)
    peg = 25 if side_width == _WIDEST_SIDE and side.height > 240 else 19
    tray = _tray((side_width - 2 * TRAY_RIM) // COLUMNS, peg + 7)
    tray.midbottom = side.midbottom
    owl = Rect((0, 0), OWL_SIZE)
    owl.bottomleft = (tray.left, tray.top + 2)
    bubble = Rect(owl.right + 5, tray.top - 66, tray.right - owl.right - 5, 62)
    return Layout(board, board_at, tray, peg, owl, bubble, Rect(side.topleft, (side.width, bubble.top - side.top)))


def _portrait(room: Rect) -> Layout:
    peg = 15 if room.height < 320 else 19
    tray = _tray(peg + 8, peg + 5)
    tall = room.height > 420
    title = Rect(room.topleft, (room.width, 52)) if tall else None
    top = title.bottom if title else room.top
    board = _board(room.width, room.bottom - top - tray.height - _GAP)
    board_at = Rect((0, 0), board.size)
    board_at.midtop = (room.centerx, (top + room.bottom - tray.height - _GAP - board_at.height) // 2)
    tray.topright = (room.right, board_at.bottom + _GAP)
    owl = Rect((0, 0), OWL_SIZE)
    owl.bottomleft = (room.left, tray.bottom)
    bubble = Rect(owl.right + 4, tray.top, tray.left - owl.right - 6, tray.height)
    return Layout(board, board_at, tray, peg, owl, bubble, title)


def _tray(cell_width: int, cell_height: int) -> Rect:
    return Rect(0, 0, COLUMNS * cell_width + 2 * TRAY_RIM, LINES * cell_height + 2 * TRAY_RIM)
