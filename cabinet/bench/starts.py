"""From the start of a process to its first frame: the real `cabinet run`, on two stores, and the bare start."""

import shutil
import time
from pathlib import Path
from typing import Any, NamedTuple

from cabinet.bench.rows import NS_PER_MS, START_GOAL, STORED_PLAYS_GOAL, Row, middle_pair
from cabinet.bench.toured_cabinet import PANEL
from cabinet.bench.workshop import Workshop
from cabinet.games.registry import GAMES
from cabinet.store.filler import fill_with_plays
from cabinet.store.store import Store

# The real command with its endless loop replaced. It is told that this is no Pi, so that it takes mock pins.
_OURS = f"""
import sys, time
before = set(sys.modules)
from cabinet.cli import main

def show_one_frame(supervisor, *_):
    supervisor.frame(0)
    start_ns, imported = time.process_time_ns(), set(sys.modules) - before
    from cabinet.bench.first_score import report
    report(supervisor, start_ns, imported)

def import_and_alter(name, import_module=main.import_module):
    run = import_module(name)
    from hardware import gpio_chip, rig
    run.run_show, gpio_chip.is_pi, rig.HEADLESS_SIZE = show_one_frame, lambda: False, {PANEL}
    return run

main.import_module = import_and_alter
sys.exit(main.main(["run", "--display", "headless", "--data", sys.argv[1], "--config", sys.argv[2]]))
"""
_BARE = """
import sys, time
import {libraries}
pygame.Surface({canvas}, 0, 32).fill("navy")
start_ns = time.process_time_ns()
from cabinet.bench.footprint import peak_kilobytes
print('{{"start_ns": %d, "peak_kb": %d}}' % (start_ns, peak_kilobytes()))
"""


class Starts(NamedTuple):
    rows: tuple[Row, Row]
    bare_kb: int


def time_starts(workshop: Workshop, runs: int, plays: int) -> Starts:
    wiring, empty, used = workshop.new_place(), _store(workshop, 0), _store(workshop, plays)
    wiring.touch()

    def ours(store: Path) -> Any:
        copy = shutil.copytree(store, workshop.new_place())
        try:
            return workshop.run(_OURS, copy, wiring)
        finally:
            shutil.rmtree(copy)

    first = ours(empty)  # this one and the next only fill the bytecode cache
    libraries = ", ".join(name for name in first["libraries"] if "." not in name)
    bare_script = _BARE.format(libraries=", ".join(first["libraries"]), canvas=first["canvas"])
    workshop.run(bare_script)
    bare, fresh, worn = zip(*((workshop.run(bare_script), ours(empty), ours(used)) for _ in range(runs)), strict=True)

    def in_ms(results: tuple[Any, ...], *parts: str) -> list[float]:
        return [sum(result[part] for part in parts) / NS_PER_MS for result in results]

    note = f"to the first attract frame, headless, against importing {libraries} and filling a canvas"
    start = Row("start_ms", *middle_pair(in_ms(fresh, "start_ns"), in_ms(bare, "start_ns")), START_GOAL, note)
    note = f"starting, saving a score and drawing its boards with {plays} plays stored, against none"
    with_plays, without = (in_ms(results, "start_ns", "board_ns") for results in (worn, fresh))
    stored = Row("stored_plays_ms", *middle_pair(with_plays, without), STORED_PLAYS_GOAL, note)
    return Starts((start, stored), min(result["peak_kb"] for result in bare))


def _store(workshop: Workshop, plays: int) -> Path:
    folder = workshop.new_place()
    with Store(folder, threaded=False) as store:
        boards = [(game.id, game.board(store.settings.game_options(game.id))) for game in GAMES.values()]
    if plays:
        fill_with_plays(folder, plays, boards, int(time.time()))
    return folder
