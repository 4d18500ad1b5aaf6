"""The full-screen display on a console, through KMSDRM. It waits for a late monitor, and reopens on a replug."""

import ctypes
import os
from collections.abc import Callable, Sequence
from pathlib import Path

import pygame

from hardware.display.fit import Size
from hardware.display.gpu import GpuPainter
from hardware.display.plain import PlainDisplay
from hardware.display.video import start_video
from hardware.ports import NS_PER_SECOND, Picture
from hardware.sdl import set_fullscreen_mode

CARDS = Path("/dev/dri")
CONNECTORS = Path("/sys/class/drm")
DRIVER = "kmsdrm"
RENDERER = "opengles2"  # the default renderer shows black, and reports nothing, when libGL is missing
LIBRARIES = {"libdrm.so.2": "libdrm2", "libgbm.so.1": "libgbm1", "libEGL.so.1": "libegl1", "libGLESv2.so.2": "libgles2"}
WAITING_SIZE = (640, 480)
CHECK_NS = NS_PER_SECOND
NO_MONITOR = "no monitor is connected: plug it in and switch it on"
COMPOSITE_NOT_FORCED = (
    "a composite screen cannot be detected: add video=Composite-1:720x576@50ie (PAL) or "
    "video=Composite-1:720x480@60ie (NTSC) to cmdline.txt"
)
MAX_NATIVE_SIZE = (1920, 1200)  # a larger screen is driven at MAX_MODE or less
MAX_MODE = (1920, 1080)
REFRESH_HZ = 60
SHAPE_TOLERANCE = 0.07  # 4096x2160 counts as 16:9


def cards() -> list[Path]:
    return sorted(CARDS.glob("card*"))


def monitors() -> list[str]:
    """Return the connectors that have a monitor. This is quick, since the kernel answers from memory."""
    try:
        return sorted(path.parent.name for path in CONNECTORS.glob("card*-*/status") if _is_connected(path))
    except OSError:  # the card went while we looked
        return []


def _is_connected(status: Path) -> bool:
    return status.read_text().strip() == "connected"


def explain(error: str) -> str:
    """Return the cause of a failure and its remedy. SDL itself says "kmsdrm not available" whatever the cause."""
    if not cards():
        return f"there is no graphics card in {CARDS}: enable dtoverlay=vc4-kms-v3d, or use the fbdev display"
    if not any(os.access(card, os.R_OK | os.W_OK) for card in cards()):
        return f"no permission to open {cards()[0]}: add this user to the video and render groups"
    if not monitors():
        return COMPOSITE_NOT_FORCED if any(CONNECTORS.glob("card*-Composite-*")) else NO_MONITOR
    if missing := [package for library, package in LIBRARIES.items() if not can_load(library)]:
        return f"graphics libraries are missing: install {' '.join(missing)}"
    return f"cannot take the screen ({error}): stop the desktop or other program that has it, or run `cabinet doctor`"


def can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def choose_mode(native: Size, modes: Sequence[Size]) -> Size:
    """Return the console's own mode or, on a very large screen, the largest of the same shape up to 1080p."""

    def is_within(size: Size, limit: Size) -> bool:
        return max(size) <= max(limit) and min(size) <= min(limit)

    def has_same_shape(size: Size) -> bool:
        return abs(size[0] / size[1] * native[1] / native[0] - 1) <= SHAPE_TOLERANCE

    if is_within(native, MAX_NATIVE_SIZE):
        return native
    suitable = [mode for mode in modes if is_within(mode, MAX_MODE) and has_same_shape(mode)]
    return max(suitable, key=lambda mode: mode[0] * mode[1], default=native)


class KmsDisplay(PlainDisplay):
    in_cabinet = True

    def __init__(self, clock: Callable[[], int]) -> None:
        super().__init__(WAITING_SIZE)
        self._clock = clock
        self._window: pygame.Window | None = None
        self._painter: GpuPainter | None = None
        self._just_opened = False  # a fault stands until a frame has been shown
        self._monitors = monitors()
        self._open()
        self._next_check_ns = clock() + CHECK_NS

    def present(self, pictures: Sequence[Picture] = ()) -> None:
        if self._painter and (self.fault is None or self._just_opened):
            self._just_opened = False
            try:
                self._painter.paint(self.canvas, pictures, self._fit)
                self._painter.show()
                self.fault = None
            except RuntimeError as error:
                self.fault = explain(str(error))
        if self._clock() >= self._next_check_ns:
            self._check_monitors()
            self._next_check_ns = self._clock() + CHECK_NS

    def close(self) -> None:
        self._painter = None  # textures must go before their window
        if self._window:
            self._window.destroy()
            self._window = None
        pygame.display.quit()

    def _check_monitors(self) -> None:
        before, self._monitors = self._monitors, monitors()
        if self._painter and not self._monitors:
            # SDL stays up meanwhile, because it also carries the keys, and one of them is a coin.
            if before:
                self.fault = NO_MONITOR
        elif self.fault or self._monitors != before:
            self._open()

    def _open(self) -> None:
        self.close()
        try:
            start_video([DRIVER])
            native = pygame.display.get_desktop_sizes()[0]
            mode = choose_mode(native, pygame.display.list_modes())
            self._window = pygame.Window("cabinet", mode, fullscreen_desktop=mode == native)
            if mode != native:
                set_fullscreen_mode(self._window, mode, REFRESH_HZ)
            self._painter = GpuPainter(self._window, RENDERER)
            pygame.mouse.set_visible(False)
        except RuntimeError as error:
            self.close()
            self.fault = explain(str(error))
            return
        pygame.event.post(pygame.Event(pygame.WINDOWFOCUSLOST))  # a key let go in between was never reported
        self._refit(self._window.size)
        self._just_opened = True
