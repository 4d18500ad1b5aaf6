"""Checks a pack's texts. They are format strings from a stranger, so only a plain `{field}` may stand in braces."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from string import Formatter

from cabinet.asset_files import asset_folders
from cabinet.errors import BadInput
from cabinet.texts import ENGLISH, read_texts
from cabinet.toml_file import TomlTable, read_toml
from cabinet.ui import font

MAX_GROWTH = 3  # times the English text's length
MIN_ROOM = 48  # characters, however short the English is
MAX_UNKNOWN_LENGTH = 600
MIN_LETTERS, MAX_LETTERS = 10, 44  # of `language.letters`, which the on-screen keyboards must have room for
_MARKS = {"money.point": (".", ","), "store.csv_separator": (",", ";")}


def built_in_english() -> dict[str, str]:
    """Return the English texts of the cabinet and its games, whatever any pack says."""
    texts: dict[str, str] = {}
    for folder in asset_folders("texts", packs=False):
        for path in folder.rglob(f"{ENGLISH}.toml"):
            try:
                texts |= read_texts(path, path.name)
            except BadInput:  # it has an alert of its own
                continue
    return texts


def built_in_languages() -> set[str]:
    return {path.stem for folder in asset_folders("texts", packs=False) for path in folder.glob("*.toml")}


def check_texts(path: Path, name: str, english: Mapping[str, str]) -> list[str]:
    """Check one file and return its keys. Each text is held against the English one, if that is given."""
    keys = []
    for table, word, key in _walk(read_toml(path, name)):
        text = table.get(word, "")
        if cause := _wording_fault(text, english.get(key)) or _special_fault(key, text):
            raise table.fault(word, f"{key} {cause}")
        keys.append(key)
    return keys


def _walk(table: TomlTable, prefix: str = "") -> Iterator[tuple[TomlTable, str, str]]:
    for word in table:
        if not isinstance(table.values[word], dict):
            yield table, word, f"{prefix}{word}"
        elif len(prefix) > MAX_UNKNOWN_LENGTH:
            raise table.fault(word, "this key is too long")
        else:
            yield from _walk(table.table(word), f"{prefix}{word}.")


def _wording_fault(text: str, english: str | None) -> str | None:
    limit = MAX_UNKNOWN_LENGTH if english is None else max(MIN_ROOM, MAX_GROWTH * len(english))
    if len(text) > limit:
        return f"may have at most {limit} characters"
    if missing := font.undrawable(text):
        return f"has characters that the font lacks: {missing[:10]!r}"
    if not font.measure("".join(text.split())):
        return "is empty; leave it out instead"
    try:
        fields = _fields(text)
    except ValueError:
        return "has a brace without its partner"
    if odd := [field for field in fields if not field.isidentifier()]:
        return f"has {{{odd[0]}}}, but only a plain name may stand in braces"
    known = fields if english is None else [field.partition(":")[0] for field in _fields(english)]
    if strange := [field for field in fields if field not in known]:
        return f"has {{{strange[0]}}}, which the English text has not"
    return None


def _fields(text: str) -> list[str]:
    """Return what stands between each pair of braces."""
    return [
        field + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "")
        for _, field, spec, conversion in Formatter().parse(text)
        if field is not None
    ]


def _special_fault(key: str, text: str) -> str | None:
    """Check the few texts that are settings of a language rather than words."""
    if key in _MARKS and text not in _MARKS[key]:
        return "must be " + " or ".join(f'"{mark}"' for mark in _MARKS[key])
    if key == "language.letters":
        are_capitals = text.isalpha() and text == text.upper() and len(set(text)) == len(text)
        if not (are_capitals and MIN_LETTERS <= len(text) <= MAX_LETTERS):
            return f"must be {MIN_LETTERS} to {MAX_LETTERS} capital letters, each once"
    return None
