"""Turns SDL's finger and mouse events into touches on the canvas. A mouse with its left button down is a finger.

On a cabinet SDL reports two different things as a mouse. An absolute pointer, such as a tablet or some touch panels,
lies on the screen and is treated as a touch panel. An ordinary mouse moves over the picture, however that is turned.
"""

import struct
import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path

import pygame

from hardware.controls.touch_axes import Share, corrected
from hardware.ports import NS_PER_SECOND, Display, Point, Touch, TouchPhase

INPUT_DEVICES = Path("/sys/class/input")
POINTER_SHOWN_NS = 5 * NS_PER_SECOND
MOUSE = (-1, 0)  # SDL's id for the touch device that it makes up from a mouse, and its one finger
FINGER_PHASES = {
    pygame.FINGERDOWN: TouchPhase.DOWN,
    pygame.FINGERMOTION: TouchPhase.MOVE,
    pygame.FINGERUP: TouchPhase.UP,
}
POINTER_EVENTS = (*FINGER_PHASES, pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP)
_X_AND_Y = 0b11  # among the kernel's axes
_LEFT_BUTTON = 1 << 0x110  # among its keys


def has_absolute_pointer() -> bool:
    """Return whether a device with a left button and absolute axes is plugged in. SDL's events do not say."""
    for folder in INPUT_DEVICES.glob("input*/capabilities"):
        with suppress(OSError, ValueError):  # pulled out meanwhile
            absolute, relative, keys = (_bitmap(folder / kind) for kind in ("abs", "rel", "key"))
            if absolute & _X_AND_Y == _X_AND_Y and not relative & _X_AND_Y and keys & _LEFT_BUTTON:
                return True
    return False


def _bitmap(path: Path) -> int:
    return int("".join(word.zfill(2 * struct.calcsize("l")) for word in path.read_text().split()), 16)


def _pixel(share: Share, size: tuple[int, int]) -> Point:
    x, y = (min(max(int(part * side), 0), side - 1) for part, side in zip(share, size, strict=True))
    return x, y


class Pointers:
    def __init__(self, display: Display) -> None:
        self.axes = "normal"
        self._display = display
        self._mouse_down = self._absolute = False
        self._mouse_used_ns: int | None = None  # None while the mouse is at rest

    def touches(self, events: Sequence[pygame.Event], now_ns: int) -> tuple[Touch, ...]:
        if self._mouse_used_ns is not None and now_ns - self._mouse_used_ns > POINTER_SHOWN_NS:
            self._mouse_used_ns = self._display.pointer = None
        found = (
            self._finger(event) if event.type in FINGER_PHASES else self._mouse(event, following, now_ns)
            for event, following in zip_longest(events, events[1:])
        )
        return tuple(touch for touch in found if touch)

    def locate(self, reported: Share, axes: str) -> Point:
        """Return the canvas pixel that a touch panel means, if it lies on the screen in this way."""
        return self._display.to_canvas(_pixel(corrected(reported, axes), self._display.panel_size))

    def _finger(self, event: pygame.Event) -> Touch | None:
        if event.touch_id == MOUSE[0] or (sys.platform == "darwin" and event.touch_id > 0):  # a Mac's trackpad
            return None
        self._display.pointer = None
        reported = (event.x, event.y)
        finger = (event.touch_id, event.finger_id)
        return Touch(FINGER_PHASES[event.type], finger, self.locate(reported, self.axes), reported)

    def _mouse(self, event: pygame.Event, following: pygame.Event | None, now_ns: int) -> Touch | None:
        if event.touch:  # SDL's copy of a finger
            return None
        if self._mouse_used_ns is None:
            if event.type == pygame.MOUSEMOTION and event.pos == (0, 0) and not self._mouse_down:
                return None  # KMSDRM reports this as its window opens, with or without a mouse
            self._absolute = self._display.in_cabinet and has_absolute_pointer()
        self._mouse_used_ns = now_ns
        # SDL passes on a report's button before its position, and an absolute pointer may jump as it presses.
        jumps = self._absolute and event.type == pygame.MOUSEBUTTONDOWN
        moved = following if jumps and following and following.type == pygame.MOUSEMOTION else event
        point, reported = self._place_mouse(moved.pos)
        if event.type == pygame.MOUSEMOTION:
            return Touch(TouchPhase.MOVE, MOUSE, point, reported) if self._mouse_down else None
        if event.button != pygame.BUTTON_LEFT:
            return None
        self._mouse_down = event.type == pygame.MOUSEBUTTONDOWN
        return Touch(TouchPhase.DOWN if self._mouse_down else TouchPhase.UP, MOUSE, point, reported)

    def _place_mouse(self, position: Point) -> tuple[Point, Share | None]:
        display = self._display
        share = (position[0] + 0.5) / display.mouse_area[0], (position[1] + 0.5) / display.mouse_area[1]
        if self._absolute:
            return self.locate(share, self.axes), share
        point = _pixel(share, display.canvas.size) if display.in_cabinet else display.to_canvas(position)
        display.pointer = None if display.has_system_pointer else point
        return point, None
