"""A cabinet's identity: a lasting id that tells it from every other, and a name that the owner can change."""

import random
import re
import secrets
import unicodedata
from typing import NamedTuple

from cabinet.store.db.state import State
from cabinet.store.db.transaction import Transaction

NAME_KEY = "cabinet.name"
_FIRST_NAME = r"Owl \d{4}"


class Identity(NamedTuple):
    """Both are empty for data from before cabinets had them, until that data can be written."""

    id: str  # like 3fa9-07c2-b51e; the dashes keep a spreadsheet from taking it for a number
    name: str

    @property
    def slug(self) -> str:
        """The name in small ASCII letters, digits and dashes, for a file's name."""
        plain = unicodedata.normalize("NFKD", self.name).encode("ascii", "ignore").decode().lower()
        return "-".join(re.findall(r"[a-z0-9]+", plain)) or "cabinet"

    @property
    def is_renamed(self) -> bool:
        """Whether the owner has replaced the name that was made at first start."""
        return bool(self.name) and not re.fullmatch(_FIRST_NAME, self.name)


def identity_of(state: State) -> Identity:
    return Identity(state.cabinet_id, str(state.settings.get(NAME_KEY, "")))


def new_identity(name_seed: int | None = None) -> Identity:
    """Make an identity. The id is always random, and is never drawn, so a simulation only needs to seed the name."""
    return Identity(secrets.token_bytes(6).hex("-", 2), f"Owl {random.Random(name_seed).randrange(1000, 10000)}")


def set_identity(transaction: Transaction, identity: Identity) -> None:
    transaction.set(cabinet_id=identity.id, settings={**transaction.state.settings, NAME_KEY: identity.name})


def give_first_identity(transaction: Transaction, identity: Identity) -> None:
    """Store an identity, unless another process has just stored one."""
    if not transaction.state.cabinet_id:
        set_identity(transaction, identity)
