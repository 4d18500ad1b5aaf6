"""The client's export: one event's ranking and participants as CSV, and its report. Nothing of the bar's is in it."""

import csv
import re
import unicodedata
from contextlib import suppress
from pathlib import Path

from cabinet import files
from cabinet.errors import BadInput
from cabinet.events.report import board_titles, report_html
from cabinet.games.catalogue import Catalogue
from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.store.days import stamp
from cabinet.store.db.snapshot import UNSIGNED
from cabinet.store.db.state import Event
from cabinet.store.event_results import Results
from cabinet.store.spreadsheet import Amount, Rows, csv_for_spreadsheet
from cabinet.texts import Texts

RANKING, PARTICIPANTS, REPORT = "ranking.csv", "participants.csv", "report.html"


def write_export(results: Results, games: Catalogue, texts: Texts, folder: Path) -> list[Path]:
    """Write the three files into a folder, in place of an earlier export of this event. Returns their paths."""
    if _holds_another_event(folder / RANKING, results.event):
        raise BadInput(f"{folder} holds the {RANKING} of another event: choose another folder")
    contents = {
        folder / RANKING: csv_for_spreadsheet(_ranking(results, games, texts), texts),
        folder / PARTICIPANTS: csv_for_spreadsheet(_participants(results), texts),
        folder / REPORT: report_html(results, games, texts).encode(),
    }
    files.make_folder(folder)
    new = [path for path in contents if not path.exists()]
    try:
        for path, content in contents.items():
            files.write_whole(path, content)
    except OSError:
        for path in new:
            with suppress(OSError):
                path.unlink()
        raise
    return list(contents)


def new_export_folder(top: Path, event: Event) -> Path:
    """Return a folder that is not yet on a stick. Its name is in plain ASCII, which any file system takes."""
    plain = unicodedata.normalize("NFKD", event.name).encode("ascii", "ignore").decode().lower()
    return files.next_numbered(top, "-".join(["event", *re.findall(r"[a-z0-9]+", plain)]) + "_", digits=1)


def _holds_another_event(ranking: Path, event: Event) -> bool:
    if not ranking.is_file():
        return False
    header, *lines = ranking.read_text(encoding="utf-8-sig", errors="replace").splitlines() or [""]
    if not (start := re.match(r"event(\W)", header)):
        return bool(header)
    return any(row[0] not in (event.name, f"'{event.name}") for row in csv.reader(lines[:1], delimiter=start[1]) if row)


def _kept_as_text(typed: str) -> str:
    """Mark digits that a spreadsheet would spoil as a number: those with a leading zero, and very long ones."""
    return f"'{typed}" if re.fullmatch(r"0\d+|\d{12,}", typed) else typed


def _ranking(results: Results, games: Catalogue, texts: Texts) -> Rows:
    """Yield a row for each place. An unsigned score has no name, and a game that made no score has no score."""
    yield "event", "game", "board", "place", "name", "score", "seconds", "cabinet", "cabinet_id"
    whose = results.cabinet.name, results.cabinet.id
    for board, ranking in results.rankings.items():
        where = results.event.name, *board_titles(board, games, texts)
        for place, entry, has_score in ranking:
            name = "" if entry.name == UNSIGNED else _kept_as_text(entry.name)
            seconds = Amount(entry.ticks * 100 // TICKS_PER_SECOND, texts("money.point"))
            yield *where, place, name, entry.points if has_score else None, seconds, *whose


def _participants(results: Results) -> Rows:
    """Yield a row for each guest who consented. A field that was asked for only earlier keeps its column."""
    answered = (label for guest in results.participants for label in guest.details)
    labels = list(dict.fromkeys([*results.event.fields, *answered]))
    yield "event", "name", *labels, "consented_at", "consent", "cabinet", "cabinet_id"
    whose = results.cabinet.name, results.cabinet.id
    for guest in results.participants:
        details = (_kept_as_text(guest.details.get(label, "")) for label in labels)
        yield results.event.name, _kept_as_text(guest.name), *details, stamp(guest.at), guest.consent, *whose
