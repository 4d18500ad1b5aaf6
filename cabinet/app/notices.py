"""What is drawn over a scene for a moment: a coin's arrival, and the apology for a game that broke."""

from pygame import Rect

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.scenes.context import SceneContext
from cabinet.scenes.page_frame import CREDITS_WIDTH, MARGIN, credits_held, footer_layout
from cabinet.ui import font
from cabinet.ui.hints import Icon, icon
from cabinet.ui.palette import LIGHT_YELLOW, RED, WHITE, YELLOW

COIN_NOTICE_TICKS = 2 * TICKS_PER_SECOND
APOLOGY_TICKS = 5 * TICKS_PER_SECOND


class Notices:
    def __init__(self, context: SceneContext) -> None:
        self._context = context
        self._screen = context.screen
        self._coin_tick = self._apology_tick = -APOLOGY_TICKS
        self._refunded = False

    def show_coin(self) -> None:
        self._coin_tick = self._screen.tick

    def apologise(self, refunded: bool) -> None:
        self._apology_tick, self._refunded = self._screen.tick, refunded

    def draw(self, with_apology: bool) -> None:
        tick = self._screen.tick
        if tick - self._apology_tick < APOLOGY_TICKS and with_apology:
            self._draw_apology()
        if tick - self._coin_tick < COIN_NOTICE_TICKS:
            self._draw_coin(tick - self._coin_tick)

    def _draw_apology(self) -> None:
        """Draw the apology, in a box large enough to hide the whole of the cabinet's name."""
        screen = self._screen
        words = screen.texts("sorry.refunded" if self._refunded else "sorry.stopped")
        box = Rect(0, 0, min(260, screen.rect.width - 2 * MARGIN), 88)
        box.center = screen.rect.center
        screen.paragraph(words, screen.panel(box, RED).inflate(-20, 0), WHITE, middle=True)

    def _draw_coin(self, age_ticks: int) -> None:
        """Draw the credits, popping up in the footer, or in a game's corner, where they cover only its hints."""
        screen, words = self._screen, credits_held(self._context)
        box = Rect(0, 0, max(CREDITS_WIDTH, font.measure(words, True) + 27), 15)
        box.bottomright = screen.rect.bottomright
        if screen.portrait:
            box.left, box.width = 0, screen.rect.width
        elif self._context.footer_tick == screen.tick:
            footer = footer_layout(screen)
            box = Rect(footer.back.topright, (footer.hints.width, footer.bar.height))
        box.y += max(0, 9 - age_ticks * 3)
        left = box.centerx - (font.measure(words, True) + 13) // 2
        screen.panel(box, YELLOW)
        screen.put(icon(Icon.COIN), (left, box.centery - 4))
        screen.text(words, (left + 13, box.centery - 3), LIGHT_YELLOW, bold=True)
