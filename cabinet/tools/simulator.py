"""The whole real cabinet on mock pins, with no screen and a clock that moves only when told."""

import logging
from datetime import UTC, date, datetime, time
from pathlib import Path
from typing import Any, Self

from pygame import Rect, Surface

from cabinet.app.game_loader import load_catalogue
from cabinet.app.loop import tick_time_ns
from cabinet.app.supervisor import Environment, Supervisor
from cabinet.asset_files import asset_path
from cabinet.games.catalogue import Catalogue
from cabinet.games.dice import Dice
from cabinet.jobs import Jobs
from cabinet.scenes.context import Seeds
from cabinet.store.store import Store
from cabinet.store.web_files import DEFAULT_ADDRESS
from cabinet.ui.targets import min_target_side
from cabinet.wiring_file import WiringFile
from hardware.ports import NS_PER_SECOND
from hardware.simulated_rig import SimulatedRig
from hardware.wiring.file import load_wiring

logger = logging.getLogger(__name__)

PRESS_TICKS = 3
DEFAULT_DAY = date(2026, 6, 1)  # with the real date, a script's output would change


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
        day: date = DEFAULT_DAY,
        first_boot: bool = False,
    ) -> None:
        """Switch a simulated cabinet on.

        With `threaded`, writes and jobs run beside the ticks as they do for real, and the output may vary.
        """
        self.ticks = 0
        self.switched_on_at = datetime.combine(day, time(12), UTC).timestamp()
        wiring = load_wiring(config, asset_path("profiles"))
        self.catalogue = load_catalogue() if catalogue is None else catalogue
        self.jobs = Jobs(threaded=threaded)
        self.store = Store(
            data, self.catalogue, threaded=threaded, volatile=volatile, wall_clock=self.wall_clock, name_seed=seed
        )
        try:
            settings = self.store.settings
            self.rig = SimulatedRig(wiring, size, self.clock, settings.remap, settings.text("touch.axes"))
        except BaseException:
            self.store.close()
            raise
        dice = Dice(seed)
        seeds = Seeds(Dice(dice.roll()).roll, Dice(dice.roll()).roll)
        for warning in wiring.warnings:
            logger.warning("%s", warning)
        self.store.wiring_path = config
        wiring_file = WiringFile(data, config) if config else None  # a file that is not in use is not to be changed
        environment = Environment(self.clock, self.wall_clock, seeds, self.jobs, wiring_file, first_boot)
        self.supervisor = Supervisor(self.rig, wiring, self.store, self.catalogue, environment)
        self.supervisor.context.phones.assumed_address = DEFAULT_ADDRESS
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

    def tap_at(self, x: int, y: int) -> None:
        """Put a finger on a pixel of the panel, and lift it again."""
        self.rig.put_finger((x, y))
        self.wait(PRESS_TICKS)
        self.rig.lift_finger()
        self.wait(PRESS_TICKS)

    def touch(self, target: str) -> None:
        """Tap the middle of one of the scene's targets."""
        targets = self.supervisor.scene.targets()
        if target not in targets:
            raise LookupError(f"{self.supervisor.scene.id} has no target {target!r}, only {', '.join(targets)}")
        self.tap_at(*self.rig.display.to_panel(targets[target]).center)

    def swipe(self, way: str, start: tuple[int, int] | None = None) -> None:
        """Swipe `up`, `down`, `left` or `right` as the player sees it, from a canvas pixel or else the middle."""
        screen = self.supervisor.screen
        finger = Rect(start or screen.rect.center, (1, 1))
        across, down = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}[way]
        for length in (0, min_target_side(screen.size)):
            self.rig.put_finger(self.rig.display.to_panel(finger.move(across * length, down * length)).center)
            self.wait(1)
        self.rig.lift_finger()
        self.wait(1)

    def type_keys(self, text: str) -> None:
        """Type on a USB keyboard. Backspace, tab and newline stand for their keys."""
        for character in text:
            self.rig.events.type_character(character)
            self.wait(2)

    def status(self) -> dict[str, Any]:
        self.supervisor.frame()
        return self.supervisor.status()

    def look(self) -> dict[str, Any]:
        """Return the status with `texts`, every string in the frame, and `targets`, in the panel's pixels."""
        self.supervisor.targets()  # if a game fails here, the whole line is about the scene that follows
        status = self.status()
        targets = {name: list(self.rig.display.to_panel(area)) for name, area in self.supervisor.targets().items()}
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
