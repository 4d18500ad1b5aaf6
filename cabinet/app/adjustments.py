"""Keeps the screen, speaker and controls in step with the operator's settings, whoever changes them and whenever."""

import logging
from functools import partial

from cabinet.app.event_look_watch import EventLookWatch
from cabinet.app.photo_watch import PhotoWatch
from cabinet.app.voltage_alert import VoltageAlert
from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.jobs import Jobs, log_failure
from cabinet.store.store import Store
from cabinet.texts import Texts
from cabinet.ui import font
from cabinet.ui.screen import Screen
from hardware.rig import Rig

logger = logging.getLogger(__name__)


def _load_texts(language: str) -> Texts:
    texts = Texts(language)
    font.prepare(texts)
    return texts


class Adjustments:
    def __init__(self, store: Store, jobs: Jobs, rig: Rig, screen: Screen) -> None:
        self._store = store
        self._rig = rig
        self._screen = screen
        self._jobs = jobs
        self._revision = -1
        self._remap: object = {}
        self._language = screen.texts.language
        self._photos = PhotoWatch(store, jobs)
        self._voltage = VoltageAlert(store, rig.host)
        self._event_look = EventLookWatch(store, jobs, screen)
        self._take_texts(screen.texts)

    def step(self, mid_game: bool) -> None:
        settings = self._store.settings
        changed = settings.revision != self._revision
        if changed:
            self._revision = settings.revision
            self._apply()
        if changed or self._screen.tick % TICKS_PER_SECOND == 0:  # quiet hours begin by the clock
            self._rig.speaker.set_volume(settings.volume_now)
            self._photos.refresh()
            self._voltage.update()
        if not mid_game and (photos := self._photos.take()):  # a game's cards must not change under the player
            self._screen.photos = photos
        self._screen.canvas = self._rig.display.canvas
        self._event_look.step(mid_game)

    def _apply(self) -> None:
        settings = self._store.settings
        self._rig.display.adjust(
            settings.number("rotation"), settings.number("overscan"), settings.text("screen.shape")
        )
        self._rig.speaker.set_output(settings.text("sound.output"))
        self._rig.controls.set_touch_axes(settings.text("touch.axes"))
        if settings.remap != self._remap:
            self._remap = settings.remap
            self._rig.controls.remap(settings.remap)
        if settings["language"] != self._language:
            self._language = settings.text("language")
            self._jobs.submit(partial(_load_texts, self._language), self._take_texts, log_failure)

    def _take_texts(self, texts: Texts) -> None:
        if texts.language == self._language:
            self._screen.texts = texts
            if texts.fault:
                logger.warning("%s; English is shown instead", texts.fault)
