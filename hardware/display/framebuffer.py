"""A /dev/fbN device: its shape, and writing whole frames to it."""

import os
import struct
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pygame import Surface

from hardware.display.fit import Size
from hardware.errors import HardwareError

DESCRIPTIONS = Path("/sys/class/graphics")
MASKS = {16: (0xF800, 0x07E0, 0x001F, 0), 32: (0xFF0000, 0x00FF00, 0x0000FF, 0)}
MAX_SIDE = 8192
GET_SCREEN_INFO = 0x4600
SCREEN_INFO = struct.Struct("40I")
SET_CONSOLE_MODE = 0x4B3A
TEXT_MODE, GRAPHICS_MODE = 0, 1
NO_DEVICE_ADVICE = "load the panel's overlay, or set display.device in the wiring file"


class Shape(NamedTuple):
    size: Size
    bits: int
    stride_bytes: int
    blue_first: bool = False


class Framebuffer:
    def __init__(self, device: Path) -> None:
        try:
            self._file = os.open(device, os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK)
        except PermissionError:
            raise HardwareError(f"no permission to open {device}: add this user to the video group") from None
        except OSError as error:
            raise HardwareError(f"cannot open {device} ({error.strerror}): {NO_DEVICE_ADVICE}") from None
        try:
            self.shape = shape_of(device, self._file)
        except HardwareError:
            os.close(self._file)
            raise
        self._owns_console = device.is_char_device()
        if self._owns_console:
            _set_console(GRAPHICS_MODE)  # or the text cursor blinks through the picture

    def blank_frame(self) -> Surface:
        red, green, blue, alpha = MASKS[self.shape.bits]
        masks = (blue, green, red, alpha) if self.shape.blue_first else (red, green, blue, alpha)
        return Surface(self.shape.size, 0, self.shape.bits, masks)

    def write(self, frame: Surface) -> None:
        """Write one frame. This is slow, and may raise OSError."""
        pixels = memoryview(frame.get_buffer().raw)
        pitch, stride = frame.get_pitch(), self.shape.stride_bytes
        if pitch != stride:
            row = frame.width * frame.get_bytesize()
            padding = bytes(stride - row)
            pixels = memoryview(padding.join(pixels[at : at + row] for at in range(0, len(pixels), pitch)) + padding)
        written = 0
        while written < len(pixels) and (count := os.pwrite(self._file, pixels[written:], written)):
            written += count

    def close(self) -> None:
        os.close(self._file)
        if self._owns_console:
            _set_console(TEXT_MODE)


def is_own_panel(device: Path) -> bool:
    """Return whether this framebuffer exists and is a panel's own, not one emulated by a graphics card."""
    try:
        return "drm" not in (DESCRIPTIONS / device.resolve().name / "name").read_text().lower()
    except OSError:
        return False


def shape_of(device: Path, file: int | None = None) -> Shape:
    """Return the framebuffer's size and pixel layout. Raises HardwareError if we cannot draw on it."""
    import fcntl  # Windows has none

    folder = DESCRIPTIONS / device.resolve().name
    try:
        width, height = (int(side) for side in (folder / "virtual_size").read_text().split(","))
        bits, stride = (int((folder / name).read_text()) for name in ("bits_per_pixel", "stride"))
    except (OSError, ValueError):
        raise HardwareError(f"{device} is not a framebuffer: set display.device to one, such as /dev/fb1") from None
    blue_first = False
    if file is not None:
        with suppress(OSError):  # the driver knows better: the virtual size may hold a second page
            info = SCREEN_INFO.unpack(fcntl.ioctl(file, GET_SCREEN_INFO, bytes(SCREEN_INFO.size)))
            width, height, red_offset, blue_offset = info[0], info[1], info[8], info[14]
            blue_first = blue_offset > red_offset
    if bits not in MASKS:
        raise HardwareError(f"{device} has {bits} bits a pixel: set it to 16 or 32, as with `fbset -depth 16`")
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE and width * bits // 8 <= stride <= 1 << 16):
        raise HardwareError(f"{device} claims {width}x{height} in rows of {stride} bytes: check the panel's overlay")
    return Shape((width, height), bits, stride, blue_first)


def _set_console(mode: int) -> None:
    import fcntl  # Windows has none

    with suppress(OSError), Path("/dev/tty").open("rb", buffering=0) as console:  # over ssh there is none
        fcntl.ioctl(console, SET_CONSOLE_MODE, mode)
