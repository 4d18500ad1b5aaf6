"""The Status page: the alerts, then the facts that someone helping by telephone would ask for."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from cabinet import __version__
from cabinet.alerts import Alert
from cabinet.loop import SECOND_NS
from cabinet.service.alerts import find_alerts
from cabinet.service.dialogs import Notice
from cabinet.service.listing import Listing, Row, row
from cabinet.service.page import Desk, Page
from cabinet.service.remap import Wizard
from cabinet.service.wording import moment, quoted
from cabinet.store.coin_log import USB_BUTTON_ALERT
from cabinet.store.replay_files import CRASHES, SUFFIX
from cabinet.ui.palette import CYAN, LIGHT_GREEN, LIGHT_ORANGE, LIGHT_RED


def status_page(desk: Desk) -> Page:
    crashes: list[Row] = []

    def counted(reports: list[Path]) -> None:
        crashes.append(row(desk, "crash_reports", value=len(reports), colour=LIGHT_ORANGE if reports else None))

    desk.store.run(lambda: list((desk.store.folder / CRASHES).glob(f"*{SUFFIX}")), counted)
    return Listing(desk, "status", lambda: [*_alerts(desk), *_facts(desk), *crashes], CYAN)


def _alerts(desk: Desk) -> list[Row]:
    rows = [
        Row(alert.key, alert.label, alert.advice, act=partial(_show, desk, alert), colour=LIGHT_RED, icon="alert")
        for alert in find_alerts(desk)
    ]
    return rows or [row(desk, "no_alerts", colour=LIGHT_GREEN, icon="well")]


def _show(desk: Desk, alert: Alert) -> None:
    words = f"{alert.advice}\n\n{quoted(alert.detail)}" if alert.detail else alert.advice
    then: Callable[[], object] | None = None
    verb = "ok"
    if alert.key == USB_BUTTON_ALERT:
        then, verb = lambda: desk.open(Wizard(desk)), "remap"
    elif alert.dismissible:
        then, verb = partial(desk.store.alerts.dismiss, alert.key), "dismiss"
    desk.open(Notice(desk, lambda: alert.label, words, good=False, then=then, verb=verb))


def _facts(desk: Desk) -> list[Row]:
    backstage, celsius = desk.backstage, desk.backstage.health.celsius
    hours, minutes = divmod((backstage.clock() - backstage.started_ns) // SECOND_NS // 60, 60)
    return [
        row(desk, "version", value=__version__),
        row(desk, "uptime", value=desk.text("word.uptime", days=hours // 24, hours=hours % 24, minutes=minutes)),
        row(desk, "now", value=moment(backstage.wall_clock())),
        row(desk, "temperature", value="-" if celsius is None else f"{celsius} °C"),
        row(desk, "profile", value=backstage.wiring.profile, free=True),
        row(desk, "acceptor", value=desk.text(f"acceptor.{backstage.wiring.coins.acceptor}")),
    ]
