"""`python -m cabinet.tools.synth [CUE ...]`."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from cabinet.asset_files import asset_path
from cabinet.errors import BadInput
from cabinet.tools.synth.synthesiser import remake


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m cabinet.tools.synth", description="Remakes WAV files from their scores."
    )
    parser.add_argument("names", nargs="*", metavar="CUE", help="the cues to remake; all of them if none is named")
    parser.add_argument(
        "--folder", type=Path, default=asset_path("sounds"), help="a `sounds` folder: the cabinet's, or a game's"
    )
    args = parser.parse_args(arguments)
    try:
        remake(args.folder, args.names)
    except (BadInput, OSError) as fault:
        print(fault, file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
