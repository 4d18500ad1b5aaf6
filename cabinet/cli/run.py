"""`cabinet run`: the real thing."""

import argparse
import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from cabinet.app.memory import for_good
from cabinet.app.supervisor import Environment, Supervisor
from cabinet.asset_files import asset_folders, asset_path
from cabinet.cli.running import StopSignals, add_display_arguments, run_show
from cabinet.scenes.context import Seeds
from cabinet.shown_log import ShownLog
from cabinet.store.store import Store
from hardware.errors import HardwareError
from hardware.rig import Rig, choose_display, open_rig
from hardware.wiring.file import display_named_in, load_wiring, no_wiring
from hardware.wiring.model import Wiring

# How long the frame thread can be kept waiting by the store's. Python's own 5 ms is a third of a frame.
SWITCH_SECONDS = 0.001


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_display_arguments(parser)


def run(args: argparse.Namespace) -> int:
    signals = StopSignals()
    rig, supervisor = switch_on(args.data, args.config, args.display)
    try:
        run_show(supervisor, args.seconds, signals)
        unseen = rig.display.fault
    finally:
        supervisor.close()
    if not (supervisor.ever_shown or signals.came):
        raise HardwareError(f"no picture was ever shown: {unseen}")
    if supervisor.context.wiring_fault and not signals.came:
        raise HardwareError(supervisor.context.wiring_fault)
    return 0


@for_good()
def switch_on(data: Path, config: Path | None, display: str) -> tuple[Rig, Supervisor]:
    # The file is read before the store is touched, so a bad one changes nothing; the store is opened before the
    # hardware, so a second cabinet is refused before it can disturb the first one's pins and screen.
    wiring, fault = _read_wiring(config, display)
    store = Store(data, threaded=True)
    try:
        rig, fault = _open_hardware(wiring, fault, display)
    except BaseException:
        store.close()
        raise
    journal = ShownLog(_say, in_cabinet=rig.display.in_cabinet)
    for line in (*wiring.warnings, *([fault] if fault else [])):
        journal.say(line)
    environment = Environment(time.monotonic_ns, time.time, Seeds(_fresh_seed, _fresh_seed), journal)
    supervisor = Supervisor(rig, wiring, store, environment, fault)
    sys.setswitchinterval(SWITCH_SECONDS)
    return rig, supervisor


def _read_wiring(config: Path | None, display: str) -> tuple[Wiring, str | None]:
    try:
        return load_wiring(config, asset_path("profiles")), None
    except HardwareError as fault:
        bare = no_wiring(display_named_in(config))
        return bare, _for_the_screen(fault, bare, display)


def _open_hardware(wiring: Wiring, fault: str | None, display: str) -> tuple[Rig, str | None]:
    try:
        return open_rig(wiring, display, asset_folders("sounds"), time.monotonic_ns), fault
    except HardwareError as failure:
        fault = _for_the_screen(failure, wiring, display)
        bare = no_wiring(wiring.display)
        return open_rig(bare, display, asset_folders("sounds"), time.monotonic_ns), fault


def _for_the_screen(fault: HardwareError, wiring: Wiring, display: str) -> str:
    """A cabinet has no terminal to complain to, so it starts anyway and shows the fault. Anything else stops here."""
    if choose_display(display, wiring) not in ("kmsdrm", "fbdev"):
        raise fault
    return str(fault)


def _fresh_seed() -> int:
    return int.from_bytes(os.urandom(8))


def _say(line: str) -> None:
    with suppress(OSError):  # a closed terminal or a full log is no reason to stop a game
        print(line, file=sys.stderr, flush=True)
