"""A simulated cabinet that draws every tick and notes what each cost the frame thread."""

import time
from array import array
from pathlib import Path

from cabinet.bench.bare_draw import BareDraw
from cabinet.bench.footprint import peak_kilobytes
from cabinet.collector import for_good
from cabinet.scenes.scene import Go
from cabinet.simulator import Simulator

PANEL = (1920, 1080)  # it has the largest canvas
MAZE_IN_FULL_PLAY = "play maze, in the chase"
_BARE_DRAW_EVERY_TICKS = 50  # in among the ticks, so that both see the machine in the same mood


class TimedCabinet(Simulator):
    @for_good()  # as in `cabinet run`
    def __init__(self, data: Path) -> None:
        super().__init__(data, size=PANEL, threaded=True)
        self.costs_ns = array("q")
        self.bare_ns = array("q")
        self.places: list[tuple[int, str]] = []  # each change of what is on show, by its place in the costs
        self._bare = BareDraw(self.rig.display.canvas)
        self.peak_kb = 0

    @property
    def showing(self) -> Go:
        return self.supervisor.showing

    def note_peak(self) -> None:
        self.peak_kb = peak_kilobytes()

    def wait(self, ticks: int) -> None:
        for _ in range(ticks):
            # A write is answered in the very next tick, so that runs are identical and its callback is timed.
            self.store.wait_for_the_disk()
            if self.ticks % _BARE_DRAW_EVERY_TICKS == 0:
                self.bare_ns.append(self._bare.cost_ns())
            began_ns = time.thread_time_ns()
            super().wait(1)
            self.supervisor.frame()
            self.costs_ns.append(time.thread_time_ns() - began_ns)
            place = self._place()
            if not self.places or place != self.places[-1][1]:
                self.places.append((self.ticks - 1, place))

    def _place(self) -> str:
        scene = self.supervisor.scene
        if self.showing in (Go.ATTRACT, Go.PLAY) and scene.match:
            game = scene.match.game.id
            # Maze has a background sound only while everybody is moving.
            return (
                MAZE_IN_FULL_PLAY
                if (self.showing, game) == (Go.PLAY, "maze") and scene.loop
                else f"{self.showing} {game}"
            )
        if self.showing in (Go.ATTRACT, Go.SELECT, Go.OUT_OF_ORDER):
            return self.showing
        return f"{self.showing} {scene.cursor if self.showing is Go.SERVICE else self.supervisor.stage.visit.game.id}"
