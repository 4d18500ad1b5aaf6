"""Remakes the manual's pictures. Every script here is a `cabinet simulate` script, run on a fresh store.

To `simulate` these lines are comments, and here they say more:

    # set KEY VALUE     change a setting
    # size WxH          the panel, on the first line; 640x480 otherwise
    # bot               let the game's bot take over the game that is being played
    # until SCENE       let time pass until that scene shows
    # film TICKS        let time pass, and add it to the animation <script>.gif
"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
from PIL import Image

from cabinet.cli.simulate import parse_line
from cabinet.tools.simulator import Simulator

HERE = Path(__file__).parent.absolute()
TICKS_A_FRAME = 6


def remake(script: Path, data: Path) -> None:
    lines, frames = script.read_text().splitlines(), []
    width, height = map(int, lines[0].split()[2].split("x")) if lines[0].startswith("# size ") else (640, 480)
    with Simulator(data, size=(width, height)) as cabinet:
        for line in lines:
            scene = cabinet.supervisor.scene
            match line.split(maxsplit=3):
                case ["#", "set", key, value]:
                    cabinet.store.wait_for(cabinet.store.settings.set, key, value)
                case ["#", "bot"] if scene.match:
                    scene.match._bot = scene.match.new_bot(1)
                case ["#", "until", wanted]:
                    while cabinet.supervisor.scene.id != wanted:
                        scene.idle_ticks = 0
                        cabinet.wait(1)
                case ["#", "film", ticks]:
                    for _ in range(int(ticks) // TICKS_A_FRAME):
                        cabinet.wait(TICKS_A_FRAME)
                        frames.append(
                            Image.frombytes("RGB", (width, height), pygame.image.tobytes(cabinet.shot(), "RGB"))
                        )
                case _ if command := parse_line(line):
                    command(cabinet)
    if frames:
        frame_ms = TICKS_A_FRAME * 1000 // 60
        frames[0].save(script.with_suffix(".gif"), save_all=True, append_images=frames[1:], duration=frame_ms, loop=0)


if __name__ == "__main__":
    os.chdir(HERE)
    for script in sorted(HERE.glob("*.txt")):
        with TemporaryDirectory() as data:
            remake(script, Path(data))
    for picture in HERE.glob("*.png"):
        Image.open(picture).convert("RGB").save(picture, optimize=True)
