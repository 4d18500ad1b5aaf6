"""Test cards for the screen: its edges and shape, its colours and greys, and dead pixels."""

from collections.abc import Sequence

import pygame
from pygame import Rect, Surface

from cabinet.scenes.sounds import Sound
from cabinet.service.page import BACK, Keys, Menu, Page
from cabinet.service.widgets.surface_cache import cached_while_open
from cabinet.ui.backdrop import checker
from cabinet.ui.hints import Icon
from cabinet.ui.palette import INK, SILVER, Colour
from cabinet.ui.screen import Hint

# Pure colours, not the palette's: it is the panel that is being judged.
_BLACK, _WHITE, _RED = (0, 0, 0), (255, 255, 255), (255, 0, 0)
_FIELDS: dict[str, Colour] = {"white": _WHITE, "red": _RED, "green": (0, 255, 0), "blue": (0, 0, 255), "black": _BLACK}
_BARS = [(191 * (n >> 1 & 1), 191 * (n >> 2 & 1), 191 * (n & 1)) for n in range(7, -1, -1)]
_GREYS = [(17 * n,) * 3 for n in range(16)]
_STRIPES = {"bars": _BARS, "greys": _GREYS}
PATTERNS = ("grid", *_STRIPES, "pixels", *_FIELDS)
_GRID_PITCH = 16
_MIN_TICKS_A_CARD = 20  # the whole screen must not flash more than three times a second
_CAPTION_TICKS = 240


class Patterns(Page):
    framed = False

    def __init__(self, menu: Menu) -> None:
        super().__init__(menu, "patterns")
        self._place = 0
        self._turned_at = -_MIN_TICKS_A_CARD

    @property
    def cursor(self) -> str:
        return PATTERNS[self._place]

    @property
    def help(self) -> str:
        return self.menu.text(f"pattern.{'field' if self.cursor in _FIELDS else self.cursor}")

    @property
    def hints(self) -> Sequence[Hint]:
        return (Icon.SIDEWAYS, "service.hint.next"), BACK

    def step(self, keys: Keys) -> None:
        by = 0 if keys.repeated else keys.across or keys.down or keys.ok
        if keys.back:
            self.back()
        elif by and self.age_ticks - self._turned_at >= _MIN_TICKS_A_CARD:
            self._place, self._turned_at = (self._place + by) % len(PATTERNS), self.age_ticks
            self.menu.sound(Sound.MOVE)

    def draw(self, area: Rect) -> None:
        screen = self.screen
        screen.put(_card(self.cursor, area.size), (0, 0))
        # The caption moves now and then, so that the pixels behind it can be seen too.
        caption = Rect(0, 0, 204, 58)
        caption.center = (area.centerx, area.centery + (-56 if self.age_ticks // _CAPTION_TICKS % 2 else 56))
        inside = screen.panel(caption, self.colour, INK)
        bottom = inside.bottom if self.menu.by_touch else screen.hints(self.hints, inside).top
        room = Rect(inside.topleft, (inside.width, bottom - inside.top))
        screen.paragraph(self.help, room.inflate(-8, 0), SILVER, middle=True)


@cached_while_open(size=1)
def _card(name: str, size: tuple[int, int]) -> Surface:
    if name in _STRIPES:
        strip = Surface((len(_STRIPES[name]), 1), 0, 32)
        for x, colour in enumerate(_STRIPES[name]):
            strip.set_at((x, 0), colour)
        return pygame.transform.scale(strip, size)
    card = Surface(size, 0, 32)
    if name == "grid":
        _draw_grid(card)
    elif name == "pixels":
        card.fblits([(checker((size[0], 10), _WHITE), (0, top)) for top in range(0, size[1], 10)])
    else:
        card.fill(_FIELDS[name])
    return card


def _draw_grid(card: Surface) -> None:
    area = card.get_rect()
    for x in range(area.centerx % _GRID_PITCH, area.width, _GRID_PITCH):
        pygame.draw.line(card, _GREYS[8], (x, 0), (x, area.height))
    for y in range(area.centery % _GRID_PITCH, area.height, _GRID_PITCH):
        pygame.draw.line(card, _GREYS[8], (0, y), (area.width, y))
    pygame.draw.circle(card, _WHITE, area.center, min(area.size) // 2 - 8, 1)
    pygame.draw.rect(card, _RED, area, 2)
