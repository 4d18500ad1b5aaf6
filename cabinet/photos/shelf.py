"""Where picture decks are kept: one folder each under `decks/` in the data folder.

A folder is a deck once it holds an index, which an import writes last. Any text may be a deck's name: whatever
could mean something in a path is escaped, so the folder is always directly on the shelf.
"""

import re
import shutil
import unicodedata
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from cabinet import files
from cabinet.options import is_one_line
from cabinet.texts import Refusal

BUILTIN = "builtin"  # stands for the built-in faces, so no deck may be called that
INDEX_FILE = "deck.json"
MAX_NAME_LETTERS = 40
WINDOWS_DEVICE = r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\..*)?"


def shelf_folder(data: Path) -> Path:
    return data / "decks"


def deck_names(data: Path) -> list[str]:
    """List the imported decks in alphabetical order."""
    names = []
    with suppress(OSError):
        for index in shelf_folder(data).glob(f"*/{INDEX_FILE}"):
            name = unquote(index.parent.name)
            if name.casefold() != BUILTIN and deck_folder(data, name) == index.parent:
                names.append(name)
    return sorted(names, key=str.casefold)


def deck_folder(data: Path, name: str) -> Path:
    """Return the folder of the deck of this name, whether or not there is one."""
    return shelf_folder(data) / _folder_name(name)


def local_folder_name(folder_name: str) -> str:
    """Return what this machine calls a deck's folder from another machine. Windows allows fewer names."""
    return _folder_name(unquote(folder_name))


def _folder_name(name: str) -> str:
    # One letter more than a name may have, so that a longer name never means a real deck.
    name = unicodedata.normalize("NFC", name)[: MAX_NAME_LETTERS + 1]
    forbidden = '%/\\<>:"|?*' if files.ON_WINDOWS else "%/\\"
    parts = [_escape(letter) if letter in forbidden else letter if is_one_line(letter) else "%00" for letter in name]
    if name.startswith(".") or (files.ON_WINDOWS and re.fullmatch(WINDOWS_DEVICE, name)):
        parts[0] = _escape(name[0])
    if files.ON_WINDOWS and name.endswith((".", " ")):
        parts[-1] = _escape(name[-1])
    return "".join(parts) or "%"


def _escape(letter: str) -> str:
    return f"%{ord(letter):02X}"


def checked_name(name: str) -> str:
    """Return the name under which a new deck will be listed, or refuse it."""
    name = unicodedata.normalize("NFC", name).replace("\u00a0", " ").strip()
    if not 0 < len(name) <= MAX_NAME_LETTERS or not is_one_line(name):
        raise Refusal("decks.refused.name", most=MAX_NAME_LETTERS)
    if name.casefold() == BUILTIN:
        raise Refusal("decks.refused.reserved", name=BUILTIN)
    return name


def remove_deck(data: Path, name: str) -> None:
    """Delete a deck and its pictures, if there is one. Slow."""
    folder = deck_folder(data, name)
    if folder.is_symlink():
        folder.unlink()
    elif folder.is_dir():
        # The index goes first: a power cut then leaves no deck, rather than half of one.
        (folder / INDEX_FILE).unlink(missing_ok=True)
        shutil.rmtree(folder)
