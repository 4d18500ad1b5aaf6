"""A keyboard for passwords and addresses: every ASCII sign, no automatic capital, and spaces kept as typed."""

import string
from collections.abc import Callable

from cabinet.scenes.sounds import Sound
from cabinet.service.page import Menu, Title
from cabinet.service.widgets.keyboard import CASE, COMMANDS, KeyboardPage

_WIDE_KEYS = ".:/-"  # the commonest in an address, and doubling them fills the last row


class ExactKeyboard(KeyboardPage):
    def __init__(self, menu: Menu, title: Title, text: str, max_length: int, done: Callable[[str], object]) -> None:
        super().__init__(menu, title, text, max_length, lambda _: done(self.typed))
        self._lay_out(capitals=False)

    def _lay_out(self, capitals: bool) -> None:
        self._capitals = capitals
        letters = string.ascii_uppercase if capitals else string.ascii_lowercase
        signs = [sign for sign in string.punctuation if sign not in _WIDE_KEYS]
        self.keys = [*letters, *string.digits, *(key for key in _WIDE_KEYS for _ in range(2)), *signs]
        self.keys += [key for key in COMMANDS for _ in range(2)]

    def press(self, key: str) -> None:
        if key == CASE:
            self._lay_out(not self._capitals)
            self.menu.sound(Sound.PICK)
        else:
            self.enter(key)
