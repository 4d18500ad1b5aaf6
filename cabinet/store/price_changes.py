"""Finds the changes of price and free play between two states, for the audit.

An audit line holds a change as its reason, in the form `credit.cents: 50 > 100`.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cabinet.options import spell
from cabinet.settings import PRICES
from cabinet.store.db.state import State

PRICE_LINE, FREE_PLAY_LINE, EVENT_LINE = "price_changed", "free_play_changed", "event_free_play"  # kinds in the audit
_DEFAULTS = {option.key: option.default for option in PRICES} | {"venue.share": 0}
_GAME_PRICE_SUFFIX, _DEFAULT_GAME_PRICE = ".credits", 1


class PriceChange(NamedTuple):
    """A setting, and its values as the command line spells them."""

    key: str
    old: str
    new: str

    def __str__(self) -> str:
        return f"{self.key}: {self.old} > {self.new}"


def parse_change(reason: str) -> PriceChange | None:
    """Return the change that an audit line's reason holds, if it holds one."""
    found = re.fullmatch(r"(\S+): (\S+) > (\S+)", reason)
    return PriceChange(*found.groups()) if found else None


def price_changes(before: State, after: State) -> Iterator[tuple[str, PriceChange]]:
    """Yield each change with the kind of its audit line. An event that switches free play counts as one."""
    game_prices = (key for key in sorted({*before.settings, *after.settings}) if key.endswith(_GAME_PRICE_SUFFIX))
    for key, default in (dict.fromkeys(game_prices, _DEFAULT_GAME_PRICE) | _DEFAULTS).items():
        old, new = (spell(state.settings.get(key, default)) for state in (before, after))
        if old != new:
            yield FREE_PLAY_LINE if key == "free_play" else PRICE_LINE, PriceChange(key, old, new)
    old, new = _free_play_in_force(before), _free_play_in_force(after)
    if old != new and (before.event or after.event):
        yield EVENT_LINE, PriceChange("free_play", old, new)


def _free_play_in_force(state: State) -> str:
    return spell(state.event.free_play if state.event else state.settings.get("free_play", _DEFAULTS["free_play"]))
