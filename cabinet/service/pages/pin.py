"""The PIN: the gate before the top page, and setting or removing it."""

from collections.abc import Callable
from functools import partial

from cabinet.service.page import Menu, Page
from cabinet.service.widgets.keyboard import Keypad
from cabinet.service.widgets.listing import Listing, Row, row
from cabinet.service.widgets.waiting import ask_and_do, wait
from cabinet.store.pin import MAX_DIGITS, MIN_DIGITS


class PinGate(Keypad):
    tests_coins = False

    def __init__(self, menu: Menu, behind: Callable[[Menu], Page]) -> None:
        super().__init__(menu, "enter_pin", self._try)
        self._behind = behind

    @property
    def help(self) -> str:
        seconds = self.menu.store.pin.wait_seconds
        return self.menu.text("say.pin_wait", n=seconds) if seconds else super().help

    def _try(self, digits: str) -> None:
        menu = self.menu
        if menu.store.pin.wait_seconds:
            menu.deny(self.help)
        elif _is_long_enough(menu, digits):
            wait(menu, self.title, lambda done, _: menu.store.pin.check(digits, done), self._answered)

    def _answered(self, right: bool) -> None:
        self.typed, self.place = "", 0
        if right:
            self.menu.close(self)
            self.menu.open(self._behind(self.menu))
        else:
            self.menu.deny(self.menu.text("say.pin_wrong"))


def _is_long_enough(menu: Menu, digits: str) -> bool:
    if len(digits) < MIN_DIGITS:
        menu.deny(menu.text("say.pin_short", least=MIN_DIGITS, most=MAX_DIGITS))
    return len(digits) >= MIN_DIGITS


class _NewPin(Keypad):
    """Typed twice, since nobody can see it and a slip would lock the operator out."""

    def __init__(self, menu: Menu) -> None:
        super().__init__(menu, "new_pin", self._take)
        self._first = ""

    def _take(self, digits: str) -> None:
        menu = self.menu
        if not _is_long_enough(menu, digits):
            return
        first, self._first = self._first, "" if self._first else digits
        self.typed, self.place, self.title = "", 0, "new_pin" if first else "repeat_pin"
        if first == digits:
            menu.close(self)
            wait(menu, "pin", partial(menu.store.pin.set, digits), lambda _: menu.say(menu.text("done.set_pin")))
        elif first:
            menu.deny(menu.text("say.pin_differs"))


def pin_page(menu: Menu) -> Page:
    def rows() -> list[Row]:
        set_pin = row(menu, "set_pin", lambda: menu.open(_NewPin(menu)))
        clear = row(menu, "clear_pin", partial(ask_and_do, menu, "clear_pin", partial(menu.store.pin.set, "")))
        return [set_pin, clear] if menu.store.pin.is_set else [set_pin]

    return Listing(menu, "pin", rows)
