"""The steps of the set-up, in order. Each answer is stored as it is given, and so is the step that is open."""

import logging
from collections.abc import Callable
from functools import partial

from cabinet.scenes.sounds import Sound
from cabinet.service.first_boot.pages import FirstWizard, Ready, SkipQuestion, StepPage, Welcome
from cabinet.service.page import Menu, Page
from cabinet.service.pages.pin_setup import NewPin
from cabinet.service.pages.restore import choose_backup
from cabinet.service.pages.settings import SettingRows
from cabinet.service.pages.time_zone import RegionsPage
from cabinet.service.pages.touch_setup import TouchSetup
from cabinet.service.pages.wiring import open_wiring
from cabinet.service.widgets.dials import ClockDials
from cabinet.service.widgets.listing import Listing, Row, link, row
from cabinet.service.widgets.waiting import wait
from cabinet.service.wording import moment
from cabinet.settings import SOUND_OUTPUT
from cabinet.store.days import clock_is_set
from cabinet.store.milestones import SETUP_BEGUN, SETUP_DONE, SETUP_SKIPPED
from cabinet.ui.palette import GREEN, LIGHT_GREEN
from hardware.rig import Rig
from hardware.wiring.model import AcceptorKind

logger = logging.getLogger(__name__)

# "start" offers a restore, which ends the set-up. It follows the clock, since no backup can say what time it is.
STEPS = (SETUP_BEGUN, "language", "time_zone", "clock", "start", "sound", "pin", "prices")
_READY = "ready"


class Steps:
    """Keeps one step's page at the bottom of the menu. When the owner closes it, the step before opens."""

    def __init__(self, menu: Menu, rig: Rig) -> None:
        self.step = SETUP_BEGUN
        self.is_over = False
        self._menu, self._rig = menu, rig
        self._milestones = menu.store.milestones
        self._settings = SettingRows(menu)
        self._last_restore = self._milestones.last_restore

    def resume(self) -> None:
        stored = self._milestones.setup_step
        self._go(
            stored if stored in STEPS and self._is_needed(stored) and self._milestones.setup_is_due else SETUP_BEGUN
        )

    def go_back(self) -> None:
        earlier = [step for step in STEPS[: STEPS.index(self.step)] if self._is_needed(step)]
        self._go(earlier[-1] if earlier else SETUP_BEGUN)

    @property
    def has_nothing_to_show(self) -> bool:
        """Whether it was skipped, or a restore's last message has been read."""
        return self.is_over and self.step != _READY and len(self._menu.pages) == 1

    def watch_for_restore(self) -> None:
        """End the set-up once a backup is in place, since that holds all the answers."""
        if self._milestones.last_restore != self._last_restore and not self.is_over:
            self._end(SETUP_DONE, "restored")

    def _is_needed(self, step: str) -> bool:
        return step != "pin" or "service" not in self._menu.store.settings.remap

    def _next(self) -> None:
        if self.is_over:  # a second press, while the first is being stored
            return
        later = [step for step in STEPS[STEPS.index(self.step) + 1 :] if self._is_needed(step)]
        if later:
            self._go(later[0])
        else:
            self.step = _READY
            self._end(SETUP_DONE, "finished", self._say_ready)

    def _go(self, step: str) -> None:
        self.step = step
        self._milestones.set_setup_step(step, lambda _: logger.info("set-up: %s", step))
        makers: dict[str, Callable[[], Page]] = {
            SETUP_BEGUN: self._welcome,
            "language": self._language,
            "start": partial(self._listing, self._start_rows),
            "time_zone": partial(RegionsPage, self._menu, self._heading, self._next),
            "clock": partial(self._listing, self._clock_rows),
            "sound": partial(self._listing, self._sound_rows),
            "pin": partial(self._listing, self._pin_rows),
            "prices": partial(self._listing, self._price_rows),
        }
        self._show(makers[step])

    def _show(self, make: Callable[[], Page]) -> None:
        """Replace the open pages. The old ones close first, since both may want to capture the controls."""
        menu = self._menu
        if menu.pages:
            menu.close(menu.pages[0])
        page = make()
        page.colour = GREEN
        if not isinstance(page, FirstWizard):
            page.tests_coins = False  # a customer's coin is a real one
        menu.open(page)

    def _end(self, step: str, how: str, then: Callable[[], object] = lambda: None) -> None:
        def stored(_: None) -> None:
            logger.info("set-up: %s", how)
            then()

        self.is_over = True
        self._milestones.set_setup_step(step, stored)

    def _heading(self) -> str:
        return self._menu.text(f"label.setup_{self.step}")

    def _listing(self, rows: Callable[[], list[Row]]) -> Listing:
        steps = [step for step in STEPS if self._is_needed(step)]
        return StepPage(self._menu, self._heading, rows, steps.index(self.step) + 1, len(steps))

    def _next_row(self, name: str = "setup_next") -> Row:
        return row(self._menu, name, self._next, colour=LIGHT_GREEN)

    def _welcome(self) -> Page:
        menu, controls = self._menu, self._rig.controls
        wizard = partial(FirstWizard, menu, controls, self._next, partial(self._go, SETUP_BEGUN))
        marks = partial(TouchSetup, menu, controls, self._next)
        return Welcome(menu, controls, partial(self._show, wizard), partial(self._show, marks), self._ask_to_skip)

    def _ask_to_skip(self) -> None:
        self._menu.open(SkipQuestion(self._menu, partial(self._end, SETUP_SKIPPED, "skipped")))

    def _language(self) -> Page:
        menu, settings = self._menu, self._menu.store.settings
        option = settings.option("language")

        def pick(code: str) -> None:
            wait(menu, self._heading, partial(settings.set, option.key, code), lambda _: self._next())

        words = option.help(menu.screen.texts, "")
        codes = [str(code) for code in option.all_choices]
        rows = [Row(code, option.word(menu.screen.texts, code), words, act=partial(pick, code)) for code in codes]
        page = self._listing(lambda: rows)
        page.place = codes.index(settings.text(option.key))
        return page

    def _start_rows(self) -> list[Row]:
        menu = self._menu
        return [
            row(menu, "setup_new", self._next, icon="settings"),
            row(menu, "setup_restore", partial(choose_backup, menu), icon="stick"),
            row(menu, "skip_setup", self._ask_to_skip, icon="controls"),
        ]

    def _clock_rows(self) -> list[Row]:
        menu, now = self._menu, self._menu.diagnostics.wall_clock()
        dials = link(menu, "clock", partial(ClockDials, host=self._rig.host), moment(now))
        words = menu.text("help.setup_clock" if clock_is_set(int(now)) else "help.clock")
        return [dials._replace(help=words), self._next_row()]

    def _sound_rows(self) -> list[Row]:
        volume = self._settings.row("volume")

        def nudge(by: int) -> None:
            if volume.nudge:
                volume.nudge(by)
                self._menu.sound(Sound.COIN)

        return [self._settings.row(SOUND_OUTPUT.key), volume._replace(nudge=nudge), self._next_row()]

    def _pin_rows(self) -> list[Row]:
        """Return the rows of the PIN step.

        A cabinet with no service button cannot go on without a PIN, or its menu could never be opened.
        """
        menu = self._menu
        choose = row(menu, "setup_choose_pin", lambda: menu.open(NewPin(menu, staff=False)))
        return [self._next_row(), choose] if menu.store.pin.is_set else [choose]

    def _price_rows(self) -> list[Row]:
        menu, keys = self._menu, ["free_play"]
        acceptor = menu.diagnostics.wiring.coins.acceptor
        finish = self._next_row("setup_finish")
        if menu.store.settings.own["free_play"]:
            return [self._settings.row("free_play"), finish]
        keys += ["currency", "credit.cents", *["coin.cents"] * (acceptor is AcceptorKind.SWITCH)]
        wiring = row(menu, "wiring", partial(open_wiring, menu), menu.text(f"acceptor.{acceptor}"))
        return [*map(self._settings.row, keys), wiring, finish]

    def _say_ready(self) -> None:
        menu = self._menu
        way = "service" if "service" in menu.store.settings.remap else "corner" if menu.by_touch else "chord"
        words = f"{menu.text('say.setup_ready')}\n\n{menu.text(f'say.menu_by_{way}')}"
        menu.sound(Sound.RECORD)
        self._show(partial(Ready, menu, "setup_ready", words))
