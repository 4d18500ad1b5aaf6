"""An event's results, read from the store at one moment: its ranking, its participants and when it was played."""

import sqlite3
from typing import NamedTuple

from cabinet.store.db import schema
from cabinet.store.db.snapshot import UNSIGNED, BoardKey
from cabinet.store.db.state import Event, read_state
from cabinet.store.guests import Participant, Ranked, read_participants, read_ranking
from cabinet.store.identity import Identity, identity_of

Rankings = dict[BoardKey, list[Ranked]]


class Results(NamedTuple):
    event: Event
    cabinet: Identity
    rankings: Rankings  # the board with the most guests first
    participants: list[Participant]
    starts: list[int]  # of every game, in Unix seconds
    ticks_played: int


def read_results(db: sqlite3.Connection, event: Event) -> Results:
    with schema.transaction(db, "DEFERRED"):
        plays = db.execute("SELECT at, ticks FROM plays WHERE event = ? ORDER BY at", (event.id,)).fetchall()
        return Results(
            event,
            identity_of(read_state(db)),
            busiest_first(read_ranking(db, event)),
            read_participants(db, event),
            [at for at, _ in plays],
            sum(ticks for _, ticks in plays),
        )


def busiest_first(rankings: Rankings) -> Rankings:
    return dict(sorted(rankings.items(), key=lambda board: -len(board[1])))


def guest_names(rankings: Rankings) -> list[str]:
    """List everyone who gave a name, once each, however often and however well they played."""
    return sorted({line.entry.name for ranking in rankings.values() for line in ranking} - {UNSIGNED})
