"""The prize-giving: a show for the running event's guests, so no way out of it leads into the menu without the PIN."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.scenes.board_table import BoardChoice
from cabinet.scenes.page_frame import HEADING_HEIGHT, MARGIN, draw_brand
from cabinet.scenes.sounds import Sound
from cabinet.service.frame import frame_layout
from cabinet.service.page import Keys, Menu, Page
from cabinet.service.pages.pin import PinGate
from cabinet.service.pages.prize_acts import Act, BoardAct, RaffleAct
from cabinet.service.widgets.waiting import wait
from cabinet.store.db.snapshot import Span
from cabinet.store.db.state import Event
from cabinet.store.event_results import Results, guest_names
from cabinet.ui.hints import Icon
from cabinet.ui.palette import INK
from cabinet.ui.screen import Hint
from cabinet.ui.targets import Targets
from hardware.ports import BIT

STAGE_TARGET = "stage"
LINGER_TICKS = TICKS_PER_SECOND // 2  # a double press neither gives away two places nor draws two prizes


def open_prize_giving(menu: Menu, event: Event) -> None:
    """Read the results, and put the show in the place of every page of the menu."""

    def begin(results: Results) -> None:
        if acts := _acts(menu, results):
            menu.sound(Sound.SIGNED)
            behind, menu.pages[:] = menu.pages[:], []
            menu.open(PrizeGiving(menu, acts, behind))
        else:
            menu.deny(menu.text("say.no_scores"))

    wait(menu, "prizes", partial(menu.store.events.results, event), begin)


def _acts(menu: Menu, results: Results) -> list[Act]:
    acts: list[Act] = []
    for (game, board), ranking in results.rankings.items():
        if game in menu.catalogue and (scored := [line for line in ranking if line.has_score]):
            acts.append(BoardAct(menu, BoardChoice(menu.catalogue[game], board, Span.ALL_TIME), scored))
    names = guest_names(results.rankings)
    return [*acts, RaffleAct(menu, results.event, names)] if names else acts


class PrizeGiving(Page):
    patience_ticks = 15 * 60 * TICKS_PER_SECOND  # speeches take their time
    tests_coins = False  # the guests are standing round it
    takes_service = True
    framed = False

    def __init__(self, menu: Menu, acts: Sequence[Act], behind: Sequence[Page]) -> None:
        """`behind` holds the pages that the PIN brings back."""
        super().__init__(menu, "prizes")
        self._acts, self._behind = acts, behind
        self._act = acts[0]

    @property
    def cursor(self) -> str:
        return self._act.cursor

    @property
    def hints(self) -> Sequence[Hint]:
        others = [(Icon.SIDEWAYS, "hint.choose")] if len(self._acts) > 1 else []
        return *others, (Icon.A, self._act.verb), (Icon.B, "service.hint.leave")

    def targets(self, area: Rect) -> Targets:
        return {STAGE_TARGET: self._stage()}

    def step(self, keys: Keys) -> None:
        act = self._act
        act.step()
        if keys.back or self.menu.diagnostics.reading.pressed & BIT["service"]:
            self.back()
        elif act.roll:
            return
        elif keys.across and not keys.repeated:
            self._turn(keys.across)
        elif (keys.ok or keys.target == STAGE_TARGET) and act.ticks >= LINGER_TICKS:
            if act.is_over:
                self._turn(1)
            else:
                act.advance()

    def back(self) -> None:
        super().back()
        if self.menu.store.pin.is_set:
            self.menu.open(PinGate(self.menu, self._bring_back_the_menu))

    def _bring_back_the_menu(self, menu: Menu) -> Page:
        menu.pages += self._behind[:-1]
        return self._behind[-1]

    def _turn(self, by: int) -> None:
        self._act = self._acts[(self._acts.index(self._act) + by) % len(self._acts)]
        self.menu.sound(Sound.SIGNED)

    def _stage(self) -> Rect:
        bottom = frame_layout(self.screen, self.menu.by_touch).keys.top
        return Rect(MARGIN, HEADING_HEIGHT + 2, self.screen.rect.width - 2 * MARGIN, bottom - HEADING_HEIGHT - 2)

    def draw(self, area: Rect) -> None:
        screen, act = self.screen, self._act
        screen.backdrop()
        act.draw(self._stage())
        room = draw_brand(self.menu.context)
        screen.heading(act.heading, (room.centerx, room.top), act.colour, width=room.width)
        keys = frame_layout(screen, self.menu.by_touch).keys
        screen.fill(INK, keys)
        if not self.menu.by_touch:
            screen.hints(self.hints, keys.inflate(-4, 0))
