"""The switches on the header: each between its pin and ground, with the Pi's own pull-up."""

from collections.abc import Iterator

from gpiozero import Factory

from hardware.controls.inputs import pin_name, pin_of
from hardware.errors import HardwareError
from hardware.pins import PinWatch
from hardware.ports import Edge
from hardware.wiring.header import free_pins
from hardware.wiring.model import InputPin, Wiring


class GpioSwitches:
    """Watches the wired pins. Free pins are claimed only once a remap or its wizard needs them."""

    def __init__(self, wiring: Wiring, factory: Factory) -> None:
        self._factory = factory
        self._wired = {pin.pin: pin for _, pin in wiring.switches()}
        self._free = free_pins(wiring)
        self.watches = {pin_name(pin): PinWatch(factory, pin) for pin in self._wired.values()}

    def edges(self) -> Iterator[tuple[str, Edge]]:
        for name, watch in self.watches.items():
            if watch.queue:
                yield from ((name, edge) for edge in watch.drain())

    def claim(self, name: str) -> str | None:
        """Watch this pin and return the name that its edges will carry, or None if it is not available."""
        pin = pin_of(name)
        if pin is None or (pin.pin not in self._wired and pin.pin not in self._free):
            return None
        if pin.pin in self._wired:  # the wiring file knows best which way the switch rests
            return pin_name(self._wired[pin.pin])
        reverse = pin_name(pin._replace(normally_closed=not pin.normally_closed))
        if reverse in self.watches:
            self.watches[name] = self.watches.pop(reverse)
            self.watches[name].reverse()
        elif name not in self.watches:
            try:
                self.watches[name] = PinWatch(self._factory, pin)
            except HardwareError:  # the kernel has it, for a fan or a panel
                return None
        return name

    def claim_all(self) -> None:
        """Watch every free pin. One that is closed when first seen is taken to have a normally closed switch."""
        for number in self._free:
            as_open, as_closed = pin_name(InputPin(number)), pin_name(InputPin(number, normally_closed=True))
            seen = as_open in self.watches or as_closed in self.watches
            if not seen and self.claim(as_open) and self.watches[as_open].closed:
                self.claim(as_closed)
