"""The board as an image: the wood, the grooves and sockets cut in it, and the rows that have settled."""

from functools import lru_cache

from pygame import Rect, Surface

from cabinet.games.logic import pieces
from cabinet.games.logic.codes import PLACES, Marks, Row
from cabinet.games.logic.measures import RIM, Measures
from cabinet.ui import font
from cabinet.ui.palette import BROWN, DARK_BROWN, INK, LIGHT_BROWN, LIGHT_ORANGE, LIGHT_YELLOW, NIGHT, Colour
from cabinet.ui.pixels import blank
from cabinet.ui.screen import Point


class BoardImage:
    """The picture of one board on the screen. It is painted again only when its rows change."""

    def __init__(self, board: Measures) -> None:
        self._board = board
        self._image = Surface(board.size, 0, 32)
        self._painted_for: object = None

    def showing(self, rows: list[Row], first_number: int, crossed: frozenset[int]) -> Surface:
        """Return the board with these rows on it. Pegs of the colours that are crossed out are dull."""
        board, image = self._board, self._image
        if (rows, first_number, crossed) != self._painted_for:
            self._painted_for = rows, first_number, crossed
            image.blit(_empty_board(board))
            for line, row in enumerate(rows):
                top = board.groove(line).top
                dulled = crossed.intersection(row.guess if row.marks.black < PLACES else ())
                image.fblits([(piece, place.move(0, top)) for piece, place in _row_pieces(board, row, dulled)])
                lay_number(image, board, image.get_rect(), line, first_number + line, LIGHT_ORANGE)
        return image


@lru_cache(maxsize=4)
def image_at(board: Measures, topleft: Point) -> BoardImage:
    """Return the picture for a place on the canvas, so that the two boards of a race have one each."""
    return BoardImage(board)


@lru_cache(maxsize=32)  # so that a board which gains a row, or scrolls, lays out only that one
def _row_pieces(board: Measures, row: Row, dulled: frozenset[int]) -> list[tuple[Surface, Rect]]:
    """Return a row's pegs and marks, each with its place measured from the top of the line."""
    groove, marks_left = board.groove(0).move_to(top=0), board.mark_at(0, 0)[0]
    pegs = [(pieces.dull_peg if peg in dulled else pieces.peg)(peg, board.peg) for peg in row.guess]
    centres = [(peg, board.peg_at(groove, place)) for place, peg in enumerate(pegs)]
    for index, mark in enumerate(mark_images(row.marks, board.mark)):
        centres.append((mark, (marks_left + index * board.mark_pitch, groove.centery)))
    return [(piece, piece.get_rect(center=centre)) for piece, centre in centres]


def wood(size: Point) -> Surface:
    """Return a new bevelled slab of wood."""
    width, height = size
    image = Surface(size, 0, 32)
    grain = pieces.ornament("wood")
    across, down = grain.get_size()
    image.fblits(
        [(grain, (x - y % across, y)) for y in range(0, height, down) for x in range(0, width + across, across)]
    )
    for inset, lit, shaded in ((1, LIGHT_BROWN, DARK_BROWN), (0, INK, INK)):
        _bevel(image, image.get_rect().inflate(-2 * inset, -2 * inset), lit, shaded)
    return image


def _bevel(image: Surface, box: Rect, top_left: Colour, bottom_right: Colour) -> None:
    image.fill(top_left, (box.left, box.top, box.width, 1))
    image.fill(top_left, (box.left, box.top, 1, box.height))
    image.fill(bottom_right, (box.left, box.bottom - 1, box.width, 1))
    image.fill(bottom_right, (box.right - 1, box.top, 1, box.height))


def _rounded(image: Surface, colour: Colour, box: Rect) -> None:
    image.fill(colour, box.inflate(-2, 0))
    image.fill(colour, box.inflate(0, -2))


def _line(board: Measures) -> Surface:
    """Return an empty line, which is stamped down the board."""
    groove, plate = board.groove(0), board.plate(0)
    image = blank((board.size[0], groove.bottom))
    if board.right > 2 * RIM:
        _rounded(image, DARK_BROWN, board.beside_marks(image.get_rect(), 0))
    _rounded(image, DARK_BROWN, Rect(groove.left, groove.top + 1, groove.width, groove.height - 1))
    image.fill(INK, (groove.left + 1, groove.top + 1, groove.width - 2, 1))
    _rounded(image, DARK_BROWN, plate.move(1, 1))
    _rounded(image, LIGHT_BROWN, plate)
    image.fill(LIGHT_YELLOW, (plate.left + 1, plate.top, plate.width - 2, 1))
    for place in range(PLACES):
        pieces.lay(image, pieces.socket(board.peg), board.peg_at(groove, place))
        pieces.lay(image, pieces.ornament(f"dent_{board.mark}"), board.mark_at(0, place))
    return image


@lru_cache(maxsize=10)  # for the preview, the lessons, the game and the review
def _empty_board(board: Measures) -> Surface:
    image = wood(board.size)
    if board.numbered:  # plain wood under the numbers, so that the grain does not blur them
        image.fill(BROWN, (2, board.top, board.left - 2, board.lines * board.pitch[1]))
    line = _line(board._replace(lid=False, lines=0))
    image.fblits([(line, (0, board.groove(number).top - RIM)) for number in range(board.lines)])
    if board.lid:
        pit = board.pit()
        image.fill(NIGHT, pit)
        _bevel(image, pit, INK, LIGHT_BROWN)
        _bevel(image, Rect(2, board.top - 3, board.size[0] - 4, 2), DARK_BROWN, LIGHT_BROWN)
        if board.numbered:
            pieces.lay(image, pieces.ornament("moon"), (board.left // 2, pit.centery))
    return image


def lay_number(image: Surface, board: Measures, at: Rect, line: int, number: int, colour: Colour) -> None:
    if board.numbered:
        words = str(number)[-2:]
        x = at.x + board.left - 3 - font.measure(words)
        y = at.y + board.groove(line).centery - 3 - font.ACCENT_HEIGHT
        image.blit(font.lettering(words, DARK_BROWN), (x + 1, y + 1))
        image.blit(font.lettering(words, colour), (x, y))


def mark_images(marks: Marks, size: int) -> list[Surface]:
    return [pieces.ornament(f"black_{size}")] * marks.black + [pieces.ornament(f"white_{size}")] * marks.white
