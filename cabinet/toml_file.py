"""Reads a TOML file that a person wrote, and names the line of every fault in it."""

import re
import tomllib
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from cabinet.asset_files import read_text
from cabinet.errors import BadInput
from cabinet.options import is_one_line

T = TypeVar("T")

_KINDS = {str: "a text in quotes", bool: "true or false", int: "a whole number", list: "a list in [ ]", dict: "a table"}


def read_toml(path: Path, name: str) -> "TomlTable":
    """Read a file's top table. Raises BadInput, with `name` for the file."""
    text = read_text(path, name)
    try:
        return TomlTable(tomllib.loads(text), text, name)
    except (ValueError, RecursionError) as fault:
        cause, _, place = str(fault).partition(" (at ")
        line = found[1] if (found := re.match(r"line (\d+)", place)) else text.rstrip().count("\n") + 1
        raise BadInput(f"{name} line {line}: {cause}") from None


class TomlTable:
    """One table of a file. Keys are asked for in small letters, and found in any letter case."""

    def __init__(self, values: Mapping[str, Any], text: str, file_name: str, path: tuple[str, ...] = ()) -> None:
        self.values = values
        self._text, self._file_name, self._path = text, file_name, path
        self._spellings = {key.lower(): key for key in values}

    def __iter__(self) -> Iterator[str]:
        return iter(self.values)

    def __contains__(self, key: str) -> bool:
        return self._spelling(key) in self.values

    def only(self, *keys: str) -> None:
        """Refuse any other key, since it is most likely a misspelt one."""
        for key in self.values:
            if key.lower() not in keys:
                close = get_close_matches(key.lower(), keys, 1)
                advice = f"did you mean {close[0]}?" if close else f"use {', '.join(keys)}"
                raise self.fault(key, f"{key!r} is not known here; {advice}")

    def get(self, key: str, default: T) -> T:
        """Return a value, which must be of the same type as the default."""
        value: T = self.values.get(self._spelling(key), default)
        if type(value) is not type(default):
            raise self.fault(key, f"{key} must be {_KINDS[type(default)]}")
        return value

    def text(self, key: str, max_length: int = 200) -> str:
        """Return one line of text, or an empty one if the key is left out."""
        text = self.get(key, "")
        if len(text) > max_length or not is_one_line(text):
            raise self.fault(key, f"{key} must be one line of at most {max_length} characters")
        return text

    def table(self, key: str) -> "TomlTable":
        """Return a table inside this one, which is empty if it is left out."""
        values: dict[str, Any] = self.get(key, {})
        return TomlTable(values, self._text, self._file_name, (*self._path, self._spelling(key)))

    def fault(self, key: str, cause: str) -> BadInput:
        """Return an error to raise, which names the file and the key's line."""
        return BadInput(f"{self._file_name} line {_line_of(self._text, (*self._path, self._spelling(key)))}: {cause}")

    def _spelling(self, key: str) -> str:
        return key if key in self.values else self._spellings.get(key, key)


def _line_of(text: str, path: tuple[str, ...]) -> int:
    """Find a key's line. tomllib keeps no places, so this is the last line naming the key that has none above it."""
    lines = text.split("\n")
    naming = re.compile(rf"(?<![\w-]){re.escape(path[-1])}[\"']?\s*[=.\]]")
    candidates = [number for number, line in enumerate(lines) if naming.search(line)]
    after = bisect_left(candidates, True, key=lambda number: _defines("\n".join(lines[:number]), path))
    return candidates[after - 1] + 1 if after else 1


def _defines(text: str, path: tuple[str, ...]) -> bool:
    try:
        found = tomllib.loads(text)
        for key in path:
            found = found[key]
    except (ValueError, LookupError, TypeError):
        return False
    return True
