"""What it costs to put a finished canvas on this machine's display, measured in a process that may safely fail."""

import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from pygame import Surface

from cabinet.app.loop import tick_time_ns
from cabinet.asset_files import asset_folders, asset_path
from cabinet.errors import BadInput
from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.tools.bench.rows import NS_PER_MS, PRESENT_GOAL, Row
from cabinet.tools.bench.subprocess_runner import SubprocessRunner
from cabinet.tools.bench.toured_cabinet import PANEL
from cabinet.ui.backdrop import draw_backdrop
from hardware.display.choice import choose_display
from hardware.display.fit import fit
from hardware.display.plain import enlarge
from hardware.errors import HardwareError
from hardware.ports import NS_PER_SECOND
from hardware.rig import open_rig
from hardware.wiring.file import load_wiring, no_wiring
from hardware.wiring.model import DisplayWiring

_FRAME_MS = 1000 / TICKS_PER_SECOND
_UNTIMED_FRAMES = 5
_MAX_SECONDS = 30


def present_row(runner: SubprocessRunner, config: Path | None, frames: int, in_use: bool) -> Row:
    """Measure presenting on the real display, or headless if it will not open or a running cabinet has it `in_use`."""
    try:
        wiring = load_wiring(config, asset_path("profiles"))
        kind = choose_display("auto", wiring)
        if kind == "headless" or in_use:
            raise HardwareError("a running cabinet has the display" if in_use else "the wiring file asks for it")
        found = runner.call("presenting", kind, wiring.display.device, frames, seconds=_MAX_SECONDS)
        if "fault" in found:
            raise HardwareError(found["fault"].partition(";")[0])
        how = f"on {kind}, canvas {found['canvas']}"
    except (BadInput, HardwareError, OSError) as why:
        kind, found = "headless", _enlarge_unseen(frames)
        how = f"headless, enlarged to {PANEL[0]}x{PANEL[1]} in software ({why})"
    note = f"presenting, against one frame's time: {found['rate']:.0f} frames a second {how}"
    return Row(f"present_{kind}_ms", found["cost_ms"], _FRAME_MS, PRESENT_GOAL, note)


def measure(kind: str, device: str, frames: str) -> dict[str, Any]:
    wiring = no_wiring(DisplayWiring(kind, device))  # no pins and no coin acceptor
    try:
        rig = open_rig(wiring, kind, asset_folders("sounds"), time.monotonic_ns)
    except HardwareError as fault:
        return {"fault": str(fault)}
    with closing(rig):
        display = rig.display
        draw_backdrop(display.canvas, 0)
        found = _time_frames(display.present, int(frames))
        return {"fault": display.fault} if display.fault else found | {"canvas": "{}x{}".format(*display.canvas.size)}


def _enlarge_unseen(frames: int) -> dict[str, Any]:
    where = fit(PANEL)
    canvas, panel = Surface(where.canvas, 0, 32), Surface(PANEL, 0, 32)
    draw_backdrop(canvas, 0)
    return _time_frames(lambda: enlarge(canvas, (), where, panel), frames)


def _time_frames(present: Callable[[], None], frames: int) -> dict[str, Any]:
    """Time frames at the cabinet's pace. Every thread counts, since fbdev and a software renderer work on others."""
    for _ in range(_UNTIMED_FRAMES):
        present()
    began_ns, spent_ns = time.monotonic_ns(), time.process_time_ns()
    for frame in range(1, frames + 1):
        present()
        time.sleep(max(0, began_ns + tick_time_ns(frame) - time.monotonic_ns()) / NS_PER_SECOND)
    cost_ms = (time.process_time_ns() - spent_ns) / frames / NS_PER_MS
    return {"cost_ms": cost_ms, "rate": frames * NS_PER_SECOND / (time.monotonic_ns() - began_ns)}
