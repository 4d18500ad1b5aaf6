"""How one cabinet is wired: the wiring file laid over its profile, checked, as plain values. Pins are BCM numbers."""

from collections.abc import Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from hardware.control_bits import CONTROLS as CONTROLS

OPERATOR_CONTROLS = ("service", "shutdown")  # `shutdown` is the optional power button
LAMPS = ("a", "b", "start", "a2", "b2", "start2")
DISPLAYS = ("auto", "window", "kmsdrm", "fbdev", "headless")

UsbInput = int | str  # a button's number, or a name such as `axis 2 -` or `hat 1 up`


class InputPin(NamedTuple):
    """A switch between a pin and ground."""

    pin: int
    normally_closed: bool = False


class OutputPin(NamedTuple):
    pin: int
    active_high: bool = True


class AcceptorKind(StrEnum):
    SWITCH = "switch"
    PULSE = "pulse"
    SERIAL = "serial"
    CCTALK = "cctalk"
    NONE = "none"


class Parity(StrEnum):
    EVEN = "even"
    ODD = "odd"
    NONE = "none"


class SerialFrame(StrEnum):
    """What a serial acceptor sends for one coin."""

    AA_VALUE_XOR = "aa value xor"
    AA_VALUE = "aa value"
    VALUE = "value"


class SwitchWiring(NamedTuple):
    """How long a coin may keep the `coin` switch closed: less is a spike, more is a jam."""

    min_ms: int = 10
    max_ms: int = 1000


class PulseWiring(NamedTuple):
    input: InputPin | None = None  # always set when the acceptor is `pulse`
    cents: int = 10  # the worth of one pulse
    # A CH-92x sends 20 to 100 ms, and a DG600F 25 to 100 ms give or take a fifth. The limits leave room on both sides.
    min_ms: int = 12
    max_ms: int = 200
    gap_ms: int = 250  # a rest this long ends one coin's train


class SerialWiring(NamedTuple):
    port: str = ""  # always set when the acceptor is `serial`, and so are the values
    baud: int = 4800
    parity: Parity = Parity.EVEN
    frame: SerialFrame = SerialFrame.AA_VALUE_XOR
    values: Mapping[int, int] = MappingProxyType({})  # value byte -> cents


class CcTalkWiring(NamedTuple):
    port: str = ""  # always set when the acceptor is `cctalk`
    address: int = 2
    positions: Mapping[int, int] = MappingProxyType({})  # position -> cents, in place of what the acceptor says


class CoinWiring(NamedTuple):
    acceptor: AcceptorKind = AcceptorKind.SWITCH
    switch: SwitchWiring = SwitchWiring()
    pulse: PulseWiring = PulseWiring()
    serial: SerialWiring = SerialWiring()
    cctalk: CcTalkWiring = CcTalkWiring()

    @property
    def pulse_input(self) -> InputPin | None:
        """The pulse acceptor's pin, if that is the acceptor in use."""
        return self.pulse.input if self.acceptor is AcceptorKind.PULSE else None


class OutputWiring(NamedTuple):
    meter: OutputPin | None = None
    meter_pulse_ms: int = 110
    lockout: OutputPin | None = None  # active while coins are let in, so that a dead cabinet takes none
    lamps: Mapping[str, OutputPin] = MappingProxyType({})  # control -> pin


class DisplayWiring(NamedTuple):
    kind: str = "auto"  # one of DISPLAYS
    device: str = "/dev/fb0"


class Wiring(NamedTuple):
    profile: str = "none"
    chip: int | str | None = None  # a GPIO chip's number or label; None finds the Pi's header
    pins: Mapping[str, InputPin] = MappingProxyType({})  # control -> pin; a control may have none
    more_pins: Mapping[str, tuple[InputPin, ...]] = MappingProxyType({})  # control -> its pins after the first
    reserved_pins: Mapping[int, str] = MappingProxyType({})  # pin -> why it must be left alone
    spare_pins: tuple[int, ...] = ()  # bus pins that the profile's board gives to further buttons
    keys: Mapping[str, tuple[str, ...]] = MappingProxyType({})  # control -> key names
    buttons: Mapping[str, tuple[UsbInput, ...]] = MappingProxyType({})  # control -> inputs of a USB encoder
    second_buttons: Mapping[str, tuple[UsbInput, ...]] = MappingProxyType({})  # where the second encoder differs
    usb_coin_chosen: bool = False  # the file sets `usb.coin`; if not, the coin buttons are only a default
    display: DisplayWiring = DisplayWiring()
    coins: CoinWiring = CoinWiring()
    outputs: OutputWiring = OutputWiring()
    warnings: tuple[str, ...] = ()

    def switches(self) -> list[tuple[str, InputPin]]:
        """Return every switch on the header, with its control."""
        return [*self.pins.items(), *((control, pin) for control, pins in self.more_pins.items() for pin in pins)]

    def used_pins(self) -> dict[str, int]:
        """Return every pin in use, by the key of the wiring file that sets it."""
        users: dict[str, InputPin | OutputPin | None] = {
            **{f"pins.{control}": pin for control, pin in self.pins.items()},
            **{
                f"pins.{control} (pin {number})": pin
                for control, pins in self.more_pins.items()
                for number, pin in enumerate(pins, 2)
            },
            "coins.pulse.pin": self.coins.pulse_input,
            "outputs.meter": self.outputs.meter,
            "outputs.lockout": self.outputs.lockout,
            **{f"outputs.lamp_{control}": pin for control, pin in self.outputs.lamps.items()},
        }
        return {key: user.pin for key, user in users.items() if user is not None}
