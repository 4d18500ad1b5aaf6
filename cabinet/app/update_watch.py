"""What the cabinet does in the first moments after a system update: confirm the new slot, or report its failure."""

import logging

from pygame import Rect

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.jobs import Jobs, ignore, log_failure
from cabinet.store.store import Store
from cabinet.ui.palette import ORANGE, WHITE
from cabinet.ui.screen import Screen
from hardware.host.updates import Updater

FELL_BACK = "alert.update.fell_back"
FRAMES_TO_CONFIRM = 120
NOTICE_TICKS = 20 * TICKS_PER_SECOND

logger = logging.getLogger(__name__)


class UpdateWatch:
    def __init__(self, store: Store, jobs: Jobs, updater: Updater | None) -> None:
        """`updater` is None on a cabinet that was not installed from the SD card image."""
        self._store = store
        self._jobs = jobs
        self._on_trial = updater if updater and updater.on_trial else None
        self._frames_to_go = FRAMES_TO_CONFIRM
        if updater and updater.fell_back:
            logger.warning("the update did not start, so version %s is running again", updater.version)
            store.alerts.add(FELL_BACK, lambda _: jobs.submit(updater.forget_fall_back, ignore, log_failure))

    @property
    def is_on_trial(self) -> bool:
        """Whether an update is waiting for frames to confirm it."""
        return self._on_trial is not None

    def frame_shown(self, in_order: bool) -> None:
        """Count a frame that reached the screen. Only frames of a cabinet that can store a coin count."""
        if self._on_trial and in_order and self._store.takes_money:
            self._frames_to_go -= 1
            if self._frames_to_go == 0:
                self._frames_to_go = FRAMES_TO_CONFIRM  # until the next try, if this one fails
                self._jobs.submit(self._on_trial.confirm, self._confirmed, log_failure)

    def draw_notice(self, screen: Screen) -> None:
        """Say that the update failed, for a while after each start, until the alert is dismissed."""
        if screen.tick < NOTICE_TICKS and self._store.alerts.stored(FELL_BACK):
            box = Rect(0, 0, min(260, screen.rect.width - 16), 88)
            box.center = screen.rect.center
            screen.paragraph(screen.texts(FELL_BACK), screen.panel(box, ORANGE).inflate(-20, 0), WHITE, middle=True)

    def _confirmed(self, _: None) -> None:
        self._on_trial = None
        logger.info("the update is confirmed")
