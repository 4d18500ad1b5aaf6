"""Lists the machine's sound cards from /proc/asound, and decides in which order to try them.

A card goes by its ALSA id, such as `vc4hdmi0`, because its number can change from one boot to the next.
"""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from hardware.host.linux import read_kernel_file
from hardware.ports import SoundCard

AUTO = "auto"
# What somebody added comes before what every Pi has. HDMI opens only if its monitor takes sound, while the jack
# always opens, even with nothing in it. A game pad's own card is only a headset socket.
KINDS_BEST_FIRST = ("usb", "board", "hdmi", "jack", "pad")

_CARD_LINE = re.compile(r"^ *(\d+) \[([\w.-]+) *\]: (.*?) - (.*)$", re.MULTILINE)


class Output(NamedTuple):
    device: str  # the name that ALSA opens
    card: SoundCard | None = None  # None for the system's default


DEFAULT_OUTPUT = Output("default")


def find_cards(root: Path) -> tuple[SoundCard, ...]:
    """Return the cards that can play, best first. `root` is where /proc is found."""
    cards = [
        SoundCard(name, description.strip(), _kind(driver, description))
        for number, name, driver, description in _CARD_LINE.findall(read_kernel_file(root / "proc/asound/cards"))
        if any(root.glob(f"proc/asound/card{number}/pcm*p"))
    ]
    return tuple(sorted(cards, key=lambda card: (KINDS_BEST_FIRST.index(card.kind), card.name)))


def playing_cards(root: Path) -> list[str]:
    """Return the names of the cards that some program is playing on."""
    streams = sorted(root.glob("proc/asound/card[0-9]*/pcm*p/sub*/status"))
    return [read_kernel_file(stream.parents[2] / "id") for stream in streams if "RUNNING" in read_kernel_file(stream)]


def is_auto(wanted: str) -> bool:
    return wanted.strip().lower() in (AUTO, "")


def card_named(wanted: str, cards: Sequence[SoundCard]) -> SoundCard | None:
    """Return the card with this id or description, in any letter case."""
    name = wanted.strip().lower()
    return next((card for card in cards if name in (card.name.lower(), card.description.lower())), None)


def rank_outputs(wanted: str, cards: Sequence[SoundCard], root: Path) -> list[Output]:
    """Return every output, in the order to try them: the wanted card, then those that `auto` would choose."""
    # `sysdefault` converts to whatever the card takes. `plughw` does not work on the Pi's HDMI.
    outputs = {card: Output(f"sysdefault:CARD={card.name}", card) for card in cards}
    chosen = card_named(wanted, cards)
    first = [outputs.pop(chosen)] if chosen else []
    if os.access(root / "etc/asound.conf", os.F_OK):  # somebody has set the default on purpose
        return [*first, DEFAULT_OUTPUT, *outputs.values()]
    return [*first, *outputs.values(), DEFAULT_OUTPUT]


def _kind(driver: str, description: str) -> str:
    if driver == "USB-Audio":
        return "pad" if "wireless controller" in description.lower() else "usb"
    if "hdmi" in description.lower():
        return "hdmi"
    return "jack" if driver.startswith("bcm2835") else "board"
