"""Remakes the manual's pictures: every script here goes through `cabinet simulate`, on a fresh store.

To `simulate` these lines are comments, and here they say more:

    # set KEY VALUE     a setting to make first
    # size WxH          the panel, 640x480 otherwise
    # film TICKS        let time pass, and add it to the animation <script>.gif
"""

import io
import os
import sys
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from cabinet.cli.main import main

HERE = Path(__file__).parent.absolute()
TICKS_A_FRAME = 6


def cabinet(*arguments: object) -> None:
    with redirect_stdout(io.StringIO()):
        if main([str(argument) for argument in arguments]):
            sys.exit(f"failed: cabinet {arguments}")


def remake(script: Path, scratch: Path) -> None:
    lines, frames, size = [], [], "640x480"
    for line in script.read_text().splitlines():
        match line.split(maxsplit=3):
            case ["#", "set", key, value]:
                cabinet("settings", "set", key, value, "--data", scratch / "data")
            case ["#", "size", panel]:
                size = panel
            case ["#", "film", ticks]:
                for _ in range(int(ticks) // TICKS_A_FRAME):
                    frames.append(scratch / f"{len(frames)}.png")
                    lines += [f"wait {TICKS_A_FRAME}", f"shot {frames[-1]}"]
            case _:
                lines.append(line)
    (scratch / "script").write_text("\n".join(lines))
    cabinet("simulate", scratch / "script", "--size", size, "--data", scratch / "data")
    if frames:
        first, *rest = (Image.open(frame).convert("RGB") for frame in frames)
        frame_ms = TICKS_A_FRAME * 1000 // 60
        first.save(script.with_suffix(".gif"), save_all=True, append_images=rest, duration=frame_ms, loop=0)


if __name__ == "__main__":
    os.chdir(HERE)
    for script in sorted(HERE.glob("*.txt")):
        with TemporaryDirectory() as scratch:
            remake(script, Path(scratch))
    for picture in HERE.glob("*.png"):
        Image.open(picture).convert("RGB").save(picture, optimize=True)
