"""The gate that asks for the PIN."""

from collections.abc import Callable

from cabinet.service.page import Menu, Page
from cabinet.service.pages.pin_setup import check_length
from cabinet.service.pages.staff import StaffPage
from cabinet.service.widgets.keyboard import Keypad
from cabinet.service.widgets.waiting import wait
from cabinet.store.pin import Role


class PinGate(Keypad):
    """Opens the page behind it for the owner's PIN. As the menu's first page, it also takes the staff PIN."""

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
        elif check_length(menu, digits):
            wait(menu, self.title, lambda done, _: menu.store.pin.identify(digits, done), self._answered)

    def _answered(self, role: Role | None) -> None:
        menu = self.menu
        self.typed, self.place = "", 0
        if role is Role.OWNER or (role is Role.STAFF and menu.pages[0] is self):
            menu.close(self)
            menu.open(self._behind(menu) if role is Role.OWNER else StaffPage(menu))
        else:
            menu.deny(menu.text("say.pin_wrong"))
