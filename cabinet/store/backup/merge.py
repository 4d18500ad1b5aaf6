"""Decides what a restore keeps of the cabinet's identity and books, and records any money that it replaces."""

import sqlite3
from collections import Counter
from typing import NamedTuple

from cabinet.store.db import migrations, rows
from cabinet.store.db.state import TILL, Purse, State, Totals, read_state, with_fields, write_state
from cabinet.store.db.transaction import Transaction
from cabinet.store.identity import Identity, identity_of, set_identity

SET_ASIDE = "alert.store.takings_set_aside"
RESTORED_LINE, TAKINGS_LINE, CREDITS_LINE = "restored", "takings_set_aside", "credits_set_aside"  # in the audit
LEFT_BEHIND_LINE = "credits_left_behind"


class Held(NamedTuple):
    """What players hold: money, and free credits."""

    cents: int = 0
    gifts: int = 0


class RestorePlan(NamedTuple):
    """What a restore will do. The menu and the command word it beforehand, and `merge` carries it out."""

    current: State
    backup: State
    undoing: bool  # the backup is a copy from undo/
    same_cabinet: bool | None = None  # the operator's answer, if there is one

    @property
    def is_own_backup(self) -> bool:
        """Whether the backup is known to come from this cabinet."""
        return self.undoing or self.backup.cabinet_id == self.current.cabinet_id

    @property
    def is_same_cabinet(self) -> bool:
        """Whether the backup's id, name and credits are this cabinet's to take.

        Without the operator's answer, a card that has not been used or named is taken to replace the backup's.
        """
        if self.is_own_backup or self.same_cabinet is not None:
            return self.is_own_backup or bool(self.same_cabinet)
        ours, totals = identity_of(self.current), self.current.lifetime
        named_apart = ours.is_renamed and ours.name != identity_of(self.backup).name
        return not (totals.cents or totals.plays or named_apart)

    @property
    def identity(self) -> Identity:
        """The cabinet's identity afterwards."""
        return identity_of(self.backup if self.is_same_cabinet and self.backup.cabinet_id else self.current)

    @property
    def books_go_back(self) -> bool:
        """Whether this undoes takings that came with a backup. They can go again only while no coin has come in."""
        no_coin_since = self.current.cents_taken_here == self.backup.cents_taken_here
        return self.undoing and no_coin_since and self.current.restored_cents != self.backup.restored_cents

    @property
    def books_stay(self) -> bool:
        """Whether the cabinet's books have gone further. They then stay, since a restore leaves the cash box alone."""
        ours, theirs = _progress(self.current), _progress(self.backup)
        if ours == theirs and (self.is_own_backup or not self.backup.cabinet_id):
            # The end of a game changes no total, but counts, so that a finished game is not refunded.
            return not self.books_go_back and len(self.current.open_plays) < len(self.backup.open_plays)
        return not self.books_go_back and ours > theirs

    @property
    def books_are_alike(self) -> bool:
        return (self.current.lifetime, self.current.purse) == (self.backup.lifetime, self.backup.purse)

    @property
    def replaces_books(self) -> bool:
        """Whether other books take the place of the cabinet's, whose money is then set aside."""
        return not (self.books_stay or self.books_go_back or self.books_are_alike)

    @property
    def takings_set_aside(self) -> int:
        """The cents taken under the books being replaced. They are not added, since the backup may count them."""
        return max(0, self.current.lifetime.cents - self.current.restored_cents) if self.replaces_books else 0

    @property
    def credits_set_aside(self) -> Held:
        held = held_in(self.current) if self.replaces_books else Held()
        return held if self.takings_set_aside else held._replace(cents=0)  # any money came with a backup

    @property
    def credits_left_behind(self) -> Held:
        """What players held at another cabinet. They can still spend it there, so it does not come along."""
        return held_in(self.backup) if self.replaces_books and not self.is_same_cabinet else Held()


def held_in(state: State) -> Held:
    """Return what players hold, with the price of any unfinished game."""
    plays = state.open_plays
    return Held(state.purse.cents + sum(p.cents for p in plays), state.purse.gifts + sum(p.gifts for p in plays))


def merge(
    db: sqlite3.Connection,
    incoming: sqlite3.Connection,
    stage_name: str,
    now: int,
    undoing: bool,
    same_cabinet: bool | None,
) -> None:
    """Edit the incoming backup so that it can replace the store."""
    current, backup = read_state(db), read_state(incoming)
    plan, transaction = RestorePlan(current, backup, undoing, same_cabinet), Transaction(incoming, backup, now)
    if plan.books_stay:
        _keep_books(db, transaction, current)
    elif not plan.books_go_back:
        _keep_set_aside_lines(db, transaction)
    set_identity(transaction, plan.identity)
    if not current.is_blank:
        transaction.audit_prices_since(current)
    transaction.audit(RESTORED_LINE)
    if not plan.books_go_back:
        transaction.set(lifetime=Totals(*map(max, current.lifetime, backup.lifetime)))
        if SET_ASIDE in current.notices:
            transaction.raise_alert(SET_ASIDE)
        if plan.books_are_alike:
            transaction.set(restored_cents=current.restored_cents, set_aside_cents=current.set_aside_cents)
    if plan.replaces_books:
        _set_aside(transaction, plan)
    if any(plan.credits_left_behind):
        _leave_credits_behind(transaction, plan.credits_left_behind)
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
    """Return a key for comparing how far two sets of books have gone."""
    return state.lifetime.cents, sum(state.lifetime), state.period_number


def _keep_books(db: sqlite3.Connection, transaction: Transaction, current: State) -> None:
    incoming = transaction.db
    for play in set(transaction.state.open_plays) - set(current.open_plays):  # these books will never close its row
        query = "SELECT ticks, outcome FROM plays WHERE id = ? AND at = ? AND outcome != 'open'"
        ending = db.execute(query, (play.id, play.at)).fetchone() or (0, "cut_short")
        incoming.execute("UPDATE plays SET ticks = ?, outcome = ? WHERE id = ?", (*ending, play.id))
    transaction.state = with_fields(transaction.state, current, TILL)
    for table in migrations.book_tables():
        rows.copy_table(db, incoming, table)


def _set_aside(transaction: Transaction, plan: RestorePlan) -> None:
    """Record the money of the books being replaced."""
    if plan.takings_set_aside:
        transaction.audit(TAKINGS_LINE, cents=plan.takings_set_aside)
        transaction.raise_alert(SET_ASIDE)
    if any(held := plan.credits_set_aside):
        transaction.audit(CREDITS_LINE, cents=held.cents, gifts=held.gifts)
        transaction.raise_alert(SET_ASIDE)
    transaction.set(restored_cents=transaction.state.lifetime.cents, set_aside_cents=plan.current.cents_taken_here)


def _leave_credits_behind(transaction: Transaction, held: Held) -> None:
    """Drop the other cabinet's credits, and close its unfinished games without a refund."""
    for play in transaction.state.open_plays:
        transaction.db.execute("UPDATE plays SET outcome = 'cut_short' WHERE id = ?", (play.id,))
    transaction.set(purse=Purse(), open_plays=())
    transaction.audit(LEFT_BEHIND_LINE, cents=held.cents, gifts=held.gifts)


def _keep_set_aside_lines(db: sqlite3.Connection, transaction: Transaction) -> None:
    """Keep the set-aside lines of earlier restores, which would otherwise go with the rest of the audit."""
    query = "SELECT kind, reason, game, cents, gifts, at FROM audit WHERE kind IN (?, ?) ORDER BY id"
    ours, theirs = (Counter(source.execute(query, (TAKINGS_LINE, CREDITS_LINE))) for source in (db, transaction.db))
    for line in (ours - theirs).elements():
        transaction.audit(*line)
