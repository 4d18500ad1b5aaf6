"""Decides what a restore keeps of the cabinet's own books, and records any money that the backup's books replace."""

import sqlite3
from collections import Counter

from cabinet.store.db import migrations, rows
from cabinet.store.db.state import TILL, State, Totals, read_state, with_fields, write_state
from cabinet.store.db.transaction import Transaction

SET_ASIDE = "alert.store.takings_set_aside"
RESTORED_LINE, TAKINGS_LINE, CREDITS_LINE = "restored", "takings_set_aside", "credits_set_aside"  # in the audit


def merge(db: sqlite3.Connection, incoming: sqlite3.Connection, stage_name: str, now: int, undoing: bool) -> None:
    """Edit the incoming backup so that it can replace the store.

    A restore does not change what is in the cash box. So if the cabinet's books have gone further than the backup's,
    they stay, with their credits.
    """
    current, backup = read_state(db), read_state(incoming)
    transaction = Transaction(incoming, backup, now)
    # Takings that came with a backup were never in this cash box. While there are no others, they can go again.
    no_coin_since = current.cents_taken_here == backup.cents_taken_here
    books_go_back = undoing and no_coin_since and current.restored_cents != backup.restored_cents
    books_stay = not books_go_back and _progress(current) > _progress(backup)
    if books_stay:
        _keep_books(db, transaction, current)
    elif not books_go_back:
        _keep_set_aside_lines(db, transaction)
    transaction.audit(RESTORED_LINE)
    if not books_go_back:
        transaction.set(lifetime=Totals(*map(max, current.lifetime, backup.lifetime)))
        if SET_ASIDE in current.notices:
            transaction.raise_alert(SET_ASIDE)
        if (current.lifetime, current.purse) == (backup.lifetime, backup.purse):  # the same books
            transaction.set(restored_cents=current.restored_cents, set_aside_cents=current.set_aside_cents)
        elif not books_stay:
            _set_aside(transaction, current)
    transaction.set(
        changes=max(current.changes, backup.changes) + 1,
        changed_at=now,
        next_play=max(current.next_play, backup.next_play),
        next_event=max(current.next_event, backup.next_event),
        last_write=current.last_write,
        wiping=current.wiping or backup.wiping,
        wrong_pins=0,
        restoring=stage_name,
    )
    write_state(incoming, transaction.state)


def _progress(state: State) -> tuple[int, ...]:
    """Return a key for comparing how far two sets of books have gone.

    The end of a game changes no total, but counts, so that a finished game is not refunded.
    """
    return state.lifetime.cents, sum(state.lifetime), state.period_number, -len(state.open_plays)


def _keep_books(db: sqlite3.Connection, transaction: Transaction, current: State) -> None:
    incoming = transaction.db
    for play in set(transaction.state.open_plays) - set(current.open_plays):  # these books will never close its row
        query = "SELECT ticks, outcome FROM plays WHERE id = ? AND at = ? AND outcome != 'open'"
        ending = db.execute(query, (play.id, play.at)).fetchone() or (0, "cut_short")
        incoming.execute("UPDATE plays SET ticks = ?, outcome = ? WHERE id = ?", (*ending, play.id))
    transaction.state = with_fields(transaction.state, current, TILL)
    for table in migrations.book_tables():
        rows.copy_table(db, incoming, table)


def _set_aside(transaction: Transaction, current: State) -> None:
    """Record the money of the books being replaced. It is not added, since the backup may count it already."""
    taken_cents = current.lifetime.cents - current.restored_cents
    held_cents = current.purse.cents + sum(play.cents for play in current.open_plays)
    held_gifts = current.purse.gifts + sum(play.gifts for play in current.open_plays)
    if taken_cents > 0:
        transaction.audit(TAKINGS_LINE, cents=taken_cents)
        transaction.raise_alert(SET_ASIDE)
    else:
        held_cents = 0  # it came with a backup
    if held_cents or held_gifts:
        transaction.audit(CREDITS_LINE, cents=held_cents, gifts=held_gifts)
        transaction.raise_alert(SET_ASIDE)
    transaction.set(restored_cents=transaction.state.lifetime.cents, set_aside_cents=current.cents_taken_here)


def _keep_set_aside_lines(db: sqlite3.Connection, transaction: Transaction) -> None:
    """Keep the set-aside lines of earlier restores, which would otherwise go with the rest of the audit."""
    query = "SELECT kind, reason, game, cents, gifts, at FROM audit WHERE kind IN (?, ?) ORDER BY id"
    ours, theirs = (Counter(source.execute(query, (TAKINGS_LINE, CREDITS_LINE))) for source in (db, transaction.db))
    for line in (ours - theirs).elements():
        transaction.audit(*line)
