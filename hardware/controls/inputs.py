"""Every physical input has a name, and a layout says which control each name works.

    gpio 17    gpio 12 nc    key left ctrl    button 3    hat 0 up    axis 1 -    axis 2 + from -100

`nc` is a normally closed switch; `from` is where an off-centre axis rests, in hundredths of its travel. The second
USB encoder's inputs start with `usb2`, as in `usb2 button 3`. Remaps store these names.
"""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from hardware.control_bits import CONTROLS, FIRST_SIDE_CONTROLS, SIDE_CONTROLS
from hardware.wiring.key_names import KEY_NAMES, PLAYERS_KEYS
from hardware.wiring.model import OPERATOR_CONTROLS, InputPin, UsbInput, Wiring

SECOND_ENCODER = "usb2 "
STICK = {
    "up": ("hat 0 up", "axis 1 -"),
    "down": ("hat 0 down", "axis 1 +"),
    "left": ("hat 0 left", "axis 0 -"),
    "right": ("hat 0 right", "axis 0 +"),
}
# A desktop takes Ctrl and Alt with the arrows for itself, so a window also gets these, where they are free.
WINDOW_KEYS = {"key z": "a", "key x": "b", "key backspace": "b", "key enter": "start", "key keypad enter": "start"}

_PIN = r"gpio ([1-9][0-9]?)( nc)?"
_AXIS = r"axis ([0-9]{1,2}) ([+-])(?: from (-?(?:100|[0-9]{1,2})))?"
_USB_SWITCH = r"button [0-9]{1,3}|hat [0-9] (?:up|down|left|right)"


class InputChange(NamedTuple):
    """A key or a USB input closing or opening. SDL gives it no time."""

    name: str
    closed: bool
    device: int = 0


class HalfAxis(NamedTuple):
    axis: int
    sign: int
    rest_percent: int = 0

    @property
    def name(self) -> str:
        origin = f" from {self.rest_percent}" if self.rest_percent else ""
        return f"axis {self.axis} {'+' if self.sign > 0 else '-'}{origin}"


def pin_name(wired: InputPin) -> str:
    return f"gpio {wired.pin} nc" if wired.normally_closed else f"gpio {wired.pin}"


def pin_of(name: str) -> InputPin | None:
    match = re.fullmatch(_PIN, name)
    return InputPin(int(match[1]), bool(match[2])) if match else None


def half_axis_of(name: str) -> HalfAxis | None:
    match = re.fullmatch(_AXIS, name.removeprefix(SECOND_ENCODER))
    return HalfAxis(int(match[1]), 1 if match[2] == "+" else -1, int(match[3] or 0)) if match else None


def can_assign(name: str, control: str) -> bool:
    """Return whether `name` is a valid input that may be assigned to this control."""
    if control not in CONTROLS:
        return False
    if name.startswith("key "):
        return name[4:] in KEY_NAMES.values() and not (control in OPERATOR_CONTROLS and name[4:] in PLAYERS_KEYS)
    return bool(pin_of(name) or half_axis_of(name) or re.fullmatch(_USB_SWITCH, name.removeprefix(SECOND_ENCODER)))


def wired_layout(wiring: Wiring, in_window: bool) -> dict[str, str]:
    """Return the control of each input, as the wiring file has it."""
    moved = {control for control, inputs in wiring.buttons.items() if any(isinstance(each, str) for each in inputs)}
    named = {_bare_name(_usb_name(each)) for inputs in wiring.buttons.values() for each in inputs}
    layout = {name: way for way, names in STICK.items() for name in names if way not in moved and name not in named}
    layout |= WINDOW_KEYS if in_window else {}
    layout |= {f"key {key}": control for control, keys in wiring.keys.items() for key in keys}
    layout |= {_usb_name(each): control for control, inputs in wiring.buttons.items() for each in inputs}
    for control, inputs in wiring.second_buttons.items():
        layout |= {SECOND_ENCODER + _usb_name(each): f"{control}2" for each in inputs}
    return layout | {pin_name(pin): control for control, pin in wiring.switches()}


def remapped(layout: Mapping[str, str], inputs: Mapping[str, str]) -> dict[str, str]:
    """Lay a remap over a layout. A new input replaces only its own kind, so keys still work after a USB remap.

    A pin that the control already had leaves its other pins alone.
    """
    taken = {_bare_name(name) for name in inputs.values()}
    replaced = {
        (control, _kind(name))
        for control, name in inputs.items()
        if _kind(name) != "gpio" or layout.get(name) != control
    }
    kept = {
        name: control
        for name, control in layout.items()
        if (_bare_name(name) not in taken or inputs.get(control) == name) and (control, _kind(name)) not in replaced
    }
    return kept | {name: control for control, name in inputs.items()}


def with_second_encoder(layout: Mapping[str, str], left_out: Collection[str]) -> dict[str, str]:
    """Give the second encoder the first's layout, on the second side, wherever it has none of its own."""
    own = {_bare_name(name): control for name, control in layout.items() if name.startswith(SECOND_ENCODER)}
    copied = {
        SECOND_ENCODER + name: f"{control}2" if control in SIDE_CONTROLS else control
        for name, control in layout.items()
        if _kind(name) == "usb" and control in FIRST_SIDE_CONTROLS and not name.startswith(SECOND_ENCODER)
    }
    barred = {*own.values(), *left_out}
    return {name: job for name, job in copied.items() if _bare_name(name) not in own and job not in barred} | {**layout}


def _usb_name(written: UsbInput) -> str:
    return f"button {written}" if isinstance(written, int) else written


def _kind(name: str) -> str:
    word = name.partition(" ")[0]
    return word if word in ("gpio", "key") else "usb"


def _bare_name(name: str) -> str:
    """Return an input's name without its resting state."""
    return name.removesuffix(" nc").partition(" from ")[0]
