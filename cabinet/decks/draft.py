"""A deck being written. Until `commit` the old deck of that name is untouched; index.py says how."""

import fcntl
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cabinet.decks.index import PICTURE_NAME, Index, name_for
from cabinet.decks.shelf import INDEX_FILE, deck_folder, shelf_folder
from cabinet.files import adopt, make_folder, sync
from cabinet.texts import Refusal

UNFINISHED_FILE = "unfinished"


class Draft:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._keep = {path.name for path in folder.iterdir()} if (folder / INDEX_FILE).exists() else set()

    def add(self, picture: bytes) -> str:
        name = name_for(picture)
        self._write(name, picture)
        return name

    def commit(self, index: Index) -> None:
        sync(self._folder)  # the pictures' names must be on the disk before an index that lists them
        self._write(INDEX_FILE, index.encode())
        self._keep |= index.files()
        for folder in (self._folder, self._folder.parent, self._folder.parent.parent):
            sync(folder)
        self._keep = index.files()

    def tidy(self) -> None:
        _sweep(self._folder, self._keep)

    def _write(self, name: str, content: bytes) -> None:
        unfinished = self._folder / UNFINISHED_FILE
        with unfinished.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        adopt(unfinished)
        unfinished.replace(self._folder / name)


@contextmanager
def drafting(data: Path, name: str) -> Iterator[Draft]:
    """One at a time. However it ends, only the pictures of the deck that stands are left."""
    shelf = make_folder(shelf_folder(data))
    with _opened(shelf) as handle:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Refusal("decks.refused.busy") from None
        for other in shelf.iterdir():
            if not other.is_symlink() and not (other / INDEX_FILE).exists():
                _sweep(other, set())  # what a power cut left of a first import
        folder = deck_folder(data, name)
        if folder.is_symlink():
            folder.unlink()
        draft = Draft(make_folder(folder))
        try:
            yield draft
        finally:
            draft.tidy()


def _sweep(folder: Path, keep: set[str]) -> None:
    """Deletes only what an import writes, and then the folder if that was all."""
    with suppress(OSError):
        for path in list(folder.iterdir()):
            if path.name == UNFINISHED_FILE or (re.fullmatch(PICTURE_NAME, path.name) and path.name not in keep):
                path.unlink()
        folder.rmdir()


@contextmanager
def _opened(folder: Path) -> Iterator[int]:
    handle = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        yield handle
    finally:
        os.close(handle)
