"""Picks the kind of display and opens it. It imports no other driver, so that a first picture can come at once."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from hardware.controls.sdl_input import SdlInput
from hardware.display import kmsdrm, window
from hardware.display.fbdev import FbdevDisplay
from hardware.display.framebuffer import is_own_panel
from hardware.display.plain import PlainDisplay
from hardware.errors import HardwareError
from hardware.wiring.model import DISPLAYS, Wiring

HEADLESS_SIZE = (640, 480)


class OpenDisplay(NamedTuple):
    display: PlainDisplay
    input: SdlInput | None  # its keys and joysticks; None when headless


def choose_display(asked: str, wiring: Wiring) -> str:
    """Return the kind of display to open. `auto` goes by the wiring file, and then by what the machine has.

    A machine with no screen at all gets `window`, whose error says what to do, and never `headless`.
    """
    if asked not in DISPLAYS:
        raise HardwareError(f"the display must be one of {', '.join(DISPLAYS)}, not {asked!r}")
    kind = wiring.display.kind if asked == "auto" else asked
    if kind != "auto":
        return kind
    if window.desktop_drivers():
        return "window"
    if kmsdrm.monitors():
        return "kmsdrm"
    if is_own_panel(Path(wiring.display.device)):
        return "fbdev"
    return "kmsdrm" if kmsdrm.cards() else "window"


def open_display(asked: str, wiring: Wiring, clock: Callable[[], int]) -> OpenDisplay:
    """Open one of DISPLAYS. The caller closes it."""
    kind = choose_display(asked, wiring)
    if kind == "headless":
        return OpenDisplay(PlainDisplay(HEADLESS_SIZE), None)
    if kind == "window":
        desktop = window.open_window()
        return OpenDisplay(desktop, SdlInput(desktop.toggle_full_screen))
    if kind == "kmsdrm":
        return OpenDisplay(kmsdrm.KmsDisplay(clock), SdlInput())
    panel = FbdevDisplay(Path(wiring.display.device), clock)
    panel.listen_to_keys()
    return OpenDisplay(panel, SdlInput())
