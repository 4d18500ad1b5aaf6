"""The page that finds how a touch panel lies on its screen: touch three marks, wherever the touches seem to land.

It reads the panel's own numbers and not the scene's targets, so it works while the axes are still wrong.
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import dist

from pygame import Rect

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.gestures import LongHold
from cabinet.scenes.sounds import Sound
from cabinet.service.page import Keys, Menu, Page
from cabinet.service.widgets.waiting import wait
from cabinet.ui.palette import GREEN, INK, LIGHT_RED, ORANGE, SILVER, WHITE, YELLOW
from cabinet.ui.screen import Hint
from cabinet.ui.targets import min_target_side
from hardware.controls.touch_axes import TOUCH_AXES, Share
from hardware.ports import Controls, Point, Touch, TouchPhase

# As shares of the canvas. No swap or mirror takes all three onto themselves.
MARKS = ((0.15, 0.15), (0.85, 0.15), (0.85, 0.85))
MAX_MISS = 0.25  # of the canvas's shorter side
OPENING_HOLD_TICKS = 4 * TICKS_PER_SECOND
MIDDLE_RADIUS = 0.15  # of the panel
_MARK_SIDE, _CROSS_SIDE = 20, 32


class TouchSetup(Page):
    framed = False
    patience_ticks = 30 * TICKS_PER_SECOND

    def __init__(self, menu: Menu, controls: Controls, then: Callable[[], object] | None = None) -> None:
        super().__init__(menu, "touch_setup", ORANGE)
        self._then = then
        self._controls = controls
        self._reports: list[Share] = []
        self._missed = False

    @property
    def cursor(self) -> str:
        return f"mark.{len(self._reports) + 1}"

    @property
    def touch_hints(self) -> Sequence[Hint]:
        return ()

    def marks(self) -> list[Point]:
        width, height = self.screen.size
        return [(round(x * width), round(y * height)) for x, y in MARKS]

    def step(self, keys: Keys) -> None:
        reading = self.menu.diagnostics.reading
        if keys.back:
            self.back()
        elif report := next((t.reported for t in reading.touches if t.phase is TouchPhase.DOWN), None):
            self._reports.append(report)
            self._missed = False
            self.menu.sound(Sound.PICK)
            if len(self._reports) == len(MARKS):
                self._finish()

    def _finish(self) -> None:
        reports, self._reports = self._reports, []

        def worst_miss(axes: str) -> float:
            places = (self._controls.locate_touch(report, axes) for report in reports)
            return max(map(dist, places, self.marks()))

        axes = min(TOUCH_AXES, key=worst_miss)
        if worst_miss(axes) > MAX_MISS * min(self.screen.size):
            self._missed = True
            self.menu.sound(Sound.DENY)
        else:
            wait(self.menu, "touch_setup", partial(self.menu.store.settings.set, "touch.axes", axes), self._saved)

    def _saved(self, _: None) -> None:
        self.menu.close(self)
        self.menu.say(self.menu.text("done.touch_setup"))
        if self._then:
            self._then()

    def draw(self, area: Rect) -> None:
        screen, menu = self.screen, self.menu
        screen.backdrop()
        inside = screen.panel(Rect((0, 0), (200, 84)).move_to(center=area.center), self.colour)
        call = menu.text("say.touch_mark", n=len(self._reports) + 1, total=len(MARKS))
        screen.heading(call, (inside.centerx, inside.top + 7), WHITE, width=inside.width, scale=1)
        words = menu.text("say.touch_missed" if self._missed else "say.touch_anyway")
        below = Rect(inside.left + 2, inside.top + 20, inside.width - 4, inside.height - 22)
        screen.paragraph(words, below, LIGHT_RED if self._missed else SILVER, middle=True)
        for number, mark in enumerate(self.marks()[: len(self._reports) + 1]):
            if number < len(self._reports):
                screen.text("✓", (mark[0], mark[1] - 7), GREEN, "centre", scale=2)
            else:
                self._draw_mark(mark)

    def _draw_mark(self, mark: Point) -> None:
        screen, centre = self.screen, Rect(mark, (1, 1))
        screen.panel(centre.inflate(_MARK_SIDE, _MARK_SIDE), YELLOW if screen.blink(40) else self.colour, INK)
        for arm in (centre.inflate(_CROSS_SIDE, 0), centre.inflate(0, _CROSS_SIDE)):
            screen.fill(WHITE, arm)


class TouchRescue:
    """Opens the page when a finger rests in the middle of the screen, since wrong axes hide the way to it."""

    def __init__(self, menu: Menu, controls: Controls) -> None:
        self._menu = menu
        self._controls = controls
        self._hold: LongHold | None = None

    def step(self) -> None:
        touches, page = self._menu.diagnostics.reading.touches, self._menu.pages[-1]
        locked = not all(each.tests_coins for each in self._menu.pages)  # a player may be standing there
        for touch in touches:
            if touch.phase is TouchPhase.DOWN:
                self._hold = LongHold(touch) if self._is_in_the_middle(touch) else None
        if self._hold is None or not self._hold.lasts(touches, min_target_side(self._menu.screen.size)):
            self._hold = None
        elif self._hold.ticks == OPENING_HOLD_TICKS and not (page.working or locked or isinstance(page, TouchSetup)):
            self._menu.open(TouchSetup(self._menu, self._controls))

    @staticmethod
    def _is_in_the_middle(touch: Touch) -> bool:
        """Return whether a finger is in the one place that every swap and mirror leaves alone."""
        return touch.reported is not None and dist(touch.reported, (0.5, 0.5)) < MIDDLE_RADIUS
