"""Switches the cabinet on behind the splash: the games, the store, the rest of the hardware, and the supervisor."""

import gc
import logging
import os
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from cabinet.app.game_loader import load_catalogue
from cabinet.app.supervisor import Environment, Supervisor
from cabinet.asset_files import asset_folders
from cabinet.jobs import Jobs
from cabinet.scenes.context import Seeds
from cabinet.store.store import Store
from cabinet.wiring_file import WiringFile
from hardware.display.choice import OpenDisplay
from hardware.errors import HardwareError
from hardware.host.checkup import is_volatile
from hardware.rig import Rig, open_rig
from hardware.wiring.file import no_wiring
from hardware.wiring.model import Wiring

logger = logging.getLogger(__name__)

# How long another thread can keep the frame thread waiting. Python's own 5 ms is a third of a frame.
SWITCH_SECONDS = 0.001


def switch_on(
    data: Path,
    wiring: Wiring,
    wiring_fault: str | None,
    screen: OpenDisplay,
    config: Path | None = None,
    first_boot: bool = False,
) -> Supervisor:
    """Load and open everything. The store comes before the pins, so that a second cabinet cannot disturb them."""
    catalogue = load_catalogue()
    with ExitStack() as on_failure:
        store = on_failure.enter_context(Store(data, catalogue, threaded=True, volatile=is_volatile(data)))
        store.wiring_path = config
        rig, wiring_fault = _open_hardware(wiring, wiring_fault, screen)
        on_failure.callback(rig.close)
        for line in (*wiring.warnings, *([wiring_fault] if wiring_fault else [])):
            logger.warning("%s", line)
        seeds, jobs = Seeds(_fresh_seed, _fresh_seed), Jobs(threaded=True)
        environment = Environment(time.monotonic_ns, time.time, seeds, jobs, WiringFile(data, config), first_boot)
        supervisor = Supervisor(rig, wiring, store, catalogue, environment, wiring_fault)
        on_failure.pop_all()
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.freeze()  # all this stays for good, so no collection need spend a frame looking through it
    return supervisor


def _open_hardware(wiring: Wiring, fault: str | None, screen: OpenDisplay) -> tuple[Rig, str | None]:
    """Open the rig. A cabinet has no terminal to complain to, so on a fault it starts without pins and shows it."""
    try:
        return open_rig(wiring, screen, asset_folders("sounds"), time.monotonic_ns), fault
    except HardwareError as failure:
        if not screen.display.in_cabinet:
            raise
        return open_rig(no_wiring(wiring.display), screen, asset_folders("sounds"), time.monotonic_ns), str(failure)


def _fresh_seed() -> int:
    return int.from_bytes(os.urandom(8))
