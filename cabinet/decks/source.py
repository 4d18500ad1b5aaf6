"""The folder that someone brought: which of its files count, and whether it is still there."""

import os
import unicodedata
from pathlib import Path
from typing import NamedTuple

from cabinet.decks.shelf import BUILTIN, MOST_NAME_LETTERS
from cabinet.options import is_one_line
from cabinet.texts import Refusal

MOST_FILES = 1000
MOST_ENTRIES = 10_000  # folders and clutter included
MOST_CHOICES = 100
PICTURE_SUFFIXES = {".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".gif", ".bmp", ".tif", ".tiff"}
HEIC_SUFFIXES = {".heic", ".heif", ".hif"}

# What Windows, macOS, Android and file servers leave behind, besides names that start with a dot.
_CLUTTER = {
    *("thumbs.db", "ehthumbs.db", "desktop.ini", "system volume information", "$recycle.bin", "recycler"),
    *("__macosx", "icon\r", "lost.dir", "lost+found", "@eadir"),
}


class Choice(NamedTuple):
    folder: Path
    pictures: int  # with those of its subfolders, judged by their names


class Source:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            os.scandir(folder).close()
        except (OSError, ValueError):
            raise Refusal("decks.refused.no_folder", folder=printable(str(folder))) from None
        self._device = self._find_device()

    def files(self, leave_out: Path) -> list[Path]:
        """Those nearest the top first. A subfolder that cannot be listed counts as a file, which cannot be read."""
        found, complete = _walk(self.folder, leave_out.resolve())
        if not complete or len(found) > MOST_FILES:
            raise Refusal("decks.refused.too_many_files", most=MOST_FILES if complete else MOST_ENTRIES)
        # By stem, so that "cake.jpg" is kept and "cake (1).jpg" is the duplicate.
        return sorted(found, key=lambda path: (len(path.parts), path.parent, path.stem.casefold(), path.name))

    def label(self, path: Path) -> str:
        return printable(str(path.relative_to(self.folder)))

    def is_present(self) -> bool:
        return self._find_device() == self._device

    def _find_device(self) -> tuple[int, bool] | None:
        """The kernel goes on answering for a pulled stick's folders from its cache, so ask after the disk too."""
        try:
            device = self.folder.stat().st_dev
        except OSError:
            return None
        return device, Path(f"/sys/dev/block/{os.major(device)}:{os.minor(device)}").exists()


def picture_folders(top: Path) -> list[Choice]:
    """For a menu: the top of a stick, then the folders in it and in those, wherever there are pictures. Slow."""
    counts: dict[Path, int] = {}
    for path in _walk(top)[0]:
        if path.suffix.lower() in PICTURE_SUFFIXES | HEIC_SUFFIXES:
            within = path.relative_to(top).parts[:-1]
            for folder in {top.joinpath(*within[:depth]) for depth in range(3)}:
                counts[folder] = counts.get(folder, 0) + 1
    return [Choice(folder, counts[folder]) for folder in sorted(counts)[:MOST_CHOICES]]


def suggested_name(folder: Path) -> str:
    """A deck's name for someone with no keyboard: that of its folder."""
    name = unicodedata.normalize("NFC", printable(folder.name))[:MOST_NAME_LETTERS].strip()
    return name if name and name.casefold() != BUILTIN else "USB"


def printable(name: str) -> str:
    return "".join(" " if letter.isspace() else letter if is_one_line(letter) else "?" for letter in name)


def _walk(top: Path, leave_out: Path | None = None) -> tuple[list[Path], bool]:
    """The files, and whether that is all of them. Links to folders are not followed: they can go round in a circle."""
    files: list[Path] = []
    folders = [top]
    entries = 0
    for folder in folders:
        try:
            with os.scandir(folder) as listing:
                for entry in listing:
                    entries += 1
                    if entries > MOST_ENTRIES:
                        return files, False
                    if entry.name.startswith(".") or entry.name.casefold() in _CLUTTER:
                        continue
                    if not entry.is_dir(follow_symlinks=False):
                        files.append(Path(entry))
                    elif Path(entry).resolve() != leave_out:
                        folders.append(Path(entry))
        except OSError:
            files.append(folder)
    return files, True
