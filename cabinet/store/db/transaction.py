"""One transaction on the store: its connection, the state that it edits, and helpers for the books."""

import sqlite3
from pathlib import Path
from typing import Any

from cabinet.photos.shelf import deck_names
from cabinet.store.days import business_day
from cabinet.store.db import checksums, rows
from cabinet.store.db.faults import Damaged
from cabinet.store.db.snapshot import BoardKey, Figures, Snapshot, read_board, read_last_seven_days, read_snapshot
from cabinet.store.db.state import State, Totals
from cabinet.store.price_changes import price_changes

AUDIT_LINES = 5000
TALLIED_TOTALS = ("refunds", "refunded_cents", "bonus_credits", "service_credits")  # a month's statement needs them


class Transaction:
    def __init__(self, db: sqlite3.Connection, state: State, now: int) -> None:
        self.db = db
        self.state = state
        self.now = now
        self.day = business_day(now, state.day_ends_hour)
        # What the snapshot has to read again afterwards
        self.boards_touched: dict[BoardKey, int] = {}
        self.all_boards_touched = False
        self.replays_touched = False

    def set(self, **fields: Any) -> None:
        """Change fields of the state. Any change of price or free play goes into the audit, whoever makes it."""
        before, self.state = self.state, self.state._replace(**fields)
        if fields.keys() & {"settings", "events", "running_event"}:
            self.audit_prices_since(before)

    def audit_prices_since(self, before: State) -> None:
        for kind, change in price_changes(before, self.state):
            self.audit(kind, str(change))

    def set_purse(self, **fields: int) -> None:
        """Change what players hold."""
        self.set(purse=self.state.purse._replace(**fields))

    def count(self, **amounts: int) -> None:
        """Add to the lifetime's and the period's totals."""

        def raised(totals: Totals) -> Totals:
            return totals._replace(**{name: getattr(totals, name) + amount for name, amount in amounts.items()})

        self.set(lifetime=raised(self.state.lifetime), period=raised(self.state.period))
        self.tally("", **{name: amount for name, amount in amounts.items() if name in TALLIED_TOTALS})

    def tally(self, game: str, **amounts: int) -> None:
        """Add to today's tallies for a game, or for "" where no game is concerned."""
        for name, amount in amounts.items():
            if amount:
                self._add_to_day("tallies", {"game": game, "name": name}, {"amount": amount})

    def book(self, game: str, figures: Figures) -> None:
        """Add to today's line for a game, or for "" where no game is concerned."""
        self._add_to_day("days", {"game": game}, figures._asdict())

    def _add_to_day(self, table: str, line: dict[str, str], amounts: dict[str, int]) -> None:
        key = {"day": self.day, "period": self.state.period_number, **line}
        query = f"SELECT * FROM {table} WHERE ({', '.join(key)}) = ({', '.join('?' * len(key))})"
        old: dict[str, int] = next(rows.select(self.db, query, tuple(key.values())), {})
        if not checksums.is_sound(table, old):
            raise Damaged("today's line fails its checksum")
        sums = {name: old.get(name, 0) + amount for name, amount in amounts.items()}
        checksums.put(self.db, table, key | sums)

    def audit(
        self, kind: str, reason: str = "", game: str = "", cents: int = 0, gifts: int = 0, at: int | None = None
    ) -> None:
        """Add a line to the audit, dated now unless `at` is given, and drop the oldest past the limit."""
        number = self.db.execute("SELECT coalesce(max(id), 0) + 1 FROM audit").fetchone()[0]
        line = {"kind": kind, "reason": reason, "game": game, "cents": int(cents), "gifts": int(gifts)}
        checksums.put(self.db, "audit", {"id": number, "at": self.now if at is None else at, **line})
        self.db.execute("DELETE FROM audit WHERE id <= ?", (number - AUDIT_LINES,))

    def raise_alert(self, key: str, **fields: int | str) -> None:
        """Store an alert until it is dismissed. It replaces one of the same key."""
        self.state = self.state.with_alert(key, **fields)

    def snapshot_after(self, old: Snapshot, folder: Path) -> Snapshot:
        """Return the snapshot after this transaction, reading again only what it touched."""
        db, state = self.db, self.state
        if (
            self.all_boards_touched
            or state.running_event != old.state.running_event
            or business_day(self.now, state.day_ends_hour) != old.today
        ):
            return read_snapshot(db, folder, state, self.now)
        touched = {key: read_board(db, board_id, old.today) for key, board_id in self.boards_touched.items()}
        set_up_alike = (state.settings, state.events) == (old.state.settings, old.state.events)
        return old._replace(
            state=state,
            boards={**old.boards, **touched} if touched else old.boards,
            last_seven_days=read_last_seven_days(db, old.today),
            picture_decks=old.picture_decks if set_up_alike else tuple(deck_names(folder)),
        )
