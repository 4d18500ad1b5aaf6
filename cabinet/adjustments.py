"""Keeps the screen, speaker and controls in step with the operator's settings, whoever changes them and whenever."""

from functools import partial

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.settings import BUILTIN_PICTURES, PICTURES
from cabinet.store.store import Store
from cabinet.texts import Texts
from cabinet.ui.photos import Photos
from cabinet.ui.screen import Screen
from hardware.rig import Rig


class Adjustments:
    def __init__(self, store: Store, rig: Rig, screen: Screen) -> None:
        self._store = store
        self._rig = rig
        self._screen = screen
        self._revision = -1
        self._remap: object = {}
        self._language = screen.texts.language
        self._pictures: str | None = BUILTIN_PICTURES
        self._loaded: Photos | None = None

    def step(self, mid_game: bool) -> None:
        settings = self._store.settings
        changed = settings.revision != self._revision
        if changed:
            self._revision = settings.revision
            self._apply()
        if changed or self._screen.tick % TICKS_PER_SECOND == 0:  # quiet hours begin by the clock
            self._rig.speaker.set_volume(settings.volume_now)
        if self._loaded is not None and not mid_game:  # the faces of a game's cards must not change under the player
            self._screen.photos, self._loaded = self._loaded, None

    def reload_pictures(self) -> None:
        """The deck in use may have been imported anew under the same name."""
        self._pictures, self._revision = None, -1

    def _apply(self) -> None:
        settings = self._store.settings
        self._rig.display.adjust(settings.number("rotation"), settings.number("overscan"))
        if settings.remap != self._remap:
            self._remap = settings.remap
            self._rig.controls.remap(settings.remap)
        if settings["language"] != self._language:
            self._language = settings.text("language")
            self._store.run(partial(Texts, self._language), self._take_texts)
        if settings[PICTURES] != self._pictures:
            self._pictures = name = settings.text(PICTURES)
            self._store.run(partial(self._load, name), partial(self._take_photos, name))

    def _take_texts(self, texts: Texts) -> None:
        if texts.language == self._language:
            self._screen.texts = texts

    def _load(self, name: str) -> Photos:
        if name == BUILTIN_PICTURES:
            return Photos()
        from cabinet.decks.loader import load_photos

        return load_photos(self._store.folder, name)

    def _take_photos(self, name: str, photos: Photos) -> None:
        if name == self._pictures:
            self._loaded = photos
