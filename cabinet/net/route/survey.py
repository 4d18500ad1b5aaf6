"""Reads every cabinet's retained messages from a broker, and lays them out as a table with faults first."""

import re
import secrets
import time
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from paho.mqtt.client import MQTTMessage

from cabinet.broker import Broker
from cabinet.errors import BadInput
from cabinet.net.route.connection import Connection
from cabinet.net.route.report import ONLINE, TOPIC_ROOT, Report, parse_report
from cabinet.settings import format_money
from cabinet.texts import Texts

QUIET_SECONDS = 1.0  # MQTT does not say when the last retained message has been sent
MAX_SECONDS = 60
MAX_CABINETS = 10_000
SILENT_SECONDS = 1800  # a broker that was down when a cabinet lost power still has it as online
_TOPIC = re.compile(rf"{TOPIC_ROOT}/([\w-]{{1,40}})/(status|report)", re.ASCII)
_HEADINGS = ("Cabinet", "Cash box", "Takings", "Plays", "Version", "State")
_MAX_CELL_LENGTH = 24


class Cabinet(NamedTuple):
    report: Report
    online: bool
    silent_minutes: int  # 0 unless its last report is overdue

    @property
    def faults(self) -> list[str]:
        if not self.online:
            own = [f"Offline, last report {_span(self.silent_minutes)} ago" if self.silent_minutes else "Offline"]
        elif self.silent_minutes:
            own = [f"No report for {_span(self.silent_minutes)}"]
        else:
            own = [] if self.report.running else ["Game not running"]
        return [*own, *(alert.label for alert in self.report.alerts)]

    def as_dict(self) -> dict[str, object]:
        return {"cabinet": self.report.cabinet, "online": self.online, **self.report.as_dict(), "faults": self.faults}


class Survey(NamedTuple):
    cabinets: list[Cabinet]
    unreadable: int  # messages in a report's place that are no report


def survey(broker: Broker) -> Survey:
    reports: dict[str, Report | None] = {}
    online: dict[str, bool] = {}
    quiet_at = 0.0

    def receive(message: MQTTMessage) -> None:
        nonlocal quiet_at
        if message.retain:  # live traffic must not keep the command waiting
            quiet_at = time.monotonic() + QUIET_SECONDS
        topic = _TOPIC.fullmatch(message.topic)
        if topic and topic[2] == "status":
            online[topic[1]] = message.payload == ONLINE.encode()
        elif topic and message.payload:
            reports[topic[1]] = parse_report(topic[1], bytes(message.payload))

    with Connection(broker, f"{TOPIC_ROOT}-{secrets.token_hex(6)}") as connection:
        connection.subscribe(f"{TOPIC_ROOT}/+/+", receive)
        quiet_at, deadline = time.monotonic() + QUIET_SECONDS, time.monotonic() + MAX_SECONDS
        while time.monotonic() < quiet_at:
            if max(len(reports), len(online)) > MAX_CABINETS or time.monotonic() > deadline:
                raise BadInput(f"{broker.url} has more than {MAX_CABINETS} cabinets, or took over {MAX_SECONDS} s")
            connection.pump(0.1)
    cabinets = [
        Cabinet(report, online.get(report.id, False), _silent_minutes(report)) for report in reports.values() if report
    ]
    return Survey(sorted(cabinets, key=_gravest_first), len(reports) - len(cabinets))


def table(cabinets: Sequence[Cabinet]) -> str:
    """Return a line for each cabinet, and a total for each currency."""
    texts = Texts()
    sums: dict[str, Counter[str]] = {}
    lines: list[tuple[str, ...]] = [_HEADINGS]
    for cabinet in cabinets:
        report = cabinet.report
        money = (format_money(cents, report.currency, texts) for cents in (report.period_cents, report.cents))
        lines.append((report.cabinet, *money, str(report.plays), report.version, "; ".join(cabinet.faults) or "OK"))
        figures = {"box": report.period_cents, "takings": report.cents, "plays": report.plays}
        sums.setdefault(report.currency, Counter()).update(figures)
    for currency, total in sorted(sums.items()) if len(cabinets) > 1 else ():
        money = (format_money(total[name], currency, texts) for name in ("box", "takings"))
        lines.append(("Total", *money, str(total["plays"]), "", ""))
    widths = [min(_MAX_CELL_LENGTH, max(map(len, column))) for column in zip(*lines, strict=True)]
    return "\n".join(
        "  ".join(f"{cell:{side}{width}}" for cell, side, width in zip(line, "<>>><<", widths, strict=True)).rstrip()
        for line in lines
    )


def _silent_minutes(report: Report) -> int:
    seconds = int(time.time()) - report.at
    return seconds // 60 if seconds >= SILENT_SECONDS else 0


def _span(minutes: int) -> str:
    return f"{minutes} min" if minutes < 120 else f"{minutes // 60} h" if minutes < 2880 else f"{minutes // 1440} days"


def _gravest_first(cabinet: Cabinet) -> tuple[bool, bool, bool, str, str]:
    """Alerts come before being offline, since a bar's cabinet is switched off every night."""
    report = cabinet.report
    return not report.alerts, cabinet.online, not cabinet.faults, report.cabinet.casefold(), report.id
