"""The books: totals, periods and the audit. Totals are read from the snapshot, and long lists arrive by callback."""

import json
import sqlite3
from collections.abc import Callable
from datetime import date
from typing import NamedTuple, TypeVar

from cabinet.store.days import date_of
from cabinet.store.db import checksums
from cabinet.store.db.database import IfUnwritable
from cabinet.store.db.snapshot import FIGURE_SUMS, Figures
from cabinet.store.db.state import Totals, from_json
from cabinet.store.db.transaction import Transaction
from cabinet.store.db.writer import Done, Failed, Writer, ignore

T = TypeVar("T")

DAYS_LISTED = 366
AUDIT_LINES_LISTED = 200  # the export has them all


class Period(NamedTuple):
    number: int
    opened_at: int  # Unix seconds; 0 for the first
    closed_at: int
    totals: Totals


class AuditLine(NamedTuple):
    at: int  # Unix seconds
    kind: str  # worded under `audit.kind.<kind>`
    reason: str  # of a refund, worded under `audit.reason.<reason>`; else empty
    game: str
    cents: int
    gifts: int


class Books:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer

    @property
    def lifetime(self) -> Totals:
        return self._writer.snapshot.state.lifetime

    @property
    def period(self) -> Totals:
        return self._writer.snapshot.state.period

    @property
    def period_number(self) -> int:
        return self._writer.snapshot.state.period_number

    @property
    def period_opened_at(self) -> int:
        """When the open period began, in Unix seconds, or 0 if none has been closed yet."""
        return self._writer.snapshot.state.period_opened_at

    @property
    def last_seven_days(self) -> tuple[tuple[date, Figures], ...]:
        """The figures of exactly seven days, with today last."""
        return self._writer.snapshot.last_seven_days

    def plays_since_used(self, control: str) -> int:
        """Return how many games have finished since this control was last used. Plays, unlike dates, need no clock."""
        state = self._writer.snapshot.state
        return state.games_finished - state.controls_used.get(control, 0)

    def close_period(self, done: Done[Period] = ignore, failed: Failed = ignore) -> None:
        """Close the period when the cash box is emptied, and answer with it."""

        def work(transaction: Transaction) -> Period:
            state = transaction.state
            closed = Period(state.period_number, state.period_opened_at, transaction.now, state.period)
            checksums.put(transaction.db, "periods", closed._asdict() | {"totals": json.dumps(closed.totals._asdict())})
            transaction.set(period=Totals(), period_number=closed.number + 1, period_opened_at=transaction.now)
            transaction.audit("period_closed", cents=closed.totals.cents)
            return closed

        self._writer.write(work, done, failed, IfUnwritable.REFUSE)

    def by_game(self, done: Done[dict[str, Figures]], failed: Failed = ignore, *, lifetime: bool = False) -> None:
        """Answer with each game's figures for this period or the lifetime. Its takings are its `spent_cents`."""
        since = 0 if lifetime else self.period_number
        query = f"SELECT game, {FIGURE_SUMS} FROM days WHERE game != '' AND period >= ? GROUP BY game"
        self._read(lambda db: {game: Figures(*sums) for game, *sums in db.execute(query, (since,))}, done, failed)

    def by_day(self, done: Done[list[tuple[date, Figures]]], failed: Failed = ignore) -> None:
        """Answer with the days on which anything happened, latest first."""
        query = f"SELECT day, {FIGURE_SUMS} FROM days GROUP BY day ORDER BY day DESC LIMIT ?"

        def read(db: sqlite3.Connection) -> list[tuple[date, Figures]]:
            return [(date_of(day), Figures(*sums)) for day, *sums in db.execute(query, (DAYS_LISTED,))]

        self._read(read, done, failed)

    def closed_periods(self, done: Done[list[Period]], failed: Failed = ignore) -> None:
        """Answer with the closed periods, latest first."""
        self._read(read_periods, done, failed)

    def audit(self, done: Done[list[AuditLine]], failed: Failed = ignore) -> None:
        """Answer with the latest refunds, service credits, resets and the like, latest first."""
        self._read(lambda db: read_audit(db, AUDIT_LINES_LISTED), done, failed)

    def _read(self, query: Callable[[sqlite3.Connection], T], done: Done[T], failed: Failed) -> None:
        def checked(db: sqlite3.Connection) -> T:
            checksums.verify(db)
            return query(db)

        self._writer.read(checked, done, failed)


def read_periods(db: sqlite3.Connection) -> list[Period]:
    """Read the closed periods, latest first."""
    found = db.execute("SELECT number, opened_at, closed_at, totals FROM periods ORDER BY number DESC")
    return [
        Period(number, opened, closed, from_json(Totals, json.loads(text))) for number, opened, closed, text in found
    ]


def read_audit(db: sqlite3.Connection, most: int) -> list[AuditLine]:
    """Read the latest lines of the audit, latest first."""
    query = f"SELECT {', '.join(AuditLine._fields)} FROM audit ORDER BY id DESC LIMIT ?"
    return [AuditLine(*row) for row in db.execute(query, (most,))]
