"""The service menu as a scene: it passes the input to the page on top, and closes the menu when it is left alone."""

from cabinet.games.contract import TICKS_PER_SECOND, Inputs, countdown_seconds
from cabinet.games.repeat import StickRepeat
from cabinet.scenes.context import SceneContext
from cabinet.scenes.page_frame import draw_countdown
from cabinet.scenes.scene import Scene, SceneId
from cabinet.scenes.sounds import Sound
from cabinet.service.diagnostics import Diagnostics
from cabinet.service.frame import ARROW_TARGETS, buttons, draw_page_in_frame, frame_layout
from cabinet.service.page import Keys, Menu, Page
from cabinet.service.pages.home import first_page
from cabinet.service.pages.touch_setup import TouchRescue
from cabinet.service.widgets.surface_cache import forget_pictures
from cabinet.ui.palette import LIGHT_YELLOW
from cabinet.ui.targets import Targets
from hardware.ports import BIT
from hardware.rig import Rig

WARNING_TICKS = 10 * TICKS_PER_SECOND
MAX_REPEAT_TICKS = 6 * TICKS_PER_SECOND  # a switch that sticks must not run a price up for ever
HEALTH_TICKS = 5 * TICKS_PER_SECOND


class ServiceScene(Scene):
    id = SceneId.SERVICE
    is_menu = True
    opens_with_iris = False

    def __init__(self, context: SceneContext, diagnostics: Diagnostics, rig: Rig) -> None:
        super().__init__(context)
        self.menu = Menu(context, diagnostics, rig.usb_drive)
        self._diagnostics = diagnostics
        self._touch_rescue = TouchRescue(self.menu, rig.controls)
        self._repeat = StickRepeat()
        self._coins_seen = 0
        self._warned = False
        self.open_first_page(rig)
        context.sound(Sound.PICK)

    def open_first_page(self, rig: Rig) -> None:
        self.menu.open(first_page(self.menu, rig))

    @property
    def cursor(self) -> str | None:
        return self.menu.pages[-1].cursor

    @property
    def tests_coins(self) -> bool:
        return all(page.tests_coins for page in self.menu.pages)

    @property
    def wants_text(self) -> bool:
        return self.menu.pages[-1].wants_text

    def type_text(self, typed: str) -> None:
        self.menu.pages[-1].type_text(typed)

    def targets(self) -> Targets:
        page, frame = self.menu.pages[-1], frame_layout(self.screen, self.menu.by_touch)
        on_the_page = page.targets(frame.body if page.framed else self.screen.rect)
        if not self.menu.by_touch:  # the first touch acts on what is drawn, and brings the buttons
            return on_the_page
        return {name: button.area for name, button in buttons(page).items()} | dict(on_the_page)

    def step(self, inputs: Inputs) -> SceneId | None:
        menu = self.menu
        if menu.pages:
            self._touch_rescue.step()
            self._step_page(menu.pages[-1], inputs)
        menu.by_touch = self.screen.touch
        if not menu.pages:
            menu.leave()
            forget_pictures()
            return SceneId.ATTRACT
        if menu.pages[-1].age_ticks:  # a new one has just done it
            menu.pages[-1].refresh()
        self.lamps = menu.pages[-1].lamps
        self._note_test_coins()
        if self.age_ticks % HEALTH_TICKS == 1:
            self._diagnostics.check_health(self.context.jobs)
        return None

    def _step_page(self, page: Page, inputs: Inputs) -> None:
        menu, pressed = self.menu, self._diagnostics.reading.pressed
        pushed = self._repeat.step(inputs)
        arrow = ARROW_TARGETS.get(inputs.target or "", 0)
        keys = Keys(
            inputs.pressed | arrow, arrow or (pushed if self.idle_ticks < MAX_REPEAT_TICKS else 0), inputs.target
        )
        if page.working:
            self.idle_ticks = 0
        left_ticks = page.patience_ticks - self.idle_ticks
        service = pressed & BIT["service"] and not (page.takes_service or page.working)
        if service or left_ticks <= 0:
            menu.leave()
            return
        if menu.remark and (pressed & ~BIT["coin"] or inputs.target or self.screen.tick >= menu.remark.until_tick):
            menu.remark = None
        page.age_ticks += 1
        page.step(Keys() if self._warned else keys)  # the press that answers the warning does nothing else
        self._warned = left_ticks <= WARNING_TICKS
        if self._warned and left_ticks % TICKS_PER_SECOND == 0:
            self.context.sound(Sound.WARN)

    def _note_test_coins(self) -> None:
        coins = self._diagnostics.test_coins
        if len(coins) > self._coins_seen:
            self._coins_seen = len(coins)
            self.menu.say(self.menu.text("say.test_coin", amount=self.context.money(coins[-1])), LIGHT_YELLOW)

    def draw(self) -> None:
        screen, pages = self.screen, self.menu.pages
        draw_page_in_frame(next((page for page in reversed(pages) if not page.unseen), pages[-1]))
        if self._warned:
            seconds = countdown_seconds(pages[-1].patience_ticks - self.idle_ticks)
            screen.dim()
            draw_countdown(screen, self.menu.text("say.still_there"), self.menu.text("say.stay"), seconds)
