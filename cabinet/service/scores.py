"""Scores: look through the boards, take one entry off, reset a board, or show them all at a prize-giving."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.games.registry import GAMES
from cabinet.scenes.board_table import draw_board
from cabinet.scenes.stage import Board
from cabinet.service.dialogs import ask_and_do
from cabinet.service.listing import Listing, Row, row
from cabinet.service.page import BACK, Desk, Keys, Page
from cabinet.sounds import Sound
from cabinet.store.memory import Entry, Span
from cabinet.ui.hints import Icon
from cabinet.ui.palette import LIGHT_RED, ORANGE, lighter
from cabinet.ui.screen import Hint

_SPANS = list(Span)


def _boards(desk: Desk) -> list[Board]:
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

    return Listing(desk, "scores", lambda: [board_row(board) for board in _boards(desk)], ORANGE, empty="no_scores")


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
        self._board = self._board._replace(span=_SPANS[(_SPANS.index(self._board.span) + by) % len(_SPANS)])

    def _entry_row(self, place: int, entry: Entry) -> Row:
        desk, delete = self.desk, partial(self.desk.store.scores.delete, entry)
        act = partial(ask_and_do, desk, "delete_score", delete, name=entry.name, points=entry.points)
        words = desk.text("help.delete_score")
        return Row(f"place.{place}", f"{place}.  {entry.name}", words, str(entry.points), act, "delete", free=True)


class PrizeGiving(Page):
    """The running event's boards as the players know them."""

    patience_ticks = 5 * 60 * TICKS_PER_SECOND  # speeches take their time

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "prizes")
        self._boards = _boards(desk)
        self._turn_to(0)

    @staticmethod
    def show(desk: Desk) -> None:
        if _boards(desk):
            desk.sound(Sound.RECORD)
            desk.open(PrizeGiving(desk))
        else:
            desk.deny(desk.text("say.no_scores"))

    def _turn_to(self, place: int) -> None:
        self._place, self.age_ticks = place % len(self._boards), 0
        self._board = self._boards[self._place]
        self.colour = self._board.game.colour

    @property
    def heading(self) -> str:
        return self.screen.texts(f"{self._board.game.id}.title")

    @property
    def cursor(self) -> str:
        return f"{self._board.game.id}.{self._board.name}"

    @property
    def help(self) -> str:
        return self.desk.text("help.prize_board", n=self._place + 1, total=len(self._boards))

    @property
    def hints(self) -> Sequence[Hint]:
        return (Icon.SIDEWAYS, "service.hint.next"), BACK

    def step(self, keys: Keys) -> None:
        if keys.back:
            self.back()
        elif (keys.across and not keys.repeated) or keys.ok:
            self._turn_to(self._place + (keys.across or 1))
            self.desk.sound(Sound.SIGNED)

    def draw(self, area: Rect) -> None:
        draw_board(self.desk.stage, area, self._board, self.age_ticks)
