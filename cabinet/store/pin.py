"""The owner's PIN and the staff's: stored salted and hashed, with a wait that doubles as wrong tries go on.

The wait is counted in ticks, so setting the clock does not end it, and a restart begins it again.
"""

import os
from collections.abc import Callable
from enum import Enum, auto
from hashlib import pbkdf2_hmac

from cabinet.errors import BadInput
from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.store.db.transaction import Transaction
from cabinet.store.db.writer import Done, Failed, Writer, ignore
from cabinet.texts import Refusal

KEY, STAFF_KEY = "service.pin", "service.staff_pin"
MIN_DIGITS, MAX_DIGITS = 4, 8
FREE_TRIES = 2
FIRST_WAIT_SECONDS, MAX_WAIT_SECONDS = 5, 300
_ROUNDS = 50_000


class Role(Enum):
    OWNER = auto()
    STAFF = auto()


class Pin:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._last_try_tick = 0
        self._checking = False

    @property
    def is_set(self) -> bool:
        return bool(self._writer.snapshot.state.pin_hash)

    @property
    def staff_is_set(self) -> bool:
        return self.is_set and bool(self._writer.snapshot.state.staff_pin_hash)

    @property
    def wait_seconds(self) -> int:
        """The time until the next try is allowed, rounded up."""
        too_many = self._writer.snapshot.state.wrong_pins - FREE_TRIES
        if too_many <= 0:
            return 0
        seconds = min(FIRST_WAIT_SECONDS << min(too_many - 1, 16), MAX_WAIT_SECONDS)
        return max(0, seconds - (self._writer.ticks - self._last_try_tick) // TICKS_PER_SECOND)

    def check(self, digits: str, done: Done[bool]) -> None:
        """Answer whether these digits are the owner's PIN."""
        self.identify(digits, lambda role: done(role is Role.OWNER))

    def identify(self, digits: str, done: Done[Role | None]) -> None:
        """Answer whose PIN this is. A wrong try is stored first, and one made too early is answered None.

        The staff PIN does not clear the count of wrong tries, or staff could guess at the owner's without waiting.
        """
        state = self._writer.snapshot.state
        if self._checking or self.wait_seconds:
            self._writer.run_in_background(lambda: None, done, ignore)
            return

        def compare() -> Role | None:
            if not state.pin_hash or _matches(digits, state.pin_hash):
                return Role.OWNER
            return Role.STAFF if _matches(digits, state.staff_pin_hash) else None

        def record(role: Role | None) -> None:
            def work(transaction: Transaction) -> None:
                transaction.set(wrong_pins=0 if role is Role.OWNER else transaction.state.wrong_pins + (role is None))

            def answer(_: object) -> None:
                self._checking = False
                if role is None:
                    self._last_try_tick = self._writer.ticks
                done(role)

            self._writer.write(work, answer, answer)

        self._checking = True
        self._writer.run_in_background(compare, record, ignore)

    def set(self, digits: str, done: Done[None] = ignore, failed: Failed = ignore) -> None:
        """Set the owner's PIN, or remove both PINs if `digits` is empty. Anything but 4 to 8 digits is refused."""

        def store(transaction: Transaction, pin_hash: str) -> None:
            staff_pin_hash = transaction.state.staff_pin_hash if pin_hash else ""
            transaction.set(pin_hash=pin_hash, staff_pin_hash=staff_pin_hash, wrong_pins=0)
            transaction.audit("pin_set" if pin_hash else "pin_removed")

        self._hash_and_store(digits, self._writer.snapshot.state.staff_pin_hash, store, done, failed)

    def set_staff(self, digits: str, done: Done[None] = ignore, failed: Failed = ignore) -> None:
        """Set the staff PIN, or remove it if `digits` is empty. It needs an owner's PIN, and must differ from it."""
        if digits and not self.is_set:
            raise BadInput(f"set {KEY} first: without it the whole menu is open to everybody")

        def store(transaction: Transaction, pin_hash: str) -> None:
            transaction.set(staff_pin_hash=pin_hash)
            transaction.audit("staff_pin_set" if pin_hash else "staff_pin_removed")

        self._hash_and_store(digits, self._writer.snapshot.state.pin_hash, store, done, failed)

    def _hash_and_store(
        self, digits: str, other_hash: str, store: Callable[[Transaction, str], None], done: Done[None], failed: Failed
    ) -> None:
        if digits and not (digits.isascii() and digits.isdigit() and MIN_DIGITS <= len(digits) <= MAX_DIGITS):
            raise Refusal("store.bad_pin", least=MIN_DIGITS, most=MAX_DIGITS)

        def make_hash() -> str:
            if digits and _matches(digits, other_hash):
                raise Refusal("store.same_pins")
            return digits and _hashed(digits, os.urandom(16).hex())

        def write(pin_hash: str) -> None:
            self._writer.write(lambda transaction: store(transaction, pin_hash), done, failed)

        self._writer.run_in_background(make_hash, write, failed)


def _matches(digits: str, pin_hash: str) -> bool:
    return bool(pin_hash) and _hashed(digits, pin_hash.partition("$")[0]) == pin_hash


def _hashed(digits: str, salt: str) -> str:
    return f"{salt}${pbkdf2_hmac('sha256', digits.encode(), salt.encode(), _ROUNDS).hex()}"
