"""Everything that needs the operator's attention, as one list for the Status page and for `cabinet alerts`.

An alert comes from the store or from an `Observations` of the machine. The running cabinet can observe everything.
Another process fills in what it can with `observe_from_outside`.
"""

import os
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cabinet.asset_files import asset_path
from cabinet.control_names import control_name
from cabinet.packs.in_use import packs_in_use
from cabinet.store.coin_log import REFUSED_ALERT, USB_BUTTON_ALERT
from cabinet.store.store import Store
from cabinet.texts import ENGLISH, Texts, text_faults
from hardware.coins.source import Fault
from hardware.errors import HardwareError
from hardware.host.linux import LinuxHost
from hardware.ports import CONTROLS, HOT_CELSIUS, Health
from hardware.wiring.file import load_wiring, no_wiring
from hardware.wiring.model import AcceptorKind, Wiring

UNUSED_PLAYS = 50
_USED_IN_GAMES = ("up", "down", "left", "right", "a", "b")  # not start, since every game begins with it


class Alert(NamedTuple):
    key: str  # the same in every language
    label: str
    advice: str
    detail: str = ""  # from outside the catalogue, and of any length
    dismissible: bool = False  # it stays until `store.alerts.dismiss(key)`; the others end with their cause

    @property
    def text(self) -> str:
        """The whole alert on one line."""
        return " ".join(f"{self.label}. {self.advice} {self.detail}".split())


class Observations(NamedTuple):
    """What is known of the machine, apart from the store."""

    wiring: Wiring
    wiring_fault: str | None
    health: Health
    acceptor_faults: Sequence[str] = ()
    stuck_controls: Collection[str] = ()
    working_controls: Collection[str] = ()  # seen to close lately, whether or not a game needed them
    crashed_games: Collection[str] = ()
    switched_off_games: Collection[str] = ()
    sound_fault: str | None = None
    language: str | None = None  # on the screen. The setting runs ahead of it while a job reads the new texts


def observe_from_outside(config: Path | None) -> Observations:
    """Slow. Look at the wiring file and the board's sensors. It opens no pin or port, so a cabinet may be running."""
    try:
        wiring, wiring_fault = load_wiring(config, asset_path("profiles")), None
    except HardwareError as fault:
        wiring, wiring_fault = no_wiring(), str(fault)
    coins = wiring.coins
    port = {AcceptorKind.SERIAL: coins.serial.port, AcceptorKind.CCTALK: coins.cctalk.port}.get(coins.acceptor)
    unplugged = port is not None and not os.path.exists(port)  # noqa: PTH110 - Path's own raises on a closed folder
    return Observations(wiring, wiring_fault, LinuxHost(in_cabinet=False).health(), [Fault.NO_PORT] * unplugged)


def list_alerts(store: Store, texts: Texts, seen: Observations) -> list[Alert]:
    """Return every alert, the gravest first. It reads only memory, so it may be called on every tick."""
    return [
        *([_worded(texts, "wiring_fault", detail=seen.wiring_fault)] if seen.wiring_fault else []),
        *_stored_alerts(store, texts),
        *acceptor_alerts(texts, seen.acceptor_faults),
        *_coin_alerts(store, texts, seen.wiring),
        *_health_alerts(store, texts, seen.health),
        *([_worded(texts, f"sound_{seen.sound_fault}")] if seen.sound_fault else []),
        *_switch_alerts(store, texts, seen),
        *_game_alerts(texts, seen),
        *_left_out_alerts(store, texts, seen),
        *([_worded(texts, "backup_due")] if store.milestones.backup_is_overdue else []),
        *(_worded(texts, "wiring_warning", str(n), warning) for n, warning in enumerate(seen.wiring.warnings, 1)),
    ]


def acceptor_alerts(texts: Texts, faults: Sequence[str]) -> list[Alert]:
    keys = (f"alert.coin.{fault}" for fault in faults)
    return [Alert(key, texts("service.alert.acceptor"), texts(key)) for key in keys]


def _worded(texts: Texts, kind: str, which: str = "", detail: str = "", **fields: object) -> Alert:
    """Make an alert that is worded under `service.alert` and `service.advice`. `which` tells those of a kind apart."""
    label, advice = texts(f"service.alert.{kind}", **fields), texts(f"service.advice.{kind}", **fields)
    return Alert(f"alert.{kind}.{which}".rstrip("."), label, advice, detail)


def _stored_alerts(store: Store, texts: Texts) -> Iterator[Alert]:
    """Word the store's own alerts, then any other stored one whose key is a text of the catalogue.

    That leaves out the coin log's, which are worded below, and any that a later version has stored.
    """
    for alert in {alert.key: alert for alert in (*store.alerts, *store.alerts.stored())}.values():
        if alert.key not in texts:
            continue
        fields = dict(alert.fields)
        if isinstance(cents := fields.get("cents"), int):
            fields["amount"] = store.settings.money(cents, texts)
        own_label = f"service.alert.{alert.key.rpartition('.')[2]}"
        label = texts(own_label if own_label in texts else "service.alert.storage")
        yield Alert(alert.key, label, texts(alert.key, **fields), dismissible=alert.is_one_off)


def _coin_alerts(store: Store, texts: Texts, wiring: Wiring) -> Iterator[Alert]:
    raised = {alert.key for alert in store.alerts.stored("alert.coin.")}
    if REFUSED_ALERT in raised:
        yield _worded(texts, "coins_refused")._replace(key=REFUSED_ALERT, dismissible=True)
    chosen = wiring.usb_coin_chosen or "coin" in store.settings.remap
    gives_credits = wiring.coins.acceptor is AcceptorKind.SWITCH and not store.settings["free_play"]
    if USB_BUTTON_ALERT in raised and gives_credits and not chosen:
        yield _worded(texts, "usb_coin")._replace(key=USB_BUTTON_ALERT)


def _health_alerts(store: Store, texts: Texts, health: Health) -> Iterator[Alert]:
    if health.under_voltage and not store.alerts.stored("alert.machine.under_voltage"):  # or it would be listed twice
        yield _worded(texts, "under_voltage")
    if health.celsius is not None and health.celsius >= HOT_CELSIUS:
        yield _worded(texts, "hot", n=health.celsius)


def _switch_alerts(store: Store, texts: Texts, seen: Observations) -> Iterator[Alert]:
    for control in CONTROLS:
        plays = store.books.plays_since_used(control) if control in _USED_IN_GAMES else 0
        if control in seen.stuck_controls:
            yield _worded(texts, "stuck", control, control=control_name(texts, control))
        elif plays >= UNUSED_PLAYS and control not in seen.working_controls:
            yield _worded(texts, "unused", control, control=control_name(texts, control), n=plays)


def _game_alerts(texts: Texts, seen: Observations) -> Iterator[Alert]:
    for game in sorted(seen.crashed_games):
        kind = "switched_off" if game in seen.switched_off_games else "crashed"
        yield _worded(texts, kind, game, game=texts(f"{game}.title"))


def _left_out_alerts(store: Store, texts: Texts, seen: Observations) -> Iterator[Alert]:
    """Name each game, file and pack that is broken, and each spoilt file of the language in use."""
    language = seen.language or store.settings.text("language")
    spoilt = text_faults(language) if language != ENGLISH else {}
    for name, cause in (*store.games.left_out, *((path.name, fault) for path, fault in spoilt.items())):
        yield _worded(texts, "left_out", name, cause, name=name[:24])
    for pack in packs_in_use():
        if pack.fault:
            yield _worded(texts, "pack", pack.name, pack.fault, name=pack.name[:24])
