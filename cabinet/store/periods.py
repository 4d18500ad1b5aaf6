"""Periods: the stretches between two collections of the cash box."""

import json
import sqlite3
from typing import NamedTuple

from cabinet.store.db import checksums
from cabinet.store.db.state import State, Totals, from_json

_NOTES = {"counted_cents": int, "venue_share": int, "currency": str}  # stored among the totals, under their checksum


class Period(NamedTuple):
    number: int
    opened_at: int  # Unix seconds; 0 for the first
    closed_at: int  # 0 while it is open
    totals: Totals
    counted_cents: int | None = None  # the cash found in the box
    venue_share: int | None = None  # per cent. This and the currency are as they were at the close, if they were set
    currency: str | None = None

    @property
    def expected_cents(self) -> int:
        """What the cash box should hold: the takings and the test coins."""
        return self.totals.cents + self.totals.test_cents


def open_period(state: State) -> Period:
    return Period(state.period_number, state.period_opened_at, 0, state.period)


def write_period(db: sqlite3.Connection, period: Period) -> None:
    notes = {name: getattr(period, name) for name in _NOTES if getattr(period, name) is not None}
    times = {"number": period.number, "opened_at": period.opened_at, "closed_at": period.closed_at}
    checksums.put(db, "periods", times | {"totals": json.dumps(period.totals._asdict() | notes)})


def read_periods(db: sqlite3.Connection) -> list[Period]:
    """Read the closed periods, latest first."""
    periods = []
    query = "SELECT number, opened_at, closed_at, totals FROM periods ORDER BY number DESC"
    for number, opened_at, closed_at, text in db.execute(query):
        fields = json.loads(text)
        notes = {name: fields[name] for name, kind in _NOTES.items() if type(fields.get(name)) is kind}
        periods.append(Period(number, opened_at, closed_at, from_json(Totals, fields), **notes))
    return periods
