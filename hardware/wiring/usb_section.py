"""The [usb] and [usb2] tables of a wiring file: the buttons, hats and axes of USB encoders."""

import re

from hardware.wiring.model import CONTROLS, UsbInput
from hardware.wiring.table import Table, whole_number

MAX_BUTTON = 127
# Every button of a common pad does something a player would expect, and none opens the service menu.
USB_BUTTONS: dict[str, tuple[UsbInput, ...]] = {"a": (0, 2), "b": (1, 3), "start": (7, 9), "coin": (6, 8)}
_ALLOWED = f'a button\'s number from 0 to {MAX_BUTTON}, a name such as "axis 2 -" or "hat 1 up", a list, or "none"'


def read_usb(table: Table, controls: tuple[str, ...] = CONTROLS) -> dict[str, tuple[UsbInput, ...]]:
    """Return the inputs that the table gives to each control."""
    return {
        control: tuple(_input(table, control, written) for written in table.items_of(control))
        for control in table.only(*controls)
    }


def _input(table: Table, control: str, written: object) -> UsbInput:
    words = " ".join(written.lower().split()) if isinstance(written, str) else ""
    if hat := re.fullmatch(r"hat ?([0-9]) (up|down|left|right)", words):
        return f"hat {hat[1]} {hat[2]}"
    if axis := re.fullmatch(r"axis ?([0-9]{1,2}) ?([+-])(?: from (-?(?:100|[0-9]{1,2})))?", words):
        rest_percent = int(axis[3] or 0)
        return f"axis {int(axis[1])} {axis[2]}" + (f" from {rest_percent}" if rest_percent else "")
    number = whole_number(words.removeprefix("button") if words else written)
    if number is None or not 0 <= number <= MAX_BUTTON:
        raise table.wrong(control, _ALLOWED)
    return number
