"""Refuses a title or a message that the font would show as boxes."""

from cabinet.texts import Refusal
from cabinet.ui import font

MAX_QUOTED = 2


def check_drawable(text: str) -> None:
    """Raise a Refusal that names the first characters which the font lacks. A code tells one box from another."""
    if missing := font.undrawable(text):
        letters = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in missing[:MAX_QUOTED])
        raise Refusal("events.undrawable", letters=letters)
