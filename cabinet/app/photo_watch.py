"""Keeps the picture deck that the settings name loaded, off the frame thread."""

from functools import partial

from cabinet.jobs import Jobs
from cabinet.photos.loader import load_photos
from cabinet.photos.shelf import BUILTIN, INDEX_FILE, deck_folder
from cabinet.store.store import Store
from cabinet.ui.photos import Photos


class PhotoWatch:
    def __init__(self, store: Store, jobs: Jobs) -> None:
        self._jobs = jobs
        self._store = store
        self._deck: object = None  # which import of which deck is loaded; None for the built-in faces
        self._loading = False
        self._loaded: Photos | None = None

    def refresh(self) -> None:
        """Start loading the deck if it has changed. Call it often: one may be imported anew under its name."""
        name = self._store.settings.pictures
        if name == BUILTIN and self._deck:
            self._deck, self._loaded = None, Photos()
        elif name != BUILTIN and not self._loading:
            self._loading = True
            self._jobs.submit(partial(self._load_if_new, name), self._found, lambda _: self._found(None))

    def take(self) -> Photos | None:
        """Return the photos that were loaded since the last call."""
        loaded, self._loaded = self._loaded, None
        return loaded

    def _load_if_new(self, name: str) -> tuple[object, Photos] | None:
        index = (deck_folder(self._store.folder, name) / INDEX_FILE).stat()
        deck = (name, index.st_ino, index.st_mtime_ns)
        return None if deck == self._deck else (deck, load_photos(self._store.folder, name))

    def _found(self, found: tuple[object, Photos] | None) -> None:
        self._loading = False
        if found:
            self._deck, self._loaded = found
