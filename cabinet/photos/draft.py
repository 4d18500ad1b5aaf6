"""A deck being written. Until `commit` the old deck of that name is untouched; index.py explains why."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cabinet.files import FolderLock, make_folder, sync, write_whole
from cabinet.photos.index import PICTURE_NAME, Index, name_for, read_index
from cabinet.photos.shelf import INDEX_FILE, deck_folder, shelf_folder
from cabinet.texts import Refusal

_UNFINISHED_NAME = r"(\..+\.)?unfinished"


class Draft:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._keep = {path.name for path in folder.iterdir()} if (folder / INDEX_FILE).exists() else set()

    def current_index(self) -> Index:
        """Read the deck as it is on the shelf."""
        return read_index(self.folder)

    def add(self, picture: bytes) -> str:
        name = name_for(picture)
        write_whole(self.folder / name, picture)
        return name

    def commit(self, index: Index) -> None:
        write_whole(self.folder / INDEX_FILE, index.encode())
        for folder in (self.folder.parent, self.folder.parent.parent):
            sync(folder)
        self._keep = index.files()

    def remove_unused(self) -> None:
        # If a sync failed after the swap, a power cut could leave either index.
        _sweep(self.folder, self._keep | self.current_index().files())


@contextmanager
def open_draft(data: Path, name: str) -> Iterator[Draft]:
    """Start writing a deck, unless another import runs. However it ends, only the standing deck's pictures stay."""
    shelf = make_folder(shelf_folder(data))
    lock = FolderLock(shelf)
    if not lock.take(0):
        raise Refusal("decks.refused.busy")
    try:
        for other in shelf.iterdir():
            if other.is_dir() and not other.is_symlink() and not (other / INDEX_FILE).exists():
                _sweep(other, set())  # what a power cut left of a first import
        folder = deck_folder(data, name)
        if folder.is_symlink():
            folder.unlink()
        draft = Draft(make_folder(folder))
        try:
            yield draft
        finally:
            draft.remove_unused()
    finally:
        lock.release()


def _sweep(folder: Path, keep: set[str]) -> None:
    """Delete the files that an import writes, but for `keep`, and then the folder if that was all."""
    with suppress(OSError):
        for path in list(folder.iterdir()):
            if re.fullmatch(_UNFINISHED_NAME, path.name) or (
                re.fullmatch(PICTURE_NAME, path.name) and path.name not in keep
            ):
                path.unlink()
        folder.rmdir()
