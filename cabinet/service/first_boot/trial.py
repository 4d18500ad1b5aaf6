"""The trial of a wiring that was chosen in the menu. It stays only if the owner can still reach and work the menu."""

from collections.abc import Callable, Sequence

from pygame import Rect

from cabinet.games.contract import BUTTONS, TICKS_PER_SECOND, countdown_seconds
from cabinet.service.page import Keys, Menu, Page
from cabinet.service.widgets.dialogs import Question, draw_owl_saying
from cabinet.ui.palette import GREY, ORANGE
from cabinet.ui.screen import Hint
from hardware.ports import BIT

TRIAL_TICKS = 60 * TICKS_PER_SECOND


class Trial(Page):
    takes_service = True
    tests_coins = False

    def __init__(self, menu: Menu, keep: Callable[[], object]) -> None:
        super().__init__(menu, "wiring_trial", ORANGE)
        self._keep = keep
        self._opened_tick = menu.screen.tick
        store = menu.store
        self._needs_service = not (store.pin.is_set or store.milestones.setup_is_under_way)

    @property
    def cursor(self) -> str:
        return "trial"

    @property
    def hints(self) -> Sequence[Hint]:
        return ()

    @property
    def left_ticks(self) -> int:
        """It counts on under the question, since a miswired switch may be pressing keys by itself."""
        return TRIAL_TICKS - (self.screen.tick - self._opened_tick)

    def step(self, keys: Keys) -> None:
        reading = self.menu.diagnostics.reading
        other_way_in = reading.held & BUTTONS == BUTTONS or bool(reading.touches)
        if reading.pressed & BIT["service"] or (other_way_in and not self._needs_service):
            self.menu.open(Question(self.menu, self.title, self.menu.text("ask.keep_wiring"), self._keep))

    def draw(self, area: Rect) -> None:
        screen = self.screen
        inside = screen.panel(area, self.colour)
        words = self.menu.text("say.trial_service" if self._needs_service else "say.trial_chord")
        draw_owl_saying(screen, Rect(inside.topleft, (inside.width, inside.height - 12)), words)
        seconds = screen.texts("name.time_left", n=countdown_seconds(max(0, self.left_ticks)))
        screen.text(seconds, (inside.centerx, inside.bottom - 11), GREY, "centre")
