"""The Pi's 40-pin header: which pins a wiring file may name, and which have a second job."""

import re

from hardware.errors import HardwareError
from hardware.wiring.model import InputPin, OutputPin, Wiring
from hardware.wiring.table import Table, whole_number

FORTY_PIN_REVISION = 0xC03114  # a board to tell gpiozero of: every Pi with this header numbers it alike
PINS = range(2, 28)
EEPROM_PINS = (0, 1)
BUSES = {"I2C": (2, 3), "SPI": (7, 8, 9, 10, 11), "UART": (14, 15), "I2S": (18, 19, 20, 21)}


def bus_of(pin: int) -> str | None:
    return next((bus for bus, pins in BUSES.items() if pin in pins), None)


def free_pins(wiring: Wiring) -> list[int]:
    """Return the unused pins that are safe to try as inputs. Claiming a bus's pin could take it from a device."""
    taken = {*wiring.used_pins().values(), *wiring.reserved_pins}
    return [pin for pin in PINS if pin not in taken and (bus_of(pin) is None or pin in wiring.spare_pins)]


def read_pin(table: Table, key: str) -> int:
    value = table[key]
    pin = whole_number(re.sub(r"^(gpio|bcm) ?", "", value.lower()) if isinstance(value, str) else value)
    if pin in EEPROM_PINS:
        raise table.refusal(key, f"cannot be BCM {pin}: BCM 0 and 1 belong to a HAT's ID EEPROM; use 2 to 27")
    if pin is None or pin not in PINS:
        raise table.wrong(key, "a BCM number from 2 to 27 (not the pin's place on the header)")
    return pin


def read_input(entry: Table, usual: InputPin | None) -> InputPin | None:
    """Read a switch from a table with `pin` and `normally`. Either may be left out, and then comes from `usual`."""
    pin = read_pin(entry, "pin") if "pin" in entry else usual and usual.pin
    normally = entry.choice("normally", "closed" if usual and usual.normally_closed else "open", ("open", "closed"))
    return InputPin(pin, normally == "closed") if pin else None


def read_switches(table: Table, key: str, usual: InputPin | None) -> list[InputPin]:
    """Read a control's switches: one, a list of them, or "none"."""
    return [_read_switch(table.with_value(key, written), key, usual) for written in table.items_of(key)]


def _read_switch(table: Table, key: str, usual: InputPin | None) -> InputPin:
    if not isinstance(table[key], dict):
        return InputPin(read_pin(table, key))
    switch = read_input(table.table(key).only("pin", "normally"), usual)
    if switch is None:
        raise table.refusal(key, 'needs a pin, as in { pin = 16, normally = "closed" }')
    return switch


def read_output(table: Table, key: str, *other_keys: str) -> OutputPin | None:
    if key not in table or table.is_none(key):
        return None
    if not isinstance(table[key], dict):
        return OutputPin(read_pin(table, key))
    entry = table.table(key).only("pin", "active", *other_keys)
    if "pin" not in entry:
        raise table.refusal(key, 'needs a pin, as in { pin = 12, active = "high" }')
    return OutputPin(read_pin(entry, "pin"), entry.choice("active", "high", ("high", "low")) == "high")


def check_pins(wiring: Wiring) -> list[str]:
    """Refuse a pin that is reserved or used twice. Return a warning for each bus that shares pins with us."""
    users: dict[int, str] = {}
    for key, pin in wiring.used_pins().items():
        if pin in wiring.reserved_pins:
            raise HardwareError(f"{key} cannot be BCM {pin}: {wiring.reserved_pins[pin]}; use another pin")
        if pin in users:
            raise HardwareError(f'{users[pin]} and {key} both use BCM {pin}; move one, or set it to "none"')
        users[pin] = key
    shared = {bus: [f"BCM {pin} ({users[pin]})" for pin in pins if pin in users] for bus, pins in BUSES.items()}
    return [f"{bus} shares {', '.join(pins)}: no {bus} device may use them" for bus, pins in shared.items() if pins]
