"""`make soak`: runs each part in a process of its own, so that one's memory and patches cannot touch another's."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path

PARTS = ("crashes", "stalls", "kills", "spoils", "fuzz", "frenzy", "mash", "week")


def main():
    parser = argparse.ArgumentParser("python -m tests.soak", description="See docs/soak.md.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; all if none is named")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1.0, help="0.1 is a tenth of the hours, kills and cases")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"there is no part {', '.join(sorted(unknown))}")
    if len(args.parts) == 1:
        return run_here(args.parts[0], args.seed, args.scale)
    command = [sys.executable, "-m", "tests.soak", f"--seed={args.seed}", f"--scale={args.scale}"]
    failed = [part for part in args.parts or PARTS if subprocess.run([*command, part]).returncode]
    return f"FAILED: {', '.join(failed)}" if failed else 0


def run_here(part, seed, scale):
    """The folder of a part that fails is left for a look."""
    folder = Path(tempfile.mkdtemp(prefix=f"soak-{part}-"))
    # Whatever gets pressed, the stick is a folder and systemd hears nothing. A headless rig refuses power and clock.
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", CABINET_STICK=str(folder / "stick"))
    for name in ("NOTIFY_SOCKET", "CABINET_CARD"):
        os.environ.pop(name, None)
    sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    print(f"== {part}, seed {seed}, scale {scale:g}, in {folder}")
    began = time.monotonic()
    import_module(f"tests.soak.{part}").run(folder, seed, scale)
    shutil.rmtree(folder)
    print(f"== {part} passed in {time.monotonic() - began:.0f} s, {sum(os.times()[:4]):.0f} s of CPU")
    return 0


sys.exit(main())
