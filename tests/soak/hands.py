"""Hands on the switches and fingers on the glass: a bot's, or those of someone who hits everything."""

from cabinet.games.contract import Inputs
from cabinet.ui.targets import min_target_side
from hardware.control_bits import BIT

PLAYER_CONTROLS = ("up", "down", "left", "right", "a", "b", "start")
BOTH_SIDES = (*PLAYER_CONTROLS, *(f"{control}2" for control in PLAYER_CONTROLS))
_CONTROL_OF = {BIT[control]: control for control in BOTH_SIDES}
_POINTING, _SECOND, _PALM = 0, 1, (2, 3, 4, 5)  # the panel's numbers for the contacts


class Hands:
    """Turns a tick's `Inputs` into the switch movements that give them."""

    def __init__(self, flip):
        self._flip = flip
        self._closed = 0

    def make(self, inputs):
        wanted = inputs.held | inputs.pressed
        if wanted == self._closed and not inputs.pressed:
            return
        for bit, control in _CONTROL_OF.items():
            if self._closed & bit and (inputs.pressed & bit or not wanted & bit):
                self._flip(control, False)
            if wanted & bit and (inputs.pressed & bit or not self._closed & bit):
                self._flip(control, True)
        self._closed = wanted

    def let_go(self):
        self.make(Inputs())


def mashing(chance, controls=BOTH_SIDES, ticks_between=4):
    """Yield inputs without end: taps, long holds and chords. A control that is named twice is hit twice as often."""
    held = 0
    while True:
        pressed = 0
        if chance.random() * ticks_between < 1:
            pressed = BIT[chance.choice(controls)]
            held = (held if chance.random() < 0.2 else 0) | (pressed if chance.random() < 0.5 else 0)
        yield Inputs(held, pressed)


class Fingers:
    """A careless user of the touch screen, whose palm and second finger come and go. Each method lets time pass."""

    def __init__(self, cabinet, chance):
        self._cabinet, self._chance = cabinet, chance
        self._down = set()

    def fidget(self):
        """Do one thing at random. Most often that is a tap on one of the scene's targets."""
        ways = (self._tap_a_target, self._swipe, self._tap_anywhere, self._move_second_finger, self._move_palm)
        self._chance.choices(ways, (12, 5, 2, 1, 1))[0]()

    def lift_all(self):
        for finger in sorted(self._down):
            self._lift(finger)
        self._cabinet.wait(1)

    def _tap_a_target(self):
        if targets := list(self._cabinet.supervisor.scene.targets().values()):
            self._tap(self._cabinet.rig.display.to_panel(self._chance.choice(targets)).center)
        else:
            self._swipe()

    def _tap_anywhere(self):
        self._tap(self._anywhere())

    def _tap(self, point):
        self._put(point, _POINTING)
        self._cabinet.wait(self._chance.choice((0, 1, 3, 8)))
        self._lift(_POINTING)
        self._cabinet.wait(1)

    def _swipe(self):
        self._cabinet.swipe(self._chance.choice(("up", "down", "left", "right")))

    def _move_second_finger(self):
        self._toggle({_SECOND: self._anywhere()})

    def _move_palm(self):
        (x, y), spread = self._anywhere(), min_target_side(self._cabinet.rig.display.panel_size)
        self._toggle({finger: (max(0, x - n * spread // 2), y) for n, finger in enumerate(_PALM)})

    def _toggle(self, contacts):
        for finger, point in contacts.items():
            if finger in self._down:
                self._lift(finger)
            else:
                self._put(point, finger)
        self._cabinet.wait(1)

    def _anywhere(self):
        return tuple(map(self._chance.randrange, self._cabinet.rig.display.panel_size))

    def _put(self, point, finger):
        self._cabinet.rig.put_finger(point, finger)
        self._down.add(finger)

    def _lift(self, finger):
        self._cabinet.rig.lift_finger(finger)
        self._down.remove(finger)
