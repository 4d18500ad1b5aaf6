"""Takes the screenshots of visit.txt. Run it (`make screenshots`) to make them the reference."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pygame

from cabinet.cli.simulate import parse_line
from cabinet.tools.simulator import Simulator
from tests.installed import GAMES

HERE = Path(__file__).parent
PANELS = {"landscape": (320, 240), "portrait": (224, 288)}


def take_screenshots(data, orientation):
    """Yields the path of each reference, and the panel as it is now."""
    with Simulator(data, size=PANELS[orientation], catalogue=GAMES) as cabinet:
        for line in (HERE / "visit.txt").read_text().splitlines():
            if line.startswith("shot "):
                yield HERE / f"{line.split()[1]}-{orientation}.png", cabinet.shot()
            elif command := parse_line(line):
                command(cabinet)


if __name__ == "__main__":
    for orientation in PANELS:
        with TemporaryDirectory() as folder:
            for path, panel in take_screenshots(Path(folder), orientation):
                pygame.image.save(panel, path)
