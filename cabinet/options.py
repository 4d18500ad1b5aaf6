"""Descriptions of things that can be set. Menus, the intro screen and `cabinet settings` are generated from them.

The catalogue words an option under `option.<key>`: `label`, `help`, and `values.<value>` where a bare value
would not do. `helps.<value>` replaces the help while that value is chosen.
"""

import json
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from cabinet.errors import BadInput
from cabinet.texts import Texts

Value = bool | int | str

# Controls, undecodable bytes and line ends. `str.isprintable` would also refuse joined and recent emoji.
_NOT_IN_A_LINE = ("Cc", "Cs", "Zl", "Zp")
_TRUTH = {"true": True, "on": True, "yes": True, "1": True, "false": False, "off": False, "no": False, "0": False}


def spell(value: Value) -> str:
    """Return a value as the command line takes and prints it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def is_one_line(text: str) -> bool:
    """Return whether a text is one printable line, as a setting, an event's words or a deck's name must be."""
    return text.isprintable() or not any(unicodedata.category(letter) in _NOT_IN_A_LINE for letter in text)


class Option(NamedTuple):
    """Something that can be set: one of `choices`, or by the type of its default a switch, a number or a text."""

    key: str
    default: Value
    choices: tuple[Value, ...] = ()
    least: int = 0
    most: int = 100  # for a text, its length
    step: int = 1
    operator: bool = True  # it is a stored setting
    player: bool = False  # the intro screen offers it
    more_choices: Callable[[], tuple[Value, ...]] = tuple  # those that come and go while the cabinet runs

    @property
    def all_choices(self) -> tuple[Value, ...]:
        return (*self.choices, *self.more_choices())

    def parse(self, text: str) -> Value:
        word = text.strip().lower()
        if self.choices:
            for choice in self.all_choices:
                if spell(choice).lower() == word:
                    return choice
        elif isinstance(self.default, bool):
            if word in _TRUTH:
                return _TRUTH[word]
        elif isinstance(self.default, int):
            if word.isascii() and word.isdigit() and len(word) < 19 and self.least <= int(word) <= self.most:
                return int(word)
        elif len(text) <= self.most and is_one_line(text):
            return text
        raise BadInput(f"{self.key} cannot be {json.dumps(text[:40], ensure_ascii=False)}: it must be {self.allowed}")

    @property
    def allowed(self) -> str:
        if self.choices:
            return "one of " + ", ".join(map(spell, self.all_choices))
        if isinstance(self.default, bool):
            return "true or false"
        if isinstance(self.default, int):
            return f"a whole number from {self.least} to {self.most}"
        return f"one line of at most {self.most} characters"

    @property
    def is_text(self) -> bool:
        return isinstance(self.default, str) and not self.choices

    def nudge(self, value: Value, by: int) -> Value:
        """Return the value after a push of the stick: choices go round, numbers stop at their ends."""
        if choices := self.all_choices:
            place = choices.index(value) if value in choices else -by
            return choices[(place + by) % len(choices)]
        if isinstance(value, bool):
            return not value
        if isinstance(value, int):
            steps = value // self.step if by > 0 else -(-value // self.step)
            return max(self.least, min(self.most, (steps + by) * self.step))
        return value

    def label(self, texts: Texts) -> str:
        return texts(f"option.{self.key}.label")

    def help(self, texts: Texts, value: Value) -> str:
        own = f"option.{self.key}.helps.{spell(value)}"
        return texts(own if own in texts else f"option.{self.key}.help")

    def word(self, texts: Texts, value: Value) -> str:
        own = f"option.{self.key}.values.{spell(value)}"
        if own in texts:
            return texts(own)
        if isinstance(value, bool):
            return texts("word.on" if value else "word.off")
        return str(value)
