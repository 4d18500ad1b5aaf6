"""The steps that build the database, one module each. Schema version N is made by `vNNN_*.py` and those before it.

A module has:

- `apply(db)`, which runs inside the migration's transaction, on an empty database as well as on a used one. A step
  that edits the stored settings must be harmless to repeat, since recovery may give it settings that it has seen.
- `ADDITIVE`: True if the step only adds tables, indexes and columns with defaults, and nothing that the previous
  version writes can break them. That version then goes on using the store, as it must after a failed system update.
- `BOOK_TABLES`, optionally: its new tables that belong with the money. A restore takes them from whichever books it
  keeps, and takes every other table from the backup.

A released step never changes, not even the spacing of its SQL, because `schema.verify` compares the text.
"""

import importlib
import pkgutil
import sqlite3
from collections.abc import Callable
from typing import NamedTuple


class Step(NamedTuple):
    apply: Callable[[sqlite3.Connection], None]
    additive: bool
    book_tables: tuple[str, ...] = ()


def _load(version: int, name: str) -> Step:
    if not name.startswith(f"v{version:03}_"):
        raise ImportError(f"the migration {name} should be numbered {version}")
    module = importlib.import_module(f"{__name__}.{name}")
    return Step(module.apply, module.ADDITIVE, getattr(module, "BOOK_TABLES", ()))


_NAMES = sorted(module.name for module in pkgutil.iter_modules(__path__))
STEPS = tuple(_load(version, name) for version, name in enumerate(_NAMES, 1))


def oldest_writer() -> int:
    """Return the oldest schema version whose software may write a store that has had every step."""
    return max(version for version, step in enumerate(STEPS, 1) if not step.additive)


def book_tables() -> list[str]:
    """Return the tables that belong with the money."""
    return [table for step in STEPS for table in step.book_tables]
