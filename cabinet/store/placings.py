"""Where one score stands: its places on the boards, or how far it is from them."""

import sqlite3
from collections.abc import Mapping
from typing import NamedTuple

from cabinet.store.db.snapshot import (
    BOARD_LENGTH,
    UNSIGNED,
    Entry,
    Span,
    checked_entry,
    lines_sql,
    read_lines,
    span_parameters,
)
from cabinet.store.db.state import BAR


class StoredScore(NamedTuple):
    """A row of the table `scores`, with its board's event and kind."""

    id: int
    name: str
    points: int
    ticks: int
    board: int
    day: int
    rank: int
    tie: int
    listed: bool
    also_ran: bool
    beat: int
    event: int
    daily: bool

    @property
    def entry(self) -> Entry:
        return checked_entry(self[:4])


class Miss(NamedTuple):
    """The rank of a player who has no line in the top ten."""

    span: Span
    place: int
    line: Entry  # the score that has this place: for a guest, the best under their name
    tenth: Entry | None  # the score to beat; None for a game that made no score


class Placing(NamedTuple):
    """One player's entry, and where it stands. Once it is signed, the places are those of the name's line."""

    entry: Entry | None
    places: Mapping[Span, int]  # from 1, on each span whose top ten it is in
    miss: Miss | None = None
    is_record: bool = False
    beaten: Entry | None = None  # the record before this one
    is_guest: bool = False  # it was played in an event, and counts there

    @property
    def ranks(self) -> bool:
        """True if a name should be asked for: it is in a top ten, or it is a guest's."""
        return bool(self.places) or self.is_guest

    @property
    def span(self) -> Span:
        """The board to show: the longest span that it is on, or else the one that its rank is told for."""
        otherwise = self.miss.span if self.miss else Span.ALL_TIME
        return next((span for span in reversed(Span) if span in self.places), otherwise)


def read_score(db: sqlite3.Connection, score_id: int) -> StoredScore | None:
    row = db.execute(
        "SELECT s.id, name, points, ticks, s.board, day, rank, tie, listed, also_ran, beat, event, daily"
        " FROM scores AS s JOIN boards AS b ON b.id = s.board WHERE s.id = ?",
        (score_id,),
    ).fetchone()
    return StoredScore._make(row) if row else None


def read_placing(db: sqlite3.Connection, score_id: int, today: int) -> Placing:
    """Return where a score stands. In an event only the whole event's ranking counts, so a guest has one place."""
    score = read_score(db, score_id)
    if score is None:
        return Placing(None, {})
    in_event = score.event != BAR
    boards = {span: read_lines(db, score.board, span, today) for span in ((Span.ALL_TIME,) if in_event else Span)}
    places = {
        span: place
        for span, lines in boards.items()
        for place, line in enumerate(lines, 1)
        if line.id == score.id or line.name == score.name != UNSIGNED
    }
    is_record = boards[Span.ALL_TIME][:1] == (score.entry,)
    beaten = read_score(db, score.beat) if is_record else None
    span = Span.ALL_TIME if in_event else Span.TODAY
    return Placing(
        score.entry,
        places,
        None if places else _read_miss(db, score, span, boards[span], today),
        is_record,
        beaten.entry if beaten and beaten.listed else None,
        in_event and bool(score.listed or score.also_ran),
    )


def _read_miss(
    db: sqlite3.Connection, score: StoredScore, span: Span, lines: tuple[Entry, ...], today: int
) -> Miss | None:
    """Count the lines above a score. That is at most one day's plays, or one event's."""
    parameters: dict[str, object] = {**span_parameters(score.board, today), "name": score.name}
    if score.name != UNSIGNED:
        own = db.execute(f"SELECT id FROM {lines_sql(span)} AND name = :name LIMIT 1", parameters).fetchone()
        score = (own and read_score(db, own[0])) or score
    count = f"SELECT count() FROM {lines_sql(span)}"
    if score.also_ran:
        return Miss(span, db.execute(count, parameters).fetchone()[0] + 1, score.entry, None)
    if not score.listed:
        return None
    parameters |= {"rank": score.rank, "tie": score.tie, "id": score.id}
    above = db.execute(f"{count} AND (rank, tie, id) < (:rank, :tie, :id)", parameters).fetchone()[0]
    return Miss(span, above + 1, score.entry, lines[-1] if len(lines) == BOARD_LENGTH else None)
