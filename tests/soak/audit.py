"""What must be true of any store, read with plain SQL and through the commands that an operator has."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing


def query(data, sql, *values):
    with closing(sqlite3.connect(f"{(data / 'cabinet.db').as_uri()}?mode=ro", uri=True)) as db:
        return db.execute(sql, values).fetchall()


def command(*arguments, given=""):
    """The JSON that `cabinet ...` prints, from a process of its own."""
    words = [sys.executable, "-m", "cabinet", *map(str, arguments)]
    done = subprocess.run(words, input=given, capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stderr) == (0, ""), f"{arguments}: {done.stderr}"
    return json.loads(done.stdout)


def check_books(store):
    total, ledger = store.books.lifetime, store.ledger
    assert total.cents == total.spent_cents - total.refunded_cents + total.cleared_cents + ledger.held_cents, total
    gifts_gone = total.gifts_spent - total.gifts_refunded + total.gifts_cleared
    assert total.bonus_credits + total.service_credits == gifts_gone + ledger.gift_credits, total
    by_day = query(store.folder, "SELECT total(cents), total(spent_cents), total(plays) FROM days")
    assert by_day == [(total.cents, total.spent_cents - total.refunded_cents, total.plays)], (by_day, total)
    closed = sum(json.loads(totals)["cents"] for (totals,) in query(store.folder, "SELECT totals FROM periods"))
    assert closed + store.books.period.cents == total.cents, (closed, store.books.period, total)


def points_by_id(data):
    """Return each stored score's points, by its id."""
    return dict(query(data, "SELECT id, points FROM scores"))


def open_plays(data):
    return query(data, "SELECT count() FROM plays WHERE outcome = 'open'")[0][0]
