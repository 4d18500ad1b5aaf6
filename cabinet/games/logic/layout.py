"""Where things go on the play screen of a game with one board.

In landscape the title, the owl and the tray stand beside the board. In portrait the tray and the speech bubble lie
under it, and the owl and the record have a narrow column at its side.
"""

from functools import lru_cache
from typing import NamedTuple

from pygame import Rect

from cabinet.games.logic.board import Board
from cabinet.games.logic.codes import PLACES
from cabinet.games.logic.guesser import BOARD_LINES
from cabinet.games.logic.pieces import OWL_SIZE, PEG_SIZES
from cabinet.games.logic.tray import AGAIN, COLUMNS, LINES, NO, YES
from cabinet.ui.screen import HINT_BAR_HEIGHT, Point
from cabinet.ui.targets import min_target_side

TRAY_RIM = 4
GAP = 3
_MIN_RAIL_WIDTH = 29  # for the picture of the start button
_BOARD_TRIM = 19  # a board's height beyond its lines and one peg
_MAX_SIDE_WIDTH = 212
_TITLE_HEIGHT = 50


class TrayLayout(NamedTuple):
    """The tray: a grid for the pointer, and on its right a rail with the keys of the two aids."""

    topleft: Point
    cell_size: Point
    peg: int
    rail_width: int = 0

    @property
    def box(self) -> Rect:
        width, height = self.cell_size
        return Rect(self.topleft, (COLUMNS * width + self.rail_width + 2 * TRAY_RIM, LINES * height + 2 * TRAY_RIM))

    def moved(self, **anchor: Point) -> "TrayLayout":
        return self._replace(topleft=self.box.move_to(**anchor).topleft)

    def cell(self, cells: tuple[str, ...], item: str) -> Rect:
        (left, top), (width, height) = self.topleft, self.cell_size
        line, column = divmod(cells.index(item), COLUMNS)
        return Rect(left + TRAY_RIM + column * width, top + TRAY_RIM + line * height, width * cells.count(item), height)

    def rail_key(self, name: str) -> Rect:
        felt = self.box.inflate(-2 * TRAY_RIM, -2 * TRAY_RIM)
        key = Rect(0, 0, self.rail_width, felt.height // 2)
        return key.move_to(topright=felt.topright) if name == AGAIN else key.move_to(bottomright=felt.bottomright)


class Layout(NamedTuple):
    board: Board
    board_at: Rect
    tray: TrayLayout
    owl: Rect
    bubble: Rect
    title: Rect | None  # where there is room for one
    record: Rect | None  # a plaque for the record, where there is no title to carry it
    outcome: Rect  # where the finale says how the game came out


class Question(NamedTuple):
    """The dialog that End opens."""

    box: Rect
    keys: dict[str, Rect]


def play_area(size: Point) -> Rect:
    return Rect(0, 0, size[0], size[1] - HINT_BAR_HEIGHT).inflate(-4, -2)


@lru_cache(maxsize=2)
def layout(size: Point) -> Layout:
    arrange = _portrait if size[1] > size[0] else _landscape
    return arrange(play_area(size), min_target_side(size))


def question(size: Point) -> Question:
    key = Rect(0, 0, 70, max(23, min_target_side(size)))
    box = Rect(0, 0, 190, key.height + 46).move_to(center=(size[0] // 2, size[1] // 2))
    x, y = box.centerx, box.bottom - 12
    return Question(box, {NO: key.move_to(bottomright=(x - 7, y)), YES: key.move_to(bottomleft=(x + 7, y))})


def _board(width: int, height: int, finger: int) -> Board:
    """Return the board with the largest pegs that fits, with its places at least a finger apart."""
    boards = [
        Board(peg, (max(peg + 1, finger), min(peg + 6, (height - _BOARD_TRIM - peg) // BOARD_LINES)), mark, BOARD_LINES)
        for peg in reversed(PEG_SIZES)
        for mark in ((9, 7) if peg > 17 else (7,))
    ]
    board = next((each for each in boards if each.pitch[1] > each.peg and each.size[0] <= width), boards[-1])
    across, down = board.pitch
    return board._replace(pitch=(max(across, min(board.peg + 8, across + (width - board.size[0]) // PLACES)), down))


def _landscape(room: Rect, finger: int) -> Layout:
    rail = max(_MIN_RAIL_WIDTH, finger)
    trim = rail + 2 * TRAY_RIM
    board = _board(room.width - max(COLUMNS * finger + trim, room.width * 41 // 100) - 2 * GAP, room.height, finger)
    side_width = min(max(_MAX_SIDE_WIDTH, COLUMNS * finger + trim), room.width - board.size[0] - 2 * GAP)
    gap = min(16, (room.width - board.size[0] - side_width) // 2 + 1)
    board_at = Rect((0, 0), board.size)
    board_at.midleft = (room.centerx - (board_at.width + gap + side_width) // 2, room.centery)
    side = Rect(board_at.right + gap, board_at.top, side_width, board_at.height)
    roomy = side.width >= 190 and side.height >= 230
    peg, scale = (25, 2) if roomy else (19, 1)
    tray = TrayLayout((0, 0), ((side_width - trim) // COLUMNS, max(finger, peg + 7)), peg, rail)
    tray = tray.moved(midbottom=side.midbottom)
    box = tray.box
    owl = Rect(0, 0, OWL_SIZE[0] * scale, OWL_SIZE[1] * scale).move_to(bottomleft=(box.left, box.top + 2 * scale))
    bubble = Rect(owl.right + 5, box.top - 68, box.right - owl.right - 5, 64)
    title = Rect(side.topleft, (side.width, min(owl.top, bubble.top) - side.top))
    return Layout(board, board_at, tray, owl, bubble, title, None, box)


def _portrait(room: Rect, finger: int) -> Layout:
    peg = 15 if room.height < 320 else 19
    tray = TrayLayout((0, 0), (max(finger, peg + 5),) * 2, peg, max(_MIN_RAIL_WIDTH, finger))
    title = Rect(room.topleft, (room.width, _TITLE_HEIGHT)) if room.height > 400 else None
    top = title.bottom if title else room.top
    height = room.bottom - top - tray.box.height - GAP
    board = _board(room.width - OWL_SIZE[0] - 2, height, finger)
    left = room.centerx - (board.size[0] + OWL_SIZE[0] + 2) // 2
    board_at = Rect((0, 0), board.size).move_to(midleft=(left, top + height // 2))
    tray = tray.moved(topleft=(room.left, board_at.bottom + GAP))
    box = tray.box
    bubble = Rect(box.right + 2, box.top, room.right - box.right - 2, box.height)
    owl = Rect((0, 0), OWL_SIZE).move_to(bottomleft=(board_at.right + 2, bubble.top + 2))
    record = None if title else Rect(board_at.right + 1, board_at.top, OWL_SIZE[0] + 3, 30)
    return Layout(board, board_at, tray, owl, bubble, title, record, box.union(bubble))
