"""The PIN: the gate before the top page, and setting or removing it."""

from collections.abc import Callable
from functools import partial

from cabinet.service.keyboard import Keypad
from cabinet.service.listing import Listing, Row, row
from cabinet.service.page import Desk, Page
from cabinet.service.waiting import ask_and_do, wait
from cabinet.store.pin import LEAST_DIGITS, MOST_DIGITS


class PinGate(Keypad):
    tests_coins = False

    def __init__(self, desk: Desk, behind: Callable[[Desk], Page]) -> None:
        super().__init__(desk, "enter_pin", self._try)
        self._behind = behind

    @property
    def help(self) -> str:
        seconds = self.desk.store.pin.wait_seconds
        return self.desk.text("say.pin_wait", n=seconds) if seconds else super().help

    def _try(self, digits: str) -> None:
        desk = self.desk
        if desk.store.pin.wait_seconds:
            desk.deny(self.help)
        elif _is_long_enough(desk, digits):
            wait(desk, self.title, lambda done, _: desk.store.pin.check(digits, done), self._answered)

    def _answered(self, right: bool) -> None:
        self.typed, self.place = "", 0
        if right:
            self.desk.close(self)
            self.desk.open(self._behind(self.desk))
        else:
            self.desk.deny(self.desk.text("say.pin_wrong"))


def _is_long_enough(desk: Desk, digits: str) -> bool:
    if len(digits) < LEAST_DIGITS:
        desk.deny(desk.text("say.pin_short", least=LEAST_DIGITS, most=MOST_DIGITS))
    return len(digits) >= LEAST_DIGITS


class _NewPin(Keypad):
    """Typed twice, since nobody can see it and a slip would lock the operator out."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "new_pin", self._take)
        self._first = ""

    def _take(self, digits: str) -> None:
        desk = self.desk
        if not _is_long_enough(desk, digits):
            return
        first, self._first = self._first, "" if self._first else digits
        self.typed, self.place, self.title = "", 0, "new_pin" if first else "repeat_pin"
        if first == digits:
            desk.close(self)
            wait(desk, "pin", partial(desk.store.pin.set, digits), lambda _: desk.say(desk.text("done.set_pin")))
        elif first:
            desk.deny(desk.text("say.pin_differs"))


def pin_page(desk: Desk) -> Page:
    def rows() -> list[Row]:
        set_pin = row(desk, "set_pin", lambda: desk.open(_NewPin(desk)))
        clear = row(desk, "clear_pin", partial(ask_and_do, desk, "clear_pin", partial(desk.store.pin.set, "")))
        return [set_pin, clear] if desk.store.pin.is_set else [set_pin]

    return Listing(desk, "pin", rows)
