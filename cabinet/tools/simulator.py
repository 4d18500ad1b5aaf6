"""The whole real cabinet on mock pins, with no screen and a clock that moves only when told."""

import logging
from pathlib import Path
from typing import Any, Self

from pygame import Surface

from cabinet.app.game_loader import load_catalogue
from cabinet.app.loop import tick_time_ns
from cabinet.app.supervisor import Environment, Supervisor
from cabinet.asset_files import asset_path
from cabinet.games.catalogue import Catalogue
from cabinet.games.dice import Dice
from cabinet.jobs import Jobs
from cabinet.scenes.context import Seeds
from cabinet.store.store import Store
from hardware.ports import NS_PER_SECOND
from hardware.simulated_rig import SimulatedRig
from hardware.wiring.file import load_wiring

logger = logging.getLogger(__name__)

PRESS_TICKS = 3
SWITCHED_ON_AT = 1_780_315_200  # noon UTC on 1 June 2026: with the real date, a script's output would change


class Simulator:
    def __init__(
        self,
        data: Path,
        *,
        config: Path | None = None,
        seed: int = 0,
        size: tuple[int, int] = (640, 480),
        threaded: bool = False,
        volatile: bool = False,
        catalogue: Catalogue | None = None,
    ) -> None:
        """With `threaded`, writes and jobs run beside the ticks as they do for real, and the output may vary."""
        self.ticks = 0
        self.switched_on_at: float = SWITCHED_ON_AT
        wiring = load_wiring(config, asset_path("profiles"))
        self.catalogue = load_catalogue() if catalogue is None else catalogue
        self.jobs = Jobs(threaded=threaded)
        self.store = Store(data, self.catalogue, threaded=threaded, volatile=volatile, wall_clock=self.wall_clock)
        try:
            self.rig = SimulatedRig(wiring, size, self.clock, self.store.settings.remap)
        except BaseException:
            self.store.close()
            raise
        dice = Dice(seed)
        seeds = Seeds(Dice(dice.roll()).roll, Dice(dice.roll()).roll)
        for warning in wiring.warnings:
            logger.warning("%s", warning)
        environment = Environment(self.clock, self.wall_clock, seeds, self.jobs)
        self.supervisor = Supervisor(self.rig, wiring, self.store, self.catalogue, environment)
        self.supervisor.frame()

    def clock(self) -> int:
        return tick_time_ns(self.ticks)

    def wall_clock(self) -> float:
        return self.switched_on_at + self.clock() / NS_PER_SECOND

    def wait(self, ticks: int) -> None:
        for _ in range(ticks):
            self.ticks += 1
            self.supervisor.tick()

    def hold(self, control: str) -> None:
        self.rig.flip(control, True)

    def release(self, control: str) -> None:
        self.rig.flip(control, False)

    def press(self, control: str) -> None:
        self.hold(control)
        self.wait(PRESS_TICKS)
        self.release(control)
        self.wait(PRESS_TICKS)

    def status(self) -> dict[str, Any]:
        self.supervisor.frame()
        return self.supervisor.status()

    def look(self) -> dict[str, Any]:
        """Return the status with `texts`, every string in the frame, and `targets`, in the panel's pixels."""
        status = self.status()
        targets = {
            name: list(self.rig.display.to_panel(area)) for name, area in self.supervisor.scene.targets().items()
        }
        return status | {"texts": self.supervisor.screen.drawn_texts, "targets": targets}

    def wait_for_answers(self) -> None:
        """Wait for the writes and jobs under way, so that the next tick hears of them as it would without threads."""
        self.jobs.wait()
        self.store.wait_for_the_disk()

    def shot(self) -> Surface:
        self.supervisor.frame()
        return self.rig.display.snapshot(self.supervisor.presenter.pictures())

    def close(self) -> None:
        """Switch off. A game in progress is left open, as a power cut leaves it."""
        self.supervisor.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
