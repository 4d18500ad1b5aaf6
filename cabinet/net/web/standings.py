"""What the public may see of the store: the boards and the last few scores. No page is given anything else."""

import sqlite3
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from cabinet.games.catalogue import Catalogue
from cabinet.games.game import Game
from cabinet.scenes.score_words import score_unit, time_words
from cabinet.store.db.snapshot import IDS_PER_PLAY, BoardKey, Entry, Span, checked_entry, read_lines
from cabinet.store.db.state import State
from cabinet.texts import Texts

MAX_LATEST = 3
_LATEST_PLAYS = 200  # how far back to look for them


class Row(NamedTuple):
    """A score as it is shown. Its id is left out, since ids count the plays and so hint at the takings."""

    name: str
    points: int
    time: str  # empty unless it breaks ties


class Panel(NamedTuple):
    """One board over one span."""

    game: str
    board: str
    span: Span
    game_title: str
    title: str
    label: str  # the span in words
    unit: str
    rows: tuple[Row, ...]
    in_every_tab: bool = False  # it is the only span that the board has
    is_repeat: bool = False  # a longer span shows the same, so a television leaves it out


class Latest(NamedTuple):
    game: str
    game_title: str
    row: Row


class StoredBoard(NamedTuple):
    lines: Mapping[Span, tuple[Entry, ...]]
    daily: bool


class Standings:
    """The running event's boards, or else the bar's."""

    def __init__(self, db: sqlite3.Connection, state: State, today: int, games: Catalogue, texts: Texts) -> None:
        self._event, self._texts = state.event, texts
        self._games = _games_on(state, games)
        found = db.execute("SELECT id, game, board, daily FROM boards WHERE event = ?", (state.running_event,))
        self._boards: dict[BoardKey, StoredBoard] = {
            (game, board): StoredBoard({span: read_lines(db, board_id, span, today) for span in Span}, bool(daily))
            for board_id, game, board, daily in sorted(found, key=lambda row: row[1:3])
        }
        self.latest = [] if state.event and state.event.frozen else self._read_latest(db, state, today)

    def as_json(self) -> list[dict[str, Any]]:
        """Return the all-time boards that have entries, as `/api/boards` lists them."""
        return [
            {"game": game, "board": board, "entries": [{"name": line.name, "score": line.points} for line in lines]}
            for (game, board), stored in self._boards.items()
            if (lines := stored.lines[Span.ALL_TIME])
        ]

    def panels(self) -> list[Panel]:
        """Return the panels, the longest span first. A game with no score in a span has one empty panel there."""
        panels: list[Panel] = []
        for span in (Span.ALL_TIME,) if self._event else reversed(Span):
            for game in self._games.values():
                own = list(self._panels_of(game, span))
                has_daily = any(panel.game == game.id and panel.in_every_tab for panel in panels)
                panels += own if own or has_daily else [self._panel(game, "", span, ())]
        return panels

    def _panels_of(self, game: Game[Any], span: Span) -> Iterator[Panel]:
        for (game_id, board), (lines, daily) in self._boards.items():
            if game_id != game.id:
                continue
            if daily and not self._event:
                if span is Span.ALL_TIME and lines[Span.TODAY]:
                    panel = self._panel(game, board, Span.TODAY, lines[Span.TODAY])
                    yield panel._replace(in_every_tab=True, is_repeat=False)
            elif lines[span]:
                longer = {Span.TODAY: Span.WEEK, Span.WEEK: Span.ALL_TIME}.get(span)
                is_repeat = longer is not None and lines[span] == lines[longer]
                yield self._panel(game, board, span, lines[span])._replace(is_repeat=is_repeat)

    def _panel(self, game: Game[Any], board: str, span: Span, lines: tuple[Entry, ...]) -> Panel:
        texts, event = self._texts, self._event
        return Panel(
            game.id,
            board,
            span,
            game_title=texts(f"{game.id}.title"),
            title=game.board_title(texts, board) if board else "",
            label=texts(f"board.{span if event is None else 'final' if event.frozen else 'standings'}"),
            unit=score_unit(texts, game, board) if board else "",
            rows=tuple(self._row(game, line) for line in lines),
            is_repeat=span is not Span.ALL_TIME,
        )

    def _row(self, game: Game[Any], entry: Entry) -> Row:
        return Row(entry.name, entry.points, time_words(self._texts, entry.ticks) if game.faster_wins_ties else "")

    def _read_latest(self, db: sqlite3.Connection, state: State, today: int) -> list[Latest]:
        found = db.execute(
            "SELECT game, s.id, name, points, ticks"
            " FROM scores AS s NOT INDEXED CROSS JOIN boards ON boards.id = s.board"
            " WHERE s.id > (SELECT max(id) FROM scores) - ? AND listed AND event = ? AND day = ?"
            " ORDER BY s.id DESC LIMIT ?",
            (_LATEST_PLAYS * IDS_PER_PLAY, state.running_event, today, MAX_LATEST),
        )
        return [
            Latest(game, self._texts(f"{game}.title"), self._row(self._games[game], checked_entry(entry)))
            for game, *entry in found
            if game in self._games
        ]


def _games_on(state: State, games: Catalogue) -> dict[str, Game[Any]]:
    event = state.event
    on = [game for game in games if (game in event.games if event else state.settings.get(f"{game}.enabled", True))]
    return {game: games[game] for game in on or games}
