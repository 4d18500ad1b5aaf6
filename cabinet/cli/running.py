"""What `run` and `replay` share: the display flags, and a loop that a signal or a time limit ends."""

import argparse
import math
import signal
import time

from cabinet.app.loop import Show, run_loop
from hardware.ports import NS_PER_SECOND
from hardware.wiring.model import DISPLAYS


def add_display_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--display", type=str.lower, choices=DISPLAYS, default="auto")
    parser.add_argument("--seconds", type=_seconds, metavar="N", help="stop after this long")


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise argparse.ArgumentTypeError(f"it must be a number of seconds, not {text[:40]!r}")
    return seconds


class StopSignals:
    """From the moment it is made, SIGTERM, SIGHUP and Ctrl-C only ask the loop to stop, so that all gets saved."""

    def __init__(self) -> None:
        self.came = False
        for name in ("SIGTERM", "SIGHUP", "SIGINT"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), self._note)

    def _note(self, *_: object) -> None:
        self.came = True


def run_show(show: Show, seconds: float | None, signals: StopSignals) -> None:
    show.frame(0)
    ends_ns = math.inf if seconds is None else time.monotonic_ns() + seconds * NS_PER_SECOND
    run_loop(show, time.monotonic_ns, time.sleep, lambda: signals.came or time.monotonic_ns() >= ends_ns)
