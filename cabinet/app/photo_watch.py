"""Keeps the picture deck that the settings name loaded, off the frame thread."""

from functools import partial

from cabinet.decks.shelf import INDEX_FILE, deck_folder
from cabinet.settings import BUILTIN_PICTURES, PICTURES
from cabinet.store.store import Store
from cabinet.ui.photos import Photos


class PhotoWatch:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._deck: object = None  # which import of which deck is loaded; None for the built-in faces
        self._looking = False
        self._loaded: Photos | None = None

    def look(self) -> None:
        """Call it again and again, since the deck in use may be imported anew under the same name."""
        name = self._store.settings.text(PICTURES)
        if name == BUILTIN_PICTURES and self._deck:
            self._deck, self._loaded = None, Photos()
        elif name != BUILTIN_PICTURES and not self._looking:
            self._looking = True
            self._store.run(partial(self._load_if_new, name), self._found, lambda _: self._found(None))

    def take(self) -> Photos | None:
        """Photos that were loaded since the last call."""
        loaded, self._loaded = self._loaded, None
        return loaded

    def _load_if_new(self, name: str) -> tuple[object, Photos] | None:
        from cabinet.decks.loader import load_photos

        index = (deck_folder(self._store.folder, name) / INDEX_FILE).stat()
        deck = (name, index.st_ino, index.st_mtime_ns)
        return None if deck == self._deck else (deck, load_photos(self._store.folder, name))

    def _found(self, found: tuple[object, Photos] | None) -> None:
        self._looking = False
        if found:
            self._deck, self._loaded = found
