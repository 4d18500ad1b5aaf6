"""The simulated cabinet that tours are made of: the store on its own thread as for real, and every tick drawn."""

import gc
from pathlib import Path

from cabinet.scenes.scene import SceneId
from cabinet.scenes.thanks import Thanks
from cabinet.tools.simulator import Simulator

PANEL = (1920, 1080)  # it has the largest canvas


class TouredCabinet(Simulator):
    def __init__(self, data: Path) -> None:
        super().__init__(data, size=PANEL, threaded=True)
        gc.freeze()  # as in `cabinet run`

    @property
    def showing(self) -> SceneId:
        return self.supervisor.scene.id

    @property
    def in_finale(self) -> bool:
        scene = self.supervisor.scene
        return isinstance(scene, Thanks) and scene.in_finale

    def wait(self, ticks: int) -> None:
        for _ in range(ticks):
            # A write is answered in the very next tick, so runs are identical and its callback is part of a tick.
            self.wait_for_answers()
            self.tick_and_draw()

    def tick_and_draw(self) -> None:
        super().wait(1)
        self.supervisor.frame()
