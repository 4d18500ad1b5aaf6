"""A tour in which each tick's cost to the frame thread is noted. It runs in a fresh process, so caches start cold."""

import time
from array import array
from pathlib import Path
from typing import Any

from cabinet.scenes.scene import SceneId
from cabinet.tools.bench.bare_draw import BareDraw
from cabinet.tools.bench.toured_cabinet import TouredCabinet
from cabinet.tools.bench.tours import TOURS

IN_PLAY = "play "  # how the place of every tick during play, or in a finale, begins
MAZE_IN_FULL_PLAY = "play maze, in the chase"
MAZE_FOR_TWO_IN_FULL_PLAY = "play maze for two, in the chase"
_BARE_DRAW_EVERY_TICKS = 50  # in among the ticks, so that both see the machine in the same mood


class TimedCabinet(TouredCabinet):
    def __init__(self, data: Path) -> None:
        super().__init__(data)
        self.costs_ns = array("q")
        self.bare_ns = array("q")
        self.places: list[tuple[int, str]] = []  # each change of what is on show, by its index in the costs
        self._bare = BareDraw(self.rig.display.canvas)

    def tick_and_draw(self) -> None:
        if self.ticks % _BARE_DRAW_EVERY_TICKS == 0:
            self.bare_ns.append(self._bare.cost_ns())
        began_ns = time.thread_time_ns()
        super().tick_and_draw()
        self.costs_ns.append(time.thread_time_ns() - began_ns)
        place = self._place()
        if not self.places or place != self.places[-1][1]:
            self.places.append((self.ticks - 1, place))

    def _place(self) -> str:
        showing, scene = self.showing, self.supervisor.scene
        if showing is SceneId.SERVICE:
            return f"service {scene.cursor}"
        if scene.match is None:
            return showing
        game, mode = scene.match.game.id, scene.match.mode
        if showing is SceneId.PLAY and scene.age_ticks == 0:
            return f"starting {game} {mode.id}"  # the match is made on this tick, and first played on the next
        if self.in_finale:
            return f"{IN_PLAY}{game} {mode.id}, in the finale"
        if showing is SceneId.PLAY and game == "maze" and scene.loop:  # it sounds only while all move
            return MAZE_FOR_TWO_IN_FULL_PLAY if mode.at_once else MAZE_IN_FULL_PLAY
        return f"{showing} {game} {mode.id}"


def measure(tour: str, data: str) -> dict[str, Any]:
    with TimedCabinet(Path(data)) as cabinet:
        TOURS[tour](cabinet)
    return {"ticks": cabinet.costs_ns.tolist(), "bare": cabinet.bare_ns.tolist(), "places": cabinet.places}
