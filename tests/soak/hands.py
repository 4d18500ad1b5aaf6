"""Hands on the switches of a cabinet: a bot's, or those of someone who hits everything."""

from cabinet.games.contract import Inputs
from hardware.ports import BIT

PLAYER_CONTROLS = ("up", "down", "left", "right", "a", "b", "start")
_CONTROL_OF = {BIT[control]: control for control in PLAYER_CONTROLS}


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


def mashing(chance, controls=PLAYER_CONTROLS, ticks_between=4):
    """Inputs without end: taps, long holds and chords. A control that is named twice is hit twice as often."""
    held = 0
    while True:
        pressed = 0
        if chance.random() * ticks_between < 1:
            pressed = BIT[chance.choice(controls)]
            held = (held if chance.random() < 0.2 else 0) | (pressed if chance.random() < 0.5 else 0)
        yield Inputs(held, pressed)
