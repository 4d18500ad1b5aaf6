"""The wooden board: the covered code on top, and under it a line for each guess with its number, pegs and marks.

Play, the preview and the review all draw this one board, each at its own measures.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from cabinet.games.logic import pieces, reveal
from cabinet.games.logic.codes import PLACES, Code, Marks, Row
from cabinet.ui import font
from cabinet.ui.palette import (
    BROWN,
    DARK_BROWN,
    INK,
    LIGHT_BROWN,
    LIGHT_ORANGE,
    LIGHT_YELLOW,
    NIGHT,
    WHITE,
    YELLOW,
    Colour,
)
from cabinet.ui.pixels import blank
from cabinet.ui.screen import Point, Screen

DROP = (-7, -6, -4, -2, 0, -2, -2, -1)  # a falling peg's height by tick, with its bounce
_MARK_DROP = (-4, -3, -1)  # the ticks before it lands
_RIM = 4
_SPARKS = 10


class Board(NamedTuple):
    """Measures in pixels. Its methods take the board's rectangle on the canvas."""

    peg: int
    pitch: Point  # from peg to peg, and from line to line
    mark: int
    lines: int
    left: int = 20  # before the pegs: room for the line's number
    right: int = 6  # after the marks: room for the review's notes
    lid: bool = True

    @property
    def size(self) -> Point:
        return self._plate(0).right + self.right, self._top + self.lines * self.pitch[1] + _RIM

    @property
    def _top(self) -> int:
        return _RIM + (self.peg + 11 if self.lid else 0)

    @property
    def _numbered(self) -> bool:
        return self.left > 2 * _RIM

    @property
    def _mark_pitch(self) -> int:
        return self.mark + (self.mark > 5)

    def _groove(self, line: int) -> Rect:
        return Rect(self.left, self._top + line * self.pitch[1], PLACES * self.pitch[0], self.pitch[1])

    def _plate(self, line: int) -> Rect:
        groove = self._groove(line)
        margin, height = self.mark // 3, min(self.pitch[1] - 2, self.mark + 6)
        width = (PLACES - 1) * self._mark_pitch + self.mark + 2 * margin
        return Rect(groove.right + 2 * margin - 1, groove.centery - height // 2, width, height)

    def _pit(self) -> Rect:
        return Rect(self.left - 2, _RIM + 1, PLACES * self.pitch[0] + 4, self.peg + 6)

    def _peg_at(self, strip: Rect, place: int) -> Point:
        return self.left + place * self.pitch[0] + self.pitch[0] // 2, strip.centery

    def _mark_at(self, line: int, index: int) -> Point:
        plate = self._plate(line)
        return plate.centerx + (index - PLACES // 2) * self._mark_pitch, plate.centery

    def peg_centre(self, at: Rect, line: int, place: int) -> Point:
        return _moved(self._peg_at(self._groove(line), place), at)

    def code_centre(self, at: Rect, place: int) -> Point:
        return _moved(self._peg_at(self._pit(), place), at)

    def beside_lid(self, at: Rect) -> Rect:
        pit = self._pit().move(at.topleft)
        return Rect(pit.right + 2, pit.top, at.right - _RIM - pit.right - 3, pit.height)

    def beside_marks(self, at: Rect, line: int) -> Rect:
        plate = self._plate(line).move(at.topleft)
        return Rect(plate.right + 3, plate.top, self.right - _RIM - 4, plate.height)

    def draw(self, screen: Screen, at: Rect, rows: Sequence[Row] = (), shown: range = range(0), age: int = 0) -> None:
        """With some of the marked rows, from the first line down. `age` is the ticks since the last was handed in."""
        settled = [rows[index] for index in shown]
        landing = age < reveal.COVER_TICKS and len(rows) - 1 in shown
        if landing:
            settled[-1] = Row(rows[-1].guess, Marks(0, 0))
        screen.put(_filled(self, tuple(settled), shown.start + 1), at.topleft)
        if landing:
            self.draw_marks(screen, at, len(shown) - 1, rows[-1].marks, age)

    def draw_number(self, screen: Screen, at: Rect, line: int, number: int) -> None:
        self._number(screen.canvas, at, line, number, WHITE)

    def _number(self, image: Surface, at: Rect, line: int, number: int, colour: Colour) -> None:
        if self._numbered:
            words = str(number)[-2:]
            x = at.x + self.left - 3 - font.measure(words)
            y = at.y + self._groove(line).centery - 3 - font.ACCENT_HEIGHT
            image.blit(font.lettering(words, DARK_BROWN), (x + 1, y + 1))
            image.blit(font.lettering(words, colour), (x, y))

    def draw_marks(self, screen: Screen, at: Rect, line: int, marks: Marks, age: int) -> None:
        for index, image in enumerate(_mark_images(marks, self.mark)):
            early = reveal.landing_tick(index) - age
            if early <= len(_MARK_DROP):
                x, y = _moved(self._mark_at(line, index), at)
                screen.centre(image, (x, y + (_MARK_DROP[-early] if early > 0 else 0)))
                if -5 < early <= 0:
                    screen.centre(pieces.ornament("star" if early > -3 else "spark"), (x + 3, y - 4))

    def draw_building(self, screen: Screen, at: Rect, line: int, pegs: Sequence[int], age: int) -> None:
        """The row being built. `age` is the ticks since its last peg was let go."""
        groove = self._groove(line).move(at.topleft)
        screen.put(_outline(groove.inflate(2, 0).size), (groove.left - 1, groove.top))
        if len(pegs) < PLACES and screen.blink(40):
            screen.centre(pieces.ornament("spark"), self.peg_centre(at, line, len(pegs)))
        for place, peg in enumerate(pegs):
            x, y = self.peg_centre(at, line, place)
            falling = place == len(pegs) - 1 and age < len(DROP)
            screen.centre(pieces.peg(peg, self.peg), (x, y + (DROP[age] if falling else 0)))

    def draw_code(self, screen: Screen, at: Rect, code: Code = (), age: int = 0, *, cheer: bool = False) -> None:
        """The cover, sliding off the code as `age` passes the timetable's ticks."""
        pit = self._pit().move(at.topleft)
        slid = max(0, min(reveal.SLIDE_TICKS, age - reveal.COVER_TICKS))
        cheer = cheer and age >= reveal.OPEN_TICKS
        for place, peg in enumerate(code if slid else ()):
            x, y = self.code_centre(at, place)
            hop = (1, 2, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0)[(age // 4 - place) % 12] if cheer else 0
            screen.centre(pieces.peg(peg, self.peg), (x, y - hop))
        with screen.clipped(pit):
            screen.put(pieces.cover(pit.size), (pit.x + pit.width * slid**2 // reveal.SLIDE_TICKS**2, pit.y))
        if cheer:
            _draw_sparks(screen, pit, age)


def _moved(point: Point, at: Rect) -> Point:
    return at.x + point[0], at.y + point[1]


def _draw_sparks(screen: Screen, around: Rect, age: int) -> None:
    for spark in range(_SPARKS):
        turn, life = divmod(age + spark * 17, 60)
        if life < 18:
            x = around.left + (spark * 37 + turn * 53) % around.width
            y = (around.top + 3 if spark % 2 else around.bottom) - life // 6
            screen.centre(pieces.ornament("star" if 4 < life < 13 else "spark"), (x, y))


def _mark_images(marks: Marks, size: int) -> list[Surface]:
    return [pieces.ornament(f"black_{size}")] * marks.black + [pieces.ornament(f"white_{size}")] * marks.white


@lru_cache(maxsize=4)
def _outline(size: Point) -> Surface:
    image = blank(size)
    pygame.draw.rect(image, YELLOW, image.get_rect(), 1, 2)
    return image


@lru_cache(maxsize=2)
def _filled(board: Board, rows: tuple[Row, ...], first_number: int) -> Surface:
    image = _face(board).copy() if rows else _face(board)
    for line, row in enumerate(rows):
        _lay_row(image, board, line, row)
        board._number(image, image.get_rect(), line, first_number + line, LIGHT_ORANGE)
    return image


def _lay_row(image: Surface, board: Board, line: int, row: Row) -> None:
    groove, marks_left = board._groove(line), board._mark_at(line, 0)[0]
    for place, peg in enumerate(row.guess):
        pieces.lay(image, pieces.peg(peg, board.peg), board._peg_at(groove, place))
    for index, piece in enumerate(_mark_images(row.marks, board.mark)):
        pieces.lay(image, piece, (marks_left + index * board._mark_pitch, groove.centery))


def wood(size: Point) -> Surface:
    """A new bevelled slab."""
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


@lru_cache(maxsize=8)
def _line(board: Board) -> Surface:
    """An empty line, carved once and stamped down the board."""
    groove, plate = board._groove(0), board._plate(0)
    image = blank((board.size[0], groove.bottom))
    if board.right > 2 * _RIM:
        _rounded(image, DARK_BROWN, board.beside_marks(image.get_rect(), 0))
    _rounded(image, DARK_BROWN, Rect(groove.left, groove.top + 1, groove.width, groove.height - 1))
    image.fill(INK, (groove.left + 1, groove.top + 1, groove.width - 2, 1))
    _rounded(image, DARK_BROWN, plate.move(1, 1))
    _rounded(image, LIGHT_BROWN, plate)
    image.fill(LIGHT_YELLOW, (plate.left + 1, plate.top, plate.width - 2, 1))
    for place in range(PLACES):
        pieces.lay(image, pieces.socket(board.peg), board._peg_at(groove, place))
        pieces.lay(image, pieces.ornament(f"dent_{board.mark}"), board._mark_at(0, place))
    return image


@lru_cache(maxsize=2)
def _face(board: Board) -> Surface:
    image = wood(board.size)
    if board._numbered:  # plain wood under the numbers, so that the grain does not blur them
        image.fill(BROWN, (2, board._top, board.left - 2, board.lines * board.pitch[1]))
    line = _line(board._replace(lid=False, lines=0))
    image.fblits([(line, (0, board._groove(number).top - _RIM)) for number in range(board.lines)])
    if board.lid:
        pit = board._pit()
        image.fill(NIGHT, pit)
        _bevel(image, pit, INK, LIGHT_BROWN)
        _bevel(image, Rect(2, board._top - 3, board.size[0] - 4, 2), DARK_BROWN, LIGHT_BROWN)
        if board._numbered:
            pieces.lay(image, pieces.ornament("moon"), (board.left // 2, pit.centery))
    return image
