"""What the prize-giving draws: a podium, a list of names, a spotlight and the banner that announces a winner."""

from collections.abc import Sequence
from functools import lru_cache
from math import sin

import pygame
from pygame import Rect, Surface

from cabinet.scenes.long_titles import draw_long_title
from cabinet.store.guests import Ranked
from cabinet.ui import font
from cabinet.ui.backdrop import checker
from cabinet.ui.palette import DUSK, GREY, INK, LIGHT_BROWN, SILVER, SLATE, WHITE, YELLOW, Colour, darker, lighter
from cabinet.ui.screen import Point, Screen
from cabinet.ui.sprites import sprite

MEDALS = (YELLOW, SILVER, LIGHT_BROWN)
BANNER_HEIGHT = 68
_STEP_SHARES = (1.0, 0.76, 0.56)  # of the tallest step's height
_STEP_COLUMNS = (0, -1, 1)
_MAX_STEP_SIZE = (96, 104)
_OVER_STEP_HEIGHT = 32  # for a name and the crown
_BULB_PITCH = 8
_ROW_PITCH = 21
_BEAM_WIDTH = 64


def podium_steps(area: Rect) -> list[Rect]:
    """Return the steps of first, second and third place, standing on the bottom of the area."""
    width = min(_MAX_STEP_SIZE[0], area.width // 3)
    height = min(_MAX_STEP_SIZE[1], area.height - _OVER_STEP_HEIGHT)
    return [
        Rect(0, 0, width - 2, round(height * share)).move_to(midbottom=(area.centerx + column * width, area.bottom))
        for share, column in zip(_STEP_SHARES, _STEP_COLUMNS, strict=True)
    ]


def draw_step(screen: Screen, step: Rect, place: int, line: Ranked | None, drop: int = 0) -> None:
    """Draw one step of the podium: dark until its place is revealed. `drop` is how far its name has yet to fall."""
    colour = MEDALS[place - 1] if line else SLATE
    body = step.inflate(-6, 0)
    screen.fill(darker(colour) if line else DUSK, body)
    screen.fill(colour, body.move_to(width=2))
    screen.fill(INK, Rect(body.left, step.top + 5, body.width, 1))
    screen.fill(colour, step.move_to(height=5))
    screen.fill(lighter(colour), step.move_to(height=1))
    top = step.centery - 11
    screen.heading(str(place), (step.centerx, top), WHITE if line else GREY)
    if line is None:
        return
    screen.heading(str(line.entry.points), (step.centerx, top + 19), WHITE, scale=1)
    bold = font.measure(line.entry.name, True) <= step.width
    lines = font.wrap(line.entry.name, step.width, bold)
    top = step.top - len(lines) * font.LINE_HEIGHT - drop
    for number, words in enumerate(lines):
        screen.text(words, (step.centerx, top + number * font.LINE_HEIGHT), colour, "centre", bold=bold)
    if place == 1:
        screen.centre(sprite("owl", "crown", 2), (step.centerx, top - 10))


def draw_banner(screen: Screen, area: Rect, caption: str, name: str, colour: Colour, *, lit: bool) -> None:
    """Draw a caption and a large name in a frame of bulbs, which chase each other once it is lit."""
    inside = screen.panel(area, colour if lit else SLATE, INK)
    for number, x in enumerate(range(inside.left + inside.width % _BULB_PITCH // 2 + 3, inside.right - 3, _BULB_PITCH)):
        is_on = lit and (number + screen.tick // 10) % 3 == 0
        for y in (inside.top, inside.bottom - 2):
            screen.fill(WHITE if is_on else darker(colour) if lit else DUSK, Rect(x, y, 2, 2))
    screen.text(caption, (inside.centerx, inside.top + 6), WHITE, "centre", width=inside.width)
    room = Rect(inside.left + 2, inside.top + 16, inside.width - 4, min(33, inside.height - 19))
    draw_long_title(screen, room.move_to(centery=inside.centery + 6), name, colour if lit else GREY)


def draw_runners_up(screen: Screen, area: Rect, lines: Sequence[Ranked], revealed: int, colour: Colour) -> None:
    """Draw the places below the podium. The last `revealed` of them have names, and the latest is marked."""
    pitch = min(_ROW_PITCH, (area.height - 8) // len(lines))
    frame = Rect(0, 0, min(area.width, 260), pitch * len(lines) + 8).move_to(center=area.center)
    inside, first_shown = screen.panel(frame, colour), len(lines) - revealed
    for number, line in enumerate(lines):
        bar = Rect(inside.left, inside.top + number * pitch, inside.width, pitch)
        is_latest, y = number == first_shown, bar.centery - 3
        if is_latest or number % 2 == 0:
            screen.fill(YELLOW if is_latest else DUSK, bar)
        ink = INK if is_latest else WHITE if number > first_shown else GREY
        screen.text(str(line.place), (bar.left + 20, y), ink, "right", bold=True)
        if number < first_shown:
            screen.text("· · ·", (bar.left + 30, y), GREY)
        else:
            screen.text(line.entry.name, (bar.left + 30, y), ink, bold=True)
            screen.text(str(line.entry.points), (bar.right - 6, y), ink, "right", bold=True)


def draw_spotlights(screen: Screen, area: Rect, target: Point, sway: float) -> None:
    """Draw two beams from the top corners. They meet at the target as `sway` falls from 1 to 0."""
    layer = _beam_layer(area.size)
    layer.fill((0, 0, 0))
    for side, corner in ((-1, 0), (1, area.width)):
        x = target[0] - area.left + side * sway * area.width / 3 * sin(screen.tick / 22)
        foot = target[1] - area.top
        pygame.draw.polygon(
            layer, screen.themed(SLATE), [(corner, 0), (x - _BEAM_WIDTH / 2, foot), (x + _BEAM_WIDTH / 2, foot)]
        )
    layer.blit(checker(area.size, (0, 0, 0)))
    screen.put(layer, area.topleft)


@lru_cache(maxsize=1)
def _beam_layer(size: Point) -> Surface:
    layer = Surface(size, 0, 32)
    layer.set_colorkey((0, 0, 0))
    return layer
