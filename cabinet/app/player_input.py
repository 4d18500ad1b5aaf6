"""Turns what the drivers read into the one `Inputs` value that a scene gets each tick."""

from cabinet.games.contract import BUTTONS, STICK, Inputs, on_side
from cabinet.scenes.context import SceneContext
from cabinet.scenes.scene import Scene
from hardware.ports import Reading

_PLAYERS = STICK | BUTTONS | on_side(STICK | BUTTONS, 2)


class PlayerInput:
    def __init__(self, context: SceneContext) -> None:
        self._context = context

    def read(self, reading: Reading, scene: Scene) -> Inputs:
        return Inputs(reading.held & _PLAYERS, reading.pressed & _PLAYERS)

    def lamps(self, wanted: int, scene: Scene) -> int:
        """Return the lamps to light for those that a scene wants."""
        return wanted
