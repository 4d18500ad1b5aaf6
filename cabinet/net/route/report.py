"""The topics, and the report that a cabinet keeps on one of them. docs/route.md describes both.

A report holds running totals and never a change, so one that is lost or repeated does no harm.
"""

import json
from typing import NamedTuple

TOPIC_ROOT = "nightowl"
ONLINE, OFFLINE = "online", "offline"
FORMAT = 1
MAX_REPORT_BYTES = 64 << 10
MAX_ALERTS = 50
MAX_TEXT_LENGTH = 300
_MAX_NUMBER = 1 << 53


def status_topic(cabinet_id: str) -> str:
    return f"{TOPIC_ROOT}/{cabinet_id}/status"


def report_topic(cabinet_id: str) -> str:
    return f"{TOPIC_ROOT}/{cabinet_id}/report"


class ReportedAlert(NamedTuple):
    key: str
    label: str
    text: str


class Report(NamedTuple):
    id: str
    cabinet: str  # its name
    version: str = ""
    running: bool = True  # the game is, apart from the process that reports
    currency: str = ""
    cents: int = 0  # lifetime
    plays: int = 0
    period: int = 1
    period_cents: int = 0  # since the cash box was last emptied
    period_plays: int = 0
    alerts: tuple[ReportedAlert, ...] = ()
    at: int = 0  # Unix seconds, by the cabinet's clock

    def as_dict(self) -> dict[str, object]:
        return self._asdict() | {"alerts": [alert._asdict() for alert in self.alerts]}

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT} | self.as_dict())


def parse_report(cabinet_id: str, payload: bytes) -> Report | None:
    """Read a report, or return None for anything else. Anyone on the broker may have sent it."""
    if len(payload) > MAX_REPORT_BYTES:
        return None
    try:
        sent = json.loads(payload)
        alerts = tuple(
            ReportedAlert(*(_text(alert[name]) for name in ReportedAlert._fields))
            for alert in sent["alerts"][:MAX_ALERTS]
        )
        texts = [_text(sent[name]) for name in ("cabinet", "version", "currency")]
        numbers = {
            name: _count(sent[name]) for name in ("cents", "plays", "period", "period_cents", "period_plays", "at")
        }
        if sent["format"] != FORMAT:
            return None
        return Report(cabinet_id, texts[0], texts[1], sent["running"] is True, texts[2], alerts=alerts, **numbers)
    except (ValueError, TypeError, KeyError, RecursionError):
        return None


def _text(value: object) -> str:
    """Return a text without anything that could steer a terminal."""
    if not isinstance(value, str):
        raise TypeError
    return "".join(character if character.isprintable() else " " for character in value[:MAX_TEXT_LENGTH])


def _count(value: object) -> int:
    if type(value) is not int or not 0 <= value < _MAX_NUMBER:
        raise ValueError
    return value
