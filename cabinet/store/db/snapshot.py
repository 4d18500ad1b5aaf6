"""The snapshot: what the frame thread knows of the store. It is immutable, and replaced whole after each write.

Every query here reads a few rows through an index, so a snapshot costs the same however many plays are stored.
"""

import sqlite3
from collections.abc import Mapping, Sequence
from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from cabinet import files
from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.photos.shelf import deck_names
from cabinet.store.days import business_day, date_of, week_of
from cabinet.store.db.faults import Damaged
from cabinet.store.db.state import State
from cabinet.texts import Refusal

BOARD_LENGTH = 10
UNSIGNED = "---"
MAX_CROWNS = 4  # kept in the snapshot, of each board
IDS_PER_PLAY = 8  # a score's id is its play's times this, plus the player's number
MIN_FREE_BYTES = 256 << 10  # below this coins are locked out, before one has to wait


class Span(StrEnum):
    """The stretch of time that a leaderboard covers. It is worded under `span.<value>`."""

    TODAY = "today"
    WEEK = "week"
    ALL_TIME = "all_time"


# SQL that picks a span's scores, and the scores among them that have a line: the best of each name, and the unsigned.
IN_SPAN = {Span.TODAY: "day = :day", Span.WEEK: "week = :week", Span.ALL_TIME: "TRUE"}
HAS_LINE = {Span.TODAY: "outdone < 3", Span.WEEK: "outdone < 2", Span.ALL_TIME: "outdone < 1"}
_LINE_INDEXES = {Span.TODAY: "lines_of_day", Span.WEEK: "lines_of_week", Span.ALL_TIME: "lines_ever"}


class Entry(NamedTuple):
    id: int
    name: str
    points: int
    ticks: int


class Champion(NamedTuple):
    name: str
    points: int
    replay: bytes


class Crown(NamedTuple):
    """A record that passed from one name to another."""

    day: int
    winner: Entry
    loser: Entry


class BoardScores(NamedTuple):
    tops: Mapping[Span, tuple[Entry, ...]]  # the best scores
    lines: Mapping[Span, tuple[Entry, ...]]  # the same, with only the best of each name
    crowns: tuple[Crown, ...]  # the latest first
    daily: bool  # only a name's first try of the day counts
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
    boards: Mapping[BoardKey, BoardScores]  # of the running event, or else the bar's
    last_seven_days: tuple[tuple[date, Figures], ...]
    picture_decks: tuple[str, ...]
    fault: Refusal | None = None  # why writes are not reaching the disk
    saved_up_to: int | None = None  # during a fault, the last score that is on the disk
    has_room: bool = True
    first_takings_day: int | None = None  # as of the start of today


def read_snapshot(db: sqlite3.Connection, folder: Path, state: State, now: int) -> Snapshot:
    today = business_day(now, state.day_ends_hour)
    boards = read_boards(db, state.running_event, today)
    days = read_last_seven_days(db, today)
    first_day = None
    if state.lifetime.cents:  # or the search would read every day of a cabinet that has always been free
        (first_day,) = db.execute("SELECT min(day) FROM days WHERE cents > 0").fetchone()
    decks = tuple(deck_names(folder))
    return Snapshot(state, today, boards, days, decks, has_room=has_room(folder), first_takings_day=first_day)


def has_room(folder: Path) -> bool:
    """Return whether the disk has enough free space to go on taking coins."""
    try:
        return files.free_bytes(folder) >= MIN_FREE_BYTES
    except OSError:
        return False


def read_boards(db: sqlite3.Connection, event: int, today: int) -> dict[BoardKey, BoardScores]:
    rows = db.execute("SELECT id, game, board FROM boards WHERE event = ?", (event,)).fetchall()
    if not all(isinstance(game, str) and isinstance(board, str) for _, game, board in rows):
        raise Damaged("a board is malformed")
    return {(game, board): read_board(db, board_id, today) for board_id, game, board in rows}


def read_board(db: sqlite3.Connection, board_id: int, today: int) -> BoardScores:
    tops = {span: read_top(db, board_id, span, today) for span in Span}
    lines = {span: read_lines(db, board_id, span, today) for span in Span}
    best = tops[Span.ALL_TIME][0].id if tops[Span.ALL_TIME] else None
    replay = db.execute("SELECT replay FROM replays WHERE board = ? AND score = ?", (board_id, best)).fetchone()
    daily = db.execute("SELECT daily FROM boards WHERE id = ?", (board_id,)).fetchone() == (1,)
    crowns = _read_crowns(db, board_id)
    return BoardScores(tops, lines, crowns, daily, replay[0] if replay and isinstance(replay[0], bytes) else None)


def read_top(db: sqlite3.Connection, board_id: int, span: Span, today: int) -> tuple[Entry, ...]:
    """Return a span's ten best scores."""
    return _read_best(db, f"scores WHERE listed AND board = :board AND {IN_SPAN[span]}", board_id, today)


def read_lines(db: sqlite3.Connection, board_id: int, span: Span, today: int) -> tuple[Entry, ...]:
    """Return a span's ten best lines. A name has one line, and each unsigned score has its own."""
    lines: dict[object, Entry] = {}
    for entry in _read_best(db, lines_sql(span), board_id, today):  # an older version signs without marking a line
        lines.setdefault(entry.id if entry.name == UNSIGNED else entry.name, entry)
    return tuple(lines.values())


def lines_sql(span: Span) -> str:
    """Return what follows FROM in a query of a span's lines. It takes the parameters of `span_parameters`."""
    index = _LINE_INDEXES[span]
    return f"scores INDEXED BY {index} WHERE listed AND {HAS_LINE[span]} AND board = :board AND {IN_SPAN[span]}"


def span_parameters(board_id: int, today: int) -> dict[str, int]:
    return {"board": board_id, "day": today, "week": week_of(today)}


def checked_entry(row: Sequence[Any]) -> Entry:
    """Make an entry of a row's id, name, points and ticks. Raises Damaged if they are not of those types."""
    entry = Entry._make(row)
    if not (type(entry.name) is str and type(entry.points) is type(entry.ticks) is int):
        raise Damaged("a score is malformed")
    return entry


def _read_best(db: sqlite3.Connection, source: str, board_id: int, today: int) -> tuple[Entry, ...]:
    query = f"SELECT id, name, points, ticks FROM {source} ORDER BY rank, tie, id LIMIT {BOARD_LENGTH}"
    return tuple(map(checked_entry, db.execute(query, span_parameters(board_id, today)).fetchall()))


def _read_crowns(db: sqlite3.Connection, board_id: int) -> tuple[Crown, ...]:
    rows = db.execute(
        "SELECT CAST(new.day AS INT), new.id, new.name, new.points, new.ticks, old.id, old.name, old.points, old.ticks"
        " FROM scores AS new INDEXED BY records CROSS JOIN scores AS old ON old.id = new.beat"
        " WHERE new.listed AND new.beat AND new.board = ? AND old.listed"
        f" AND new.name != old.name AND ? NOT IN (new.name, old.name) ORDER BY new.id DESC LIMIT {MAX_CROWNS}",
        (board_id, UNSIGNED),
    ).fetchall()
    return tuple(Crown(row[0] or 0, checked_entry(row[1:5]), checked_entry(row[5:])) for row in rows)


def read_last_seven_days(db: sqlite3.Connection, today: int) -> tuple[tuple[date, Figures], ...]:
    rows = db.execute(f"SELECT day, {FIGURE_SUMS} FROM days WHERE day BETWEEN ? AND ? GROUP BY day", (today - 6, today))
    found = {day: Figures(*map(int, sums)) for day, *sums in rows}
    return tuple((date_of(day), found.get(day, Figures())) for day in range(today - 6, today + 1))
