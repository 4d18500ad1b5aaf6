"""The [coins] and [outputs] tables of a wiring file. Every table is checked, whichever acceptor is chosen."""

from hardware.wiring.header import read_input, read_output
from hardware.wiring.model import (
    LAMPS,
    AcceptorKind,
    CcTalkWiring,
    CoinWiring,
    InputPin,
    OutputWiring,
    Parity,
    PulseWiring,
    SerialFrame,
    SerialWiring,
    SwitchWiring,
)
from hardware.wiring.table import Table, whole_number

MAX_CENTS = 1_000_000
MAX_WIDTH_MS = 5000
METER_PULSE_MS = (50, 500)  # a meter's coil is not made to stay on
EXAMPLE_PORT = "/dev/ttyUSB0"


def read_coins(table: Table, coin_pin: InputPin | None) -> CoinWiring:
    """Read the [coins] table. A pulse acceptor with no pin of its own takes `coin_pin`, the `coin` control's."""
    table.only("acceptor", "switch", "pulse", "serial", "cctalk")
    coins = CoinWiring(
        AcceptorKind(table.choice("acceptor", AcceptorKind.SWITCH, list(AcceptorKind))),
        SwitchWiring(*_widths(table.table("switch").only(*SwitchWiring._fields), SwitchWiring())),
        _pulse(table.table("pulse"), coin_pin),
        _serial(table.table("serial")),
        _cctalk(table.table("cctalk")),
    )
    needs = (
        ("pulse.pin", coins.pulse.input, "pin = 16"),
        ("serial.port", coins.serial.port, f'port = "{EXAMPLE_PORT}"'),
        ("serial.values", coins.serial.values, "values = { 1 = 50, 2 = 100 } (value = cents)"),
        ("cctalk.port", coins.cctalk.port, f'port = "{EXAMPLE_PORT}"'),
    )
    for key, given, example in needs:
        if key.startswith(coins.acceptor) and not given:
            raise table.refusal(key, f"is needed for a {coins.acceptor} acceptor, as in {example}")
    return coins


def read_outputs(table: Table) -> OutputWiring:
    table.only("meter", "lockout", *(f"lamp_{control}" for control in LAMPS))
    meter = read_output(table, "meter", "pulse_ms")
    pulse_ms = OutputWiring().meter_pulse_ms
    if meter and isinstance(table["meter"], dict):
        pulse_ms = table.table("meter").number("pulse_ms", pulse_ms, *METER_PULSE_MS)
    lamps = {control: pin for control in LAMPS if (pin := read_output(table, f"lamp_{control}"))}
    return OutputWiring(meter, pulse_ms, read_output(table, "lockout"), lamps)


def _widths(table: Table, default: SwitchWiring | PulseWiring) -> tuple[int, int]:
    shortest = table.number("min_ms", default.min_ms, 1, MAX_WIDTH_MS)
    longest = table.number("max_ms", default.max_ms, 1, MAX_WIDTH_MS)
    if shortest >= longest:
        raise table.refusal("min_ms", f"must be less than max_ms, which is {longest}, not {shortest}")
    return shortest, longest


def _pulse(table: Table, coin_pin: InputPin | None) -> PulseWiring:
    table.only("pin", "normally", "cents", "min_ms", "max_ms", "gap_ms")
    default = PulseWiring()
    return PulseWiring(
        read_input(table, None if "pin" in table else coin_pin),
        table.number("cents", default.cents, 1, MAX_CENTS),
        *_widths(table, default),
        table.number("gap_ms", default.gap_ms, 1, MAX_WIDTH_MS),
    )


def _serial(table: Table) -> SerialWiring:
    table.only(*SerialWiring._fields)
    default = SerialWiring()
    return SerialWiring(
        table.device("port", default.port, EXAMPLE_PORT),
        table.number("baud", default.baud, 300, 115_200),
        Parity(table.choice("parity", default.parity, list(Parity))),
        SerialFrame(table.choice("frame", default.frame, list(SerialFrame))),
        _cents_by_number(table.table("values"), "value", 255),
    )


def _cctalk(table: Table) -> CcTalkWiring:
    table.only(*CcTalkWiring._fields)
    default = CcTalkWiring()
    return CcTalkWiring(
        table.device("port", default.port, EXAMPLE_PORT),
        table.number("address", default.address, 2, 255),
        _cents_by_number(table.table("positions"), "position", 16),
    )


def _cents_by_number(table: Table, noun: str, highest: int) -> dict[int, int]:
    cents: dict[int, int] = {}
    for key in table:
        number = whole_number(key)
        if number is None or not 1 <= number <= highest:
            raise table.refusal(key, f"is not a {noun}; allowed: 1 to {highest}")
        if number in cents:
            raise table.refusal(key, "is given twice; keep one")
        cents[number] = table.number(key, 0, 1, MAX_CENTS)
    return cents
