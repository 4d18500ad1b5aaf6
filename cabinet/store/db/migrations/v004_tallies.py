"""Version 4 adds the tallies: by day, the credits that each game took, the refunds and the free credits.

Earlier versions did not count these by day, so this step works them out from the plays, the audit and the periods.
"""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

from cabinet.store.days import business_day
from cabinet.store.db import checksums
from cabinet.store.db.faults import Damaged
from cabinet.store.db.state import latest_parts, stored_lines

ADDITIVE = True
BOOK_TABLES = ("tallies",)

Tallies = Counter[tuple[int, int, str, str]]  # by day, period, game and name


def apply(db: sqlite3.Connection) -> None:
    db.execute(
        "CREATE TABLE tallies (day INT, period INT, game TEXT, name TEXT, amount INT NOT NULL, checksum INT,"
        " PRIMARY KEY (day, period, game, name)) STRICT, WITHOUT ROWID"
    )
    parts = latest_parts([stored_lines(db)])
    settings, till = parts.get("setup", {}).get("settings", {}), parts.get("till", {})
    try:
        tallies = _credits(db, settings) + _audited(db, settings, till) + _bonuses(db, till)
    except (TypeError, AttributeError, ArithmeticError) as fault:  # a migration runs before any full check
        raise Damaged("a row of the books is malformed") from fault
    for (day, period, game, name), amount in tallies.items():
        checksums.put(db, "tallies", {"day": day, "period": period, "game": game, "name": name, "amount": amount})


def _credits(db: sqlite3.Connection, settings: Mapping[str, Any]) -> Tallies:
    """Count a play that was paid in money at its game's present price in credits, since the old one is not stored."""
    lines = db.execute("SELECT day, period, game, plays, spent_cents FROM days WHERE game != '' ORDER BY 2").fetchall()
    # A play does not name its period. On a day with a collection, each period's count of plays says where it ends.
    periods: defaultdict[tuple[int, str], list[list[int]]] = defaultdict(list)
    for day, period, game, plays, _ in lines:
        periods[day, game].append([period, plays])
    tallies: Tallies = Counter()
    query = "SELECT day, game, event, players, cents, gifts, outcome FROM plays ORDER BY id"
    for day, game, event, players, cents, gifts, outcome in db.execute(query):
        if candidates := periods.get((day, game)):
            current = next((line for line in candidates if line[1] > 0), candidates[-1])
            current[1] -= not event
            if outcome != "refunded":
                price = players * _number(settings, f"{game}.credits", 1)
                tallies[day, current[0], game, "credits"] += max(price, gifts + 1) if cents else gifts
    for day, period, game, _, spent_cents in lines:
        if spent_cents > 0 and (day, period, game, "credits") not in tallies:  # its plays were wiped or replaced
            tallies[day, period, game, "credits"] = -(-spent_cents // (_number(settings, "credit.cents", 50) or 1))
    return tallies


def _audited(db: sqlite3.Connection, settings: Mapping[str, Any], till: Mapping[str, Any]) -> Tallies:
    tallies: Tallies = Counter()
    period, ends_hour = till.get("period_number", 1), _number(settings, "day_ends_hour", 4) % 24
    for at, kind, cents, gifts in db.execute("SELECT at, kind, cents, gifts FROM audit ORDER BY id DESC"):
        period -= kind == "period_closed"
        amounts = {"refund": {"refunds": 1, "refunded_cents": cents}, "service_credit": {"service_credits": gifts}}
        for name, amount in amounts.get(kind, {}).items():
            tallies[business_day(at, ends_hour), period, "", name] += amount
    return tallies


def _bonuses(db: sqlite3.Connection, till: Mapping[str, Any]) -> Tallies:
    """Spread each period's bonus credits over its days by their takings."""
    totals = {number: json.loads(text) for number, text in db.execute("SELECT number, totals FROM periods")}
    totals[till.get("period_number", 1)] = till.get("period", {})
    tallies: Tallies = Counter()
    query = (
        "SELECT day, period, cents, sum(cents) OVER (PARTITION BY period ORDER BY day),"
        " sum(cents) OVER (PARTITION BY period) FROM days WHERE cents > 0"
    )
    for day, period, cents, so_far, in_all in db.execute(query):
        bonus = totals.get(period, {}).get("bonus_credits", 0)
        tallies[day, period, "", "bonus_credits"] = bonus * so_far // in_all - bonus * (so_far - cents) // in_all
    return tallies


def _number(settings: Mapping[str, Any], key: str, default: int) -> int:
    value = settings.get(key)
    return value if isinstance(value, int) else default
