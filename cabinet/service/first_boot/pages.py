"""The pages that only the set-up has. The rest of it is made of the menu's own."""

from collections.abc import Callable, Sequence

from pygame import Rect

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.scenes.sounds import Sound
from cabinet.service.page import Keys, Menu, Page, Title
from cabinet.service.pages.remap import Wizard
from cabinet.service.widgets.dialogs import Notice, Question
from cabinet.service.widgets.listing import Listing, Rows
from cabinet.ui.hints import Icon
from cabinet.ui.owl import OWL_SIZE, draw_owl
from cabinet.ui.palette import GREEN, LIGHT_YELLOW, SILVER, SLATE, WHITE, YELLOW
from cabinet.ui.screen import Hint
from cabinet.ui.targets import BACK_TARGET
from hardware.ports import BIT, Controls, TouchPhase

SKIP_QUESTION_TICKS = 15 * TICKS_PER_SECOND
_PIP_PITCH = 16


class Welcome(Page):
    """Waits for any input at all, mapped or not, or for a finger."""

    tests_coins = False

    def __init__(
        self,
        menu: Menu,
        controls: Controls,
        by_stick: Callable[[], object],
        by_touch: Callable[[], object],
        skip: Callable[[], object],
    ) -> None:
        super().__init__(menu, "welcome", GREEN)
        self._controls, self._by_stick, self._by_touch, self._skip = controls, by_stick, by_touch, skip
        self._stepped_tick = menu.screen.tick
        controls.start_capture()

    @property
    def cursor(self) -> str:
        return "welcome"

    @property
    def hints(self) -> Sequence[Hint]:
        return (Icon.STICK, "service.hint.begin"), (Icon.B, "service.hint.skip_setup")

    def step(self, keys: Keys) -> None:
        reading, pushed = self.menu.diagnostics.reading, self._controls.captured()
        if self.screen.tick > self._stepped_tick + 1:  # it was meant for the question that lay on top
            pushed = None
        self._stepped_tick = self.screen.tick
        if keys.back or keys.target == BACK_TARGET:
            self._skip()
        elif any(touch.phase is TouchPhase.DOWN for touch in reading.touches):
            self._by_touch()
        elif pushed and not reading.pressed & (BIT["coin"] | BIT["coin2"]):
            self.menu.sound(Sound.PICK)
            self._by_stick()

    def closed(self) -> None:
        self._controls.stop_capture()

    def draw(self, area: Rect) -> None:
        screen, menu = self.screen, self.menu
        inside = screen.panel(area, self.colour).inflate(-12, 0)
        scale = 2 if inside.height >= 2 * OWL_SIZE[1] + 70 else 1
        feet = inside.centery + (OWL_SIZE[1] * scale - 62) // 2
        draw_owl(screen, (inside.centerx, feet), scale)
        call = Rect(inside.left, feet + 6, inside.width, 24)
        screen.paragraph(menu.text("say.welcome"), call, SILVER, middle=True)
        colour = LIGHT_YELLOW if screen.blink() else WHITE
        screen.paragraph(menu.text("say.welcome_begin"), call.move(0, 28), colour, middle=True)


class SkipQuestion(Question):
    """Asks whether to skip. It closes by itself, since the switch that opened it may have been a miswired stick's."""

    def __init__(self, menu: Menu, yes: Callable[[], object]) -> None:
        super().__init__(menu, "skip_setup", menu.text("ask.skip_setup"), yes)

    def step(self, keys: Keys) -> None:
        if self.age_ticks >= SKIP_QUESTION_TICKS:
            self.back()
        else:
            super().step(keys)


class FirstWizard(Wizard):
    """The remap wizard for a panel whose wiring is unknown, so that what an input does so far means nothing."""

    trusts_old_layout = False

    def __init__(self, menu: Menu, controls: Controls, then: Callable[[], object], back: Callable[[], object]) -> None:
        super().__init__(menu, controls)
        self.title = "setup_controls"
        self.tests_coins = self.asks_for_coin
        self._then, self._back = then, back

    @property
    def help(self) -> str:
        own = f"service.help.setup_{self.cursor.replace('.', '_')}"
        if own in self.screen.texts:
            return self.screen.texts(own)
        return self.menu.text("help.setup_push") if self.is_asking and not self.may_skip else super().help

    @property
    def hints(self) -> Sequence[Hint]:
        return [(icon, "service.hint.not_fitted" if key == "service.hint.skip" else key) for icon, key in super().hints]

    def kept(self) -> None:
        self._then()

    def give_up(self) -> None:
        self._back()
        self.menu.deny(self.menu.text("say.remap_abandoned"))


class StepPage(Listing):
    """A step's few rows. Under them, where there is room, the owl stands over a pip for each step."""

    def __init__(self, menu: Menu, title: Title, rows: Callable[[], Rows], number: int, total: int) -> None:
        super().__init__(menu, title, rows)
        self._number, self._total = number, total

    @property
    def hints(self) -> Sequence[Hint]:
        return [(icon, "service.hint.ok" if key == "service.hint.open" else key) for icon, key in super().hints]

    def draw(self, area: Rect) -> None:
        super().draw(area)
        screen = self.screen
        room = area.bottom - max(bar.bottom for bar in self.targets(area).values())
        pips = Rect(0, area.bottom - 14, self._total * _PIP_PITCH - 4, 5).move_to(centerx=area.centerx)
        if room >= 18:
            for place in range(self._total):
                colour = YELLOW if place + 1 == self._number else GREEN if place < self._number else SLATE
                screen.fill(colour, Rect(pips.left + place * _PIP_PITCH, pips.top, _PIP_PITCH - 4, pips.height))
        if scale := max(0, min(2, (room - 22) // OWL_SIZE[1])):
            draw_owl(screen, (area.centerx, pips.top - 6), scale)


class OwnerOnly(Notice):
    """Takes the set-up's place once the cabinet is in use, and tells its owner the way to the menu."""

    tests_coins = False
    patience_ticks = 40 * TICKS_PER_SECOND

    def __init__(self, menu: Menu) -> None:
        super().__init__(menu, "owner_only", menu.text("say.owner_only"), good=False)

    @property
    def cursor(self) -> str:
        return "owner_only"


class Ready(Notice):
    tests_coins = False

    @property
    def cursor(self) -> str:
        return "ready"

    @property
    def help(self) -> str:
        return self.menu.text("help.setup_ready")

    @property
    def hints(self) -> Sequence[Hint]:
        return ((Icon.A, "hint.play"),)
