"""The out-of-order screen. It says why nobody can play, and leaves as soon as the cause is gone."""

from pygame import Rect

from cabinet.games.contract import Inputs
from cabinet.jobs import log_failure
from cabinet.scenes.context import SceneContext
from cabinet.scenes.page_frame import MARGIN
from cabinet.scenes.scene import Scene, SceneId
from cabinet.ui import font
from cabinet.ui.owl import draw_owl
from cabinet.ui.palette import LIGHT_RED, RED, SILVER, WHITE
from hardware.host.updates import Updater, open_updater


class OutOfOrder(Scene):
    id = SceneId.OUT_OF_ORDER
    takes_coins = False

    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._is_sd_card_image = False
        if context.wiring_fault:
            context.jobs.submit(open_updater, self._note_system, log_failure)

    def _note_system(self, updater: Updater | None) -> None:
        self._is_sd_card_image = updater is not None

    def step(self, inputs: Inputs) -> SceneId | None:
        return None if self.context.out_of_order_reason() else SceneId.ATTRACT

    def draw(self) -> None:
        screen = self.screen
        x, width = screen.rect.centerx, screen.rect.width - 2 * MARGIN
        top = screen.rect.centery - (112 if self.context.wiring_fault else 90)
        scale = 1 if self.context.wiring_fault else 2
        screen.backdrop()
        screen.heading(screen.texts("out_of_order.heading"), (x, top), RED, width=width)
        feet = top + 24 + 41 * scale
        draw_owl(screen, (x, feet), scale, asleep=True)
        for puff in range(screen.tick // 40 % 4 * screen.mascot):  # its snores show that the picture is live
            screen.text("z", (x + (22 + 5 * puff) * scale, feet - (30 + 4 * puff) * scale), SILVER, bold=puff > 0)
        reason = screen.texts(f"out_of_order.{self.context.out_of_order_reason() or 'games'}")
        said = screen.paragraph(reason, Rect(MARGIN, feet + 12, width, 40), WHITE)
        if self.context.wiring_fault:
            height = len(font.wrap(self.context.wiring_fault, width - 12)) * font.LINE_HEIGHT + 14
            box = Rect(MARGIN, said.bottom + 7, width, height).clip(screen.rect)
            screen.paragraph(self.context.wiring_fault, screen.panel(box, RED).inflate(-4, -4), LIGHT_RED, middle=True)
            if self._is_sd_card_image:  # whose owner cannot reach the path that the fault names
                advice = Rect(MARGIN, box.bottom + 7, width, 40)
                screen.paragraph(screen.texts("out_of_order.wiring_on_card"), advice, WHITE)
