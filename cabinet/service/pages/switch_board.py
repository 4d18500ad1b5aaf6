"""A picture of the control panel on which each switch lights up, and the live switch test that uses it."""

from collections.abc import Collection, Sequence

from pygame import Rect

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.scenes.sounds import Sound
from cabinet.service.page import BACK, Keys, Menu, Page
from cabinet.ui.hints import Icon
from cabinet.ui.palette import DARK_GREEN, DUSK, GREEN, INK, LIGHT_YELLOW, SILVER, SLATE, WHITE, YELLOW
from cabinet.ui.screen import Hint
from cabinet.ui.targets import BACK_TARGET
from hardware.control_bits import BIT, CONTROLS, FIRST_SIDE_CONTROLS, SECOND_SIDE_CONTROLS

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
_SMALL_SIDE = Rect(0, 0, 138, 58)
_SMALL_PLACES = {
    "up": Rect(20, 0, 18, 18),
    "left": Rect(0, 20, 18, 18),
    "right": Rect(40, 20, 18, 18),
    "down": Rect(20, 40, 18, 18),
    "start": Rect(68, 0, 70, 16),
    "a": Rect(68, 18, 34, 22),
    "b": Rect(104, 18, 34, 22),
    "coin": Rect(68, 42, 70, 16),
}
_OPERATOR_SIZE = (64, 16)
_GAP = 5


def _one_side_places(area: Rect) -> dict[str, Rect]:
    corner = (area.centerx - _BOARD_SIZE[0] // 2, area.centery - _BOARD_SIZE[1] // 2)
    return {control: place.move(corner) for control, place in _PLACES.items()}


def _two_side_places(area: Rect) -> dict[str, Rect]:
    """Lay two smaller sides next to each other, or one above the other, over the operator's two buttons."""
    beside = area.width >= 2 * _SMALL_SIDE.width + 3 * _GAP
    shift = (_SMALL_SIDE.width + 3 * _GAP, 0) if beside else (0, _SMALL_SIDE.height + _GAP)
    both = _SMALL_SIDE.union(_SMALL_SIDE.move(shift))
    both.center = (area.centerx, area.centery - (_OPERATOR_SIZE[1] + _GAP) // 2)
    places = {control: place.move(both.topleft) for control, place in _SMALL_PLACES.items()}
    places |= {f"{control}2": place.move(shift) for control, place in places.items()}
    service = Rect((both.centerx - _OPERATOR_SIZE[0] - 1, both.bottom + _GAP), _OPERATOR_SIZE)
    return places | {"service": service, "shutdown": service.move(service.width + 2, 0)}


def draw_switches(menu: Menu, area: Rect, controls: Collection[str], lit: int, ticked: int) -> None:
    """Draw these controls. Those in the mask `lit` light up, and those in `ticked` get a tick."""
    screen = menu.screen
    two_sides = any(control in SECOND_SIDE_CONTROLS for control in controls)
    places = _two_side_places(area) if two_sides else _one_side_places(area)
    for player, up in (("1", "up"), ("2", "up2")) if two_sides else ():
        screen.text(player, (places[up].centerx, places[up].bottom + 8), WHITE, "centre", bold=True)
    for name in controls:
        cap, on, done, control = places[name], lit & BIT[name], ticked & BIT[name], name.removesuffix("2")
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

    @property
    def touch_hints(self) -> Sequence[Hint]:
        return (BACK,)

    def _held_ticks(self) -> int:
        """Return how long `b` or `service` has been held. One stuck since before the page opened does not count."""
        held = self.menu.diagnostics.reading.held
        ways_out = (way for way in ("b", "b2", "service") if held & BIT[way] and way in self._pressed_at)
        return max((self.age_ticks - self._pressed_at[way] for way in ways_out), default=0)

    def step(self, keys: Keys) -> None:
        for control in CONTROLS:
            if self.menu.diagnostics.reading.pressed & BIT[control]:
                self._pressed_at[control], self._latest = self.age_ticks, control
                self.menu.sound(Sound.MOVE)
        if self._held_ticks() >= LEAVE_HOLD_TICKS or keys.target == BACK_TARGET:
            self.back()

    def draw(self, area: Rect) -> None:
        inside = self.screen.panel(area, self.colour)
        glowing = sum(
            BIT[control] for control, at in self._pressed_at.items() if self.age_ticks - at < _AFTERGLOW_TICKS
        )
        tested = sum(BIT[control] for control in self._pressed_at)
        lit = self.menu.diagnostics.reading.held | glowing
        second_seen = any((lit | tested) & BIT[control] for control in SECOND_SIDE_CONTROLS)
        two_sides = second_seen or self.menu.store.settings["panel.sticks"] == 2
        draw_switches(self.menu, inside, CONTROLS if two_sides else FIRST_SIDE_CONTROLS, lit, tested)
        width = inside.width * self._held_ticks() // LEAVE_HOLD_TICKS
        self.screen.fill(YELLOW, Rect(inside.left, inside.bottom - 3, width, 3))
