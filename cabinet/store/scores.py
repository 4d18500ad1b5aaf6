"""The leaderboards: the bar's, or the running event's. Every score is kept, so deleting one lets the next move up."""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cabinet.games.contract import Score
from cabinet.rude_names import is_rude
from cabinet.store.days import week_of
from cabinet.store.db import rows
from cabinet.store.db.snapshot import IDS_PER_PLAY, Champion, Entry, Span, read_top
from cabinet.store.db.state import BAR, OpenPlay
from cabinet.store.db.transaction import Transaction
from cabinet.store.db.writer import Done, Failed, Writer, ignore
from cabinet.store.settings import Settings

UNSIGNED = "---"
BAR_LETTERS, EVENT_LETTERS = 3, 12


class Placing(NamedTuple):
    """One player's entry, and where it stands on the leaderboards."""

    entry: Entry | None
    places: Mapping[Span, int]  # from 1, on each span whose top ten it is in

    @property
    def ranks(self) -> bool:
        """True if a name should be asked for."""
        return bool(self.places)

    @property
    def span(self) -> Span:
        """The longest span that it ranks on, which is the board to show; all time if it ranks on none."""
        return next((span for span in reversed(Span) if span in self.places), Span.ALL_TIME)

    @property
    def is_record(self) -> bool:
        return self.places.get(Span.ALL_TIME) == 1


class Scores:
    def __init__(self, writer: Writer, settings: Settings) -> None:
        self._writer = writer
        self._settings = settings

    def top(self, game: str, board: str, span: Span = Span.ALL_TIME) -> tuple[Entry, ...]:
        """Return up to ten entries, best first. Compare entries by `id`, since signing one changes its name."""
        found = self._writer.snapshot.boards.get((game, board))
        return found.tops[span] if found else ()

    def boards(self, game: str | None = None) -> list[tuple[str, str]]:
        """Return the (game, board) pairs that have entries, of one game or of all."""
        boards = self._writer.snapshot.boards
        return sorted(key for key, board in boards.items() if board.tops[Span.ALL_TIME] and game in (None, key[0]))

    def champion(self, game: str, board: str) -> Champion | None:
        """Return the board's best game, if its replay was kept."""
        found = self._writer.snapshot.boards.get((game, board))
        if found is None or found.replay is None:
            return None
        best = found.tops[Span.ALL_TIME][0]
        return Champion(best.name, best.points, found.replay)

    def is_saved(self, entry: Entry) -> bool:
        """Return False for a score that is only in memory, because the disk cannot be written."""
        saved_up_to = self._writer.snapshot.saved_up_to
        return saved_up_to is None or entry.id <= saved_up_to

    @property
    def name_letters(self) -> int:
        return BAR_LETTERS if self._writer.snapshot.state.running_event == BAR else EVENT_LETTERS

    def is_rude(self, name: str) -> bool:
        """Return whether the name filter is on and refuses this name."""
        return bool(self._settings["name_filter"]) and is_rude(name)

    def sign(self, entry: Entry, name: str, done: Done[Entry] = ignore) -> None:
        """Put a name on an entry, and answer with it as stored: cut to length, and unsigned if blank or rude."""
        letters = "".join(filter(str.isprintable, unicodedata.normalize("NFC", name[:100])))
        name = letters.strip()[: self.name_letters].rstrip()
        filtered = bool(self._settings["name_filter"])

        def work(transaction: Transaction) -> Entry:
            signed = UNSIGNED if not name or (filtered and is_rude(name)) else name
            transaction.db.execute("UPDATE scores SET name = ? WHERE id = ? AND listed", (signed, entry.id))
            _touch_board_of(transaction, entry)
            return entry._replace(name=signed)

        self._writer.write(work, done)

    def delete(self, entry: Entry, done: Done[None] = ignore, failed: Failed = ignore) -> None:
        """Take an entry off the boards and remove its name and replay. The play stays in the books."""

        def work(transaction: Transaction) -> None:
            transaction.db.execute("UPDATE scores SET listed = 0, name = ? WHERE id = ?", (UNSIGNED, entry.id))
            transaction.db.execute("DELETE FROM replays WHERE score = ?", (entry.id,))
            transaction.audit("score_deleted", game=_touch_board_of(transaction, entry))
            transaction.replays_touched = True

        self._writer.write(work, done, failed)

    def reset_board(self, game: str, board: str, done: Done[None] = ignore, failed: Failed = ignore) -> None:
        """Empty one board."""
        self._reset(game, board, done, failed)

    def reset_all(self, done: Done[None] = ignore, failed: Failed = ignore) -> None:
        """Empty every board on show. During an event, the bar's boards are left alone."""
        self._reset(None, None, done, failed)

    def _reset(self, game: str | None, board: str | None, done: Done[None], failed: Failed) -> None:
        which = {"event": self._writer.snapshot.state.running_event, "game": game, "board": board}
        boards = "SELECT id FROM boards WHERE event = :event AND (:game IS NULL OR (game = :game AND board = :board))"

        def work(transaction: Transaction) -> None:
            transaction.db.execute(f"UPDATE scores SET listed = 0 WHERE listed AND board IN ({boards})", which)
            transaction.db.execute(f"DELETE FROM replays WHERE board IN ({boards})", which)
            transaction.audit("scores_reset", game=game or "")
            transaction.all_boards_touched = transaction.replays_touched = True

        self._writer.write(work, done, failed)


def enter_scores(
    transaction: Transaction,
    play: OpenPlay,
    scores: Sequence[Score],
    keys: Sequence[tuple[int, int]],
    replay: bytes | None,
    daily: bool,
) -> tuple[Placing, ...]:
    """Store a finished play's scores, unsigned, and say where each stands once all are in."""
    board = board_id(transaction, play.event, play.game, play.board)
    frozen = any(event.frozen for event in transaction.state.events if event.id == play.event)
    entries = [Entry(play.id * IDS_PER_PLAY + n, UNSIGNED, score.points, score.ticks) for n, score in enumerate(scores)]
    for entry, score, key in zip(entries, scores, keys, strict=True):
        listed = score.ranks and score.points > 0 and not frozen
        when = {"day": transaction.day, "week": week_of(transaction.day)}
        place = {"board": board, "rank": key[0], "tie": key[1], "listed": listed}
        rows.upsert(transaction.db, "scores", entry._asdict() | when | place)
    tops = {span: read_top(transaction.db, board, span, transaction.day) for span in Span}
    placings = tuple(
        Placing(entry, {span: top.index(entry) + 1 for span, top in tops.items() if entry in top}) for entry in entries
    )
    if any(placing.is_record for placing in placings):
        transaction.db.execute("DELETE FROM replays WHERE board = ?", (board,))
        if replay:
            rows.insert(
                transaction.db, "replays", {"board": board, "score": tops[Span.ALL_TIME][0].id, "replay": replay}
            )
        transaction.replays_touched = True
    if play.event == transaction.state.running_event:
        transaction.boards_touched[play.game, play.board] = board
    return placings


def board_id(transaction: Transaction, event: int, game: str, board: str) -> int:
    """Return a board's id, creating the board if it is new."""
    key = (event, game, board)
    transaction.db.execute("INSERT OR IGNORE INTO boards (event, game, board) VALUES (?, ?, ?)", key)
    return int(
        transaction.db.execute("SELECT id FROM boards WHERE (event, game, board) = (?, ?, ?)", key).fetchone()[0]
    )


def _touch_board_of(transaction: Transaction, entry: Entry) -> str:
    """Mark the entry's board to be read again, and return its game."""
    query = "SELECT id, event, game, board FROM boards WHERE id = (SELECT board FROM scores WHERE id = ?)"
    found, event, game, board = transaction.db.execute(query, (entry.id,)).fetchone() or (0, None, "", "")
    if event == transaction.state.running_event:
        transaction.boards_touched[game, board] = found
    return str(game)
