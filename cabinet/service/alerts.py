"""Everything that wants the operator's attention, gathered from all over the cabinet, the gravest first."""

from collections.abc import Iterator
from typing import NamedTuple

from cabinet.loop import SECOND_NS
from cabinet.service.page import Desk
from hardware.ports import CONTROLS, HOT_CELSIUS

STUCK_NS = 15 * SECOND_NS
UNUSED_PLAYS = 50
LATELY_NS = 3600 * SECOND_NS  # a switch that has closed since then works, whether or not a game needed it
_USED_IN_GAMES = CONTROLS[: CONTROLS.index("start")]  # every game begins with start


class Alert(NamedTuple):
    id: str
    label: str
    help: str
    detail: str = ""  # from outside the catalogue, and of any length
    dismiss: str = ""  # the store's key for it, if it stays until it is dismissed


def find_alerts(desk: Desk) -> list[Alert]:
    return [*_money(desk), *_machine(desk), *_switches(desk), *_games(desk), *_wiring_warnings(desk)]


def _own(desk: Desk, kind: str, which: str = "", detail: str = "", **fields: object) -> Alert:
    label, advice = desk.text(f"alert.{kind}", **fields), desk.text(f"advice.{kind}", **fields)
    return Alert(f"alert.{kind}.{which}".rstrip("."), label, advice, detail)


def _money(desk: Desk) -> Iterator[Alert]:
    texts = desk.screen.texts
    if desk.stage.wiring_fault:
        yield _own(desk, "wiring_fault", detail=desk.stage.wiring_fault)
    for alert in desk.store.alerts:
        short = f"service.alert.{alert.key.rpartition('.')[2]}"
        label = texts(short if short in texts else "service.alert.storage")
        yield Alert(alert.key, label, texts(alert.key, **alert.fields), dismiss=alert.key if alert.is_one_off else "")
    yield from acceptor_faults(desk)


def acceptor_faults(desk: Desk) -> Iterator[Alert]:
    for fault in desk.backstage.rig.acceptor.faults:
        yield Alert(f"alert.coin.{fault}", desk.text("alert.acceptor"), desk.screen.texts(f"alert.coin.{fault}"))


def _machine(desk: Desk) -> Iterator[Alert]:
    health = desk.backstage.health
    if health.under_voltage:
        yield _own(desk, "under_voltage")
    if health.celsius is not None and health.celsius >= HOT_CELSIUS:
        yield _own(desk, "hot", n=health.celsius)


def _switches(desk: Desk) -> Iterator[Alert]:
    backstage = desk.backstage
    for control in CONTROLS:
        plays = desk.store.books.plays_since_used(control) if control in _USED_IN_GAMES else 0
        if backstage.held_ns(control) >= STUCK_NS:
            yield _own(desk, "stuck", control, control=desk.text(f"control.{control}"))
        elif plays >= UNUSED_PLAYS and not backstage.closed_within(control, LATELY_NS):
            yield _own(desk, "unused", control, control=desk.text(f"control.{control}"), n=plays)


def _games(desk: Desk) -> Iterator[Alert]:
    breakdowns = desk.stage.breakdowns
    for game in sorted(breakdowns.faulted):
        kind = "switched_off" if game in breakdowns.switched_off else "crashed"
        yield _own(desk, kind, game, game=desk.screen.texts(f"{game}.title"))


def _wiring_warnings(desk: Desk) -> Iterator[Alert]:
    for number, warning in enumerate(desk.backstage.wiring.warnings, 1):
        yield _own(desk, "wiring_warning", str(number), warning)
