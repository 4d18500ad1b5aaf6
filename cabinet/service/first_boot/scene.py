"""The scene that a start may open before attract mode: a new wiring's trial, then the first-boot set-up."""

import logging
from functools import partial

from cabinet.games.contract import Inputs
from cabinet.scenes.scene import SceneId
from cabinet.service.first_boot.pages import OwnerOnly
from cabinet.service.first_boot.steps import Steps
from cabinet.service.first_boot.trial import Trial
from cabinet.service.page import Page
from cabinet.service.scene import ServiceScene
from cabinet.service.widgets.dialogs import tell
from cabinet.service.widgets.waiting import wait
from cabinet.store.milestones import SETUP_DONE
from cabinet.store.store import Store
from cabinet.wiring_file import WiringFile
from hardware.ports import BIT
from hardware.rig import Rig

logger = logging.getLogger(__name__)


def _is_in_use(store: Store) -> bool:
    """Return whether the cabinet has anything that a stranger in the set-up could spoil."""
    return bool(store.books.lifetime.plays or store.books.lifetime.cents or store.events.all)


class SetupScene(ServiceScene):
    id = SceneId.SETUP

    def open_first_page(self, rig: Rig) -> None:
        self._steps = Steps(self.menu, rig)
        self._trial: Trial | None = None
        self._in_setup = self._refused = False
        self._file = self.menu.diagnostics.wiring_file
        if self._file and self._file.on_trial:
            self._trial = Trial(self.menu, partial(self._end_trial, self._file, keep=True))
            self.menu.open(self._trial)
            logger.info("the new wiring is on trial")
        elif self.screen.tick and _is_in_use(self.menu.store):  # asked for at the panel, where anyone may stand
            self.menu.open(OwnerOnly(self.menu))
            self._refused = True
        else:
            self._begin()

    def step(self, inputs: Inputs) -> SceneId | None:
        if self._refused:
            return self._step_refusal(inputs)
        if self._in_setup:
            self._steps.watch_for_restore()
        if self._trial and self._file and self._trial.left_ticks <= 0:
            self._end_trial(self._file, keep=False)
        if self._steps.has_nothing_to_show or (len(self.menu.pages) == 1 and not (self._trial or self._in_setup)):
            self.menu.leave()
        next_scene = super().step(inputs)
        if next_scene and self._in_setup and not self._steps.is_over:
            logger.info("set-up: left unfinished")
        return next_scene

    def _step_refusal(self, inputs: Inputs) -> SceneId | None:
        next_scene = super().step(inputs)
        if self.menu.diagnostics.reading.pressed & BIT["service"]:
            self.menu.store.milestones.set_setup_step(SETUP_DONE)
            return SceneId.SERVICE
        return next_scene

    def _step_page(self, page: Page, inputs: Inputs) -> None:
        if self._trial and self.menu.diagnostics.reading.pressed & BIT["service"]:
            page.takes_service = True  # a second press must not end the trial undecided
        super()._step_page(page, inputs)
        if self._in_setup and not (self.menu.pages or self.menu.is_left or self._steps.is_over):
            self._steps.go_back()

    def _begin(self) -> None:
        self._in_setup = True
        self._steps.resume()

    def _end_trial(self, file: WiringFile, keep: bool) -> None:
        menu, self._trial = self.menu, None
        if menu.pages[1:]:  # the question, if time ran out under it
            menu.close(menu.pages[1])

        def ended(_: None) -> None:
            logger.info("the new wiring is %s", "kept" if keep else "given up")
            if keep and menu.store.milestones.setup_is_under_way:
                self._begin()
            elif not keep:
                tell(menu, "wiring_trial", "wiring_goes_back")

        wait(menu, "wiring_trial", partial(menu.jobs.submit, partial(file.end_trial, keep)), ended, working=True)
