"""Tells identical USB encoders apart by the port that each is plugged into, and says which is the second.

Twins share a name and an id, and the kernel numbers them in whatever order they wake up. Only the port stays.
"""

import ctypes
import re
from collections.abc import Collection
from pathlib import Path

import pygame

from hardware.sdl import library_behind

DEVICE_CLASSES = Path("/sys/class")
Seats = tuple[str | None, str | None]  # the ports of the first encoder and of the second


def device_path(index: int) -> str:
    """Return the device file of one of SDL's joysticks, or nothing if SDL does not say."""
    sdl = library_behind(pygame.joystick)
    if sdl is None or not hasattr(sdl, "SDL_JoystickPathForIndex"):
        return ""
    sdl.SDL_JoystickPathForIndex.restype = ctypes.c_char_p
    return (sdl.SDL_JoystickPathForIndex(index) or b"").decode(errors="replace")


def port_of(index: int, taken: Collection[str]) -> str:
    """Return a name for a joystick's port that is not yet taken, such as `usb-xhci-hcd.0-1.2/input0 #1`.

    Joysticks that share a port, as the halves of some encoders do, or that have none, are numbered as they come.
    """
    node = Path(device_path(index)).name
    try:
        facts = (DEVICE_CLASSES / ("hidraw" if "hidraw" in node else "input") / node / "device/uevent").read_text()
    except (OSError, ValueError):
        facts = ""
    found = re.search(r'PHYS="?([^"\n]+)', facts)
    names = (f"{found[1] if found else 'wireless'} #{number}" for number in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)


class Seating:
    """The two encoders' places. Without a choice by the wizard, the first two seen together sit in order of port."""

    def __init__(self) -> None:
        self.chosen: Seats = (None, None)
        self._first_pair: Seats = (None, None)

    def seats(self, present: Collection[str]) -> Seats:
        """Return who sits where. An encoder on another port takes the place of one that is missing."""
        usual = self.chosen if any(self.chosen) else self._first_pair
        newcomers = iter(sorted(port for port in present if port not in usual))
        first, second = (port if port in present else next(newcomers, None) for port in usual)
        if first and second and not any(self._first_pair):
            self._first_pair = first, second
        return first, second
