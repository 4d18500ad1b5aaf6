"""The rig is all of one cabinet's hardware. `open_rig` opens it.

`display.choice` picks the display, `coins.choice` the acceptor and `gpio_chip` the pins.
"""

import os
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from gpiozero import Factory

from hardware.audio.speaker import MixerSpeaker
from hardware.coins.choice import open_coins
from hardware.coins.lockout import STALL_SECONDS
from hardware.controls.gpio import GpioSwitches
from hardware.controls.panel import Panel
from hardware.controls.sdl_input import SdlInput
from hardware.display.choice import OpenDisplay, open_display
from hardware.gpio_chip import open_pins
from hardware.host.linux import LinuxHost
from hardware.pins import PinWatch
from hardware.ports import Acceptor, Controls, Display, Edge, Host, Outputs, SoundStatus, Speaker, Tune
from hardware.usb_drive import Drive, open_drive
from hardware.wiring.model import Wiring

REMEMBERED_SOUNDS = 256


class SilentSpeaker:
    """A speaker for headless and simulated cabinets. It plays nothing, and records what it was asked to do."""

    def __init__(self) -> None:
        self.played: deque[str] = deque(maxlen=REMEMBERED_SOUNDS)
        self.volume_percent = self.music_percent = 100
        self.status = SoundStatus()
        self.folders: tuple[Path, ...] = ()

    def play(self, name: str) -> None:
        self.played.append(name)

    def loop(self, name: str | None) -> None:
        pass

    def play_music(self, tune: Tune | None, percent: int) -> None:
        self.music_percent = percent

    def set_volume(self, percent: int) -> None:
        self.volume_percent = percent

    def set_output(self, name: str) -> None:
        self.status = self.status._replace(wanted=name)

    def set_folders(self, folders: Sequence[Path]) -> None:
        self.folders = tuple(folders)


class Rig:
    """One cabinet's open hardware: controls, coin acceptor, outputs, display, speaker and computer."""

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
        panel = Panel(wiring, GpioSwitches(wiring, factory) if factory else None, events, display)
        pulse = wiring.coins.pulse_input
        line = PinWatch(factory, pulse) if factory and pulse else None
        edges, closed = (
            (partial(_pulse_edges, line, panel), line.closed) if line else (panel.coin_edges, panel.coin_closed)
        )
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

    def usb_drive(self) -> Drive:
        return open_drive()

    def close(self) -> None:
        """Close everything. It waits for a coin that is still falling, which one more `acceptor.poll` reports."""
        self._opened.close()


def _pulse_edges(first_acceptor: PinWatch, panel: Panel) -> list[Edge]:
    """Return the edges of both pulse acceptors. The second is wired as the `coin2` switch."""
    return first_acceptor.drain() + [edge for edge in panel.coin_edges() if edge.line[0] == "coin2"]


def open_rig(wiring: Wiring, screen: OpenDisplay | str, sounds: Sequence[Path], clock: Callable[[], int]) -> Rig:
    """Open the hardware. `sounds` are folders, of which later ones win.

    `screen` is one of DISPLAYS, or a display that is already open and that the caller closes.
    """
    with ExitStack() as opened:  # whatever fails, the next try finds everything free
        factory = open_pins(wiring, clock)
        if factory:
            opened.callback(factory.close)
        if isinstance(screen, str):
            screen = open_display(screen, wiring, clock)
            opened.callback(screen.display.close)
        if screen.input is None:
            return Rig(wiring, factory, screen.display, None, SilentSpeaker(), opened)
        if screen.display.in_cabinet:
            os.environ.setdefault("SDL_AUDIODRIVER", "alsa")  # a system service has no sound server
        speaker = MixerSpeaker(sounds)
        opened.callback(speaker.close)
        return Rig(wiring, factory, screen.display, screen.input, speaker, opened)
