"""What a backup holds besides the database. To carry something more, add its name to one of the two lists.

A restore works item by item. An item is one of `FILES`, or one entry of one of `FOLDERS`, such as a deck or a pack.
Each item of the backup replaces the cabinet's item of that name whole, and the cabinet's other items stay.
"""

import filecmp
import os
from collections.abc import Iterator
from pathlib import Path

from cabinet.photos.shelf import INDEX_FILE, shelf_folder

FOLDERS = ("decks", "packs", "events")
FILES = ("wiring.toml",)

MAX_BYTES = 1 << 30  # packed or unpacked
MAX_FILES = 20_000
MAX_DEPTH = 16
MAX_NAME_BYTES = 255


def items(folder: Path) -> list[Path]:
    """List the items in a data folder, or in an unpacked backup, as paths within it."""
    found = [folder / name for name in FILES if (folder / name).is_file()]
    found += [entry for name in FOLDERS for entry in _entries(folder / name) if not _is_unfinished_deck(entry, folder)]
    return [path.relative_to(folder) for path in found]


def files_in(item: Path) -> Iterator[Path]:
    """Yield the item itself if it is a file, or else every file under it."""
    if item.is_file():
        yield item
    for entry in _entries(item):
        yield from files_in(entry)


def differ(one: Path, other: Path) -> bool:
    """Say whether two items differ in the names or the contents of their files."""
    ours, theirs = ([path.relative_to(item) for path in files_in(item)] for item in (one, other))
    return ours != theirs or not all(filecmp.cmp(one / name, other / name, shallow=False) for name in ours)


def is_carried(name: str) -> bool:
    """Say whether a backup may hold a file of this name, which has slashes. No such name leaves the data folder."""
    top, *rest = name.split("/")
    return name in FILES or (top in FOLDERS and 0 < len(rest) < MAX_DEPTH and all(map(_is_plain_name, rest)))


def _is_plain_name(name: str) -> bool:
    has_bad_character = any(character in "\0\\" or "\ud800" <= character <= "\udfff" for character in name)
    return not has_bad_character and not name.startswith(".") and 0 < len(name.encode()) <= MAX_NAME_BYTES


def _entries(folder: Path) -> list[Path]:
    """List a folder without its links, and without hidden files, which are locks and unfinished writes."""
    if not folder.is_dir():
        return []
    with os.scandir(folder) as listing:
        return sorted(Path(entry) for entry in listing if not entry.name.startswith(".") and not entry.is_symlink())


def _is_unfinished_deck(entry: Path, folder: Path) -> bool:
    return entry.parent == shelf_folder(folder) and not (entry / INDEX_FILE).exists()
