"""Which files a pack may hold, and the name under which each is stored. Any other file is refused, so none is code."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from pathlib import PurePosixPath
from typing import NamedTuple

from cabinet.errors import BadInput
from cabinet.games.catalogue import Catalogue
from cabinet.packs.source import MANIFEST, PackFile
from cabinet.photos.source import PICTURE_SUFFIXES

LOGO = "logo.png"
BACKDROP = "backdrop.png"
ORDER_FILE = "added.txt"  # the cabinet writes it: a number that is higher for a pack added later
MAX_TEXT_KILOBYTES = 256
MAX_ALL_TEXT_KILOBYTES = 1024
MAX_FILES_IN_GAME_FOLDER = 32

_PICTURES = {"logo": LOGO, "backdrop": BACKDROP, "background": BACKDROP}
_NOTE = r"(readme|licen[cs]e|credits|added)(\.txt|\.md)?|sounds/[^/]+\.toml"  # the last is a synthesiser's score
_TEXTS = r"texts/([^/]+/)*[a-z]{2,3}([-_][a-z0-9]{2,8})?\.toml"

Check = Callable[[bytes, str], object]


class Kind(Enum):
    MANIFEST = auto()
    PICTURE = auto()
    TEXTS = auto()
    SOUND = auto()
    GAME_DATA = auto()
    NOTE = auto()


class SortedFile(NamedTuple):
    file: PackFile
    kind: Kind
    stored_as: str
    check: Check | None = None  # the game's own, for its data

    @property
    def name(self) -> str:
        """The file's path as its maker knows it, for messages."""
        return str(self.file.path)


def sort_files(files: Sequence[PackFile], games: Catalogue) -> list[SortedFile]:
    """Say what each file is. Raises BadInput for one that has no place in a pack, or is too large for its kind."""
    checks = {place: check for game in games.values() for place, check in game.pack_checks.items()}
    entries: dict[str, SortedFile] = {}
    in_folder: Counter[PurePosixPath] = Counter()
    text_bytes = 0
    for entry in (_entry(file, checks) for file in files):
        if (other := entries.setdefault(entry.stored_as, entry)) is not entry:
            raise BadInput(f"{entry.name}: it would take the place of {other.name}; keep only one")
        if entry.kind not in (Kind.PICTURE, Kind.SOUND):
            text_bytes += entry.file.size
            if entry.file.size > MAX_TEXT_KILOBYTES << 10 or text_bytes > MAX_ALL_TEXT_KILOBYTES << 10:
                limits = f"{MAX_TEXT_KILOBYTES} kB each, and {MAX_ALL_TEXT_KILOBYTES} kB together"
                raise BadInput(f"{entry.name}: a pack's text files may have {limits}")
        if entry.kind is Kind.GAME_DATA:
            in_folder[folder := PurePosixPath(entry.stored_as).parent] += 1
            if in_folder[folder] > MAX_FILES_IN_GAME_FOLDER:
                raise BadInput(f"{entry.name}: {folder}/ holds at most {MAX_FILES_IN_GAME_FOLDER} files")
    return list(entries.values())


def _entry(file: PackFile, checks: Mapping[str, Check]) -> SortedFile:
    name = str(file.path).lower()
    path = PurePosixPath(name)
    if name == MANIFEST:
        return SortedFile(file, Kind.MANIFEST, name)
    if len(path.parts) == 1 and path.stem in _PICTURES and path.suffix in PICTURE_SUFFIXES:
        return SortedFile(file, Kind.PICTURE, _PICTURES[path.stem])
    for pattern, kind in ((_TEXTS, Kind.TEXTS), (r"sounds/[^/]+\.wav", Kind.SOUND), (_NOTE, Kind.NOTE)):
        if re.fullmatch(pattern, name):
            return SortedFile(file, kind, name)
    if check := checks.get(name) or (path.suffix == ".txt" and checks.get(str(path.parent))):
        return SortedFile(file, Kind.GAME_DATA, name, check)
    places = [MANIFEST, LOGO, BACKDROP, "readme.txt", "texts/<language>.toml", "sounds/*.wav"]
    places += [place if "." in place else f"{place}/*.txt" for place in checks]
    alike = [place for place in places if place.startswith(f"{path.parts[0]}/")]
    raise BadInput(f"{file.path}: a pack cannot hold this file, only {', '.join(alike or places)}")
