"""A picture of the control panel on which each switch lights up, and the live switch test that uses it."""

from collections.abc import Collection, Sequence

from pygame import Rect

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.scenes.sounds import Sound
from cabinet.service.page import Keys, Menu, Page
from cabinet.ui.hints import Icon
from cabinet.ui.palette import DARK_GREEN, DUSK, GREEN, INK, LIGHT_YELLOW, SILVER, SLATE, WHITE, YELLOW
from cabinet.ui.screen import Hint
from hardware.ports import BIT, CONTROLS

LEAVE_HOLD_TICKS = 2 * TICKS_PER_SECOND
_AFTERGLOW_TICKS = 8  # a coin's pulse would be over before it was seen
_BOARD_SIZE = (196, 110)
_ARROWS = {"up": "▲", "down": "▼", "left": "◀", "right": "▶"}
_PLACES = {
    "up": Rect(28, 0, 26, 26),
    "left": Rect(0, 28, 26, 26),
    "right": Rect(56, 28, 26, 26),
    "down": Rect(28, 56, 26, 26),
    "start": Rect(112, 4, 76, 22),
    "a": Rect(112, 36, 34, 34),
    "b": Rect(154, 36, 34, 34),
    "coin": Rect(0, 90, 64, 20),
    "service": Rect(66, 90, 64, 20),
    "shutdown": Rect(132, 90, 64, 20),
}


def draw_switches(menu: Menu, area: Rect, controls: Collection[str], lit: int, ticked: int) -> None:
    """Draw these controls. Those in the mask `lit` light up, and those in `ticked` get a tick."""
    screen = menu.screen
    corner = (area.centerx - _BOARD_SIZE[0] // 2, area.centery - _BOARD_SIZE[1] // 2)
    for control in controls:
        cap, on, done = _PLACES[control].move(corner), lit & BIT[control], ticked & BIT[control]
        edge, face = (LIGHT_YELLOW, YELLOW) if on else (GREEN, DARK_GREEN) if done else (SLATE, DUSK)
        screen.panel(cap, edge, face)
        label = _ARROWS.get(control) or (control if len(control) == 1 else menu.text(f"control.{control}"))
        colour = INK if on else WHITE if done else SILVER
        screen.text(label, (cap.centerx, cap.centery - 3), colour, "centre", bold=len(label) == 1, width=cap.width - 4)
        if done:
            screen.fill(INK, Rect(cap.right - 7, cap.top - 2, 9, 9))
            screen.text("✓", (cap.right - 6, cap.top - 1), GREEN)


class SwitchTest(Page):
    """The switch test. A tap only lights its switch, so `b` and `service` can be tested too; holding either leaves."""

    takes_service = True

    def __init__(self, menu: Menu) -> None:
        super().__init__(menu, "switches")
        self._pressed_at: dict[str, int] = {}
        self._latest: str | None = None

    @property
    def cursor(self) -> str | None:
        return self._latest

    @property
    def hints(self) -> Sequence[Hint]:
        return ((Icon.B, "service.hint.hold"),)

    def _held_ticks(self) -> int:
        """Return how long `b` or `service` has been held. One stuck since before the page opened does not count."""
        held = self.menu.diagnostics.reading.held
        ways_out = (way for way in ("b", "service") if held & BIT[way] and way in self._pressed_at)
        return max((self.age_ticks - self._pressed_at[way] for way in ways_out), default=0)

    def step(self, keys: Keys) -> None:
        for control in CONTROLS:
            if self.menu.diagnostics.reading.pressed & BIT[control]:
                self._pressed_at[control], self._latest = self.age_ticks, control
                self.menu.sound(Sound.MOVE)
        if self._held_ticks() >= LEAVE_HOLD_TICKS:
            self.back()

    def draw(self, area: Rect) -> None:
        inside = self.screen.panel(area, self.colour)
        glowing = sum(
            BIT[control] for control, at in self._pressed_at.items() if self.age_ticks - at < _AFTERGLOW_TICKS
        )
        tested = sum(BIT[control] for control in self._pressed_at)
        draw_switches(self.menu, inside, CONTROLS, self.menu.diagnostics.reading.held | glowing, tested)
        width = inside.width * self._held_ticks() // LEAVE_HOLD_TICKS
        self.screen.fill(YELLOW, Rect(inside.left, inside.bottom - 3, width, 3))
