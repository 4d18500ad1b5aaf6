"""The wooden board: the covered code on top, and under it a line for each guess with its number, pegs and marks.

Play, the preview and the review all draw this one board, each at its own measures.
"""

from collections.abc import Sequence

import pygame
from pygame import Rect

from cabinet.games.logic import pieces, reveal
from cabinet.games.logic.board_image import image_at, lay_number, mark_images
from cabinet.games.logic.codes import PLACES, Code, Marks, Row
from cabinet.games.logic.measures import Measures
from cabinet.ui.palette import WHITE, YELLOW, Colour
from cabinet.ui.screen import Screen

DROP = (-7, -6, -4, -2, 0, -2, -2, -1)  # a falling peg's height by tick, with its bounce
_MARK_DROP = (-4, -3, -1)  # the ticks before it lands
_SPARKS = 10


class Board(Measures):
    """A board that can draw itself. Its methods take the board's rectangle on the canvas."""

    def draw(
        self,
        screen: Screen,
        at: Rect,
        rows: Sequence[Row] = (),
        shown: range = range(0),
        age: int = 0,
        crossed: frozenset[int] = frozenset(),
    ) -> None:
        """Draw the board with the shown rows, from its first line. `age` is the ticks since the last was handed in."""
        settled = [rows[index] for index in shown]
        landing = age < reveal.COVER_TICKS and len(rows) - 1 in shown
        if landing:
            settled[-1] = Row(rows[-1].guess, Marks(0, 0))
        screen.put(image_at(self, at.topleft).showing(settled, shown.start + 1, crossed), at.topleft)
        if landing:
            self.draw_marks(screen, at, len(shown) - 1, rows[-1].marks, age)

    def draw_number(self, screen: Screen, at: Rect, line: int, number: int) -> None:
        lay_number(screen.canvas, self, at, line, number, WHITE)

    def draw_marks(self, screen: Screen, at: Rect, line: int, marks: Marks, age: int) -> None:
        for index, image in enumerate(mark_images(marks, self.mark)):
            early = reveal.landing_tick(index) - age
            if early <= len(_MARK_DROP):
                x, y = self.mark_centre(at, line, index)
                screen.centre(image, (x, y + (_MARK_DROP[-early] if early > 0 else 0)))
                if -5 < early <= 0:
                    screen.centre(pieces.ornament("star" if early > -3 else "spark"), (x + 3, y - 4))

    def draw_outline(self, screen: Screen, at: Rect, line: int, colour: Colour = YELLOW) -> None:
        pygame.draw.rect(screen.canvas, colour, self.groove(line).move(at.topleft).inflate(2, 0), 1, 2)

    def draw_pegs(self, screen: Screen, at: Rect, line: int, pegs: Sequence[int | None], latest: int, age: int) -> None:
        """Draw a row being built. The peg in the `latest` place was let go `age` ticks ago."""
        groove, next_place = self.groove(line), [*pegs, None].index(None)
        if next_place < PLACES and screen.blink(40):
            screen.centre(pieces.ornament("spark"), self.peg_centre(at, line, next_place))
        for place, peg in enumerate(pegs):
            if peg is not None:
                x, y = self.peg_at(groove, place)
                falling = place == latest and age < len(DROP)
                screen.centre(pieces.peg(peg, self.peg), (at.x + x, at.y + y + (DROP[age] if falling else 0)))

    def draw_code(self, screen: Screen, at: Rect, code: Code = (), age: int = 0, *, cheer: bool = False) -> None:
        """Draw the cover, sliding off the code as `age` passes the timetable's ticks."""
        pit = self.pit().move(at.topleft)
        slid = max(0, min(reveal.SLIDE_TICKS, age - reveal.COVER_TICKS))
        cheer = cheer and age >= reveal.OPEN_TICKS
        for place, peg in enumerate(code if slid else ()):
            x, y = self.code_centre(at, place)
            hop = (1, 2, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0)[(age // 4 - place) % 12] if cheer else 0
            screen.centre(pieces.peg(peg, self.peg), (x, y - hop))
        gap = pit.width * slid**2 // reveal.SLIDE_TICKS**2
        screen.canvas.blit(pieces.cover(pit.size), pit.move(gap, 0), (0, 0, pit.width - gap, pit.height))
        if cheer:
            _draw_sparks(screen, pit, age)


def _draw_sparks(screen: Screen, around: Rect, age: int) -> None:
    for spark in range(_SPARKS):
        turn, life = divmod(age + spark * 17, 60)
        if life < 18:
            x = around.left + (spark * 37 + turn * 53) % around.width
            y = (around.top + 3 if spark % 2 else around.bottom) - life // 6
            screen.centre(pieces.ornament("star" if 4 < life < 13 else "spark"), (x, y))
