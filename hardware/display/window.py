"""A resizable window on a desktop."""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress

import pygame

from hardware.display.fit import MIN_LANDSCAPE, MIN_PORTRAIT, Size
from hardware.display.gpu import GpuPainter
from hardware.display.plain import PlainDisplay
from hardware.display.video import start_video
from hardware.errors import HardwareError
from hardware.ports import Picture

TITLE = "Night Owl Arcade"
MIN_SIZE = (MIN_PORTRAIT[0], MIN_LANDSCAPE[1])
MAX_SIDE = 8192
DESKTOP_SHARE = 0.85  # of the desktop that a new window may take
DESKTOP_VARIABLES = {"x11": "DISPLAY", "wayland": "WAYLAND_DISPLAY"}  # by SDL driver
NO_DESKTOP_ADVICE = "start it from a desktop, or use --display kmsdrm or fbdev on a console, or --display headless"


def desktop_drivers() -> list[str]:
    """Return the SDL drivers that could reach a desktop from this process."""
    if native := {"darwin": "cocoa", "win32": "windows"}.get(sys.platform):
        return [native]
    drivers = [driver for driver, variable in DESKTOP_VARIABLES.items() if os.environ.get(variable)]
    return sorted(drivers, key=lambda driver: driver != os.environ.get("SDL_VIDEODRIVER"))


def open_window() -> "WindowDisplay":
    size = _asked_size()
    drivers = desktop_drivers()
    if not drivers:
        raise HardwareError(f"no display: neither DISPLAY nor WAYLAND_DISPLAY is set; {NO_DESKTOP_ADVICE}")
    try:
        start_video(drivers)
        return WindowDisplay(size or _good_size(pygame.display.get_desktop_sizes()[0]))
    except RuntimeError as error:
        pygame.display.quit()
        raise HardwareError(f"no display: cannot open a window ({error}); {NO_DESKTOP_ADVICE}") from None


class WindowDisplay(PlainDisplay):
    def __init__(self, size: Size) -> None:
        self._window = pygame.Window(TITLE, size, resizable=True)
        self._window.minimum_size = min(MIN_SIZE[0], size[0]), min(MIN_SIZE[1], size[1])
        self._painter: GpuPainter | None = GpuPainter(self._window)
        self._full_screen = False
        self.has_system_pointer = True
        pygame.key.stop_text_input()  # or holding a letter may bring up the desktop's accent picker
        super().__init__(self._window.size)
        self.adjust(0, 0)

    def adjust(self, rotation: int, overscan_percent: int, shape: str = "auto") -> None:
        """Rotate and shrink the picture. The shape is ignored, since a desktop's pixels are always square."""
        super().adjust(rotation, overscan_percent, "square")

    def present(self, pictures: Sequence[Picture] = ()) -> None:
        if self._painter is None:
            return
        try:
            self._painter.paint(self.canvas, pictures, self._fit)
            self._painter.show()
            self.fault = None
        except RuntimeError as error:
            self.fault = f"cannot draw in the window ({error}): start the cabinet again"
        if self._window.size != self._fit.panel:  # only now, so that a frame is never shown from a blank canvas
            self._refit(self._window.size)

    def toggle_full_screen(self) -> None:
        with suppress(pygame.error):  # a desktop may say no
            if self._full_screen:
                self._window.set_windowed()
            else:
                self._window.set_fullscreen(desktop=True)
            self._full_screen = not self._full_screen
            self.has_system_pointer = not self._full_screen  # ours goes away when the mouse rests
            pygame.mouse.set_visible(self.has_system_pointer)

    def close(self) -> None:
        self._painter = None  # textures must go before their window
        self._window.destroy()
        pygame.display.quit()


def _asked_size() -> Size | None:
    asked = os.environ.get("CABINET_WINDOW")
    if not asked:
        return None
    match = re.fullmatch(r"([1-9][0-9]{1,3})x([1-9][0-9]{1,3})", asked.strip().lower())
    if not match or max(int(match[1]), int(match[2])) > MAX_SIDE:
        raise HardwareError(f"CABINET_WINDOW must be like 800x480, from 10 to {MAX_SIDE} a side, not {asked!r}")
    return int(match[1]), int(match[2])


def _good_size(desktop: Size) -> Size:
    width, height = MIN_LANDSCAPE
    scale = max(int(DESKTOP_SHARE * min(desktop[0] / width, desktop[1] / height)), 2)
    return width * scale, height * scale
