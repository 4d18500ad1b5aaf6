"""Light and sparks. Each effect is a function of its age, so it needs no state and any frame can be skipped."""

from functools import cache
from math import cos, isqrt, sin, tau

import pygame
from pygame import Rect, Surface

from cabinet.games.maze.drawing import cast
from cabinet.games.maze.grid import Point
from cabinet.ui.palette import Colour
from cabinet.ui.screen import Screen

BURST_TICKS = 28
_GLOW_STEPS = ((100, 11), (80, 22), (60, 40))  # per cent of the radius, and of the colour
_CIRCLE_STEPS = 64
_BOB_PX = (0, -1, -2, -1, 0, 1, 2, 1)


def bob(step: int) -> int:
    """Return the offset of something that floats, in a cycle of eight steps."""
    return _BOB_PX[step % 8]


def hop(tick: int, height: int) -> int:
    """Return the height of someone who jumps for joy."""
    return round(abs(sin(tick / 7)) * height)


@cache
def glow(colour: Colour, radius: int) -> Surface:
    """Return a pool of light, to be added to a picture."""
    image = Surface((2 * radius, 2 * radius), 0, 32)
    for size, strength in _GLOW_STEPS:
        shade = [part * strength // 100 for part in colour]
        pygame.draw.circle(image, shade, (radius, radius), radius * size // 100)
    return image


def draw_glow(screen: Screen, at: Point, colour: Colour, radius: int) -> None:
    """Light up what is already drawn around a point."""
    screen.canvas.blit(glow(colour, radius), (at[0] - radius, at[1] - radius), None, pygame.BLEND_RGB_ADD)


def draw_ring(screen: Screen, image: Surface, at: Point, radius: int, count: int, tick: int = 0) -> None:
    """Draw copies of an image evenly round a circle, which turns about once a second."""
    left, top, circle = at[0] - image.width // 2, at[1] - image.height // 2, _circle(radius)
    places = [circle[(tick + number * _CIRCLE_STEPS // count) % _CIRCLE_STEPS] for number in range(count)]
    screen.canvas.fblits([(image, (left + x, top + y)) for x, y in places])


@cache
def _circle(radius: int) -> list[Point]:
    angles = [step * tau / _CIRCLE_STEPS for step in range(_CIRCLE_STEPS)]
    return [(round(radius * cos(angle)), round(radius * sin(angle))) for angle in angles]


def draw_burst(screen: Screen, at: Point, age_ticks: int) -> None:
    """Draw a ring of sparks that flies apart and is gone."""
    if 0 <= age_ticks < BURST_TICKS:
        draw_ring(screen, cast.thing(f"spark_{age_ticks // 16}"), at, 4 + isqrt(12 * age_ticks), 8)


def draw_quills(screen: Screen, at: Point, age_ticks: int) -> None:
    """Draw the quills that a caught hedgehog sheds, as they fly up and fall."""
    if age_ticks < 45:
        for number in range(10):
            angle, speed = number * tau / 10, 0.8 + number % 3 * 0.25
            x, y = cos(angle) * speed * age_ticks, (sin(angle) * speed - 0.8) * age_ticks + age_ticks**2 / 40
            screen.centre(cast.thing("quill"), (at[0] + round(x), at[1] + round(y)))


def draw_snores(screen: Screen, at: Point, tick: int) -> None:
    for number in range(2):
        age = (tick + 30 * number) % 60
        screen.centre(cast.thing("snore"), (at[0] + 7 + age // 8, at[1] - 6 - age // 4))


def draw_spotlight(screen: Screen, ground: Surface, area: Rect, at: Point, radius: int) -> None:
    """Dim an area, and draw the ground again inside a circle."""
    screen.dim(area)
    for top in range(-radius, radius, 2):
        half = isqrt(radius**2 - (top + 1) ** 2)
        band = Rect(at[0] - half, at[1] + top, 2 * half, 2).clip(area)
        screen.canvas.blit(ground, band, band.move(-area.x, -area.y))
