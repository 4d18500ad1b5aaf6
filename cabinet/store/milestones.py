"""What the owner has got round to: the first-boot set-up, and a backup that is not on the cabinet's own card."""

from cabinet.store.db.transaction import Transaction
from cabinet.store.db.writer import Done, Writer, ignore
from cabinet.store.identity import NAME_KEY

# Besides these, the stored step may be the name of any page of the set-up, or empty if it has never been shown.
SETUP_BEGUN, SETUP_SKIPPED, SETUP_DONE = "welcome", "skipped", "done"
BACKUP_REMINDER_DAYS = 30


class Milestones:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer

    @property
    def setup_step(self) -> str:
        return self._writer.snapshot.state.setup_step

    @property
    def setup_is_due(self) -> bool:
        """Whether the set-up should open at boot: on a new store, or on one that was left half set up and unplayed."""
        snapshot = self._writer.snapshot
        state, step = snapshot.state, self.setup_step
        if snapshot.fault or step in (SETUP_SKIPPED, SETUP_DONE) or state.lifetime.plays or state.events:
            return False
        if step == SETUP_BEGUN:  # nothing was answered, so any setting was made in some other way
            return not (state.settings.keys() - {NAME_KEY} or state.pin_hash)
        return bool(step) or (state.is_blank and not snapshot.picture_decks)

    @property
    def setup_is_unfinished(self) -> bool:
        return self.setup_step not in ("", SETUP_DONE)

    @property
    def setup_is_under_way(self) -> bool:
        return self.setup_is_unfinished and self.setup_is_due

    def set_setup_step(self, step: str, done: Done[None] = ignore) -> None:
        self._writer.write(lambda transaction: transaction.set(setup_step=step), done)

    @property
    def last_restore(self) -> str:
        """A name that changes with every restore."""
        return self._writer.snapshot.state.restoring

    @property
    def backup_is_overdue(self) -> bool:
        """Whether there are takings in no backup, a month after the last backup or else after the first coin."""
        snapshot = self._writer.snapshot
        state, first_day = snapshot.state, snapshot.first_takings_day
        if first_day is None or state.lifetime.cents <= state.backed_up_cents:
            return False
        last_day = state.backed_up_day if state.backed_up_day <= snapshot.today else 0  # or the clock was wrong
        return snapshot.today - max(first_day, last_day) >= BACKUP_REMINDER_DAYS

    def note_backup(self, cents: int) -> None:
        """Record that a backup with these lifetime takings has left the card."""

        def work(transaction: Transaction) -> None:
            transaction.set(backed_up_day=transaction.day, backed_up_cents=cents)

        self._writer.write(work)
