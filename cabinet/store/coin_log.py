"""The log of coins and refused pulses, by which "it ate my coin" can be checked.

A coin's line is written in the transaction that books the coin. Refusals can be electrical noise, so they are
gathered in memory and written together, on a budget. Coins and refusals have separate limits, so noise never pushes
a coin out of the log.
"""

import sqlite3
from collections import deque
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from cabinet.store.db import rows
from cabinet.store.db.transaction import Transaction
from cabinet.store.db.writer import Done, Failed, Writer, ignore

REFUSED_ALERT = "alert.coin.refused"
USB_BUTTON_ALERT = "alert.coin.usb_button"

MAX_COIN_LINES = 500
MAX_REFUSAL_LINES = 200
SAME_LINE_SECONDS = 10  # refusals of one kind that come this close together share a line

_SECOND_NS = 1_000_000_000
_HOUR_NS = 3600 * _SECOND_NS
GATHER_NS = 2 * _SECOND_NS  # about one coin's pulses
MAX_QUICK_WRITES = 12  # after these, refusals get one write in each WRITE_EVERY_NS
WRITE_EVERY_NS = _HOUR_NS
ALERT_REFUSALS = 5
ALERT_WITHIN_NS = 12 * _HOUR_NS


class LineKind(StrEnum):
    """What a line of the log records. Worded under `coin_log.label` and `coin_log.help`."""

    COIN = "coin"
    TEST_COIN = "test_coin"
    USB_BUTTON = "usb_button"  # a coin from a USB button that nobody chose
    # The rest earned nothing. They have the values of `hardware.ports.RefusalKind`.
    SHORT = "short"
    LONG = "long"
    UNKNOWN = "unknown"
    SWALLOWED = "swallowed"
    RETURNED = "returned"


CREDITED = (LineKind.COIN, LineKind.TEST_COIN, LineKind.USB_BUTTON)
_IS_CREDITED = f"kind IN ({', '.join(repr(kind.value) for kind in CREDITED)})"


class LogLine(NamedTuple):
    """One coin with all its pulses, or a run of refusals of one kind."""

    at: int  # Unix seconds, of the first pulse
    until: int  # and of the last
    kind: str
    cents: int = 0
    pulses: int = 1
    min_us: int = 0  # the widths of refused pulses; 0 where there are none
    max_us: int = 0

    def joined(self, later: "LogLine") -> "LogLine":
        return self._replace(
            until=later.until,
            cents=self.cents + later.cents,
            pulses=self.pulses + later.pulses,
            min_us=min(self.min_us, later.min_us),
            max_us=max(self.max_us, later.max_us),
        )


_COLUMNS = ", ".join(LogLine._fields)


class CoinLog:
    """Gathers refusals, decides when they are written, and reads the log back."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._waiting: dict[LineKind, LogLine] = {}
        self._waiting_since_ns = 0
        self._budget_full_ns = 0  # when every write so far will have been earned back
        self._latest_ns: deque[int] = deque(maxlen=ALERT_REFUSALS)
        self._alert_due = False

    def add_refusal(self, kind: LineKind, width_us: int, now_ns: int) -> None:
        now = self._writer.now()
        line = LogLine(now, now, kind, min_us=width_us, max_us=width_us)
        if not self._waiting:
            self._waiting_since_ns = now_ns
        self._waiting[kind] = self._waiting[kind].joined(line) if kind in self._waiting else line
        # A coin that the acceptor gave back has cost the player nothing.
        if kind is not LineKind.RETURNED and REFUSED_ALERT not in self._writer.snapshot.state.notices:
            self._latest_ns.append(now_ns)
            self._alert_due |= len(self._latest_ns) == ALERT_REFUSALS and now_ns - self._latest_ns[0] <= ALERT_WITHIN_NS

    def step(self, now_ns: int) -> None:
        """Write the waiting refusals if they are due and the budget allows. Called every tick."""
        if not (self._waiting or self._alert_due) or now_ns - self._waiting_since_ns < GATHER_NS:
            return
        in_budget = self._budget_full_ns - now_ns <= (MAX_QUICK_WRITES - 1) * WRITE_EVERY_NS
        if in_budget:
            self._budget_full_ns = max(self._budget_full_ns, now_ns) + WRITE_EVERY_NS
        if in_budget or self._alert_due:
            self.flush()

    def flush(self, done: Done[None] = ignore, failed: Failed = ignore) -> None:
        """Write the waiting refusals now, whatever the budget."""
        lines, alert, self._alert_due = self.take_waiting(), self._alert_due, False

        def work(transaction: Transaction) -> None:
            write_refusals(transaction, lines)
            if alert:
                transaction.raise_alert(REFUSED_ALERT)

        def stored(_: None) -> None:
            if alert:  # a dismissed alert needs as many new refusals to come back
                self._latest_ns.clear()
                self._alert_due = False
            done(None)

        if lines or alert:
            self._writer.write(work, stored, failed)
        else:
            done(None)

    def take_waiting(self) -> list[LogLine]:
        """Hand over the waiting refusals, for a transaction that is being made anyway."""
        lines, self._waiting = list(self._waiting.values()), {}
        return lines

    def read(self, done: Done[list[LogLine]], failed: Failed = ignore) -> None:
        """Answer with the whole log, the latest line first."""
        self.flush(lambda _: self._writer.read(_read_lines, done, failed), failed)


def write_coin(transaction: Transaction, kind: LineKind, cents: int, pieces: int) -> None:
    """Log a coin. With no pieces it is a later pulse of the last coin, and is added to that one's line."""
    line = LogLine(transaction.now, transaction.now, kind, cents)
    last = None if pieces else _last_line(transaction.db, kind)
    _write(transaction.db, line, last)


def write_refusals(transaction: Transaction, lines: Sequence[LogLine]) -> None:
    for line in lines:
        last = _last_line(transaction.db, line.kind)
        _write(transaction.db, line, last if last and 0 <= line.at - last[1].at <= SAME_LINE_SECONDS else None)


def _last_line(db: sqlite3.Connection, kind: str) -> tuple[int, LogLine] | None:
    row = db.execute(f"SELECT id, {_COLUMNS} FROM coin_log WHERE kind = ? ORDER BY id DESC LIMIT 1", (kind,)).fetchone()
    return (row[0], LogLine(*row[1:])) if row else None


def _write(db: sqlite3.Connection, line: LogLine, add_to: tuple[int, LogLine] | None) -> None:
    if add_to:
        rows.upsert(db, "coin_log", {"id": add_to[0], **add_to[1].joined(line)._asdict()})
    else:
        rows.insert(db, "coin_log", line._asdict())
        credited = line.kind in CREDITED
        alike = _IS_CREDITED if credited else f"NOT {_IS_CREDITED}"
        too_old = f"SELECT id FROM coin_log WHERE {alike} ORDER BY id DESC LIMIT -1 OFFSET ?"
        db.execute(
            f"DELETE FROM coin_log WHERE id IN ({too_old})", (MAX_COIN_LINES if credited else MAX_REFUSAL_LINES,)
        )


def _read_lines(db: sqlite3.Connection) -> list[LogLine]:
    query = f"SELECT {_COLUMNS} FROM coin_log ORDER BY id DESC LIMIT ?"
    lines = (LogLine(*row) for row in db.execute(query, (MAX_COIN_LINES + MAX_REFUSAL_LINES,)))
    return [line for line in lines if line.kind in set(LineKind)]  # a restored backup may hold anything
