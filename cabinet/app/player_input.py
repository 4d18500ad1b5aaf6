"""Turns what the drivers read into the one `Inputs` value that a scene gets each tick."""

from collections import deque

from cabinet.app.menu_chord import has_other_way_in
from cabinet.games.contract import BUTTONS, START, STICK, TICKS_PER_SECOND, B, Inputs, of_side, on_side
from cabinet.gestures import Gesture, Gestures, LongHold
from cabinet.scenes.context import SceneContext
from cabinet.scenes.scene import Scene
from cabinet.ui.targets import BACK_TARGET, START_TARGET, min_target_side, target_at
from hardware.control_bits import LAMPS_APART
from hardware.ports import Controls, Point, Reading, TouchPhase

MENU_HOLD_TICKS = 5 * TICKS_PER_SECOND
CORNER_FINGERS = 2  # the side of the corner that leads to the PIN pad, in widths of a finger
MAX_WAITING_GESTURES = 4
_PLAYERS = STICK | BUTTONS | on_side(STICK | BUTTONS, 2)
_BUTTON_OF_TARGET = {START_TARGET: START, BACK_TARGET: B}


class PlayerInput:
    def __init__(self, context: SceneContext, controls: Controls) -> None:
        self.active = False  # in this tick a finger landed or swiped, even beside every target, or a key typed
        self.asks_for_menu = False  # in this tick a long hold in a corner was completed
        self._context = context
        self._controls = controls
        self._gestures = Gestures()
        self._waiting: deque[Gesture] = deque(maxlen=MAX_WAITING_GESTURES)  # a scene takes one a tick
        self._corner_hold: LongHold | None = None

    def read(self, reading: Reading, scene: Scene) -> Inputs:
        """Return this tick's inputs, and hand the scene any typed text. A game's targets may raise GameFault."""
        screen = self._context.screen
        finger_width = min_target_side(screen.size)
        gestures = self._gestures.step(reading.touches, finger_width)
        hold = self._corner_hold
        if self._holds_a_corner(reading, scene, finger_width):
            gestures = []
        elif hold and not self._corner_hold:  # it was let go early, so it was an ordinary tap
            gestures = gestures or [hold.landing.point]
        self.active = bool(gestures or reading.typed)
        if gestures or reading.typed or reading.pressed & _PLAYERS:
            screen.touch = bool(gestures)
        if scene.age_ticks == 0:
            self._waiting.clear()  # they were meant for the scene before
        self._waiting += gestures
        self._pass_text(reading.typed, scene)
        target = self._next_target(scene)
        pressed = reading.pressed & _PLAYERS | _BUTTON_OF_TARGET.get(target or "", 0)
        inputs = Inputs(reading.held & _PLAYERS, pressed, target)
        return inputs if self._has_two_sticks else inputs.merged()

    def lamps(self, wanted: int, scene: Scene) -> int:
        """Return the lamps to light. Both sides show the same, unless two are playing at once."""
        if self._has_two_sticks and scene.takes_two_sides and scene.match and scene.match.mode.at_once:
            return wanted
        if wanted & LAMPS_APART:
            return wanted
        either = of_side(wanted, 1) | of_side(wanted, 2)
        return either | on_side(either, 2)

    @property
    def _has_two_sticks(self) -> bool:
        return self._context.store.settings["panel.sticks"] == 2

    def _pass_text(self, typed: str, scene: Scene) -> None:
        self._controls.set_typing(scene.wants_text)
        if typed and scene.wants_text:
            scene.type_text(typed)

    def _next_target(self, scene: Scene) -> str | None:
        if not self._waiting:
            return None
        gesture = self._waiting.popleft()
        if isinstance(gesture, str):
            return gesture
        return target_at(scene.targets(), gesture) or (START_TARGET if scene.is_idle else None)

    def _holds_a_corner(self, reading: Reading, scene: Scene, finger_width: int) -> bool:
        """Follow a finger that rests in a corner of an idle screen. It leads to the PIN pad or the set-up."""
        self.asks_for_menu = False
        if not (scene.is_idle and has_other_way_in(self._context.store)):
            self._corner_hold = None
            return False
        for touch in reading.touches:
            if touch.phase is TouchPhase.DOWN:
                in_corner = self._is_in_a_corner(touch.point, finger_width * CORNER_FINGERS)
                self._corner_hold = LongHold(touch) if in_corner else None
        if self._corner_hold is None or not self._corner_hold.lasts(reading.touches, finger_width):
            self._corner_hold = None
            return False
        if self._corner_hold.ticks >= MENU_HOLD_TICKS:
            self._corner_hold, self.asks_for_menu = None, True
            self._context.screen.touch = True
        return True

    def _is_in_a_corner(self, point: Point, side: int) -> bool:
        """Any corner will do, since a panel with swapped or mirrored axes takes one for another."""
        return all(min(at, length - at) < side for at, length in zip(point, self._context.screen.size, strict=True))
