"""Setting and removing the owner's PIN and the staff's."""

from functools import partial

from cabinet.service.page import Menu, Page
from cabinet.service.widgets.dialogs import tell_failure
from cabinet.service.widgets.keyboard import Keypad
from cabinet.service.widgets.listing import Listing, Row, row
from cabinet.service.widgets.waiting import ask_and_do, wait
from cabinet.store.pin import MAX_DIGITS, MIN_DIGITS


def check_length(menu: Menu, digits: str) -> bool:
    """Return whether there are enough digits, and say so if not."""
    if len(digits) < MIN_DIGITS:
        menu.deny(menu.text("say.pin_short", least=MIN_DIGITS, most=MAX_DIGITS))
    return len(digits) >= MIN_DIGITS


class NewPin(Keypad):
    """Asks for a new PIN twice, since nobody can see it and a slip would lock the operator out."""

    def __init__(self, menu: Menu, staff: bool) -> None:
        super().__init__(menu, "new_pin", self._take)
        self._store_pin = menu.store.pin.set_staff if staff else menu.store.pin.set
        self._first = ""

    def _take(self, digits: str) -> None:
        menu = self.menu
        if not check_length(menu, digits):
            return
        first, self._first = self._first, "" if self._first else digits
        self.typed, self.place, self.title = "", 0, "new_pin" if first else "repeat_pin"
        if first == digits:
            menu.close(self)
            wait(menu, "pin", partial(self._store_pin, digits), lambda _: menu.say(menu.text("done.set_pin")))
        elif first:
            menu.deny(menu.text("say.pin_differs"))


def _remove_pin(menu: Menu) -> None:
    """Ask whether to remove the PIN. Without a service button it must stay, since the chord works only with a PIN."""
    if menu.diagnostics.has_closed("service"):
        ask_and_do(menu, "clear_pin", partial(menu.store.pin.set, ""))
    else:
        tell_failure(menu, "clear_pin", menu.text("say.pin_needed"))


def pin_page(menu: Menu) -> Page:
    pin = menu.store.pin

    def rows() -> list[Row]:
        found = [row(menu, "set_pin", lambda: menu.open(NewPin(menu, staff=False)))]
        if pin.is_set:
            found.append(row(menu, "clear_pin", partial(_remove_pin, menu)))
            found.append(row(menu, "set_staff_pin", lambda: menu.open(NewPin(menu, staff=True))))
        if pin.staff_is_set:
            clear = partial(ask_and_do, menu, "clear_staff_pin", partial(pin.set_staff, ""))
            found.append(row(menu, "clear_staff_pin", clear))
        return found

    return Listing(menu, "pin", rows)
