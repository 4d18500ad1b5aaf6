"""The running event's boards as the players know them, one after another."""

from collections.abc import Sequence

from pygame import Rect

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.scenes.board_table import draw_board
from cabinet.scenes.sounds import Sound
from cabinet.service.page import BACK, Keys, Menu, Page
from cabinet.service.pages.scores import played_boards
from cabinet.ui.hints import Icon
from cabinet.ui.screen import Hint


class PrizeGiving(Page):
    patience_ticks = 5 * 60 * TICKS_PER_SECOND  # speeches take their time
    tests_coins = False  # the guests are standing round it

    def __init__(self, menu: Menu) -> None:
        super().__init__(menu, "prizes")
        self._boards = played_boards(menu)
        self._turn_to(0)

    @staticmethod
    def show(menu: Menu) -> None:
        if played_boards(menu):
            menu.sound(Sound.RECORD)
            menu.open(PrizeGiving(menu))
        else:
            menu.deny(menu.text("say.no_scores"))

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
        return self.menu.text("help.prize_board", n=self._place + 1, total=len(self._boards))

    @property
    def hints(self) -> Sequence[Hint]:
        return (Icon.SIDEWAYS, "service.hint.next"), BACK

    def step(self, keys: Keys) -> None:
        if keys.back:
            self.back()
        elif (keys.across and not keys.repeated) or keys.ok:
            self._turn_to(self._place + (keys.across or 1))
            self.menu.sound(Sound.SIGNED)

    def draw(self, area: Rect) -> None:
        draw_board(self.menu.context, area, self._board)
