"""The yardstick for a tick: plain pygame blitting a canvas-sized background, five sprites and four cached strings."""

import time

import pygame
from pygame import Surface

from cabinet.ui.font import lettering
from cabinet.ui.palette import WHITE

_SPRITE_SIZE = (16, 16)
_STRINGS = ("Score", "12340", "Best 56780", "Level 2")
_DRAWS_A_SAMPLE = 10


class BareDraw:
    def __init__(self, canvas: Surface) -> None:
        self._canvas = canvas
        background, sprite = Surface(canvas.size, 0, 32), Surface(_SPRITE_SIZE, 0, 32)
        background.fill("navy")
        pygame.draw.ellipse(sprite, "yellow", sprite.get_rect())
        sprite.set_colorkey("black")
        self._images = [
            (background, (0, 0)),
            *((sprite, (40 * number, 100)) for number in range(5)),
            *((lettering(words, WHITE).copy(), (8, 16 * row)) for row, words in enumerate(_STRINGS)),
        ]

    def cost_ns(self) -> int:
        """Return the cost of one draw among several in a row, which the processor's caches favour over a tick."""
        began_ns = time.thread_time_ns()
        for _ in range(_DRAWS_A_SAMPLE):
            for image, at in self._images:
                self._canvas.blit(image, at)
        return (time.thread_time_ns() - began_ns) // _DRAWS_A_SAMPLE
