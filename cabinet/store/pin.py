"""The service menu's PIN: stored salted and hashed, with a wait that doubles as wrong tries go on.

The wait is counted in ticks, so setting the clock does not end it, and a restart begins it again.
"""

import os
from hashlib import pbkdf2_hmac

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.store.db.transaction import Transaction
from cabinet.store.db.writer import Done, Failed, Writer, ignore
from cabinet.texts import Refusal

KEY = "service.pin"
MIN_DIGITS, MAX_DIGITS = 4, 8
FREE_TRIES = 2
FIRST_WAIT_SECONDS, MAX_WAIT_SECONDS = 5, 300
_ROUNDS = 50_000


class Pin:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._last_try_tick = 0
        self._checking = False

    @property
    def is_set(self) -> bool:
        return bool(self._writer.snapshot.state.pin_hash)

    @property
    def wait_seconds(self) -> int:
        """The time until the next try is allowed, rounded up."""
        too_many = self._writer.snapshot.state.wrong_pins - FREE_TRIES
        if too_many <= 0:
            return 0
        seconds = min(FIRST_WAIT_SECONDS << min(too_many - 1, 16), MAX_WAIT_SECONDS)
        return max(0, seconds - (self._writer.ticks - self._last_try_tick) // TICKS_PER_SECOND)

    def check(self, digits: str, done: Done[bool]) -> None:
        """Answer whether the PIN is right. A wrong try is stored first, and one made too early is answered False."""
        stored = self._writer.snapshot.state.pin_hash
        if self._checking or self.wait_seconds:
            self._writer.run_in_background(lambda: False, done, ignore)
            return

        def answer(right: bool) -> None:
            self._checking, self._last_try_tick = False, self._writer.ticks
            done(right)

        def record(right: bool) -> None:
            def work(transaction: Transaction) -> None:
                transaction.set(wrong_pins=0 if right else transaction.state.wrong_pins + 1)

            self._writer.write(work, lambda _: answer(right), lambda _: answer(right))

        self._checking = True
        self._writer.run_in_background(
            lambda: not stored or _hashed(digits, stored.partition("$")[0]) == stored, record, ignore
        )

    def set(self, digits: str, done: Done[None] = ignore, failed: Failed = ignore) -> None:
        """Set the PIN, or remove it if `digits` is empty. Anything but four to eight digits raises a Refusal."""
        if digits and not (digits.isascii() and digits.isdigit() and MIN_DIGITS <= len(digits) <= MAX_DIGITS):
            raise Refusal("store.bad_pin", least=MIN_DIGITS, most=MAX_DIGITS)

        def keep(pin_hash: str) -> None:
            def work(transaction: Transaction) -> None:
                transaction.set(pin_hash=pin_hash, wrong_pins=0)
                transaction.audit("pin_set" if pin_hash else "pin_removed")

            self._writer.write(work, done, failed)

        self._writer.run_in_background(lambda: digits and _hashed(digits, os.urandom(16).hex()), keep, failed)


def _hashed(digits: str, salt: str) -> str:
    return f"{salt}${pbkdf2_hmac('sha256', digits.encode(), salt.encode(), _ROUNDS).hex()}"
