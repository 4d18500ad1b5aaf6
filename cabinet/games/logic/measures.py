"""Where each thing lies on the wooden board."""

from typing import NamedTuple

from pygame import Rect

from cabinet.games.logic.codes import PLACES
from cabinet.ui.screen import Point

RIM = 4


class Measures(NamedTuple):
    """A board's sizes in pixels. Points are on the board itself, or on the canvas if a method takes its place, `at`."""

    peg: int
    pitch: Point  # from peg to peg, and from line to line
    mark: int
    lines: int
    left: int = 20  # before the pegs: room for the line's number
    right: int = 6  # after the marks: room for the review's notes
    lid: bool = True

    @property
    def size(self) -> Point:
        return self.plate(0).right + self.right, self.top + self.lines * self.pitch[1] + RIM

    @property
    def top(self) -> int:
        return RIM + (self.peg + 11 if self.lid else 0)

    @property
    def numbered(self) -> bool:
        return self.left > 2 * RIM

    @property
    def mark_pitch(self) -> int:
        return self.mark + (self.mark > 5)

    def groove(self, line: int) -> Rect:
        return Rect(self.left, self.top + line * self.pitch[1], PLACES * self.pitch[0], self.pitch[1])

    def plate(self, line: int) -> Rect:
        groove = self.groove(line)
        margin, height = self.mark // 3, min(self.pitch[1] - 2, self.mark + 6)
        width = (PLACES - 1) * self.mark_pitch + self.mark + 2 * margin
        return Rect(groove.right + 2 * margin - 1, groove.centery - height // 2, width, height)

    def pit(self) -> Rect:
        return Rect(self.left - 2, RIM + 1, PLACES * self.pitch[0] + 4, self.peg + 6)

    def peg_at(self, strip: Rect, place: int) -> Point:
        return self.left + place * self.pitch[0] + self.pitch[0] // 2, strip.centery

    def mark_at(self, line: int, index: int) -> Point:
        plate = self.plate(line)
        return plate.centerx + (index - PLACES // 2) * self.mark_pitch, plate.centery

    def peg_centre(self, at: Rect, line: int, place: int) -> Point:
        return _moved(self.peg_at(self.groove(line), place), at)

    def code_centre(self, at: Rect, place: int) -> Point:
        return _moved(self.peg_at(self.pit(), place), at)

    def mark_centre(self, at: Rect, line: int, index: int) -> Point:
        return _moved(self.mark_at(line, index), at)

    def beside_lid(self, at: Rect) -> Rect:
        pit = self.pit().move(at.topleft)
        return Rect(pit.right + 2, pit.top, at.right - RIM - pit.right - 3, pit.height)

    def beside_marks(self, at: Rect, line: int) -> Rect:
        plate = self.plate(line).move(at.topleft)
        return Rect(plate.right + 3, plate.top, self.right - RIM - 4, plate.height)


def _moved(point: Point, at: Rect) -> Point:
    return at.x + point[0], at.y + point[1]
