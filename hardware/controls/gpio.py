"""The switches on the header: each between its pin and ground, with the Pi's own pull-up."""

from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from hardware.controls.inputs import pin_name, pin_of
from hardware.errors import HardwareError
from hardware.pins import PinWatch
from hardware.ports import Edge
from hardware.wiring.header import free_pins
from hardware.wiring.model import InputPin, Wiring

if TYPE_CHECKING:
    from gpiozero import Factory


class GpioSwitches:
    """The wired pins are always watched. Free ones are claimed only for a remap, or while one is being made."""

    def __init__(self, wiring: Wiring, factory: "Factory") -> None:
        self._factory = factory
        self._wired = {pin.pin: pin for pin in wiring.pins.values()}
        self._free = free_pins(wiring)
        self._found: dict[int, InputPin] = {}  # how each free pin rested when first seen
        self.watches = {pin_name(pin): PinWatch(factory, pin) for pin in self._wired.values()}

    def edges(self) -> Iterator[tuple[str, Edge]]:
        for name, watch in self.watches.items():
            for edge in watch.drain():
                yield name, edge

    def claim(self, name: str) -> str | None:
        """Watch this pin if it can be had, and give the name that its edges will carry."""
        pin = pin_of(name)
        if pin is None or (pin.pin not in self._wired and pin.pin not in self._free):
            return None
        if pin.pin in self._wired:  # the wiring file knows best which way the switch rests
            return pin_name(self._wired[pin.pin])
        if name not in self.watches:
            self._release(pin_name(pin._replace(normally_closed=not pin.normally_closed)))
            try:
                self.watches[name] = PinWatch(self._factory, pin)
            except HardwareError:  # the kernel has it, for a fan or a panel
                return None
        self._found[pin.pin] = pin
        return name

    def claim_all(self) -> None:
        for number in self._free:
            seen = self._found.get(number)
            name = self.claim(pin_name(seen or InputPin(number)))
            if name and not seen and self.watches[name].closed:
                self.claim(pin_name(InputPin(number, normally_closed=True)))

    def keep_only(self, names: Collection[str]) -> None:
        for name in set(self.watches) - set(names) - {pin_name(pin) for pin in self._wired.values()}:
            self._release(name)

    def _release(self, name: str) -> None:
        if watch := self.watches.pop(name, None):
            watch.close()
