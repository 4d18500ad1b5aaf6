"""What the store knows of a name: its lines on the boards, its personal best and its run of nights.

Each score's `outdone` column says over which spans the same name has done better, so a board is read from an index
that holds only its lines. Signing looks at a week of that name's best scores, however many it has.
"""

import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from cabinet.store.db.snapshot import IDS_PER_PLAY, UNSIGNED, Entry, checked_entry
from cabinet.store.db.state import BAR
from cabinet.store.db.transaction import Transaction
from cabinet.store.placings import StoredScore

MAX_RECENT_NAMES = 6
_RECENT_PLAYS = 5000  # how far back to look for them
_OF_NAME = "scores INDEXED BY by_name WHERE listed AND name = :name"
_MARK_COLUMNS = "rank, tie, id, week, day, outdone"


class History(NamedTuple):
    """What a name had done before one score."""

    best: Entry | None = None  # on that score's board
    nights: int = 1  # in a row with a signed score in the bar, in any game, up to and with that score's night
    has_tried: bool = False  # the board is a daily one, and the name has had its try of the day


def put_name(transaction: Transaction, score: StoredScore, name: str) -> None:
    """Sign a score and mark the name's lines. On a daily board, any try after the name's first leaves the board."""
    db = transaction.db
    tries = sorted([score.id, *_tries(db, name, score.board, score.day)]) if score.daily else []
    db.execute("UPDATE scores SET name = ? WHERE id = ?", (name, score.id))
    for later in tries[1:]:
        db.execute("UPDATE scores SET also_ran = ?, listed = 0 WHERE id = ?", (score.event != BAR, later))
        transaction.replays_touched |= bool(db.execute("DELETE FROM replays WHERE score = ?", (later,)).rowcount)
    if tries[1:]:
        mark_all_lines(db, score.board, name)
        return
    parameters = {"name": name, "board": score.board, "day": score.day}
    own = f"SELECT {_MARK_COLUMNS} FROM {_OF_NAME} AND board = :board"
    nearby = f"{own} AND outdone IN (1, 2) AND day BETWEEN :day - 6 AND :day + 6 AND week = (:day - 1) / 7"
    _mark_lines(db, db.execute(f"{own} AND outdone = 0 UNION ALL {nearby}", parameters))


def mark_all_lines(db: sqlite3.Connection, board: int, name: str) -> None:
    """Mark all of a name's scores on a board again, after one of them has left it."""
    query = f"SELECT {_MARK_COLUMNS} FROM {_OF_NAME} AND board = :board"
    _mark_lines(db, db.execute(query, {"name": name, "board": board}))


def read_recent_names(db: sqlite3.Connection) -> tuple[str, ...]:
    found = db.execute(
        "SELECT name FROM scores NOT INDEXED WHERE id > (SELECT max(id) FROM scores) - ? AND listed AND name != ?"
        " AND board IN (SELECT id FROM boards WHERE event = ?) GROUP BY name ORDER BY max(id) DESC LIMIT ?",
        (_RECENT_PLAYS * IDS_PER_PLAY, UNSIGNED, BAR, MAX_RECENT_NAMES),
    )
    return tuple(name for (name,) in found)


def read_history(db: sqlite3.Connection, name: str, board: int, day: int, score_id: int) -> History:
    """Return what a name had done, apart from this score, which it may or may not have signed."""
    if name == UNSIGNED:
        return History()
    parameters = {"name": name, "board": board, "id": score_id, "bar": BAR}
    best = db.execute(
        f"SELECT id, name, points, ticks FROM {_OF_NAME} AND board = :board AND id != :id"
        " ORDER BY rank, tie, id LIMIT 1",
        parameters,
    ).fetchone()
    played = (
        f"SELECT 1 FROM {_OF_NAME} AND outdone IN (0, 1, 2) AND day = :day"
        " AND board IN (SELECT id FROM boards WHERE event = :bar)"
    )
    nights = 1
    while db.execute(played, parameters | {"day": day - nights}).fetchone():
        nights += 1
    is_daily = db.execute("SELECT daily FROM boards WHERE id = ?", (board,)).fetchone()[0]
    has_tried = bool(is_daily) and any(other < score_id for other in _tries(db, name, board, day))
    return History(checked_entry(best) if best else None, nights, has_tried)


def _tries(db: sqlite3.Connection, name: str, board: int, day: int) -> list[int]:
    """Return the ids of the scores that a name has signed on a board in one day."""
    found = db.execute(
        f"SELECT id FROM {_OF_NAME} AND outdone IN (0, 1, 2, 3) AND day = :day AND board = :board"
        " UNION ALL SELECT id FROM scores WHERE also_ran AND board = :board AND name = :name AND day = :day",
        {"name": name, "board": board, "day": day},
    )
    return [score_id for (score_id,) in found]


def _mark_lines(db: sqlite3.Connection, scores: Iterable[tuple[int, ...]]) -> None:
    weeks: set[int] = set()
    days: set[int] = set()
    for _, _, score_id, week, day, stored in sorted(scores):
        outdone = bool(weeks) + (week in weeks) + (day in days)
        weeks.add(week)
        days.add(day)
        if outdone != stored:
            db.execute("UPDATE scores SET outdone = ? WHERE id = ?", (outdone, score_id))
