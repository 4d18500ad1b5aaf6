"""`cabinet simulate`: one command a line in, one line of JSON out."""

import argparse
import io
import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from datetime import date
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

import pygame

from cabinet.errors import BadInput
from cabinet.tools.simulator import DEFAULT_DAY, Simulator
from hardware.control_bits import CONTROLS
from hardware.host.checkup import is_volatile

VERBS = ("press", "hold", "release", "tap", "wait", "shot", "status", "look")
MAX_LINE_CHARACTERS = 4096
MAX_WAIT_TICKS = 60 * 60 * 60 * 24
MIN_SIDE, MAX_SIDE = 64, 7680
MIN_YEAR, MAX_YEAR = 2000, 2999


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("script", nargs="?", metavar="SCRIPT", help="a file of commands; standard input if left out")
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    parser.add_argument("--size", type=_size, default=(640, 480), metavar="WxH", help="the panel's, in pixels")
    parser.add_argument("--date", type=_day, default=DEFAULT_DAY, metavar="YYYY-MM-DD", help="it starts at noon UTC")
    parser.add_argument("--first-boot", action="store_true", help="open the set-up, unless the cabinet is set up")


def _day(text: str) -> date:
    with suppress(ValueError):
        if MIN_YEAR <= (day := date.fromisoformat(text.strip())).year <= MAX_YEAR:
            return day
    raise argparse.ArgumentTypeError(f"it must be a day like {DEFAULT_DAY}, in the years {MIN_YEAR} to {MAX_YEAR}")


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,5})[xX×](\d{1,5})", text.strip())
    if not found or not all(MIN_SIDE <= int(side) <= MAX_SIDE for side in found.groups()):
        raise argparse.ArgumentTypeError(f"it must be like 640x480, each side from {MIN_SIDE} to {MAX_SIDE}")
    return int(found[1]), int(found[2])


def run(args: argparse.Namespace) -> int:
    with ExitStack() as opened:
        from_file = args.script not in (None, "-")
        script = opened.enter_context(Path(args.script).open("rb")) if from_file else sys.stdin.buffer
        # Never the real books, nor the real wiring, unless they are named.
        data = args.data if args.data_given else Path(opened.enter_context(TemporaryDirectory()))
        config = args.config if args.config_given else None
        volatile = args.data_given and is_volatile(data)
        cabinet = opened.enter_context(
            Simulator(
                data,
                config=config,
                seed=args.seed,
                size=args.size,
                volatile=volatile,
                day=args.date,
                first_boot=args.first_boot,
            )
        )
        for number, line in enumerate(_lines(script), 1):
            try:
                command = parse_line(line)
                if command:
                    print(json.dumps(command(cabinet) or cabinet.status()), flush=True)
            except BadInput as fault:
                raise BadInput(f"line {number}: {fault}") from None
    return 0


def _lines(script: BinaryIO) -> Iterator[str]:
    """Yield the lines as they arrive, so that a program can read each answer before it sends the next command."""
    buffered = script if isinstance(script, io.BufferedReader) else io.BufferedReader(script)  # type: ignore[type-var]
    text = io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)), errors="replace")
    return iter(partial(text.readline, MAX_LINE_CHARACTERS + 1), "")


def parse_line(line: str) -> Callable[[Simulator], object] | None:
    """Return what a line does to the cabinet, or None for a blank line or a comment."""
    if len(line) > MAX_LINE_CHARACTERS:
        raise BadInput(f"a line has at most {MAX_LINE_CHARACTERS} characters")
    if not line.strip() or line.lstrip().startswith("#"):
        return None
    written, *rest = line.strip().split(maxsplit=1)
    verb, argument = written.lower(), "".join(rest)
    word = argument.partition("#")[0].strip().lower()
    if verb in ("press", "hold", "release"):
        if word not in CONTROLS:
            raise BadInput(f"{verb} takes one of {', '.join(CONTROLS)}, not {argument[:40]!r}")
        return partial(getattr(Simulator, verb), control=word)
    if verb == "tap":
        if not (place := re.fullmatch(r"([0-9]{1,5})\s+([0-9]{1,5})", word)):
            raise BadInput(f"tap takes a pixel's X and Y, as in `tap 320 240`, not {argument[:40]!r}")
        return partial(_tap, int(place[1]), int(place[2]))
    if verb == "wait":
        if not re.fullmatch(r"[0-9]{1,9}", word) or int(word) > MAX_WAIT_TICKS:
            raise BadInput(f"wait takes a number of ticks from 0 to {MAX_WAIT_TICKS}, not {argument[:40]!r}")
        return partial(Simulator.wait, ticks=int(word))
    if verb == "shot":
        if not argument or "\0" in argument:
            raise BadInput("shot takes the name of a file")
        return partial(_save_shot, Path(argument))
    if verb in ("status", "look"):
        if word:
            raise BadInput(f"{verb} takes nothing, not {argument[:40]!r}")
        return Simulator.look if verb == "look" else Simulator.status
    raise BadInput(f"there is no command {written[:40]!r}: the commands are {', '.join(VERBS)}")


def _tap(x: int, y: int, cabinet: Simulator) -> None:
    width, height = cabinet.rig.display.panel_size
    if x >= width or y >= height:
        raise BadInput(f"tap {x} {y} is outside the panel, which is {width}x{height}")
    cabinet.tap_at(x, y)


def _save_shot(path: Path, cabinet: Simulator) -> None:
    png = io.BytesIO()
    pygame.image.save(cabinet.shot(), png, "png")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(png.getvalue())
    except OSError as fault:
        raise BadInput(f"cannot write {path}: {fault.strerror}") from None
