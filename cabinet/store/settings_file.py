"""The settings alone as a TOML file, for copying them from one cabinet to another."""

import json
from collections.abc import Iterator
from pathlib import Path

from cabinet import files
from cabinet.errors import BadInput
from cabinet.options import Value, spell
from cabinet.store import pin
from cabinet.store.identity import Identity
from cabinet.store.settings import OWN_TO_CABINET, Settings
from cabinet.texts import Texts
from cabinet.toml_file import TomlTable, read_toml

MAX_BYTES = 64 << 10


def write_settings(settings: Settings, cabinet: Identity, file: Path) -> None:
    """Write the bar's own values. The choice of pictures is left out, since the other cabinet lacks the deck."""
    lines = [
        f"# Settings of the Night Owl Arcade cabinet {cabinet.id}.",
        "# Delete a line to leave that setting alone.",
    ]
    for group in settings.groups:
        keys = [option.key for option in group.options if _is_copied(option.key)]
        values = [f"{key} = {_toml(settings.own[key])}" for key in keys if key != settings.pictures_key]
        lines += ["", f"# {Texts()(group.title_key)}", *values] if values else []
    files.write_whole(file, "\n".join([*lines, ""]).encode())


def read_settings(settings: Settings, file: Path) -> dict[str, Value]:
    """Read and check a whole file, and return its values. Raises BadInput, which names the line."""
    if file.exists() and (not file.is_file() or file.stat().st_size > MAX_BYTES):
        raise BadInput(f"{file.name}: the settings must be a file of at most {MAX_BYTES >> 10} KB")
    values: dict[str, Value] = {}
    switch = None
    for key, table, last_word in _entries(read_toml(file, file.name), ""):
        try:
            if key in values:
                raise BadInput(f"{key} is set twice")
            values[key] = _parse(settings, key, table.values[last_word])
        except BadInput as fault:
            raise table.fault(last_word, str(fault)) from None
        switch = (table, last_word) if key.endswith(".enabled") else switch
    if not values:
        raise BadInput(f"{file.name}: there is no setting in it")
    if switch and not any(value for key, value in {**settings.own, **values}.items() if key.endswith(".enabled")):
        raise switch[0].fault(switch[1], "at least one game must stay on")
    return values


def _is_copied(key: str) -> bool:
    return key not in (*OWN_TO_CABINET, pin.KEY, pin.STAFF_KEY) and "password" not in key


def _toml(value: Value) -> str:
    return json.dumps(value, ensure_ascii=False)  # JSON spells these as TOML does


def _entries(table: TomlTable, prefix: str) -> Iterator[tuple[str, TomlTable, str]]:
    """Yield each value's dotted key, its table and its key there, whether it is quoted, dotted or in a section."""
    for word, value in table.values.items():
        key = prefix + word.strip().lower()
        if isinstance(value, dict) and key.count(".") < 3:
            yield from _entries(table.table(word), f"{key}.")
        else:
            yield key, table, word


def _parse(settings: Settings, key: str, value: object) -> Value:
    if not _is_copied(key):
        raise BadInput(f"{key} belongs to one cabinet and is not copied; delete the line")
    option = settings.option(key)
    if not isinstance(value, bool | int | str):
        raise BadInput(f"{key} must be {option.allowed}")
    return option.parse(spell(value))
