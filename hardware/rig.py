"""The rig is all of one cabinet's hardware. This is the one module that picks drivers."""

import os
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from hardware.coins.choice import open_coins
from hardware.coins.lockout import STALL_SECONDS
from hardware.controls.events import Events
from hardware.controls.gpio import GpioSwitches
from hardware.controls.panel import Panel
from hardware.display.plain import PlainDisplay
from hardware.errors import HardwareError
from hardware.gpio_chip import open_pins
from hardware.host import open_host
from hardware.pins import PinWatch
from hardware.ports import CONTROLS, Acceptor, Controls, Display, Host, Outputs, Speaker
from hardware.speaker import MixerSpeaker, SilentSpeaker
from hardware.wiring.header import PINS, bus_of
from hardware.wiring.model import DISPLAYS, InputPin, Wiring

if TYPE_CHECKING:
    from gpiozero import Factory

HEADLESS_SIZE = (640, 480)


class Rig:
    def __init__(
        self,
        wiring: Wiring,
        factory: "Factory | None",
        display: Display,
        events: Events | None,
        speaker: Speaker,
        opened: ExitStack,
        sleep: Callable[[float], None] = time.sleep,
        stall_seconds: float | None = STALL_SECONDS,
    ) -> None:
        """Takes over `opened`, which closes the parts that are passed in, once its own parts are open too."""
        panel = Panel(wiring, GpioSwitches(wiring, factory) if factory else None, events)
        pulse = wiring.coins.pulse_input
        edges = PinWatch(factory, pulse).drain if factory and pulse else panel.coin_edges
        acceptor, outputs = open_coins(wiring, factory, edges, panel.coin_taps, sleep, stall_seconds)
        opened.callback(outputs.close)
        opened.callback(acceptor.close)
        self.controls: Controls = panel
        self.acceptor: Acceptor = acceptor
        self.outputs: Outputs = outputs
        self.display = display
        self.speaker = speaker
        self.host: Host = open_host(display.in_cabinet)
        self._opened = opened.pop_all()

    def close(self) -> None:
        """Waits for a coin that is still falling: one more `acceptor.poll` afterwards reports it."""
        self._opened.close()


class SimulatedRig(Rig):
    """The real drivers on mock pins. It shares nothing with another rig, and reads no key."""

    speaker: SilentSpeaker

    def __init__(self, wiring: Wiring, size: tuple[int, int], clock: Callable[[], int]) -> None:
        from hardware.mock_pins import MockPins

        self._wiring = _with_every_switch(wiring)
        self.pins = MockPins(self._wiring, clock)
        super().__init__(
            self._wiring,
            self.pins,
            PlainDisplay(size),
            None,
            SilentSpeaker(),
            ExitStack(),
            sleep=lambda seconds: None,
            stall_seconds=None,
        )

    def flip(self, control: str, closed: bool) -> None:
        """Work the switch that is wired as this control, or let it go. `coin` also works a pulse acceptor's line."""
        self.pins.flip(self._wiring.pins[control], closed)
        if control == "coin" and (pulse := self._wiring.coins.pulse_input):
            self.pins.flip(pulse, closed)

    def output(self, name: str) -> bool:
        """Whether `meter`, `lockout`, or the lamp `a`, `b` or `start` is switched on. One not wired is off."""
        outputs = self._wiring.outputs
        wired = {"meter": outputs.meter, "lockout": outputs.lockout, **outputs.lamps}.get(name)
        if wired is None:
            return False
        pin = self.pins.pin(wired.pin)
        return bool(pin.function == "output" and pin.state == wired.active_high)


def simulated_rig(wiring: Wiring, size: tuple[int, int], clock: Callable[[], int]) -> SimulatedRig:
    return SimulatedRig(wiring, size, clock)


def open_rig(wiring: Wiring, display: str, sounds: Path, clock: Callable[[], int]) -> Rig:
    """`display` is one of DISPLAYS; `auto` leaves it to the wiring file, and then to what the machine has."""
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
    """Settle `auto`. It never gives `headless`; with nothing to show on it gives `window`, which says what to do."""
    if asked not in DISPLAYS:
        raise HardwareError(f"the display must be one of {', '.join(DISPLAYS)}, not {asked!r}")
    kind = wiring.display.kind if asked == "auto" else asked
    if kind != "auto":
        return kind
    from hardware.display import kmsdrm, window

    if window.desktop_drivers():
        return "window"
    if kmsdrm.monitors():
        return "kmsdrm"
    from hardware.display.framebuffer import is_own_panel

    if is_own_panel(Path(wiring.display.device)):
        return "fbdev"
    return "kmsdrm" if kmsdrm.cards() else "window"


def _open_display(kind: str, wiring: Wiring, clock: Callable[[], int]) -> tuple[PlainDisplay, Events | None]:
    if kind == "window":
        from hardware.display.window import open_window

        window = open_window()
        return window, Events(window.toggle_full_screen)
    if kind == "kmsdrm":
        from hardware.display.kmsdrm import KmsDisplay

        return KmsDisplay(clock), Events()
    if kind == "fbdev":
        from hardware.display.fbdev import FbdevDisplay

        panel = FbdevDisplay(Path(wiring.display.device), clock)
        panel.listen_to_keys()
        return panel, Events()
    return PlainDisplay(HEADLESS_SIZE), None


def _with_every_switch(wiring: Wiring) -> Wiring:
    """Lend a pin to each control that has none: bus pins first, which leaves the free ones free."""
    taken = {*wiring.used_pins().values(), *wiring.reserved_pins}
    unused = sorted((pin for pin in PINS if pin not in taken), key=lambda pin: bus_of(pin) is None)
    missing = [control for control in CONTROLS if control not in wiring.pins]
    lent = {control: InputPin(pin) for control, pin in zip(missing, unused, strict=False)}
    return wiring._replace(pins={**wiring.pins, **lent})
