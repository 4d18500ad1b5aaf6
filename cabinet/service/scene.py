"""The service menu as a scene: the keys, the time-out, and the frame round whichever page is on top."""

from pygame import Rect

from cabinet.games.contract import TICKS_PER_SECOND, Inputs, countdown_seconds
from cabinet.games.repeat import StickRepeat
from cabinet.scenes.context import SceneContext
from cabinet.scenes.page_frame import HEADING_HEIGHT, MARGIN, draw_countdown
from cabinet.scenes.scene import Scene, SceneId
from cabinet.scenes.sounds import Sound
from cabinet.service.diagnostics import Diagnostics
from cabinet.service.page import Keys, Menu, Page
from cabinet.service.pages.home import first_page
from cabinet.service.widgets.surface_cache import forget_pictures
from cabinet.ui.font import LINE_HEIGHT
from cabinet.ui.hints import ROW_HEIGHT
from cabinet.ui.palette import DUSK, INK, LIGHT_YELLOW, SILVER
from hardware.ports import BIT
from hardware.rig import Rig

WARNING_TICKS = 10 * TICKS_PER_SECOND
LONGEST_REPEAT_TICKS = 6 * TICKS_PER_SECOND  # a switch that sticks must not run a price up for ever
MAX_PAGE_SIZE = (340, 296)  # any wider, and the eye loses its way from a label to its value
HEALTH_TICKS = 5 * TICKS_PER_SECOND


class ServiceScene(Scene):
    id = SceneId.SERVICE
    is_menu = True
    opens_with_iris = False

    def __init__(self, context: SceneContext, diagnostics: Diagnostics, rig: Rig) -> None:
        super().__init__(context)
        self.menu = Menu(context, diagnostics, rig.usb_drive)
        self._diagnostics = diagnostics
        self._repeat = StickRepeat()
        self._coins_seen = 0
        self._warned = False
        self.menu.open(first_page(self.menu, rig))
        context.sound(Sound.PICK)

    @property
    def cursor(self) -> str | None:
        return self.menu.pages[-1].cursor

    @property
    def tests_coins(self) -> bool:
        return all(page.tests_coins for page in self.menu.pages)

    def step(self, inputs: Inputs) -> SceneId | None:
        menu = self.menu
        if menu.pages:
            self._step_page(menu.pages[-1], inputs)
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
        keys = Keys(inputs.pressed, pushed if self.idle_ticks < LONGEST_REPEAT_TICKS else 0)
        if page.working:
            self.idle_ticks = 0
        left_ticks = page.patience_ticks - self.idle_ticks
        service = pressed & BIT["service"] and not (page.takes_service or page.working)
        if service or left_ticks <= 0:
            menu.leave()
            return
        if menu.remark and (pressed & ~BIT["coin"] or self.screen.tick >= menu.remark.until_tick):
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
        page = next((page for page in reversed(pages) if not page.unseen), pages[-1])
        page.draw(self._draw_frame(page) if page.framed else screen.rect)
        if self._warned:
            seconds = countdown_seconds(pages[-1].patience_ticks - self.idle_ticks)
            screen.dim()
            draw_countdown(screen, self.menu.text("say.still_there"), self.menu.text("say.stay"), seconds)

    def _draw_frame(self, page: Page) -> Rect:
        """Draw the heading, help and hints. Returns the room between them, which is the same on every page."""
        screen = self.screen
        width, height = screen.size
        help_lines, hint_rows = (3, 2) if screen.portrait else (2, 1)
        foot = Rect(0, 0, width, help_lines * LINE_HEIGHT + 6 + hint_rows * ROW_HEIGHT)
        foot.bottom = height
        screen.backdrop()
        screen.heading(page.heading, (width // 2, 8), page.colour, width=width - 2 * MARGIN)
        screen.fill(INK, foot)
        keys_top = screen.hints(page.hints, foot.inflate(-4, 0)).top if page.hints else height - ROW_HEIGHT
        screen.fill(DUSK, Rect(MARGIN, keys_top - 1, width - 2 * MARGIN, 1))
        words, colour = self.menu.remark[:2] if self.menu.remark else (page.help, SILVER)
        screen.paragraph(words, Rect(5, foot.top + 1, width - 10, keys_top - foot.top - 3), colour, middle=True)
        room = Rect(MARGIN, HEADING_HEIGHT, width - 2 * MARGIN, foot.top - HEADING_HEIGHT - 2)
        return room.inflate(min(0, MAX_PAGE_SIZE[0] - room.width), min(0, MAX_PAGE_SIZE[1] - room.height))
