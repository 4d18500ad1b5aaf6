"""The rig is all of one cabinet's hardware. `open_rig` opens it, and picks the display and the speaker.

`coins.choice` picks the acceptor and `gpio_chip` the pins.
"""

import os
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path

from gpiozero import Factory

from hardware.audio.speaker import MixerSpeaker
from hardware.coins.choice import open_coins
from hardware.coins.lockout import STALL_SECONDS
from hardware.controls.gpio import GpioSwitches
from hardware.controls.panel import Panel
from hardware.controls.sdl_input import SdlInput
from hardware.display import kmsdrm, window
from hardware.display.fbdev import FbdevDisplay
from hardware.display.framebuffer import is_own_panel
from hardware.display.plain import PlainDisplay
from hardware.errors import HardwareError
from hardware.gpio_chip import open_pins
from hardware.host.linux import LinuxHost
from hardware.pins import PinWatch
from hardware.ports import Acceptor, Controls, Display, Host, Outputs, SoundStatus, Speaker
from hardware.wiring.model import DISPLAYS, Wiring

HEADLESS_SIZE = (640, 480)
REMEMBERED_SOUNDS = 256


class SilentSpeaker:
    """A speaker for headless and simulated cabinets. It plays nothing, and records what it was asked to do."""

    def __init__(self) -> None:
        self.played: deque[str] = deque(maxlen=REMEMBERED_SOUNDS)
        self.volume_percent = 100
        self.status = SoundStatus()
        self.folders: tuple[Path, ...] = ()

    def play(self, name: str) -> None:
        self.played.append(name)

    def loop(self, name: str | None) -> None:
        pass

    def set_volume(self, percent: int) -> None:
        self.volume_percent = percent

    def set_output(self, name: str) -> None:
        self.status = self.status._replace(wanted=name)

    def set_folders(self, folders: Sequence[Path]) -> None:
        self.folders = tuple(folders)


class Rig:
    """One cabinet's open hardware: controls, coin acceptor, outputs, display, speaker and computer."""

    simulated = False

    def __init__(
        self,
        wiring: Wiring,
        factory: Factory | None,
        display: Display,
        events: SdlInput | None,
        speaker: Speaker,
        opened: ExitStack,
        sleep: Callable[[float], None] = time.sleep,
        stall_seconds: float | None = STALL_SECONDS,
    ) -> None:
        """Open the controls and the acceptor. The rig then owns `opened`, which closes the parts passed in."""
        panel = Panel(wiring, GpioSwitches(wiring, factory) if factory else None, events)
        pulse = wiring.coins.pulse_input
        line = PinWatch(factory, pulse) if factory and pulse else None
        edges, closed = (line.drain, line.closed) if line else (panel.coin_edges, panel.coin_closed)
        acceptor, outputs = open_coins(
            wiring, factory, edges, panel.coin_taps, sleep, stall_seconds, closed, panel.unchosen_coin_taps
        )
        opened.callback(outputs.close)
        opened.callback(acceptor.close)
        self.controls: Controls = panel
        self.acceptor: Acceptor = acceptor
        self.outputs: Outputs = outputs
        self.display = display
        self.speaker = speaker
        host = LinuxHost(display.in_cabinet)
        opened.callback(host.close)
        self.host: Host = host
        self._opened = opened.pop_all()

    def close(self) -> None:
        """Close everything. It waits for a coin that is still falling, which one more `acceptor.poll` reports."""
        self._opened.close()


def open_rig(wiring: Wiring, display: str, sounds: Sequence[Path], clock: Callable[[], int]) -> Rig:
    """Open the hardware. `display` is one of DISPLAYS, and `sounds` are folders, of which later ones win."""
    kind = choose_display(display, wiring)
    with ExitStack() as opened:  # whatever fails, the next try finds everything free
        factory = open_pins(wiring, clock)
        if factory:
            opened.callback(factory.close)
        screen, events = _open_display(kind, wiring, clock)
        opened.callback(screen.close)
        if kind == "headless":
            return Rig(wiring, factory, screen, events, SilentSpeaker(), opened)
        if screen.in_cabinet:
            os.environ.setdefault("SDL_AUDIODRIVER", "alsa")  # a system service has no sound server
        speaker = MixerSpeaker(sounds)
        opened.callback(speaker.close)
        return Rig(wiring, factory, screen, events, speaker, opened)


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


def _open_display(kind: str, wiring: Wiring, clock: Callable[[], int]) -> tuple[PlainDisplay, SdlInput | None]:
    if kind == "headless":
        return PlainDisplay(HEADLESS_SIZE), None
    if kind == "window":
        desktop = window.open_window()
        return desktop, SdlInput(desktop.toggle_full_screen)
    if kind == "kmsdrm":
        return kmsdrm.KmsDisplay(clock), SdlInput()
    panel = FbdevDisplay(Path(wiring.display.device), clock)
    panel.listen_to_keys()
    return panel, SdlInput()
