"""The canvas and the small vocabulary that everything is drawn with.

A text's position is the top of its capitals. No text leaves the canvas or the width it was given: it is shortened,
and noted in `misfits`, which the tests expect to stay empty.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal

import pygame
from pygame import SRCALPHA, Rect, Surface

from cabinet.texts import Texts
from cabinet.ui import font
from cabinet.ui.backdrop import checker, draw_look_backdrop
from cabinet.ui.hints import ROW_HEIGHT, Icon, hint_rows
from cabinet.ui.look import Look
from cabinet.ui.palette import INK, NIGHT, SILVER, SLATE, WHITE, YELLOW, Colour, FixedColour, darker
from cabinet.ui.panel import panel_pieces
from cabinet.ui.photos import Photos

Align = Literal["left", "centre", "right"]
Point = tuple[int, int]
Hint = tuple[Icon, str]  # with a catalogue key

HINT_BAR_HEIGHT = ROW_HEIGHT
SEE_THROUGH = (255, 0, 255)  # where the display lets a photo show
_MAX_MISFITS = 64
_DIM_STRIP_HEIGHT = 10
_GROUND_SCALE = 4  # enlarged this much beforehand, pixels stay square when the display smooths them


class Screen:
    def __init__(self, canvas: Surface, texts: Texts) -> None:
        self.canvas = canvas
        self.texts = texts
        self.tick = 0  # for ornament that belongs to no game: blinking, twinkling
        self.photos = Photos()
        self.pictures: list[tuple[Surface, Rect]] = []  # this frame's photos, for the display
        self.prompt: str | None = None  # in a demo it is shown in place of the hints
        self.best: int | None = None  # the score to beat on the board being played for
        self.look = Look()  # set with `wear`
        self._pack_look = self.look
        self._event_look: Look | None = None
        self.mascot = True  # false while an event or a pack has a look of its own: leave the owl out
        self.touch = False  # the last input was a touch, so hints should speak of fingers
        self.misfits: set[str] = set()
        self.drawn_texts: list[str] = []  # every string drawn in this frame, for `look` in `cabinet simulate`

    def begin_frame(self, canvas: Surface) -> None:
        """Forget all that belonged to the last frame."""
        self.canvas = canvas
        canvas.set_clip(None)
        self.pictures, self.drawn_texts = [], []
        self.prompt = self.best = None

    def wear(self, look: Look) -> None:
        """Take the cabinet's everyday look, which shows whenever no event has one."""
        self._pack_look = look
        self.wear_for_event(self._event_look)

    def wear_for_event(self, look: Look | None) -> None:
        """Take an event's look, or with None go back to the everyday one."""
        self._event_look = look
        self.look = look or self._pack_look
        self.mascot = self.look == Look()

    def themed(self, colour: Colour) -> Colour:
        """Return the look's colour in place of NIGHT, DUSK or SLATE. Fills, panels and texts do this themselves."""
        return self.look.swaps.get(colour, colour)

    @property
    def rect(self) -> Rect:
        return self.canvas.get_rect()

    @property
    def size(self) -> Point:
        return self.canvas.get_size()

    @property
    def portrait(self) -> bool:
        return self.canvas.get_height() > self.canvas.get_width()

    def blink(self, period_ticks: int = 60) -> bool:
        """Return true for two thirds of each period."""
        return self.tick % period_ticks * 3 < period_ticks * 2

    def backdrop(self) -> None:
        draw_look_backdrop(self.canvas, self.look, self.tick)

    def fill(self, colour: Colour, area: Rect | None = None) -> None:
        # Clipped here, since pygame moves a rectangle that starts left of the canvas instead of cutting it.
        self.canvas.fill(self.themed(colour), None if area is None else area.clip(self.canvas.get_clip()))

    def put(self, image: Surface, at: Point) -> None:
        """Draw an image by its top left corner."""
        self.canvas.blit(image, at)

    def centre(self, image: Surface, at: Point) -> None:
        self.canvas.blit(image, image.get_rect(center=at))

    def picture(self, photo: Surface, area: Rect) -> None:
        """Show a photo stretched over the area, at the panel's resolution. What is drawn later covers it."""
        if photo.get_flags() & SRCALPHA and (under := area.clip(self.canvas.get_clip())):
            # The display puts photos beneath the canvas, so what shows through a logo must become a photo too.
            pixels = pygame.image.tobytes(self.canvas.subsurface(under), "RGB")
            self.pictures.append((_ground(pixels, under.size), under))
        self.fill(SEE_THROUGH, area)
        self.pictures.append((photo, area.copy()))

    def logo(self, area: Rect) -> Rect | None:
        """Show the look's logo as large as fits in the area. Returns what it covered, or None if there is no logo."""
        if self.look.logo is None:
            return None
        place = self.look.logo.get_rect().fit(area)
        self.picture(self.look.logo, place)
        return place

    def dim(self, area: Rect | None = None) -> None:
        width, height = self.size
        strip = checker((width, _DIM_STRIP_HEIGHT), INK)
        with self.clipped(area or self.rect):
            self.canvas.fblits([(strip, (0, top)) for top in range(0, height, _DIM_STRIP_HEIGHT)])

    def panel(self, area: Rect, edge: Colour = SLATE, inside: Colour = NIGHT) -> Rect:
        """Draw a frame in the cabinet's one style. Returns the room within."""
        self.canvas.blits(panel_pieces(tuple(area), self.themed(edge), self.themed(inside)), False)
        return area.inflate(-8, -8)

    @contextmanager
    def clipped(self, area: Rect) -> Iterator[None]:
        before = self.canvas.get_clip()
        self.canvas.set_clip(area.clip(before))
        try:
            yield
        finally:
            self.canvas.set_clip(before)

    def unseen(self) -> "Screen":
        """Return a screen for a warm-up. Drawing on it fills the caches, and shows neither a pixel nor a photo."""
        canvas = self.canvas.subsurface(self.rect)
        canvas.set_clip((0, 0, 0, 0))
        unseen = Screen(canvas, self.texts)
        unseen.wear(self.look)
        return unseen

    def text(
        self,
        words: str,
        at: Point,
        colour: Colour = WHITE,
        align: Align = "left",
        *,
        width: int | None = None,
        bold: bool = False,
        scale: int = 1,
    ) -> Rect:
        """Draw one line, seven pixels tall at scale 1. Returns the box of its capitals."""
        words, box = self._place(words, at, align, self._room(at[0], align, width), bold, scale)
        image = font.lettering(words, self.themed(colour), bold, scale)
        self.canvas.blit(image, (box.x, box.y - font.ACCENT_HEIGHT * scale))
        return box

    def heading(
        self,
        words: str,
        at: Point,
        colour: Colour = YELLOW,
        align: Align = "centre",
        *,
        width: int | None = None,
        scale: int = 2,
    ) -> Rect:
        """Draw outlined capitals at `scale`, or at the largest smaller scale that fits. Returns their box."""
        room = self._room(at[0], align, width) - 2
        fitting = max(1, min(scale, room // max(1, font.measure(words, True))))
        at = (at[0], at[1] + (scale - fitting) * font.CAP_HEIGHT // 2)
        words, box = self._place(words, at, align, room, True, fitting)
        if self.look.heading and colour == YELLOW and not isinstance(colour, FixedColour):
            colour = self.look.heading
        image = font.heading(words, self.themed(colour), fitting)
        self.canvas.blit(image, (box.x - 1, box.y - 1 - font.ACCENT_HEIGHT * fitting))
        return box

    def paragraph(
        self, words: str, area: Rect, colour: Colour = SILVER, align: Align = "centre", *, middle: bool = False
    ) -> Rect:
        """Draw wrapped text from the top of the area, or in its middle. Returns what it covered."""
        lines = font.wrap(words, area.width)
        most = max(1, (area.height + font.LINE_HEIGHT - font.CAP_HEIGHT) // font.LINE_HEIGHT)
        if len(lines) > most:
            self._misfit(words)
            lines = (*lines[: most - 1], font.shorten(" ".join(lines[most - 1 : most + 1]), area.width))
        height = (len(lines) - 1) * font.LINE_HEIGHT + font.CAP_HEIGHT
        top = area.centery - height // 2 if middle else area.top
        x = {"left": area.left, "centre": area.centerx, "right": area.right}[align]
        for number, line in enumerate(lines):
            self.text(line, (x, top + number * font.LINE_HEIGHT), colour, align)
        return Rect(area.left, top, area.width, height)

    def hints(self, hints: Sequence[Hint], area: Rect | None = None) -> Rect:
        """Draw what to press, on a bar along the bottom, or at the foot of an area. Returns what it covered.

        Hints that are too wide for one row take more, growing upward.
        """
        room = area or self.rect.inflate(-4, 0)
        if self.prompt is None:
            worded = tuple((which, self.texts(key)) for which, key in hints)
            self.drawn_texts += (words for _, words in worded)
            rows = hint_rows(worded, room.width)
            height = rows.get_height()
        else:
            height = ROW_HEIGHT + (len(font.wrap(self.prompt, room.width)) - 1) * font.LINE_HEIGHT
        covered = Rect(room.left, room.bottom - height, room.width, height)
        if area is None:
            self.fill(INK, covered.inflate(4, 0))
        if self.prompt is None:
            self.centre(rows, covered.center)
            if rows.get_width() > room.width or height > room.height:
                self._misfit(self.texts(hints[0][1]))
        else:
            self.paragraph(self.prompt, covered, YELLOW if self.blink() else darker(YELLOW), middle=True)
        return covered

    def _room(self, x: int, align: Align, width: int | None) -> int:
        to_right = self.canvas.get_width() - x
        room = to_right if align == "left" else x if align == "right" else 2 * min(x, to_right)
        return room if width is None else min(room, width)

    def _place(self, words: str, at: Point, align: Align, room: int, bold: bool, scale: int) -> tuple[str, Rect]:
        width = font.measure(words, bold) * scale
        if width > room:
            self._misfit(words)
            words = font.shorten(words, room // scale, bold)
            width = font.measure(words, bold) * scale
        self.drawn_texts.append(words)
        left = at[0] - (0 if align == "left" else width if align == "right" else width // 2)
        return words, Rect(left, at[1], width, font.CAP_HEIGHT * scale)

    def _misfit(self, words: str) -> None:
        if len(self.misfits) < _MAX_MISFITS:
            self.misfits.add(words)


def solid(size: Point, colour: Colour) -> Surface:
    """Return a patch of one colour for the caller to cache: SDL copies one several times faster than it fills one."""
    image = Surface(size, 0, 32)
    image.fill(colour)
    return image


@lru_cache(maxsize=4)
def _ground(pixels: bytes, size: Point) -> Surface:
    """Return a piece of the canvas as a photo, clear where it is itself a window on another."""
    piece, ground = pygame.image.frombytes(pixels, size, "RGB"), Surface(size, SRCALPHA, 32)
    piece.set_colorkey(SEE_THROUGH)
    ground.blit(piece)
    return pygame.transform.scale_by(ground, _GROUND_SCALE)
