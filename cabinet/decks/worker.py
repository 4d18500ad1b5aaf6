"""The process in which an import runs, so that no picture can stall, swell or crash the cabinet.

`python -m cabinet.decks.worker DATA FOLDER NAME` prints a line of JSON for each step, which `job.py` reads.
"""

import json
import os
import resource
import signal
import sys
from contextlib import suppress
from pathlib import Path

from cabinet.decks.importer import import_deck
from cabinet.decks.report import NoFaces, Progress
from cabinet.texts import Refusal

MOST_HEAP_BYTES = 236 << 20  # with the program's own code, under 250 MiB
NICENESS = 15


class _CalledOff(Exception):
    pass


def _give_way() -> None:
    """The cabinet comes first, for the processor and for memory."""
    os.nice(NICENESS)
    with suppress(ValueError, OSError):  # already under a tighter limit
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_HEAP_BYTES, MOST_HEAP_BYTES))
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")


def _say(kind: str, content: object) -> None:
    try:
        print(json.dumps([kind, content]), flush=True)
    except BrokenPipeError:  # whoever asked for the import is gone
        raise _CalledOff from None


def main(data: str, folder: str, name: str) -> None:
    signals: list[int] = []

    def tell(progress: Progress) -> None:
        if signals:  # heeded only between files, so never in the middle of the swap
            raise _CalledOff
        _say("progress", progress)

    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, lambda number, frame: signals.append(number))
    _give_way()
    with suppress(_CalledOff):
        try:
            _say("report", import_deck(Path(data), Path(folder), name, tell))
        except Refusal as refusal:
            _say("refusal", [refusal.key, refusal.fields])
            if isinstance(refusal, NoFaces):
                _say("report", refusal.report)  # last, since a report alone means success


if __name__ == "__main__":
    main(*sys.argv[1:])
