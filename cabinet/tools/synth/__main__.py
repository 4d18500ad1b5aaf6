"""`python -m cabinet.tools.synth [--music] [--folder DIR] [NAME ...]`."""

import argparse
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from cabinet.app.game_loader import BUILT_IN
from cabinet.asset_files import asset_path
from cabinet.errors import BadInput
from cabinet.tools.synth.notation import read_scores
from cabinet.tools.synth.synthesiser import record_sound
from cabinet.tools.synth.tune_notation import read_tunes

S = TypeVar("S")


def built_in_folders(kind: str) -> list[Path]:
    """Return the `sounds` or `music` folders of the cabinet and its own games."""
    return [asset_path(kind), *(game.assets / kind for game in BUILT_IN if game.assets)]


def remake_sounds(folders: Sequence[Path], names: Sequence[str]) -> None:
    _remake(folders, names, read_scores, record_sound, ".wav")


def remake_music(folders: Sequence[Path], names: Sequence[str]) -> None:
    try:
        from cabinet.tools.synth.tune_recorder import record_tune  # effects can be made without soundfile
    except ImportError as fault:
        raise BadInput(f"making music needs the Python package soundfile: {fault}") from None
    _remake(folders, names, read_tunes, record_tune, ".ogg")


def _remake(
    folders: Sequence[Path],
    names: Sequence[str],
    read: Callable[[Path], Mapping[str, S]],
    record: Callable[[Path, S], None],
    suffix: str,
) -> None:
    scores = {name: (folder, score) for folder in folders for name, score in read(folder).items()}
    if not scores:
        raise BadInput(f"there is no score in {folders[0]}")
    for name in names or scores:
        if name not in scores:
            raise BadInput(f"no score is named {name!r}")
        folder, score = scores[name]
        try:
            record(folder / f"{name}{suffix}", score)
        except BadInput as fault:
            raise BadInput(f"[{name}]: {fault}") from None


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m cabinet.tools.synth", description="Remakes sound or music files from their scores."
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="the cues or tunes to remake; all if none is named")
    parser.add_argument("--music", action="store_true", help="remake tunes (Ogg Vorbis) instead of sounds (WAV)")
    parser.add_argument("--folder", type=Path, help="a folder of scores, instead of the cabinet's and its games'")
    args = parser.parse_args(arguments)
    kind, remake = ("music", remake_music) if args.music else ("sounds", remake_sounds)
    try:
        remake([args.folder] if args.folder else built_in_folders(kind), args.names)
    except (BadInput, OSError) as fault:
        print(fault, file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
