"""The snapshot: what the frame thread knows of the store. It is immutable, and replaced whole after each write.

Every query here reads a few rows through an index, so a snapshot costs the same however many plays are stored.
"""

import sqlite3
from collections.abc import Mapping
from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from cabinet import files
from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.photos.shelf import deck_names
from cabinet.store.days import business_day, date_of, week_of
from cabinet.store.db.faults import Damaged
from cabinet.store.db.state import State
from cabinet.texts import Refusal

BOARD_LENGTH = 10
IDS_PER_PLAY = 8  # a score's id is its play's times this, plus the player's number
MIN_FREE_BYTES = 256 << 10  # below this coins are locked out, before one has to wait


class Span(StrEnum):
    """The stretch of time that a leaderboard covers. It is worded under `span.<value>`."""

    TODAY = "today"
    WEEK = "week"
    ALL_TIME = "all_time"


class Entry(NamedTuple):
    id: int
    name: str
    points: int
    ticks: int


class Champion(NamedTuple):
    name: str
    points: int
    replay: bytes


class Board(NamedTuple):
    tops: Mapping[Span, tuple[Entry, ...]]
    replay: bytes | None  # of the all-time best


class Figures(NamedTuple):
    """A day's or a game's line in the books."""

    cents: int = 0  # coins taken; a coin belongs to no game
    spent_cents: int = 0  # less refunds
    plays: int = 0
    finished: int = 0
    ticks: int = 0  # of the finished plays

    @property
    def mean_seconds(self) -> int:
        return round(self.ticks / self.finished / TICKS_PER_SECOND) if self.finished else 0


FIGURE_SUMS = ", ".join(f"sum({name})" for name in Figures._fields)
BoardKey = tuple[str, str]  # game, board


class Snapshot(NamedTuple):
    state: State
    today: int
    boards: Mapping[BoardKey, Board]  # of the running event, or else the bar's
    last_seven_days: tuple[tuple[date, Figures], ...]
    picture_decks: tuple[str, ...]
    fault: Refusal | None = None  # why writes are not reaching the disk
    saved_up_to: int | None = None  # during a fault, the last score that is on the disk
    has_room: bool = True


def read_snapshot(db: sqlite3.Connection, folder: Path, state: State, now: int) -> Snapshot:
    today = business_day(now, state.day_ends_hour)
    boards = read_boards(db, state.running_event, today)
    days = read_last_seven_days(db, today)
    return Snapshot(state, today, boards, days, tuple(deck_names(folder)), has_room=has_room(folder))


def has_room(folder: Path) -> bool:
    """Return whether the disk has enough free space to go on taking coins."""
    try:
        return files.free_bytes(folder) >= MIN_FREE_BYTES
    except OSError:
        return False


def read_boards(db: sqlite3.Connection, event: int, today: int) -> dict[BoardKey, Board]:
    rows = db.execute("SELECT id, game, board FROM boards WHERE event = ?", (event,)).fetchall()
    if not all(isinstance(game, str) and isinstance(board, str) for _, game, board in rows):
        raise Damaged("a board is malformed")
    return {(game, board): read_board(db, board_id, today) for board_id, game, board in rows}


def read_board(db: sqlite3.Connection, board_id: int, today: int) -> Board:
    tops = {span: read_top(db, board_id, span, today) for span in Span}
    best = tops[Span.ALL_TIME][0].id if tops[Span.ALL_TIME] else None
    replay = db.execute("SELECT replay FROM replays WHERE board = ? AND score = ?", (board_id, best)).fetchone()
    return Board(tops, replay[0] if replay and isinstance(replay[0], bytes) else None)


def read_top(db: sqlite3.Connection, board_id: int, span: Span, today: int) -> tuple[Entry, ...]:
    within = {Span.TODAY: "AND day = :day", Span.WEEK: "AND week = :week", Span.ALL_TIME: ""}[span]
    rows = db.execute(
        f"SELECT id, name, points, ticks FROM scores WHERE listed AND board = :board {within}"
        f" ORDER BY rank, tie, id LIMIT {BOARD_LENGTH}",
        {"board": board_id, "day": today, "week": week_of(today)},
    ).fetchall()
    if not all(type(name) is str and type(points) is type(ticks) is int for _, name, points, ticks in rows):
        raise Damaged("a score is malformed")
    return tuple(map(Entry._make, rows))


def read_last_seven_days(db: sqlite3.Connection, today: int) -> tuple[tuple[date, Figures], ...]:
    rows = db.execute(f"SELECT day, {FIGURE_SUMS} FROM days WHERE day BETWEEN ? AND ? GROUP BY day", (today - 6, today))
    found = {day: Figures(*map(int, sums)) for day, *sums in rows}
    return tuple((date_of(day), found.get(day, Figures())) for day in range(today - 6, today + 1))
