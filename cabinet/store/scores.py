"""The leaderboards: the bar's, or the running event's. Every score is kept, so deleting one lets the next move up."""

import sqlite3
import unicodedata
from collections.abc import Mapping, Sequence

from cabinet.games.contract import TICKS_PER_SECOND, Score
from cabinet.rude_names import is_rude
from cabinet.store import guests, names
from cabinet.store.days import week_of
from cabinet.store.db import rows
from cabinet.store.db.snapshot import IDS_PER_PLAY, UNSIGNED, Champion, Crown, Entry, Span, read_top
from cabinet.store.db.state import BAR, OpenPlay
from cabinet.store.db.transaction import Transaction
from cabinet.store.db.writer import Done, Failed, Writer, ignore
from cabinet.store.placings import Placing, read_placing, read_score
from cabinet.store.settings import Settings
from cabinet.texts import Refusal

__all__ = ["BAR_LETTERS", "EVENT_LETTERS", "UNSIGNED", "Placing", "Scores", "board_id", "enter_scores"]

BAR_LETTERS, EVENT_LETTERS = 3, 12


class Scores:
    def __init__(self, writer: Writer, settings: Settings) -> None:
        self._writer = writer
        self._settings = settings

    def top(self, game: str, board: str, span: Span = Span.ALL_TIME) -> tuple[Entry, ...]:
        """Return up to ten entries, best first. Compare entries by `id`, since signing one changes its name."""
        found = self._writer.snapshot.boards.get((game, board))
        return found.tops[span] if found else ()

    def lines(self, game: str, board: str, span: Span = Span.ALL_TIME) -> tuple[Entry, ...]:
        """Return the board as players see it: up to ten entries, best first, with only the best of each name."""
        found = self._writer.snapshot.boards.get((game, board))
        return found.lines[span] if found else ()

    def crowns(self, game: str, board: str) -> tuple[Crown, ...]:
        """Return the last few times that the board's record passed from one name to another, the latest first."""
        found = self._writer.snapshot.boards.get((game, board))
        return found.crowns if found else ()

    def is_daily(self, game: str, board: str) -> bool:
        """Return whether only a name's first try of the day counts on this board."""
        found = self._writer.snapshot.boards.get((game, board))
        return found is not None and found.daily

    @property
    def today(self) -> int:
        """The business day."""
        return self._writer.snapshot.today

    @property
    def revision(self) -> int:
        """A number that changes with every write to the store, another process's too."""
        return self._writer.snapshot.state.changes

    def wait_ticks(self, usual_ticks: int) -> int:
        """Return how long a screen waits when left alone: as long as the running event says, or else as usual."""
        event = self._writer.snapshot.state.event
        return event.wait_seconds * TICKS_PER_SECOND if event and event.wait_seconds else usual_ticks

    def placing(self, score_id: int, done: Done[Placing], failed: Failed = ignore) -> None:
        """Read where a score stands, under the name that it has by then."""
        today = self.today
        self._writer.read(lambda db: read_placing(db, score_id, today), done, failed)

    def recent_names(self, done: Done[tuple[str, ...]], failed: Failed = ignore) -> None:
        """Read the names that signed last in the bar, in any game, the latest first. A guest's is never among them."""
        self._writer.read(names.read_recent_names, done, failed)

    def history(self, score_id: int, name: str, done: Done[names.History], failed: Failed = ignore) -> None:
        """Read what a name has done before, on the board of a score that it may be about to sign."""

        def query(db: sqlite3.Connection) -> names.History:
            score = read_score(db, score_id)
            return names.read_history(db, name, score.board, score.day, score.id) if score else names.History()

        self._writer.read(query, done, failed)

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

    def sign(
        self,
        entry: Entry | int,
        name: str,
        done: Done[Entry] = ignore,
        failed: Failed = ignore,
        *,
        details: Mapping[str, str] | None = None,
        consent: bool = False,
    ) -> None:
        """Put a name on a score, given as an entry or by its id. A command's store can do this beside a cabinet.

        Answers with the entry as stored: in capitals, cut to length, and unsigned if the name is blank or rude. The
        first name stays. A guest's `details`, by the labels in `Event.fields`, are stored only with `consent`, which
        can also follow in a second call under the same name.
        """
        score_id = entry if isinstance(entry, int) else entry.id
        filtered, given = bool(self._settings["name_filter"]), dict(details or {})

        def work(transaction: Transaction) -> Entry:
            score = read_score(transaction.db, score_id)
            if score is None:
                raise Refusal("store.no_such_score")
            event = next((event for event in transaction.state.events if event.id == score.event), None)
            kept = guests.checked_details(event, given) if event and event.consent and consent else None
            wanted = tidy_name(name, BAR_LETTERS if score.event == BAR else EVENT_LETTERS)
            if wanted in ("", UNSIGNED) or (filtered and is_rude(wanted)):
                return score.entry
            if score.name == UNSIGNED and (score.listed or score.also_ran):
                names.put_name(transaction, score, wanted)
                _touch_board(transaction, score.board)
                score = score._replace(name=wanted)
            if event and kept is not None and score.name == wanted:
                guests.write_consent(transaction, event, score.id, kept)
            return score.entry

        self._writer.write(work, done, failed)

    def delete(self, entry: Entry, done: Done[None] = ignore, failed: Failed = ignore) -> None:
        """Take an entry off the boards and remove its name, details and replay. The play stays in the books."""

        def work(transaction: Transaction) -> None:
            db, score = transaction.db, read_score(transaction.db, entry.id)
            db.execute("UPDATE scores SET listed = 0, also_ran = 0, name = ? WHERE id = ?", (UNSIGNED, entry.id))
            db.execute("DELETE FROM replays WHERE score = ?", (entry.id,))
            db.execute("DELETE FROM guests WHERE score = ?", (entry.id,))
            if score and score.name != UNSIGNED:
                names.mark_all_lines(db, score.board, score.name)
            transaction.audit("score_deleted", game=_touch_board(transaction, score.board) if score else "")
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
            transaction.db.execute(f"UPDATE scores SET also_ran = 0 WHERE also_ran AND board IN ({boards})", which)
            transaction.db.execute(f"DELETE FROM replays WHERE board IN ({boards})", which)
            transaction.audit("scores_reset", game=game or "")
            transaction.all_boards_touched = transaction.replays_touched = True

        self._writer.write(work, done, failed)


def tidy_name(name: str, max_letters: int) -> str:
    """Return a name as it is stored: printable capitals and single spaces, so that one guest has one spelling."""
    letters = "".join(filter(str.isprintable, unicodedata.normalize("NFC", name[:100].upper())))
    return " ".join(letters.split())[:max_letters].rstrip()


def enter_scores(
    transaction: Transaction,
    play: OpenPlay,
    scores: Sequence[Score],
    keys: Sequence[tuple[int, int]],
    replay: bytes | None,
    daily: bool,
) -> tuple[Placing, ...]:
    """Store a finished play's scores, unsigned, and say where each stands once all are in."""
    db, board = transaction.db, board_id(transaction, play.event, play.game, play.board)
    if daily:
        db.execute("UPDATE boards SET daily = 1 WHERE id = ? AND NOT daily", (board,))
    frozen = any(event.frozen for event in transaction.state.events if event.id == play.event)
    old_top = read_top(db, board, Span.ALL_TIME, transaction.day)
    entries = [Entry(play.id * IDS_PER_PLAY + n, UNSIGNED, score.points, score.ticks) for n, score in enumerate(scores)]
    for entry, score, key in zip(entries, scores, keys, strict=True):
        listed = score.ranks and score.points > 0 and not frozen
        also_ran = play.event != BAR and not listed and not frozen
        when = {"day": transaction.day, "week": week_of(transaction.day)}
        place = {"board": board, "rank": key[0], "tie": key[1], "listed": listed, "also_ran": also_ran}
        rows.upsert(db, "scores", entry._asdict() | when | place)
    top = read_top(db, board, Span.ALL_TIME, transaction.day)
    if top and top[0] in entries:
        db.execute("UPDATE scores SET beat = ? WHERE id = ?", (old_top[0].id if old_top else 0, top[0].id))
        db.execute("DELETE FROM replays WHERE board = ?", (board,))
        if replay:
            rows.insert(db, "replays", {"board": board, "score": top[0].id, "replay": replay})
        transaction.replays_touched = True
    if play.event == transaction.state.running_event:
        transaction.boards_touched[play.game, play.board] = board
    return tuple(read_placing(db, entry.id, transaction.day) for entry in entries)


def board_id(transaction: Transaction, event: int, game: str, board: str) -> int:
    """Return a board's id, creating the board if it is new."""
    key = (event, game, board)
    transaction.db.execute("INSERT OR IGNORE INTO boards (event, game, board) VALUES (?, ?, ?)", key)
    return int(
        transaction.db.execute("SELECT id FROM boards WHERE (event, game, board) = (?, ?, ?)", key).fetchone()[0]
    )


def _touch_board(transaction: Transaction, board: int) -> str:
    """Mark a board to be read again, and return its game."""
    event, game, name = transaction.db.execute(
        "SELECT event, game, board FROM boards WHERE id = ?", (board,)
    ).fetchone()
    if event == transaction.state.running_event:
        transaction.boards_touched[game, name] = board
    return str(game)
