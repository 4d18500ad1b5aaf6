"""Exports every play and the books as CSV files, for a USB stick. All amounts are whole cents."""

import shutil
import sqlite3
from pathlib import Path

from cabinet import files
from cabinet.store.books import AuditLine, read_audit
from cabinet.store.days import date_of, local_time, stamp
from cabinet.store.db import checksums, schema
from cabinet.store.db.snapshot import FIGURE_SUMS, IDS_PER_PLAY, Figures
from cabinet.store.db.state import State, Totals, read_state
from cabinet.store.db.transaction import AUDIT_LINES
from cabinet.store.identity import Identity, identity_of
from cabinet.store.periods import read_periods
from cabinet.store.spreadsheet import BOM, Rows, write_rows
from cabinet.texts import Texts


def export(db: sqlite3.Connection, to_folder: Path, language: str, now: int) -> list[Path]:
    """Write all the files or none, from one consistent reading of the store, and return their paths."""
    separator = Texts(language)("store.csv_separator")  # what a spreadsheet in that language expects
    folder = files.next_numbered(to_folder, f"cabinet-{local_time(now).date()}-", digits=2)
    folder.mkdir()
    try:
        with schema.transaction(db, "DEFERRED"):
            checksums.verify(db)
            state = read_state(db)
            sheets = {"plays": _plays(db, state), "books": _books(db, state), "days": _days(db), "audit": _audit(db)}
            for name, rows in sheets.items():
                with (
                    files.replacing(folder / f"{name}.csv") as draft,
                    draft.open("w", encoding="utf-8", newline="") as stream,
                ):
                    stream.write(BOM)
                    write_rows(stream, _signed(rows, identity_of(state)), separator)
        files.sync(to_folder)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return [folder / f"{name}.csv" for name in sheets]


def _signed(rows: Rows, cabinet: Identity) -> Rows:
    """Add the cabinet's name and id as the last two columns."""
    for number, row in enumerate(rows):
        yield *row, *((cabinet.name, cabinet.id) if number else ("cabinet", "cabinet_id"))


def _plays(db: sqlite3.Connection, state: State) -> Rows:
    """Yield a row for each player. The price is only in the first player's row, so that the column adds up."""
    events = {event.id: event.name for event in state.events}
    yield (
        *("play", "started", "day", "event", "game", "board", "outcome", "cents", "gift_credits"),
        *("player", "name", "score", "ticks", "on_boards"),
    )
    query = f"""
        SELECT p.id, at, p.day, event, game, p.board, outcome, cents, gifts,
               s.id % {IDS_PER_PLAY} + 1, name, points, s.ticks, listed
        FROM plays AS p LEFT JOIN scores AS s ON s.id >= p.id * {IDS_PER_PLAY} AND s.id < (p.id + 1) * {IDS_PER_PLAY}
        ORDER BY p.id"""
    for play, at, day, event, game, board, outcome, cents, gifts, player, *score in db.execute(query):
        paid = (cents, gifts) if player in (None, 1) else (0, 0)
        yield play, stamp(at), date_of(day), events.get(event, ""), game, board, outcome, *paid, player, *score


def _books(db: sqlite3.Connection, state: State) -> Rows:
    yield "period", "opened", "closed", *Totals._fields
    yield "lifetime", "", "", *state.lifetime
    yield state.period_number, _when(state.period_opened_at), "", *state.period
    for period in read_periods(db):
        yield period.number, _when(period.opened_at), stamp(period.closed_at), *period.totals


def _days(db: sqlite3.Connection) -> Rows:
    yield "day", "game", "cents", "spent_cents", "plays", "mean_seconds"
    for day, game, *sums in db.execute(f"SELECT day, game, {FIGURE_SUMS} FROM days GROUP BY day, game ORDER BY 1, 2"):
        figures = Figures(*sums)
        yield date_of(day), game, figures.cents, figures.spent_cents, figures.plays, figures.mean_seconds


def _audit(db: sqlite3.Connection) -> Rows:
    yield AuditLine._fields
    for line in read_audit(db, AUDIT_LINES):
        yield stamp(line.at), *line[1:]


def _when(seconds: int) -> str:
    return stamp(seconds) if seconds else ""
