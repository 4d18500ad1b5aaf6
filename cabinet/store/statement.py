"""Works out the statement of a period or a month. `statement_files` words it."""

import sqlite3
from calendar import monthrange
from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any, NamedTuple

from cabinet.options import Value
from cabinet.store.days import business_day, date_of
from cabinet.store.db.state import read_state
from cabinet.store.db.transaction import TALLIED_TOTALS
from cabinet.store.identity import Identity, identity_of
from cabinet.store.periods import Period, open_period, read_periods

MAX_FILLED_DAYS = 400  # a longer span, as after a wrong clock, lists only the days on which something happened


class Month(NamedTuple):
    year: int
    month: int

    def __str__(self) -> str:
        return f"{self.year:04}-{self.month:02}"

    @property
    def days(self) -> range:
        first = date(self.year, self.month, 1).toordinal()
        return range(first, first + monthrange(self.year, self.month)[1])


Span = Month | int | None  # a month, a period's number, or the open period


class GameLine(NamedTuple):
    cents: int  # its share of the takings
    credits: int  # paid and free, less refunds
    plays: int


class DayLine(NamedTuple):
    day: date
    cents: int
    plays: int


class Statement(NamedTuple):
    cabinet: Identity
    currency: str
    month: Month | None
    period: Period | None
    first_day: date
    last_day: date
    cents: int
    venue_share: int | None  # per cent, or None if it changed within the month
    venue_cents: int
    plays: int
    counts: Mapping[str, int]  # refunds and free credits, by their names in `Totals`
    games: Mapping[str, GameLine]
    days: tuple[DayLine, ...]
    collections: tuple[Period, ...]  # the closed period itself, or those closed within the month

    @property
    def unshared_cents(self) -> int:
        """Takings that belong to no game, because no credit was spent."""
        return self.cents - sum(line.cents for line in self.games.values())

    @property
    def counted_cents(self) -> int | None:
        counts = [period.counted_cents for period in self.collections if period.counted_cents is not None]
        return sum(counts) if counts else None

    @property
    def expected_cents(self) -> int | None:
        """What the cash boxes that were counted should have held."""
        amounts = [period.expected_cents for period in self.collections if period.counted_cents is not None]
        return sum(amounts) if amounts else None

    @property
    def difference_cents(self) -> int | None:
        return None if self.counted_cents is None else self.counted_cents - (self.expected_cents or 0)


def share_out(cents: int, credits: Mapping[str, int]) -> dict[str, int]:
    """Share an amount in proportion to the credits. Odd cents go to the largest remainders, so that it adds up."""
    weights = {game: max(0, count) for game, count in sorted(credits.items())}
    total = sum(weights.values())
    if not total:
        return dict.fromkeys(weights, 0)
    shares = {game: cents * weight // total for game, weight in weights.items()}
    by_remainder = sorted(weights, key=lambda game: -(cents * weights[game] % total))
    for game in by_remainder[: cents - sum(shares.values())]:
        shares[game] += 1
    return shares


def read_months(db: sqlite3.Connection) -> list[tuple[Month, int]]:
    """Read the months in which anything happened, with their takings, latest first."""
    takings: Counter[Month] = Counter()
    for day, cents in db.execute("SELECT day, sum(cents) FROM days GROUP BY day"):
        takings[Month(date_of(day).year, date_of(day).month)] += cents
    return sorted(takings.items(), reverse=True)


def read_statement(
    db: sqlite3.Connection, span: Span, settings: Mapping[str, Value], games: Iterable[str], now: int
) -> Statement:
    """Read a statement. A period's number must be that of the open period or of a stored one."""
    state = read_state(db)
    periods = {period.number: period for period in (*reversed(read_periods(db)), open_period(state))}

    def day_of(seconds: int) -> int:
        return business_day(seconds, state.day_ends_hour)

    month = span if isinstance(span, Month) else None
    period = None if isinstance(span, Month) else periods[span or state.period_number]
    if period:
        rows = _Rows(db, "period = ?", (period.number,))
        takings, plays = {period.number: period.totals.cents}, period.totals.plays
        counts = {name: getattr(period.totals, name) for name in TALLIED_TOTALS}
        collections = [period] if period.closed_at else []
        charted = sorted(rows.sums("day", "cents")) or [day_of(period.closed_at or now)]
        opened = [day_of(period.opened_at)] if period.opened_at else []
        dates = sorted([*opened, *charted, day_of(period.closed_at or now)])
    else:
        assert month
        rows = _Rows(db, "day BETWEEN ? AND ?", (month.days[0], month.days[-1]))
        takings, plays = rows.sums("period", "cents"), sum(rows.sums("day", "plays").values())
        counts = {name: sum(rows.tallies(name).values()) for name in TALLIED_TOTALS}
        collections = [each for each in periods.values() if each.closed_at and day_of(each.closed_at) in month.days]
        charted = dates = list(month.days)
    shares = {number: _venue_share(periods.get(number), settings) for number in takings}
    rates = set(shares.values()) or {_venue_share(None, settings)}
    latest = periods.get(max(takings, default=0))
    cents = sum(takings.values())
    return Statement(
        cabinet=identity_of(state),
        currency=(latest and latest.currency) or str(settings["currency"]),
        month=month,
        period=period,
        first_day=date_of(dates[0]),
        last_day=date_of(dates[-1]),
        cents=cents,
        venue_share=rates.pop() if len(rates) == 1 else None,
        venue_cents=(sum(takings[number] * share for number, share in shares.items()) + 50) // 100,
        plays=plays,
        counts=counts,
        games=_game_lines(rows, games, cents),
        days=_day_lines(rows, charted),
        collections=tuple(collections),
    )


class _Rows(NamedTuple):
    """The lines by day and the tallies that a statement covers."""

    db: sqlite3.Connection
    condition: str
    parameters: tuple[int, ...]

    def sums(self, group: str, column: str) -> dict[Any, int]:
        query = f"SELECT {group}, sum({column}) FROM days WHERE {self.condition} GROUP BY {group}"
        return dict(self.db.execute(query, self.parameters))

    def tallies(self, name: str) -> dict[str, int]:
        query = f"SELECT game, sum(amount) FROM tallies WHERE name = ? AND {self.condition} GROUP BY game"
        return dict(self.db.execute(query, (name, *self.parameters)))


def _venue_share(period: Period | None, settings: Mapping[str, Value]) -> int:
    return period.venue_share if period and period.venue_share is not None else int(settings["venue.share"])


def _game_lines(rows: _Rows, installed: Iterable[str], cents: int) -> dict[str, GameLine]:
    credits, plays = rows.tallies("credits"), rows.sums("game", "plays")
    shares = share_out(cents, credits)
    return {
        game: GameLine(shares.get(game, 0), max(0, credits.get(game, 0)), plays.get(game, 0))
        for game in (*installed, *plays, *credits)
        if game
    }


def _day_lines(rows: _Rows, days: list[int]) -> tuple[DayLine, ...]:
    cents, plays = rows.sums("day", "cents"), rows.sums("day", "plays")
    filled = range(days[0], days[-1] + 1) if days[-1] - days[0] < MAX_FILLED_DAYS else days
    return tuple(DayLine(date_of(day), cents.get(day, 0), plays.get(day, 0)) for day in filled)
