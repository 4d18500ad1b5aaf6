"""The books: totals, periods and the audit. Totals are read from the snapshot, and long lists arrive by callback."""

import sqlite3
from collections.abc import Callable, Iterable
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from cabinet.store.days import date_of
from cabinet.store.db import checksums, schema
from cabinet.store.db.database import IfUnwritable
from cabinet.store.db.snapshot import FIGURE_SUMS, Figures
from cabinet.store.db.state import Totals
from cabinet.store.db.transaction import Transaction
from cabinet.store.db.writer import Done, Failed, Writer, ignore
from cabinet.store.periods import Period, open_period, read_periods, write_period
from cabinet.store.settings import Settings
from cabinet.store.statement import Month, Span, Statement, read_months, read_statement, share_out
from cabinet.store.statement_files import write_statement

T = TypeVar("T")

DAYS_LISTED = 366
AUDIT_LINES_LISTED = 200  # the export has them all


class AuditLine(NamedTuple):
    at: int  # Unix seconds
    kind: str  # worded under `audit.kind.<kind>`
    reason: str  # of a refund, worded under `audit.reason.<reason>`; or a change, as `price_changes` writes it
    game: str
    cents: int
    gifts: int


class Books:
    def __init__(self, writer: Writer, settings: Settings, games: Iterable[str]) -> None:
        self._writer = writer
        self._settings = settings
        self._games = tuple(games)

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
        currency = self._settings.text("currency")

        def work(transaction: Transaction) -> Period:
            state = transaction.state
            share = self._settings.stored_number(state, "venue.share") if "venue.share" in state.settings else None
            closed = open_period(state)._replace(
                closed_at=max(1, transaction.now), venue_share=share, currency=currency
            )
            write_period(transaction.db, closed)
            transaction.set(period=Totals(), period_number=closed.number + 1, period_opened_at=transaction.now)
            transaction.audit("period_closed", cents=closed.totals.cents)
            return closed

        self._writer.write(work, done, failed, IfUnwritable.REFUSE)

    def record_count(self, number: int, cents: int, done: Done[None] = ignore, failed: Failed = ignore) -> None:
        """Store the cash that was counted for a closed period. A second count replaces it, and both are audited."""

        def work(transaction: Transaction) -> None:
            checksums.verify(transaction.db)  # or a damaged row would get a fresh checksum
            for period in read_periods(transaction.db):
                if period.number == number:
                    write_period(transaction.db, period._replace(counted_cents=cents))
                    transaction.audit("cash_counted", cents=cents)

        self._writer.write(work, done, failed, IfUnwritable.REFUSE)

    def statement(self, span: Span, done: Done[Statement], failed: Failed = ignore) -> None:
        """Answer with the statement of a month, of a period by its number, or of the open period for None."""
        settings, now = self._settings.own, self._writer.now()
        self._read(lambda db: read_statement(db, span, settings, self._games, now), done, failed)

    def save_statement(self, statement: Statement, folder: Path, done: Done[Path], failed: Failed = ignore) -> None:
        """Write a statement's page and CSV into a folder, and answer with the page's path."""
        write = partial(write_statement, statement, str(self._settings.own["language"]), folder)
        self._writer.run_in_background(write, done, failed, folder)

    def months(self, done: Done[list[tuple[Month, int]]], failed: Failed = ignore) -> None:
        """Answer with the months in which anything happened and their takings, latest first."""
        self._read(read_months, done, failed)

    def by_game(self, done: Done[dict[str, Figures]], failed: Failed = ignore, *, lifetime: bool = False) -> None:
        """Answer with each game's figures for this period or the lifetime. `cents` is its share of the takings."""
        since = 0 if lifetime else self.period_number
        query = f"SELECT game, {FIGURE_SUMS} FROM days WHERE game != '' AND period >= ? GROUP BY game"
        credits = "SELECT game, sum(amount) FROM tallies WHERE name = 'credits' AND period >= ? GROUP BY game"
        cents = (self.lifetime if lifetime else self.period).cents

        def read(db: sqlite3.Connection) -> dict[str, Figures]:
            shares = share_out(cents, dict(db.execute(credits, (since,))))
            lines = {game: Figures(*sums) for game, *sums in db.execute(query, (since,))}
            return {game: line._replace(cents=shares.get(game, 0)) for game, line in lines.items()}

        self._read(read, done, failed)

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
            with schema.transaction(db, "DEFERRED"):
                checksums.verify(db)
                return query(db)

        self._writer.read(checked, done, failed)


def read_audit(db: sqlite3.Connection, most: int) -> list[AuditLine]:
    """Read the latest lines of the audit, latest first."""
    query = f"SELECT {', '.join(AuditLine._fields)} FROM audit ORDER BY id DESC LIMIT ?"
    return [AuditLine(*row) for row in db.execute(query, (most,))]
