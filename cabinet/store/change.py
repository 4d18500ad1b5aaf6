"""One transaction, as the parts of the store see it: the tables, the state to edit, and the ways of booking."""

import sqlite3
from typing import Any

from cabinet.store.days import business_day
from cabinet.store.memory import BoardKey, Figures
from cabinet.store.state import State, Totals

AUDIT_LINES = 5000
_ADD_FIGURES = "INSERT INTO days VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET " + ", ".join(
    f"{name} = {name} + excluded.{name}" for name in Figures._fields
)


class Change:
    def __init__(self, db: sqlite3.Connection, state: State, now: int) -> None:
        self.db = db
        self.state = state
        self.now = now
        self.day = business_day(now, state.day_ends_hour)
        # What memory has to read again afterwards
        self.boards_touched: dict[BoardKey, int] = {}
        self.all_boards_touched = False
        self.replays_touched = False

    def set(self, **fields: Any) -> None:
        self.state = self.state._replace(**fields)

    def set_purse(self, **fields: int) -> None:
        self.set(purse=self.state.purse._replace(**fields))

    def count(self, **amounts: int) -> None:
        """Add to the lifetime's and the period's totals."""

        def raised(totals: Totals) -> Totals:
            return totals._replace(**{name: getattr(totals, name) + amount for name, amount in amounts.items()})

        self.set(lifetime=raised(self.state.lifetime), period=raised(self.state.period))

    def book(self, game: str, figures: Figures) -> None:
        """Add to today's line for a game, or for "" where no game is concerned."""
        self.db.execute(_ADD_FIGURES, (self.day, self.state.period_number, game, *figures))

    def audit(self, kind: str, reason: str = "", game: str = "", cents: int = 0, gifts: int = 0) -> None:
        line = (self.now, kind, reason, game, cents, gifts)
        newest = self.db.execute("INSERT INTO audit VALUES (NULL, ?, ?, ?, ?, ?, ?)", line).lastrowid or 0
        self.db.execute("DELETE FROM audit WHERE id <= ?", (newest - AUDIT_LINES,))
