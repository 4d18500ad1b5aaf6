"""Ways to spoil a file of the data folder after a power cut, and a reading of what the cabinet then holds."""

import shutil
from contextlib import closing
from typing import NamedTuple

from cabinet.store.db import migrations, rows, schema
from cabinet.store.db.state import read_state
from tests.store.visit import Bar

PAGE = schema.PAGE_BYTES


def _overwritten(content, at, junk):
    return (content[:at] + junk + content[at + len(junk) :])[: len(content)]


def _one_bit(content, dice):
    """Most of a page is empty, so the bit is taken from a byte that is in use, if one is found."""
    at = next((at for at in (dice.randrange(len(content)) for _ in range(200)) if content[at]), 0)
    return _overwritten(content, at, bytes([content[at] ^ 1 << dice.randrange(8)]))


def _a_page(content, dice):
    return dice.randrange(len(content)) // PAGE * PAGE


# Each returns the file's new content, or None to delete it.
MISHAPS = {
    "deleted": lambda content, dice: None,
    "emptied": lambda content, dice: b"",
    "zeroed": lambda content, dice: bytes(len(content)),
    "scrambled": lambda content, dice: dice.randbytes(len(content)),
    "cut short": lambda content, dice: content[: dice.randrange(len(content))],
    "one bit": _one_bit,
    "a page zeroed": lambda content, dice: _overwritten(content, _a_page(content, dice), bytes(PAGE)),
    "a page scrambled": lambda content, dice: _overwritten(content, _a_page(content, dice), dice.randbytes(PAGE)),
}


class Reading(NamedTuple):
    state: object  # without the alerts and the counts of writes
    books: dict
    other_tables: dict
    alerts: list
    takes_money: bool


def spoil(file, mishap, dice):
    content = MISHAPS[mishap](file.read_bytes(), dice)
    if content is None:
        file.unlink()
    else:
        file.write_bytes(content)


def trade(bar, name):
    """Do a little of everything that the books record."""
    bar.coin(200)
    bar.play(10 + bar.books.lifetime.plays, name, replay=name.encode())
    bar.do(bar.ledger.add_service_credits)
    bar.do(bar.books.close_period)
    bar.coin(50)


def start_and_read(folder):
    """Start a cabinet, let it make its first check, and read its store."""
    with Bar(folder) as bar:
        bar.wait(11)
        alerts, takes_money = bar.alert_names(), bar.takes_money
    if not takes_money:
        return Reading(None, {}, {}, alerts, False)
    with closing(schema.connect(folder / "cabinet.db")) as db:
        state = read_state(db)._replace(changes=0, changed_at=0, last_write=0, notices={})
        tables = {name: db.execute(f"SELECT * FROM {name}").fetchall() for name in rows.tables(db) if name != "state"}
    books = {name: tables.pop(name) for name in migrations.book_tables() if name != "coin_log"}
    return Reading(state, books, tables, alerts, True)


def fresh_copy(folder):
    copy = folder.with_name("copy")
    shutil.rmtree(copy, ignore_errors=True)
    return shutil.copytree(folder, copy)
