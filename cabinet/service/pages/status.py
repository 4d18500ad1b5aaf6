"""The Status page: the alerts, then the facts that someone helping by telephone would ask for."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from cabinet import __version__
from cabinet.alerts import Alert
from cabinet.jobs import log_failure
from cabinet.service.alerts import find_alerts
from cabinet.service.page import Menu, Page
from cabinet.service.pages.network import network_status_rows
from cabinet.service.pages.remap import Wizard
from cabinet.service.pages.transfers import back_up
from cabinet.service.widgets.dialogs import Notice
from cabinet.service.widgets.listing import Listing, Row, row
from cabinet.service.wording import moment, quoted
from cabinet.store.coin_log import USB_BUTTON_ALERT
from cabinet.store.replay_files import CRASHES, SUFFIX
from cabinet.ui.palette import CYAN, LIGHT_GREEN, LIGHT_ORANGE, LIGHT_RED
from hardware.host.updates import Updater, open_updater
from hardware.ports import NS_PER_SECOND, Controls

BACKUP_DUE_ALERT = "alert.backup_due"


def status_page(menu: Menu, controls: Controls) -> Page:
    crashes: list[Row] = []
    version = [row(menu, "version", value=__version__)]

    def counted(reports: list[Path]) -> None:
        crashes.append(row(menu, "crash_reports", value=len(reports), colour=LIGHT_ORANGE if reports else None))

    def show_card_version(updater: Updater | None) -> None:
        if updater:  # as the update page shows it, since two builds may share the program's version
            version[0] = row(menu, "version", value=updater.version, free=True)

    def rows() -> list[Row]:
        return [*_alerts(menu, controls), *version, *_facts(menu), *crashes, *network_status_rows(menu)]

    menu.jobs.submit(open_updater, show_card_version, log_failure)
    menu.jobs.submit(lambda: list((menu.store.folder / CRASHES).glob(f"*{SUFFIX}")), counted, log_failure)
    return Listing(menu, "status", rows, CYAN)


def _alerts(menu: Menu, controls: Controls) -> list[Row]:
    rows = [
        Row(
            alert.key,
            alert.label,
            alert.advice,
            act=partial(_show, menu, alert, controls),
            colour=LIGHT_RED,
            icon="alert",
        )
        for alert in find_alerts(menu)
    ]
    return rows or [row(menu, "no_alerts", colour=LIGHT_GREEN, icon="well")]


def _show(menu: Menu, alert: Alert, controls: Controls) -> None:
    words = f"{alert.advice}\n\n{quoted(alert.detail)}" if alert.detail else alert.advice
    then: Callable[[], object] | None = None
    verb = "ok"
    if alert.key == USB_BUTTON_ALERT:
        then, verb = lambda: menu.open(Wizard(menu, controls)), "remap"
    elif alert.key == BACKUP_DUE_ALERT:
        then, verb = partial(back_up, menu), "backup"
    elif alert.dismissible:
        then, verb = partial(menu.store.alerts.dismiss, alert.key), "dismiss"
    menu.open(Notice(menu, lambda: alert.label, words, good=False, then=then, verb=verb))


def _facts(menu: Menu) -> list[Row]:
    diagnostics, celsius = menu.diagnostics, menu.diagnostics.health.celsius
    hours, minutes = divmod((diagnostics.clock() - diagnostics.started_ns) // NS_PER_SECOND // 60, 60)
    return [
        row(menu, "uptime", value=menu.text("word.uptime", days=hours // 24, hours=hours % 24, minutes=minutes)),
        row(menu, "now", value=moment(diagnostics.wall_clock())),
        row(menu, "temperature", value="-" if celsius is None else f"{celsius} °C"),
        row(menu, "profile", value=diagnostics.wiring.profile, free=True),
        row(menu, "acceptor", value=menu.text(f"acceptor.{diagnostics.wiring.coins.acceptor}")),
    ]
