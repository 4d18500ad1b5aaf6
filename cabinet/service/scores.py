"""Scores: look through the boards, take one entry off, or reset a board."""

from functools import partial

from cabinet.games.registry import GAMES
from cabinet.scenes.board_table import turned
from cabinet.scenes.stage import Board
from cabinet.service.listing import Listing, Row, row
from cabinet.service.page import Desk, Page
from cabinet.service.waiting import ask_and_do
from cabinet.store.memory import Entry, Span
from cabinet.ui.palette import LIGHT_RED, ORANGE, lighter


def played_boards(desk: Desk) -> list[Board]:
    return [Board(GAMES[game], name, Span.ALL_TIME) for game, name in desk.store.scores.boards() if game in GAMES]


def _full_title(desk: Desk, board: Board) -> str:
    texts = desk.screen.texts
    return f"{texts(f'{board.game.id}.title')}: {board.game.board_title(texts, board.name)}"


def scores_page(desk: Desk) -> Page:
    def board_row(board: Board) -> Row:
        title, whose = _full_title(desk, board), "event_board" if desk.store.events.running else "board"
        words = desk.text(f"help.{whose}", board=title)
        line = Row(f"{board.game.id}.{board.name}", title, words, colour=lighter(board.game.colour), free=True)
        return line._replace(act=lambda: desk.open(_Entries(desk, board)))

    return Listing(
        desk, "scores", lambda: [board_row(board) for board in played_boards(desk)], ORANGE, empty="no_scores"
    )


class _Entries(Listing):
    def __init__(self, desk: Desk, board: Board) -> None:
        super().__init__(desk, lambda: desk.screen.texts(f"{board.game.id}.title"), self._lines, board.game.colour)
        self._board = board

    def _lines(self) -> list[Row]:
        desk, (game, name, span), scores = self.desk, self._board, self.desk.store.scores
        reset = partial(scores.reset_board, game.id, name)
        ask_to_reset = partial(ask_and_do, desk, "reset_board", reset, board=_full_title(desk, self._board))
        return [
            row(desk, "span", value=desk.screen.texts(f"span.{span}"), nudge=self._turn),
            *(self._entry_row(place, entry) for place, entry in enumerate(scores.top(game.id, name, span), 1)),
            row(desk, "reset_board", ask_to_reset, colour=LIGHT_RED),
        ]

    def _turn(self, by: int) -> None:
        self._board = turned(self._board, by)

    def _entry_row(self, place: int, entry: Entry) -> Row:
        desk, delete = self.desk, partial(self.desk.store.scores.delete, entry)
        act = partial(ask_and_do, desk, "delete_score", delete, name=entry.name, points=entry.points)
        words = desk.text("help.delete_score")
        return Row(f"place.{place}", f"{place}.  {entry.name}", words, str(entry.points), act, "delete", free=True)
