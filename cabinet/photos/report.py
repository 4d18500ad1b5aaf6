"""What an import reports: how far it is, what it took, and what it left out and why."""

from enum import StrEnum
from typing import NamedTuple

from cabinet.texts import Refusal


class SkipReason(StrEnum):
    """Why a file was skipped. Each is a key of the catalogue."""

    DUPLICATE = "decks.skipped.duplicate"
    DAMAGED = "decks.skipped.damaged"
    UNSUPPORTED = "decks.skipped.unsupported"
    SIDECAR_OR_VIDEO = "decks.skipped.sidecar_or_video"
    UNREADABLE = "decks.skipped.unreadable"
    TOO_MANY_BYTES = "decks.skipped.too_many_bytes"
    TOO_MANY_PIXELS = "decks.skipped.too_many_pixels"
    TOO_MUCH_MEMORY = "decks.skipped.too_much_memory"
    DECK_FULL = "decks.skipped.deck_full"
    SECOND_BACK = "decks.skipped.second_back"
    SECOND_LOGO = "decks.skipped.second_logo"


class Unusable(Exception):
    """One file cannot be used. The import goes on."""

    def __init__(self, reason: SkipReason) -> None:
        super().__init__(reason)
        self.reason = reason


class Skipped(NamedTuple):
    file: str  # its path within the folder or zip, fit to print
    reason: SkipReason


class Progress(NamedTuple):
    done: int = 0
    total: int = 0  # 0 while the folder is being listed


class ImportReport(NamedTuple):
    faces: int
    back: bool
    logo: bool
    skipped: tuple[Skipped, ...]

    @property
    def empty(self) -> bool:
        """Whether nothing was usable, in which case nothing was changed."""
        return not (self.faces or self.back or self.logo)

    def missing(self, pairs: int) -> int:
        """Return how many built-in faces will fill up a table of this many pairs."""
        return max(0, pairs - self.faces)


class NoFaces(Refusal):
    """A logo or a back was usable, but no photo, and the deck of that name has faces to lose."""

    def __init__(self, report: ImportReport) -> None:
        super().__init__("decks.refused.no_faces")
        self.report = report
