"""The coin log's page: coins and refused pulses with their times, the latest first."""

from functools import partial

from cabinet.service.page import Menu
from cabinet.service.widgets.listing import Listing, LongRows, Row
from cabinet.service.widgets.waiting import wait
from cabinet.store.coin_log import CREDITED, LineKind, LogLine
from cabinet.store.days import stamp
from cabinet.ui.palette import LIGHT_GREEN, LIGHT_ORANGE, LIGHT_RED, SILVER

_COLOURS = {  # the rest may have cost a player a coin, and are red
    LineKind.COIN: LIGHT_GREEN,
    LineKind.TEST_COIN: SILVER,
    LineKind.USB_BUTTON: LIGHT_ORANGE,
    LineKind.RETURNED: SILVER,
}


def open_coin_log(menu: Menu) -> None:
    def show(lines: list[LogLine]) -> None:
        menu.open(Listing(menu, "coin_log", lambda: LongRows(lines, partial(_line_row, menu))))

    wait(menu, "coin_log", menu.store.ledger.coin_log.read, show)


def milliseconds(width_us: int, round_up: bool = False) -> str:
    """Write a width to a tenth of a millisecond. Rounding it away from a limit keeps it from showing as that limit."""
    tenths = -(-width_us // 100) if round_up else width_us // 100
    return f"{tenths / 10:.1f}"


def _line_row(menu: Menu, place: int, line: LogLine) -> Row:
    texts, kind = menu.screen.texts, LineKind(line.kind)
    widths = dict.fromkeys(milliseconds(width, kind is LineKind.LONG) for width in (line.min_us, line.max_us))
    began, ended = stamp(line.at), stamp(line.until)
    when = began if ended == began else f"{began} - {ended[-8:]}"
    meaning = texts(f"coin_log.help.{kind}", n=line.pulses, width="-".join(widths))
    label = f"{began[5:-3]}  {texts(f'coin_log.label.{kind}')}"
    value = menu.money(line.cents) if kind in CREDITED else f"{line.pulses}x"
    return Row(f"coin_log.{place}", label, f"{when} · {meaning}", value, colour=_COLOURS.get(kind, LIGHT_RED))
