"""Scores: look through the boards, take one entry off, or reset a board."""

from functools import partial

from cabinet.scenes.board_table import BoardChoice, turned
from cabinet.service.page import Menu, Page
from cabinet.service.widgets.listing import Listing, Row, row
from cabinet.service.widgets.waiting import ask_and_do
from cabinet.store.db.snapshot import Entry, Span
from cabinet.ui.palette import LIGHT_RED, ORANGE, lighter


def played_boards(menu: Menu) -> list[BoardChoice]:
    return [
        BoardChoice(menu.catalogue[game], name, Span.ALL_TIME)
        for game, name in menu.store.scores.boards()
        if game in menu.catalogue
    ]


def _full_title(menu: Menu, board: BoardChoice) -> str:
    texts = menu.screen.texts
    return f"{texts(f'{board.game.id}.title')}: {board.game.board_title(texts, board.name)}"


def scores_page(menu: Menu) -> Page:
    def board_row(board: BoardChoice) -> Row:
        title, whose = _full_title(menu, board), "event_board" if menu.store.events.running else "board"
        words = menu.text(f"help.{whose}", board=title)
        line = Row(f"{board.game.id}.{board.name}", title, words, colour=lighter(board.game.colour), free=True)
        return line._replace(act=lambda: menu.open(_Entries(menu, board)))

    return Listing(
        menu, "scores", lambda: [board_row(board) for board in played_boards(menu)], ORANGE, empty="no_scores"
    )


class _Entries(Listing):
    def __init__(self, menu: Menu, board: BoardChoice) -> None:
        super().__init__(menu, lambda: menu.screen.texts(f"{board.game.id}.title"), self._lines, board.game.colour)
        self._board = board

    def _lines(self) -> list[Row]:
        menu, (game, name, span), scores = self.menu, self._board, self.menu.store.scores
        reset = partial(scores.reset_board, game.id, name)
        ask_to_reset = partial(ask_and_do, menu, "reset_board", reset, board=_full_title(menu, self._board))
        return [
            row(menu, "span", value=menu.screen.texts(f"span.{span}"), nudge=self._turn),
            *(self._entry_row(place, entry) for place, entry in enumerate(scores.top(game.id, name, span), 1)),
            row(menu, "reset_board", ask_to_reset, colour=LIGHT_RED),
        ]

    def _turn(self, by: int) -> None:
        self._board = turned(self._board, by)

    def _entry_row(self, place: int, entry: Entry) -> Row:
        menu, delete = self.menu, partial(self.menu.store.scores.delete, entry)
        act = partial(ask_and_do, menu, "delete_score", delete, name=entry.name, points=entry.points)
        words = menu.text("help.delete_score")
        return Row(f"place.{place}", f"{place}.  {entry.name}", words, str(entry.points), act, "delete", free=True)
