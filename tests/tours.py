"""Between them the tours show every screen.

A tour is the function `tour` in a file named `*tour.py` or `rare_sights.py`. It takes a new cabinet and a spare
folder, and yields a name at each stop.
"""

from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).parents[1]


def load_tour(path):
    return import_module(".".join(Path(path).resolve().relative_to(ROOT).with_suffix("").parts)).tour


def all_tours():
    paths = [*ROOT.glob("tests/**/*tour.py"), *ROOT.glob("tests/**/rare_sights.py")]
    return [load_tour(path) for path in sorted(paths)]
