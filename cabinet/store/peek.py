"""Reads the stored settings for a caller that must never create, lock or rebuild a store."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from cabinet.errors import BadInput
from cabinet.files import DATABASE
from cabinet.options import Option, Value, spell
from cabinet.store.db.faults import Damaged
from cabinet.store.db.schema import connect_untouched
from cabinet.store.db.state import read_state


def peek_settings(folder: Path, options: Iterable[Option]) -> dict[str, Value]:
    """Return the bar's own values, or the defaults if they cannot be read."""
    wanted = {option.key: option for option in options}
    values = {key: option.default for key, option in wanted.items()}
    with suppress(sqlite3.Error, OSError, Damaged, BadInput):
        if (folder / DATABASE).is_file():  # or SQLite would make an empty one
            with closing(connect_untouched(folder / DATABASE)) as db:
                stored = read_state(db).settings
            values |= {key: wanted[key].parse(spell(stored[key])) for key in wanted if key in stored}
    return values
