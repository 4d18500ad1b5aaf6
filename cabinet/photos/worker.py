"""The process in which an import runs, so that no picture can stall, swell or crash the cabinet.

`python -m cabinet.photos.worker DATA SOURCE NAME [LEFT_OUT ...]` prints a line of JSON for each step, for `job.py`.
"""

import json
import os
import re
import signal
import sys
from contextlib import suppress
from pathlib import Path

from cabinet.photos.importer import import_deck
from cabinet.photos.report import NoFaces, Progress
from cabinet.texts import Refusal

MAX_HEAP_BYTES = 336 << 20  # set aside, which is some 20 MiB more than is ever touched
MIN_HEAP_BYTES = 96 << 20
MEMORY_INFO = Path("/proc/meminfo")
NICENESS = 15


class _Cancelled(Exception):
    pass


def heap_limit_bytes() -> int:
    """Return the memory that an import may ask for: no more than is free, so that a huge picture is only skipped."""
    with suppress(OSError):
        if free := re.search(rb"MemAvailable:\s*(\d+) kB", MEMORY_INFO.read_bytes()):
            return max(MIN_HEAP_BYTES, min(MAX_HEAP_BYTES, int(free[1]) << 10))
    return MAX_HEAP_BYTES


def limit_own_process() -> None:
    """Leave the processor and the memory to the cabinet first, where the system has ways to."""
    with suppress(ImportError, ValueError, OSError):  # Windows, or already under a tighter limit
        import resource

        os.nice(NICENESS)
        limit = heap_limit_bytes()
        resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_bytes(b"1000")


def _send(kind: str, content: object) -> None:
    try:
        print(json.dumps([kind, content]), flush=True)
    except BrokenPipeError:  # whoever asked for the import is gone
        raise _Cancelled from None


def main(data: str, source: str, name: str, *leave_out: str) -> None:
    signals: list[int] = []

    def on_progress(progress: Progress) -> None:
        if signals:  # heeded only between files, so never in the middle of the swap
            raise _Cancelled
        _send("progress", progress)

    for stop in signal.Signals:
        if stop.name in ("SIGTERM", "SIGINT", "SIGHUP"):
            signal.signal(stop, lambda number, frame: signals.append(number))
    limit_own_process()
    with suppress(_Cancelled):
        try:
            _send("report", import_deck(Path(data), Path(source), name, on_progress, leave_out))
        except Refusal as refusal:
            _send("refusal", [refusal.key, refusal.fields])
            if isinstance(refusal, NoFaces):
                _send("report", refusal.report)  # last, since a report alone means success


if __name__ == "__main__":
    main(*sys.argv[1:])
