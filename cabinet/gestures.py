"""Reads taps and swipes from the fingers on the screen.

A tap counts as the finger lands, so that it shows on the next tick. Each finger is followed alone, so a hand that
rests on the glass blocks nothing. The contacts of a palm land together or close to each other, and are ignored.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import dist

from cabinet.games.contract import TICKS_PER_SECOND
from hardware.ports import Point, Touch, TouchPhase

SWIPE_SHARE = 2 / 3  # of a finger's width, which makes 6 mm on a 7-inch screen
SWIPE_TICKS = TICKS_PER_SECOND // 2  # a slower movement is a resting hand that drifts
TOGETHER_TICKS = 6  # a contact that lands this soon after another belongs to the same hand
PALM_CONTACTS = 3
FORGOTTEN_TICKS = 10 * TICKS_PER_SECOND  # a contact this still hinders no other: an unplugged panel lifts no finger
MAX_CONTACTS = 16

Gesture = Point | str  # where a finger landed, or one of SWIPES


@dataclass
class _Contact:
    point: Point
    landed_tick: int
    counts: bool
    anchor: Point  # where the next swipe is measured from
    anchor_tick: int


class Gestures:
    def __init__(self) -> None:
        self._contacts: dict[tuple[int, int], _Contact] = {}
        self._tick = 0

    def step(self, touches: Sequence[Touch], finger_width: int) -> list[Gesture]:
        """Return the gestures that one tick's touches make. `finger_width` is in canvas pixels."""
        self._tick += 1
        is_palm = len({touch.finger for touch in touches if touch.phase is TouchPhase.DOWN}) >= PALM_CONTACTS
        gestures: list[Gesture] = []
        for touch in touches:
            if touch.phase is TouchPhase.DOWN:
                gestures += self._land(touch, finger_width, is_palm)
            elif contact := self._contacts.get(touch.finger):
                gestures += self._move(contact, touch.point, finger_width)
                if touch.phase is TouchPhase.UP:
                    del self._contacts[touch.finger]
        return gestures

    def _land(self, touch: Touch, finger_width: int, is_palm: bool) -> list[Gesture]:
        self._contacts.pop(touch.finger, None)
        if len(self._contacts) >= MAX_CONTACTS:
            self._contacts.clear()
        counts = not is_palm and not any(
            self._tick - other.landed_tick < TOGETHER_TICKS or dist(other.point, touch.point) < finger_width
            for other in self._contacts.values()
            if self._tick - other.anchor_tick < FORGOTTEN_TICKS
        )
        self._contacts[touch.finger] = _Contact(touch.point, self._tick, counts, touch.point, self._tick)
        return [touch.point] if counts else []

    def _move(self, contact: _Contact, point: Point, finger_width: int) -> list[Gesture]:
        if self._tick - contact.anchor_tick > SWIPE_TICKS:
            contact.anchor, contact.anchor_tick = contact.point, self._tick
        contact.point = point
        across, down = point[0] - contact.anchor[0], point[1] - contact.anchor[1]
        if not contact.counts or max(abs(across), abs(down)) < finger_width * SWIPE_SHARE:
            return []
        contact.anchor, contact.anchor_tick = point, self._tick
        if abs(across) > abs(down):
            return ["swipe_right" if across > 0 else "swipe_left"]
        return ["swipe_down" if down > 0 else "swipe_up"]


class LongHold:
    """Times a finger that stays where it landed."""

    def __init__(self, landing: Touch) -> None:
        self.ticks = 0
        self.landing = landing

    def lasts(self, touches: Sequence[Touch], finger_width: int) -> bool:
        """Count one tick, and return whether the finger is still in its place."""
        self.ticks += 1
        return not any(
            touch.phase is TouchPhase.UP or dist(touch.point, self.landing.point) > finger_width
            for touch in touches
            if touch.finger == self.landing.finger
        )
