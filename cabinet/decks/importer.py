"""Turns a folder of pictures into a deck. One bad file is skipped; a folder that vanishes changes nothing."""

import errno
import os
import re
import time
from collections.abc import Callable
from pathlib import Path

from PIL import Image

from cabinet.decks import framing
from cabinet.decks.decoding import decode
from cabinet.decks.draft import Draft, drafting
from cabinet.decks.index import MOST_FACES, Index
from cabinet.decks.report import NoFaces, Progress, Reason, Report, Skipped, Unusable
from cabinet.decks.shelf import checked_name
from cabinet.decks.source import Source
from cabinet.texts import Refusal

UNPLUG_SECONDS = 1.0  # reads fail a moment before the kernel lets a pulled stick go


def import_deck(data: Path, folder: Path, name: str, tell: Callable[[Progress], None] = lambda _: None) -> Report:
    """`tell` is called before each file and before the swap, and may raise to call the import off."""
    name = checked_name(name)
    source = Source(folder)
    files = source.files(leave_out=data)
    try:
        with drafting(data, name) as draft:
            deck = _Deck(source, draft)
            for done, path in enumerate(files):
                tell(Progress(done, len(files)))
                deck.offer(path)
            tell(Progress(len(files), len(files)))
            return deck.finish()
    except OSError as fault:
        raise Refusal("decks.refused.cannot_store", cause=fault.strerror) from None


class _Deck:
    def __init__(self, source: Source, draft: Draft) -> None:
        self._source = source
        self._draft = draft
        self._faces: list[str] = []
        self._back: str | None = None
        self._logo: str | None = None
        self._likenesses: list[Image.Image] = []
        self._skipped: list[Skipped] = []
        self._disk_faltered = False

    def offer(self, path: Path) -> None:
        try:
            self._take(path)
        except Unusable as unusable:
            self._skipped.append(Skipped(self._source.label(path), unusable.reason))

    def finish(self) -> Report:
        if self._disk_faltered:
            time.sleep(UNPLUG_SECONDS)
        if self._skipped and not self._source.is_present():
            raise Refusal("decks.refused.pulled")
        report = Report(len(self._faces), bool(self._back), bool(self._logo), tuple(self._skipped))
        if report.empty:
            return report
        if self._skipped and not self._faces and self._draft.standing().faces:
            raise NoFaces(report)  # with nothing skipped, a deck of no faces is what was meant
        self._draft.commit(Index(tuple(self._faces), self._back, self._logo))
        return report

    def _take(self, path: Path) -> None:
        role = path.stem.strip().casefold()
        if role == "logo":
            picture = self._read(path)
            if self._logo:
                raise Unusable(Reason.SECOND_LOGO)
            self._logo = self._draft.add(framing.encode(framing.as_logo(picture)))
        elif role == "back":
            picture = self._read(path)
            if self._back:
                raise Unusable(Reason.SECOND_BACK)
            self._back = self._draft.add(framing.encode(framing.as_face(picture, called_logo=False)))
        else:
            self._take_face(path)

    def _take_face(self, path: Path) -> None:
        if len(self._faces) == MOST_FACES:
            raise Unusable(Reason.DECK_FULL)
        called_logo = re.search(r"(?<![a-z])logos?(?![a-z])", self._source.label(path).casefold())
        face = framing.as_face(self._read(path), bool(called_logo))
        likeness = framing.likeness(face)
        if any(framing.alike(likeness, other) for other in self._likenesses):
            raise Unusable(Reason.DUPLICATE)
        self._likenesses.append(likeness)
        self._faces.append(self._draft.add(framing.encode(face)))

    def _read(self, path: Path) -> Image.Image:
        try:
            return decode(path)
        except OSError as fault:
            vanished = fault.errno == errno.ENOENT and not os.path.lexists(path)
            if vanished or not self._source.is_present():
                raise Refusal("decks.refused.pulled") from None
            self._disk_faltered |= fault.errno == errno.EIO
            raise Unusable(Reason.UNREADABLE) from None
