"""Draws each frame, with the notices and the overlay above the scene, and puts it on the display."""

import logging
import time

from cabinet.app.frame_meter import FrameMeter
from cabinet.app.notices import Notices
from cabinet.app.update_watch import UpdateWatch
from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.scenes.context import SceneContext
from cabinet.scenes.scene import Scene
from cabinet.ui.iris import draw_through_iris
from cabinet.ui.sprites import sprite
from hardware.host.updates import open_updater
from hardware.ports import Display, Host, Picture

logger = logging.getLogger(__name__)


class Presenter:
    def __init__(self, context: SceneContext, display: Display, host: Host) -> None:
        self.notices = Notices(context)
        self.ever_shown = False
        self._context = context
        self._screen = context.screen
        self._display = display
        self._host = host
        self._meter = FrameMeter()
        self._updates = UpdateWatch(context.store, context.jobs, open_updater())
        self._display_fault: str | None = None
        self._showing_black = False
        self._work_began_ns: int | None = None

    def start_timing(self) -> None:
        """Note that the work for the next frame has begun, for the overlay."""
        self._work_began_ns = self._work_began_ns or time.perf_counter_ns()

    def is_blank(self, scene: Scene) -> bool:
        """Return whether the screen has been left alone for long enough to go black."""
        minutes = self._context.store.settings.number("blank_minutes")
        return scene.is_idle and 0 < minutes * 60 * TICKS_PER_SECOND <= scene.idle_ticks

    def pictures(self) -> list[Picture]:
        return [Picture(*picture) for picture in self._screen.pictures]

    def show(self, scene: Scene, skipped_ticks: int) -> None:
        """Draw and present a frame. A game that fails as it is drawn raises its GameFault."""
        display, blank = self._display, self.is_blank(scene)
        display.turn_over(bool(self._context.store.settings["panel.cocktail"]) and scene.upside_down)
        if not (blank and self._showing_black):
            self._draw(scene, blank)
            if self._work_began_ns:  # presenting is left out: most of it is waiting for the monitor
                self._meter.note(time.perf_counter_ns() - self._work_began_ns, skipped_ticks)
            display.present(self.pictures())
        elif self._screen.tick % TICKS_PER_SECOND <= skipped_ticks:
            display.present()  # once a second, which is how a monitor that was unplugged gets noticed
        if display.fault != self._display_fault:
            self._display_fault = display.fault
            logger.info("%s", display.fault or "the picture is up")
        self._showing_black, self._work_began_ns = blank and display.fault is None, None
        if display.fault is None:
            self._context.shown_log.frame_shown()
            self._host.announce_ready()
            if self._updates.is_on_trial:
                self._updates.frame_shown(in_order=self._context.out_of_order_reason() is None)
            self.ever_shown = True

    def _draw(self, scene: Scene, blank: bool) -> None:
        screen = self._screen
        screen.begin_frame(self._display.canvas)
        if blank:
            screen.fill((0, 0, 0))
            return
        if scene.opens_with_iris:
            draw_through_iris(screen, scene.age_ticks, scene.draw)
        else:
            scene.draw()
        if scene.is_idle:
            self._updates.draw_notice(screen)
        if not scene.tests_coins:
            self.notices.draw(with_apology=scene.is_idle)
        if self._context.store.settings["overlay"] and not scene.is_menu:
            self._meter.draw(screen)
        if self._display.pointer:
            screen.put(sprite("service", "pointer"), self._display.pointer)
