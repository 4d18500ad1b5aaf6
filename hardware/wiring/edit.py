"""Changes values in a wiring file, and keeps its other lines and its comments."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import InlineTable

from hardware.errors import HardwareError
from hardware.wiring.table import parse_table, plain_key, read_as_toml


def with_values(path: Path, values: Mapping[str, object]) -> str:
    """Return the file's text with each dotted key set. A key that is there keeps its spelling and its place."""
    text = read_as_toml(path)
    parse_table(text)  # for the same complaint as at the start
    try:
        document = tomlkit.parse(text)
        for key, value in values.items():
            _put(document, key.split("."), value)
    except (TOMLKitError, TypeError) as error:
        raise HardwareError(f"cannot be edited: {error}") from None
    return tomlkit.dumps(document)


def _put(table: Any, words: list[str], value: object) -> None:
    key = next((written for written in table if plain_key(written) == words[0]), words[0])
    if words[1:]:
        if key not in table:
            table[key] = tomlkit.inline_table() if isinstance(table, InlineTable) else tomlkit.table()
        _put(table[key], words[1:], value)
    elif isinstance(value, dict):
        inline = tomlkit.inline_table()
        inline.update(value)
        table[key] = inline
    else:
        table[key] = value
