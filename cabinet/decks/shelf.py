"""Where picture decks are kept: one folder each under `decks/` in the data folder.

A folder is a deck once it holds an index, which an import writes last. Any text may be a deck's name: whatever
could mean something in a path is escaped, so the folder is always directly on the shelf.
"""

import unicodedata
from contextlib import suppress
from pathlib import Path

from cabinet.options import is_one_line
from cabinet.texts import Refusal

BUILTIN = "builtin"  # stands for the built-in faces, so no deck may be called that
INDEX_FILE = "deck.json"
MOST_NAME_LETTERS = 40


def shelf_folder(data: Path) -> Path:
    return data / "decks"


def deck_names(data: Path) -> list[str]:
    """The imported decks, in alphabetical order."""
    names = []
    with suppress(OSError):
        for index in shelf_folder(data).glob(f"*/{INDEX_FILE}"):
            name = _unescape(index.parent.name)
            if name.casefold() != BUILTIN and deck_folder(data, name) == index.parent:
                names.append(name)
    return sorted(names, key=str.casefold)


def deck_folder(data: Path, name: str) -> Path:
    # One letter more than a name may have, so that a longer name never means a real deck.
    letters = unicodedata.normalize("NFC", name)[: MOST_NAME_LETTERS + 1]
    escaped = "".join(map(_escape, letters)) or "%"
    return shelf_folder(data) / ("%2E" + escaped[1:] if escaped.startswith(".") else escaped)


def _escape(letter: str) -> str:
    if not is_one_line(letter):
        return "%00"
    return f"%{ord(letter):02X}" if letter in "%/\\" else letter


def _unescape(folder_name: str) -> str:
    for letter in "./\\%":  # the per cent sign last, or it would make new escapes
        folder_name = folder_name.replace(f"%{ord(letter):02X}", letter)
    return folder_name


def checked_name(name: str) -> str:
    """The name under which a new deck will be listed."""
    name = unicodedata.normalize("NFC", name).replace("\u00a0", " ").strip()
    if not 0 < len(name) <= MOST_NAME_LETTERS or not is_one_line(name):
        raise Refusal("decks.refused.name", most=MOST_NAME_LETTERS)
    if name.casefold() == BUILTIN:
        raise Refusal("decks.refused.reserved", name=BUILTIN)
    return name


def remove_deck(data: Path, name: str) -> None:
    """Delete a deck and its pictures, if there is one. Slow."""
    import shutil

    folder = deck_folder(data, name)
    if folder.is_symlink():
        folder.unlink()
    elif folder.is_dir():
        # The index goes first: a power cut then leaves no deck, rather than half of one.
        (folder / INDEX_FILE).unlink(missing_ok=True)
        shutil.rmtree(folder)
