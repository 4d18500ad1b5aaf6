"""Spoils each file of the data folder in several ways after a power cut, and looks for a loss."""

import logging
import random
from collections import Counter

from cabinet.store.backup import auto_backups
from cabinet.store.db import journal
from tests.store.spoiling import MISHAPS, fresh_copy, spoil, start_and_read, trade
from tests.store.visit import DAY, Bar, run_sql

ROUNDS = 6  # of each mishap that has luck in it
_WITHOUT_LUCK = ("deleted", "emptied", "zeroed", "scrambled")


def first_evening(bar):
    """Leave it with no backup."""


def after_a_backup(bar):
    bar.wait(11)


def after_some_days(bar):
    for _ in range(6):
        bar.restart()
        bar.now += DAY
        trade(bar, "DAY")


def after_a_long_evening(bar):
    """Play until SQLite has started its log again and the journal has been trimmed."""
    for number in range(200):
        trade(bar, "EVE")
        if number % 60 == 0:
            bar.wait(301)


def after_a_restore(bar):
    file = bar.folder.with_name("backup.zip")
    bar.do(bar.back_up, file)
    trade(bar, "OLD")
    bar.do(bar.restore, file)


def after_a_wipe(bar):
    event = bar.do(bar.events.create, "Party")
    bar.do(bar.events.start, event)
    trade(bar, "GUEST")
    bar.wait(11)
    bar.do(bar.events.wipe, event)


HISTORIES = (first_evening, after_a_backup, after_some_days, after_a_long_evening, after_a_restore, after_a_wipe)


def run(folder, seed, scale):
    logging.disable(logging.WARNING)
    dice, outcomes = random.Random(seed), Counter()
    for history in HISTORIES:
        data = _cut_in_mid_game(folder / history.__name__ / "data", history)
        expected = start_and_read(fresh_copy(data))
        assert expected.alerts == []
        for name, mishap in _cases(data, max(1, round(ROUNDS * scale))):
            for with_journal in (False, True) if name.startswith("cabinet.db") and name != journal.FILE else (False,):
                copy = fresh_copy(data)
                spoil(copy / name, mishap, dice)
                if with_journal:
                    (copy / journal.FILE).unlink()
                found = start_and_read(copy)
                outcome = _judge_two_files(found, data) if with_journal else _judge_one_file(found, expected)
                outcomes[outcome] += 1
                if outcome.startswith("FAULT"):
                    print(history.__name__, name, mishap, outcome, found.alerts)
    for outcome, count in sorted(outcomes.items()):
        print(f"{count:5} {outcome}")
    assert not any(outcome.startswith("FAULT") for outcome in outcomes)


def _cut_in_mid_game(data, history):
    bar = Bar(data)
    bar.set({"free_play": False})
    trade(bar, "ANA")
    history(bar)
    trade(bar, "BOB")
    bar.start()
    bar.pull_the_plug()
    return data


def _cases(data, rounds):
    for file in sorted(data.rglob("*")):
        if file.is_file() and file.stat().st_size:
            for mishap in MISHAPS:
                yield from [(str(file.relative_to(data)), mishap)] * (1 if mishap in _WITHOUT_LUCK else rounds)


def _judge_one_file(found, expected):
    if not found.takes_money:
        return "one file: coins locked out, with an alert" if found.alerts else "FAULT: out of order without an alert"
    if (found.state, found.books) != (expected.state, expected.books):
        return "FAULT: the books or the settings changed"
    if found.other_tables == expected.other_tables:
        return f"one file: nothing lost, {'rebuilt' if found.alerts else 'no repair needed'}"
    if any(len(found.other_tables[name]) != len(rows) for name, rows in expected.other_tables.items()):
        return "one file: rows lost, with an alert" if "plays_lost" in found.alerts else "FAULT: rows lost silently"
    return "one file: a value changed in a row that has no checksum"


def _judge_two_files(found, data):
    if not found.takes_money:
        return "two files: coins locked out, with an alert" if found.alerts else "FAULT: out of order without an alert"
    for backup in auto_backups.newest_first(data)[:1]:
        ((backed_up_cents,),) = run_sql(backup, "SELECT sum(cents) FROM days")
        if found.state.lifetime.cents < backed_up_cents:
            return "FAULT: below the newest backup"
    return "two files: not below the newest backup"
