"""A rig that runs the real drivers on mock pins. It shares nothing with another rig, reads no key and opens no port."""

import os
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path
from types import MappingProxyType

import pygame

from hardware.control_bits import CONTROLS
from hardware.controls.inputs import pin_of
from hardware.controls.scripted_input import ScriptedInput
from hardware.controls.touch_axes import as_reported
from hardware.display.plain import PlainDisplay
from hardware.mock_pins import MockPins
from hardware.ports import Point
from hardware.rig import Rig, SilentSpeaker
from hardware.usb_drive import Drive, FolderDrive, UsbDrive, open_drive
from hardware.wiring.header import PINS, bus_of
from hardware.wiring.model import AcceptorKind, CoinWiring, InputPin, Wiring

# For a control that is left without a pin, on a header that is full.
_SPARE_KEYS = dict(zip(reversed(CONTROLS), (f"keypad {digit}" for digit in range(10)), strict=False))


class SimulatedRig(Rig):
    speaker: SilentSpeaker

    def __init__(
        self,
        wiring: Wiring,
        size: tuple[int, int],
        clock: Callable[[], int],
        remap: Mapping[str, str] = MappingProxyType({}),
        touch_axes: str = "normal",
    ) -> None:
        """The switches and touch panel are fitted as `remap` and `touch_axes` say, and stay put when those change."""
        if wiring.coins.acceptor in (AcceptorKind.SERIAL, AcceptorKind.CCTALK):
            # A real acceptor would take real coins, and at moments of its own.
            wiring = wiring._replace(coins=CoinWiring(AcceptorKind.SWITCH))
        moved = _moved_switches(wiring, remap)
        self._wiring = _with_every_switch(wiring, moved)
        self._switches = {**self._wiring.pins, **moved}
        self.touch_axes = touch_axes
        self.events = ScriptedInput()
        self._fingers: dict[int, Point] = {}
        self.pins = MockPins(self._wiring, clock)
        for switch in moved.values():
            self.pins.flip(switch, False)
        super().__init__(
            self._wiring,
            self.pins,
            PlainDisplay(size),
            self.events,
            SilentSpeaker(),
            ExitStack(),
            sleep=lambda seconds: None,
            stall_seconds=None,
        )
        self.events.keyboard.is_only_panel = "up" not in wiring.pins  # whatever pins were lent

    def usb_drive(self) -> Drive:
        """Return only the folder that CABINET_STICK names: a simulated cabinet never mounts a real disk."""
        drive = open_drive()
        return FolderDrive(Path(os.devnull)) if isinstance(drive, UsbDrive) else drive

    def flip(self, control: str, closed: bool) -> None:
        """Press or release the switch that is wired as this control. `coin` also works a pulse acceptor's line."""
        if control in self._switches:
            self.pins.flip(self._switches[control], closed)
        else:
            self.events.key(_SPARE_KEYS[control], closed)
        if control == "coin" and (pulse := self._wiring.coins.pulse_input):
            self.pins.flip(pulse, closed)

    def put_finger(self, point: Point, finger: int = 0) -> None:
        """Land a finger on a pixel of the panel, or move it there if it is already down."""
        self._report_finger(pygame.FINGERMOTION if finger in self._fingers else pygame.FINGERDOWN, finger, point)
        self._fingers[finger] = point

    def lift_finger(self, finger: int = 0) -> None:
        self._report_finger(pygame.FINGERUP, finger, self._fingers.pop(finger))

    def _report_finger(self, kind: int, finger: int, point: Point) -> None:
        width, height = self.display.panel_size
        place = (point[0] + 0.5) / width, (point[1] + 0.5) / height
        self.events.finger(kind, finger, as_reported(place, self.touch_axes))

    def output(self, name: str) -> bool:
        """Return whether `meter`, `lockout`, or a lamp such as `a` or `start2` is on. One that is not wired is off."""
        outputs = self._wiring.outputs
        wired = {"meter": outputs.meter, "lockout": outputs.lockout, **outputs.lamps}.get(name)
        if wired is None:
            return False
        pin = self.pins.pin(wired.pin)
        return bool(pin.function == "output" and pin.state == wired.active_high)


def _moved_switches(wiring: Wiring, remap: Mapping[str, str]) -> dict[str, InputPin]:
    """Return the switches that the remap moves to a usable pin. A wired pin keeps its normally open or closed."""
    wired = {switch.pin: switch for _, switch in wiring.switches()}
    barred = {*wiring.used_pins().values(), *wiring.reserved_pins} - wired.keys()
    named = {control: pin_of(name) for control, name in remap.items() if control in CONTROLS}
    return {
        control: wired.get(switch.pin, switch)
        for control, switch in named.items()
        if switch and switch.pin in PINS and switch.pin not in barred
    }


def _with_every_switch(wiring: Wiring, moved: Mapping[str, InputPin]) -> Wiring:
    """Give a pin to each control that has none. Bus pins go first, which leaves the free ones for the wizard."""
    moved_to = {switch.pin for switch in moved.values()}
    kept = {control: own for control, own in wiring.pins.items() if control in moved or own.pin not in moved_to}
    taken = {*wiring.used_pins().values(), *wiring.reserved_pins, *moved_to}
    unused = sorted((pin for pin in PINS if pin not in taken), key=lambda pin: bus_of(pin) is None)
    missing = [control for control in CONTROLS if control not in kept]
    lent = {control: InputPin(pin) for control, pin in zip(missing, unused, strict=False)}
    keys = {control: (_SPARE_KEYS[control],) for control in missing[len(lent) :] if control in _SPARE_KEYS}
    return wiring._replace(pins=kept | lent, keys={**wiring.keys, **keys}, spare_pins=(*wiring.spare_pins, *moved_to))
