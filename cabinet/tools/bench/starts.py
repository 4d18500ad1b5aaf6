"""Times the start of the real `cabinet run`, on two stores, and the bare start."""

import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

from cabinet.app.game_loader import load_catalogue
from cabinet.store.store import Store
from cabinet.tools.bench.filler import fill_with_plays
from cabinet.tools.bench.rows import FIRST_PICTURE_GOAL, NS_PER_MS, START_GOAL, STORED_PLAYS_GOAL, Row
from cabinet.tools.bench.subprocess_runner import SubprocessRunner
from cabinet.tools.bench.toured_cabinet import PANEL

# The real command with its endless loop replaced. It is told that this is no Pi, so that it takes mock pins.
_OURS = f"""
import sys, time
before = set(sys.modules)
from cabinet.cli import main
from cabinet.cli import run
from hardware.display import choice
times = []

def show_splash(display, real=run.show_splash):
    real(display)
    times.append(time.process_time_ns())
    from hardware import gpio_chip
    gpio_chip.is_pi = lambda: False

def show_one_frame(supervisor, *_):
    supervisor.frame(0)
    times.append(time.process_time_ns())
    imported = set(sys.modules) - before
    from cabinet.tools.bench.first_score import report
    report(supervisor, *times, imported)

run.show_splash, run.run_show, choice.HEADLESS_SIZE = show_splash, show_one_frame, {PANEL}
sys.exit(main.main(["run", "--display", "headless", "--data", sys.argv[1], "--config", sys.argv[2]]))
"""
_BARE = """
import sys, time
import {libraries}
pygame.Surface({canvas}, 0, 32).fill("navy")
start_ns = time.process_time_ns()
from cabinet.tools.bench.footprint import peak_kilobytes
print('{{"start_ns": %d, "peak_kb": %d}}' % (start_ns, peak_kilobytes()))
"""


class Starts:
    """Times the three kinds of start in turn, so that a busy moment slows them alike. Each figure is a mean."""

    def __init__(self, runner: SubprocessRunner, plays: int) -> None:
        self._runner = runner
        self._plays = plays
        self._wiring = runner.new_place()
        self._wiring.touch()
        self._empty_store, self._used_store = _store(runner, 0), _store(runner, plays)
        first = self._ours(self._empty_store)  # this run and the next only fill the bytecode cache
        self._libraries = first["libraries"]
        self._bare_script = _BARE.format(libraries=", ".join(self._libraries), canvas=first["canvas"])
        runner.run(self._bare_script)
        self._bare: list[Any] = []
        self._empty: list[Any] = []
        self._used: list[Any] = []

    @property
    def bare_kb(self) -> int:
        return min(int(run["peak_kb"]) for run in self._bare)

    def take_turns(self) -> None:
        self._bare.append(self._runner.run(self._bare_script))
        self._empty.append(self._ours(self._empty_store))
        self._used.append(self._ours(self._used_store))

    def rows(self) -> Iterator[Row]:
        libraries = ", ".join(name for name in self._libraries if "." not in name)
        mean = f"the mean of {len(self._bare)}"
        against = f"headless, {mean}, against importing {libraries} and filling a canvas"
        for name, part, goal, what in (
            ("first_picture_ms", "picture_ns", FIRST_PICTURE_GOAL, "the first picture"),
            ("start_ms", "start_ns", START_GOAL, "the title, with every game loaded"),
        ):
            yield Row(
                name, _mean_ms(self._empty, part), _mean_ms(self._bare, "start_ns"), goal, f"to {what}, {against}"
            )
        note = f"starting, saving a score and drawing its boards with {self._plays} plays stored, {mean}, against none"
        with_plays, without = (_mean_ms(runs, "start_ns", "board_ns") for runs in (self._used, self._empty))
        yield Row("stored_plays_ms", with_plays, without, STORED_PLAYS_GOAL, note)

    def _ours(self, store: Path) -> Any:
        copy = shutil.copytree(store, self._runner.new_place())
        try:
            return self._runner.run(_OURS, copy, self._wiring)
        finally:
            shutil.rmtree(copy)


def _mean_ms(runs: list[Any], *parts: str) -> float:
    return fmean(sum(run[part] for part in parts) for run in runs) / NS_PER_MS


def _store(runner: SubprocessRunner, plays: int) -> Path:
    folder = runner.new_place()
    with Store(folder, load_catalogue(), threaded=False) as store:
        boards = [(game.id, game.board(store.settings.game_options(game.id))) for game in store.games.values()]
    if plays:
        fill_with_plays(folder, plays, boards, int(time.time()))
    return folder
