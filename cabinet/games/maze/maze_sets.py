"""The sets of mazes: the built-in one, and one for each data pack that has a `mazes` folder.

A broken file is left out of its set and named in `maze_faults`. A set's digest changes with its mazes, which keeps
scores and replays from being mixed with those of other mazes.
"""

from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from cabinet.asset_files import asset_folders, on_folders_changed
from cabinet.errors import BadInput
from cabinet.games.maze.floor_plan import FloorPlan
from cabinet.games.maze.maze_file import read_maze

BUILT_IN = "builtin"
BUILT_IN_FOLDER = Path(__file__).with_name("assets") / "mazes"
MAX_MAZES = 32


class MazeSet(NamedTuple):
    name: str
    plans: tuple[FloorPlan, ...]
    digest: str

    def plan_for(self, level: int) -> FloorPlan:
        """Return a level's maze. Each level takes the next one, and after the last comes the first."""
        return self.plans[(level - 1) % len(self.plans)]


def maze_set(name: str = BUILT_IN) -> MazeSet:
    """Return the set of this name, or the built-in one if it has gone."""
    sets = _read_sets()[0]
    if found := sets.get(name) or sets.get(BUILT_IN):
        return found
    raise BadInput(f"{BUILT_IN_FOLDER} holds no maze that can be played")


def pack_set_names() -> tuple[str, ...]:
    return tuple(name for name in _read_sets()[0] if name != BUILT_IN)


def maze_faults() -> list[str]:
    """Return a sentence for each file that was left out, with its set, its line and the cause."""
    return list(_read_sets()[1])


@cache
def _read_sets() -> tuple[dict[str, MazeSet], list[str]]:
    folders = {BUILT_IN: BUILT_IN_FOLDER}
    faults: list[str] = []
    for folder in asset_folders("mazes"):
        name = folder.parent.name
        if not folder.samefile(BUILT_IN_FOLDER) and folders.setdefault(name, folder) != folder:
            faults.append(f"{name}/mazes: another set of mazes has this name")
    sets = {}
    for name, folder in folders.items():
        plans, causes = _read_folder(folder)
        faults += [f"{name}/mazes/{cause}" for cause in causes]
        if plans:
            sets[name] = MazeSet(name, tuple(plans), _digest(plans))
    return sets, faults


def _read_folder(folder: Path) -> tuple[list[FloorPlan], list[str]]:
    """Return the mazes of a folder in the order of their names, and the faults of those left out."""
    paths = sorted(path for path in folder.glob("*.[tT][xX][tT]") if not path.name.startswith("."))
    plans, faults = [], []
    for path in paths[:MAX_MAZES]:
        try:
            plans.append(read_maze(path))
        except BadInput as fault:
            faults.append(str(fault))
    if len(paths) > MAX_MAZES:
        faults.append(f"{paths[MAX_MAZES].name}: a set has at most {MAX_MAZES} mazes")
    return plans, faults


def _digest(plans: list[FloorPlan]) -> str:
    """Return a digest of all that the rules read. A theme or a comment does not count."""
    layouts = [
        (plan.floor, plan.dots, plan.pills, plan.tunnel, plan.no_up, plan.start, plan.fruit, plan.doorstep)
        for plan in plans
    ]
    return sha256(repr(layouts).encode()).hexdigest()[:8]


def _read_again() -> None:
    """Read the sets as soon as the packs change, so that no frame of a game waits for the disk."""
    _read_sets.cache_clear()
    _read_sets()


on_folders_changed(_read_again)
