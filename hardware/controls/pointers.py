"""Turns SDL's finger and mouse events into touches on the canvas. A mouse with its left button down is a finger."""

import sys
from collections.abc import Iterable

import pygame

from hardware.controls.touch_axes import Share, corrected
from hardware.ports import Display, Point, Touch, TouchPhase

MOUSE = (-1, 0)  # SDL's id for the touch device that it makes up from a mouse, and its one finger
FINGER_PHASES = {
    pygame.FINGERDOWN: TouchPhase.DOWN,
    pygame.FINGERMOTION: TouchPhase.MOVE,
    pygame.FINGERUP: TouchPhase.UP,
}
POINTER_EVENTS = (*FINGER_PHASES, pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP)


class Pointers:
    def __init__(self, display: Display) -> None:
        self.axes = "normal"
        self._display = display
        self._mouse_down = False

    def touches(self, events: Iterable[pygame.Event], now_ns: int) -> tuple[Touch, ...]:
        found = (self._finger(event) if event.type in FINGER_PHASES else self._mouse(event) for event in events)
        return tuple(touch for touch in found if touch)

    def locate(self, reported: Share, axes: str) -> Point:
        """Return the canvas pixel that a touch panel means, if it lies on the screen in this way."""
        (x, y), (width, height) = corrected(reported, axes), self._display.panel_size
        return self._display.to_canvas((min(int(x * width), width - 1), min(int(y * height), height - 1)))

    def _finger(self, event: pygame.Event) -> Touch | None:
        if event.touch_id == MOUSE[0] or (sys.platform == "darwin" and event.touch_id > 0):  # a Mac's trackpad
            return None
        reported = (event.x, event.y)
        finger = (event.touch_id, event.finger_id)
        return Touch(FINGER_PHASES[event.type], finger, self.locate(reported, self.axes), reported)

    def _mouse(self, event: pygame.Event) -> Touch | None:
        if event.touch:  # SDL's copy of a finger
            return None
        point = self._display.to_canvas(event.pos)
        if event.type == pygame.MOUSEMOTION:
            return Touch(TouchPhase.MOVE, MOUSE, point) if self._mouse_down else None
        if event.button != pygame.BUTTON_LEFT:
            return None
        self._mouse_down = event.type == pygame.MOUSEBUTTONDOWN
        return Touch(TouchPhase.DOWN if self._mouse_down else TouchPhase.UP, MOUSE, point)
