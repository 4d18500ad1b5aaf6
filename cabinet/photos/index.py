"""A deck's index: the one file that says which pictures are the deck.

A picture is named after its content, so a new deck can be written beside the old one in the same folder.
Replacing the index is then the single step that swaps them, and a power cut leaves one or the other whole.
"""

import hashlib
import json
import re
from pathlib import Path
from typing import NamedTuple

from cabinet.photos.shelf import INDEX_FILE

VERSION = 1
MAX_FACES = 200
MAX_INDEX_BYTES = 1 << 16
PICTURE_NAME = r"[0-9a-f]{24}\.(jpg|png)"  # a transparent logo is a PNG


class Index(NamedTuple):
    faces: tuple[str, ...] = ()
    back: str | None = None
    logo: str | None = None

    def files(self) -> set[str]:
        return {name for name in (*self.faces, self.back, self.logo) if name}

    def encode(self) -> bytes:
        return json.dumps({"version": VERSION, **self._asdict()}, indent=1).encode()


def name_for(picture: bytes) -> str:
    """Return the file name of a stored picture, which is its checksum."""
    return hashlib.sha256(picture).hexdigest()[:24] + (".png" if picture.startswith(b"\x89PNG") else ".jpg")


def read_index(folder: Path) -> Index:
    """Read what is usable of a deck's index. One that is missing, damaged or newer gives an empty deck."""
    try:
        with (folder / INDEX_FILE).open("rb") as file:
            found = json.loads(file.read(MAX_INDEX_BYTES))
    except (OSError, ValueError, RecursionError):
        return Index()
    if not isinstance(found, dict) or found.get("version") != VERSION or not isinstance(found.get("faces"), list):
        return Index()
    faces = dict.fromkeys(filter(None, map(_picture_name, found["faces"])))
    return Index(tuple(faces)[:MAX_FACES], _picture_name(found.get("back")), _picture_name(found.get("logo")))


def _picture_name(entry: object) -> str | None:
    return entry if isinstance(entry, str) and re.fullmatch(PICTURE_NAME, entry) else None
