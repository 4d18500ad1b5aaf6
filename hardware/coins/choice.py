"""Builds the acceptor and the outputs that the wiring file asks for."""

import time
from collections.abc import Callable

from gpiozero import Factory, OutputDevice

from hardware.coins.door import CoinDoor
from hardware.coins.lockout import Lockout
from hardware.coins.outputs import CoinMeter, MeterAndLamps, SwitchedOutput
from hardware.coins.pulsed import CoinSwitch, Edges, PulseAcceptor, Taps
from hardware.coins.source import CoinSource
from hardware.errors import HardwareError
from hardware.wiring.model import AcceptorKind, CcTalkWiring, CoinWiring, OutputPin, SerialWiring, Wiring


def open_coins(
    wiring: Wiring,
    factory: Factory | None,
    coin_edges: Edges,
    coin_taps: Taps,
    sleep: Callable[[float], None] = time.sleep,
    stall_seconds: float | None = None,
    closed_at_start: bool = False,
    unchosen_taps: Taps = lambda: 0,
) -> tuple[CoinDoor, MeterAndLamps]:
    """Open the coin door and the outputs. The caller must close both. With no factory there are no outputs.

    `closed_at_start` is the line's level before the first of `coin_edges`. `sleep` is how a stop waits for a coin
    that is still falling. The lockout closes by itself if the game loop stands still for `stall_seconds`.
    """
    wired = wiring.outputs
    outputs = _open_outputs({"lockout": wired.lockout, "meter": wired.meter, **wired.lamps}, factory)
    gate, coil = outputs.pop("lockout", None), outputs.pop("meter", None)
    lockout = None if gate is None else Lockout(gate, stall_seconds)
    door = CoinDoor(_source(wiring.coins, coin_edges, coin_taps, unchosen_taps, closed_at_start), lockout, sleep)
    return door, MeterAndLamps(None if coil is None else CoinMeter(coil, wired.meter_pulse_ms), outputs)


def _source(coins: CoinWiring, edges: Edges, taps: Taps, unchosen_taps: Taps, closed_at_start: bool) -> CoinSource:
    match coins.acceptor:
        case AcceptorKind.SWITCH:
            return CoinSwitch(coins.switch, edges, taps, unchosen_taps, closed_at_start)
        case AcceptorKind.PULSE:
            return PulseAcceptor(coins.pulse, edges, closed_at_start)
        case AcceptorKind.SERIAL:
            return _serial(coins.serial)
        case AcceptorKind.CCTALK:
            return _cctalk(coins.cctalk)
        case AcceptorKind.NONE:
            return CoinSource()


# The serial drivers are imported only when one is chosen, because they need Unix's termios.
def _serial(wiring: SerialWiring) -> CoinSource:
    from hardware.coins.serial_acceptor import SerialAcceptor
    from hardware.coins.serial_link import PortSettings, SerialLink

    link = SerialLink(PortSettings(wiring.port, wiring.baud, wiring.parity))
    return SerialAcceptor(link, wiring.frame, wiring.values)


def _cctalk(wiring: CcTalkWiring) -> CoinSource:
    from hardware.coins.cctalk import BAUD, CcTalkAcceptor
    from hardware.coins.serial_link import PortSettings, SerialLink

    return CcTalkAcceptor(SerialLink(PortSettings(wiring.port, BAUD)), wiring)


def _open_outputs(pins: dict[str, OutputPin | None], factory: Factory | None) -> dict[str, SwitchedOutput]:
    """Open each wired output, switched off. If one cannot be opened, the others are closed again."""
    outputs: dict[str, SwitchedOutput] = {}
    for name, wired in pins.items():
        if wired is None or factory is None:
            continue
        try:
            outputs[name] = OutputDevice(wired.pin, active_high=wired.active_high, pin_factory=factory)
        except Exception as error:  # lgpio's errors have no narrower base
            for output in outputs.values():
                output.close()
            raise HardwareError(
                f"BCM {wired.pin} cannot be an output ({error}); free it, or change [outputs] in the wiring file"
            ) from None
    return outputs
