"""Keeps the screen, speaker and controls in step with the operator's settings, whoever changes them and whenever."""

from functools import partial

from cabinet.collector import give_back_memory
from cabinet.decks.shelf import INDEX_FILE, deck_folder
from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.settings import BUILTIN_PICTURES, PICTURES
from cabinet.store.store import Store
from cabinet.texts import Texts
from cabinet.ui import font
from cabinet.ui.photos import Photos
from cabinet.ui.screen import Screen
from hardware.rig import Rig

GIVE_BACK_TICKS = 10 * 60 * TICKS_PER_SECOND


def _load_texts(language: str) -> Texts:
    texts = Texts(language)
    font.prepare(texts)
    return texts


class Adjustments:
    def __init__(self, store: Store, rig: Rig, screen: Screen) -> None:
        self._store = store
        self._rig = rig
        self._screen = screen
        self._revision = -1
        self._remap: object = {}
        self._language = screen.texts.language
        self._deck: object = None  # which import of which deck is loaded; None for the built-in faces
        self._looking = False
        self._loaded: Photos | None = None

    def step(self, mid_game: bool) -> None:
        settings = self._store.settings
        changed = settings.revision != self._revision
        if changed:
            self._revision = settings.revision
            self._apply()
        if changed or self._screen.tick % TICKS_PER_SECOND == 0:  # quiet hours begin by the clock
            self._rig.speaker.set_volume(settings.volume_now)
            self._look_for_photos()
        if self._loaded is not None and not mid_game:  # the faces of a game's cards must not change under the player
            self._screen.photos, self._loaded = self._loaded, None
        if self._screen.tick % GIVE_BACK_TICKS == GIVE_BACK_TICKS - 1:
            self._store.run(partial(give_back_memory, collect=not mid_game))

    def _apply(self) -> None:
        settings = self._store.settings
        self._rig.display.adjust(settings.number("rotation"), settings.number("overscan"))
        if settings.remap != self._remap:
            self._remap = settings.remap
            self._rig.controls.remap(settings.remap)
        if settings["language"] != self._language:
            self._language = settings.text("language")
            self._store.run(partial(_load_texts, self._language), self._take_texts)

    def _take_texts(self, texts: Texts) -> None:
        if texts.language == self._language:
            self._screen.texts = texts

    def _look_for_photos(self) -> None:
        """Again and again, since the deck in use may be imported anew under the same name."""
        name = self._store.settings.text(PICTURES)
        if name == BUILTIN_PICTURES and self._deck:
            self._deck, self._loaded = None, Photos()
        elif name != BUILTIN_PICTURES and not self._looking:
            self._looking = True
            self._store.run(partial(self._load_if_new, name), self._take_photos, lambda _: self._take_photos(None))

    def _load_if_new(self, name: str) -> tuple[object, Photos] | None:
        from cabinet.decks.loader import load_photos

        index = (deck_folder(self._store.folder, name) / INDEX_FILE).stat()
        deck = (name, index.st_ino, index.st_mtime_ns)
        return None if deck == self._deck else (deck, load_photos(self._store.folder, name))

    def _take_photos(self, found: tuple[object, Photos] | None) -> None:
        self._looking = False
        if found:
            self._deck, self._loaded = found
