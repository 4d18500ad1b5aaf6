"""An event's guests: the full ranking, and the details of those who consented to give them.

Details live in the table `guests` alone. They are never part of the snapshot, so no board can show them.
"""

import json
import sqlite3
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from cabinet.store.db import rows
from cabinet.store.db.snapshot import UNSIGNED, BoardKey, Entry, checked_entry
from cabinet.store.db.state import Event
from cabinet.store.db.transaction import Transaction
from cabinet.store.db.writer import Done, Failed, Writer, ignore
from cabinet.texts import Refusal

MAX_FIELDS = 4
MAX_LABEL_LETTERS = 24
MAX_CONSENT_LETTERS = 400
MAX_DETAIL_LETTERS = 80
MIN_WAIT_SECONDS, MAX_WAIT_SECONDS = 10, 600


class Ranked(NamedTuple):
    """One guest's place on a board."""

    place: int
    entry: Entry
    has_score: bool  # false for a guest whose games made no score to list; these share the last place


class Participant(NamedTuple):
    """A guest who agreed to the organiser's consent text."""

    name: str
    details: Mapping[str, str]  # by the labels in `Event.fields`; a field that was left blank is missing
    consent: str  # the text as it stood when they agreed
    at: int  # in Unix seconds


class Guests:
    """Reads any event's guests, whether or not it is running."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer

    def ranking(self, event: Event, done: Done[dict[BoardKey, list[Ranked]]], failed: Failed = ignore) -> None:
        self._writer.read(lambda db: read_ranking(db, event), done, failed)

    def participants(self, event: Event, done: Done[list[Participant]], failed: Failed = ignore) -> None:
        self._writer.read(lambda db: read_participants(db, event), done, failed)


def read_ranking(db: sqlite3.Connection, event: Event) -> dict[BoardKey, list[Ranked]]:
    """Return each board's whole ranking. A name has one place, and each unsigned score has its own."""
    boards = db.execute("SELECT id, game, board FROM boards WHERE event = ? ORDER BY game, board", (event.id,))
    rankings = {(game, board): _read_board_ranking(db, board_id) for board_id, game, board in boards.fetchall()}
    return {key: ranking for key, ranking in rankings.items() if ranking}


def read_participants(db: sqlite3.Connection, event: Event) -> list[Participant]:
    """Return those who consented, in the order that they did.

    A guest who played again is listed once. Two of one name are two people if any detail of theirs differs.
    """
    found = db.execute(
        "SELECT name, details, consent, at FROM guests JOIN scores ON scores.id = score WHERE event = ? ORDER BY score",
        (event.id,),
    )
    people: list[Participant] = []
    for name, stored, consent, at in found:
        details = json.loads(stored)
        for index, known in enumerate(people):
            if known.name == name and _agree(known.details, details):
                people[index] = known._replace(details={**details, **known.details})
                break
        else:
            people.append(Participant(name, details, consent, at))
    return people


def checked_guest_settings(event: Event) -> Event:
    """Return an event with its fields and consent text tidied. Raises Refusal if they or its wait are out of bounds."""
    fields, consent = tuple(map(_one_line, event.fields)), _one_line(event.consent)
    distinct = len({label.casefold() for label in fields}) == len(fields)
    if len(fields) > MAX_FIELDS or not distinct or not all(fields):
        raise Refusal("store.event_fields", most=MAX_FIELDS)
    if any(len(label) > MAX_LABEL_LETTERS for label in fields):
        raise Refusal("store.event_text", most=MAX_LABEL_LETTERS)
    if len(consent) > MAX_CONSENT_LETTERS or (fields and not consent):
        raise Refusal("store.event_consent", most=MAX_CONSENT_LETTERS)
    if event.wait_seconds and not MIN_WAIT_SECONDS <= event.wait_seconds <= MAX_WAIT_SECONDS:
        raise Refusal("store.event_wait", most=MAX_WAIT_SECONDS)
    return event._replace(fields=fields, consent=consent)


def checked_details(event: Event, details: Mapping[str, str]) -> dict[str, str]:
    """Return the details that the event asks for and that are not blank. A refusal never quotes one."""
    for label in event.fields:
        if len(details.get(label, "")) > MAX_DETAIL_LETTERS:
            raise Refusal("store.event_text", most=MAX_DETAIL_LETTERS)
    return {label: value for label in event.fields if (value := _one_line(details.get(label, "")))}


def write_consent(transaction: Transaction, event: Event, score_id: int, details: Mapping[str, str]) -> None:
    row = {"score": score_id, "event": event.id, "at": transaction.now, "consent": event.consent}
    rows.upsert(transaction.db, "guests", row | {"details": json.dumps(details, ensure_ascii=False)})


def _read_board_ranking(db: sqlite3.Connection, board_id: int) -> list[Ranked]:
    columns = "SELECT listed, id, name, points, ticks FROM scores"
    scores = [
        *db.execute(f"{columns} WHERE listed AND board = ? ORDER BY rank, tie, id", (board_id,)),
        *db.execute(f"{columns} WHERE also_ran AND board = ? ORDER BY id", (board_id,)),
    ]
    ranking: dict[object, Ranked] = {}
    placed = 0
    for listed, *row in scores:
        entry = checked_entry(row)
        guest = entry.id if entry.name == UNSIGNED else entry.name
        if guest not in ranking:
            ranking[guest] = Ranked(placed + 1, entry, bool(listed))
            placed += listed
    return list(ranking.values())


def _agree(first: Mapping[str, str], second: Mapping[str, str]) -> bool:
    return all(first[label].casefold() == second[label].casefold() for label in first.keys() & second.keys())


def _one_line(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(unicodedata.normalize("NFC", text).split())))
