"""`cabinet run`: the real thing. It shows a first picture at once, and loads everything else behind it."""

import argparse
import logging
import time
from contextlib import closing
from pathlib import Path

from cabinet.app.splash import show_splash
from cabinet.asset_files import asset_path
from cabinet.cli.running import StopSignals, add_display_arguments, run_show
from cabinet.files import is_in_use
from cabinet.texts import Refusal
from hardware.display.choice import choose_display, open_display
from hardware.errors import HardwareError
from hardware.wiring.file import display_named_in, load_wiring, no_wiring
from hardware.wiring.model import Wiring

OTHER_CABINET_SECONDS = 2.0  # a command may hold the data folder for a moment


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_display_arguments(parser)
    parser.add_argument("--first-boot", action="store_true", help="open the set-up, unless the cabinet is set up")


def run(args: argparse.Namespace) -> int:
    signals = StopSignals()
    # These two checks come first, so that neither a bad file nor a second cabinet disturbs the store or the screen.
    wiring, wiring_fault = _read_wiring(args.config, args.display)
    if is_in_use(args.data, OTHER_CABINET_SECONDS):
        raise Refusal("store.in_use", place=args.data)
    screen = open_display(args.display, wiring, time.monotonic_ns)
    with closing(screen.display) as display:
        show_splash(display)
        logging.basicConfig(format="%(message)s", level=logging.INFO if display.in_cabinet else logging.WARNING)
        from cabinet.app.startup import switch_on  # here, since importing is most of the start

        with closing(switch_on(args.data, wiring, wiring_fault, screen, args.config, args.first_boot)) as supervisor:
            run_show(supervisor, args.seconds, signals)
        if not (supervisor.presenter.ever_shown or signals.came):
            raise HardwareError(f"no picture was ever shown: {display.fault}")
    if supervisor.context.wiring_fault and not signals.came:
        raise HardwareError(supervisor.context.wiring_fault)
    return 0


def _read_wiring(config: Path | None, display: str) -> tuple[Wiring, str | None]:
    """Return the wiring, and its file's fault. Only a cabinet starts with one, to show it: it has no terminal."""
    try:
        return load_wiring(config, asset_path("profiles")), None
    except HardwareError as fault:
        bare = no_wiring(display_named_in(config))
        if choose_display(display, bare) not in ("kmsdrm", "fbdev"):
            raise
        return bare, str(fault)
