"""From a closed switch or a touch to a changed frame, in ticks.

Pictures move by themselves, so each case is run twice, and "changed" means unlike the run in which nothing was touched.
"""

import zlib
from pathlib import Path
from typing import NamedTuple

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.games.maze.constants import READY_TICKS
from cabinet.tools.bench.rows import INPUT_GOAL, Row
from cabinet.tools.bench.subprocess_runner import SubprocessRunner
from cabinet.tools.simulator import Simulator

MAX_TICKS = 10  # a switch that has shown nothing by then counts as one more


class Case(NamedTuple):
    presses: tuple[str, ...]  # that lead there from power-on
    control: str  # the switch to close, or the target to touch
    after_ticks: int = TICKS_PER_SECOND
    by_touch: bool = False


CASES = {
    "attract": Case((), "start"),
    "select": Case(("start",), "right"),
    "intro": Case(("start", "start"), "down"),
    "Logic": Case(("start", "start", "start"), "right"),
    "Matching": Case(("start", "right", "start", "start"), "right"),
    "Maze": Case(("start", "left", "start", "start"), "right", READY_TICKS + 10),
    "service": Case(("service",), "down"),
    "select by touch": Case(("start",), "maze", by_touch=True),
    "Logic by touch": Case(("start", "start", "start"), "3", by_touch=True),
    "Matching by touch": Case(("start", "right", "start", "start"), "1", by_touch=True),
    "Maze by touch": Case(("start", "left", "start", "start"), "right", READY_TICKS + 10, by_touch=True),
}


def response_row(runner: SubprocessRunner) -> Row:
    ticks = {name: ticks_to_show(runner.new_place(), case) for name, case in CASES.items()}
    note = "from a switch or a touch to a frame: " + ", ".join(f"{name} {taken}" for name, taken in ticks.items())
    return Row("input_ticks", max(ticks.values()), 1, INPUT_GOAL, note)


def ticks_to_show(folder: Path, case: Case) -> int:
    frames = zip(_frames(folder / "touched", case, True), _frames(folder / "alone", case, False), strict=True)
    return next((tick for tick, (touched, alone) in enumerate(frames, 1) if touched != alone), MAX_TICKS + 1)


def _frames(data: Path, case: Case, worked: bool) -> list[int]:
    frames = []
    with Simulator(data) as cabinet:
        for control in case.presses:
            cabinet.press(control)
        cabinet.wait(case.after_ticks)
        if case.by_touch:
            _land_finger(cabinet, case.control if worked else None)
        else:
            cabinet.rig.flip(case.control, worked)
        for _ in range(MAX_TICKS):
            cabinet.wait(1)
            cabinet.supervisor.frame()
            frames.append(zlib.crc32(cabinet.rig.display.canvas.get_buffer().raw))
    return frames


def _land_finger(cabinet: Simulator, target: str | None) -> None:
    """Put a finger on a target, if one is named. Both runs have the hints for fingers, so those are no answer."""
    cabinet.supervisor.screen.touch = True
    if target:
        cabinet.rig.put_finger(cabinet.rig.display.to_panel(cabinet.supervisor.targets()[target]).center)
