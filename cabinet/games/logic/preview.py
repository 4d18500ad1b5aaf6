"""The select screen's window on a game: a small board over a strip of the colours, with the owl peeking out."""

from functools import lru_cache

from pygame import Rect

from cabinet.games.logic import pieces, reveal
from cabinet.games.logic.board import Board
from cabinet.games.logic.codes import COLOURS, PLACES
from cabinet.games.logic.guesser import Guesser
from cabinet.games.logic.guesser_view import draw_board
from cabinet.games.logic.pieces import OWL_SIZE, Mood
from cabinet.games.logic.tray import item_of
from cabinet.ui.palette import NIGHT
from cabinet.ui.screen import Point, Screen

_OWL_EYES_Y = 17  # from the top of its hat


def draw_preview(screen: Screen, area: Rect, guesser: Guesser) -> None:
    board, played = _board(area.size), guesser.round
    whole = Rect(0, 0, board.size[0], board.size[1] + board.peg + 1).move_to(center=area.center)
    at = Rect(whole.topleft, board.size)
    with screen.clipped(area):
        draw_board(screen, board, at, guesser, ending_age=reveal.OPEN_TICKS + screen.tick if played.ending else None)
        if board.lid and screen.mascot:
            hatch = board.beside_lid(at).inflate(2, 0)
            screen.fill(NIGHT, hatch)
            with screen.clipped(hatch):
                feet = (hatch.centerx, hatch.centery - _OWL_EYES_Y + OWL_SIZE[1])
                pieces.draw_owl(screen, feet, Mood.GLAD if played.solved else Mood.WATCHING, screen.tick, (-1, 1))
        pitch = min(area.width, whole.width) // len(COLOURS)
        for index, colour in enumerate(COLOURS):
            x = whole.centerx + (2 * index + 1 - len(COLOURS)) * pitch // 2
            y = whole.bottom - 1 - board.peg // 2 - 3 * (guesser.cursor == item_of(colour))
            screen.centre(pieces.peg(colour, board.peg), (x, y))


@lru_cache(maxsize=4)
def _board(size: Point) -> Board:
    width, height = size
    peg, mark = (15, 7) if width >= 132 and height >= 96 else (11, 5)
    board = Board(peg, (peg + 1, peg + 1), mark, 0, left=2, right=2, lid=height >= 76)
    spare = max(0, width - board.size[0])
    wider = min(spare // 7, 5)
    margin = min(6, (spare - PLACES * wider) // 2)
    lines = max(2, (height - board.size[1] - peg - 1) // board.pitch[1])
    return board._replace(pitch=(peg + 1 + wider, peg + 1), lines=lines, left=2 + margin, right=2 + margin)
