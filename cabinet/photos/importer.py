"""Turning a folder or zip of pictures into a deck. A bad file is skipped; a source that vanishes changes nothing.

This module loads Pillow, so only the import's own process imports it. Everything else uses `job.ImportJob`.
"""

import errno
import re
import time
from collections.abc import Callable, Collection
from pathlib import Path, PurePosixPath

from PIL import Image

from cabinet.photos import framing
from cabinet.photos.decoding import decode
from cabinet.photos.draft import Draft, open_draft
from cabinet.photos.duplicates import SeenFaces
from cabinet.photos.index import MAX_FACES, Index
from cabinet.photos.report import ImportReport, NoFaces, Progress, Skipped, SkipReason, Unusable
from cabinet.photos.shelf import checked_name
from cabinet.photos.source import PICTURE_SUFFIXES, Source, is_sidecar_or_video, open_source, printable
from cabinet.texts import Refusal

UNPLUG_SECONDS = 1.0  # reads fail a moment before the kernel lets a pulled stick go


def import_deck(
    data: Path,
    path: Path,
    name: str,
    on_progress: Callable[[Progress], None] = lambda _: None,
    leave_out: Collection[str] = (),
) -> ImportReport:
    """Import a folder or zip. `on_progress` is called before each file and before the swap, and may raise to cancel."""
    name = checked_name(name)
    try:
        with open_source(path, leave_out=data) as source, open_draft(data, name) as draft:
            deck = _DeckBuilder(source, draft)
            wanted = [file for file in source.files if str(file) not in leave_out]
            for done, file in enumerate(wanted):
                on_progress(Progress(done, len(wanted)))
                deck.add(file)
            on_progress(Progress(len(wanted), len(wanted)))
            return deck.finish()
    except OSError as fault:
        raise Refusal("decks.refused.cannot_store", cause=fault.strerror) from None
    except MemoryError:
        raise Refusal("decks.refused.no_memory") from None


class _DeckBuilder:
    def __init__(self, source: Source, draft: Draft) -> None:
        self._source = source
        self._draft = draft
        self._faces: list[str] = []
        self._back: str | None = None
        self._logo: str | None = None
        self._seen = SeenFaces()
        self._skipped: list[Skipped] = []
        self._had_read_error = False

    def add(self, path: PurePosixPath) -> None:
        """Take a file into the deck, or note why it is skipped."""
        try:
            self._take(path)
        except Unusable as unusable:
            self._skipped.append(Skipped(printable(str(path)), unusable.reason))

    def finish(self) -> ImportReport:
        """Put the deck on the shelf, unless nothing was usable."""
        if self._had_read_error:
            time.sleep(UNPLUG_SECONDS)
        if self._skipped and not self._source.is_present():
            raise Refusal("decks.refused.pulled")
        report = ImportReport(len(self._faces), bool(self._back), bool(self._logo), tuple(self._skipped))
        if report.empty:
            return report
        if self._skipped and not self._faces and self._draft.current_index().faces:
            raise NoFaces(report)  # with nothing skipped, a deck of no faces is what was meant
        self._draft.commit(Index(tuple(self._faces), self._back, self._logo))
        return report

    def _take(self, path: PurePosixPath) -> None:
        if is_sidecar_or_video(path):
            raise Unusable(SkipReason.SIDECAR_OR_VIDEO)
        role = path.stem.strip().casefold()
        if role == "logo":
            picture = self._read(path)
            if self._logo:
                raise Unusable(SkipReason.SECOND_LOGO)
            self._logo = self._draft.add(framing.encode(framing.as_logo(picture)))
        elif role == "back":
            picture = self._read(path)
            if self._back:
                raise Unusable(SkipReason.SECOND_BACK)
            self._back = self._draft.add(framing.encode(framing.as_face(picture, called_logo=False)))
        else:
            self._take_face(path)

    def _take_face(self, path: PurePosixPath) -> None:
        if len(self._faces) == MAX_FACES:
            raise Unusable(SkipReason.DECK_FULL)
        called_logo = re.search(r"(?<![a-z])logos?(?![a-z])", str(path).casefold())
        face = framing.as_face(self._read(path), bool(called_logo))
        if not self._seen.add(face, path):
            raise Unusable(SkipReason.DUPLICATE)
        self._faces.append(self._draft.add(framing.encode(face)))

    def _read(self, path: PurePosixPath) -> Image.Image:
        try:
            with self._source.open(path, self._draft.folder) as file:
                return decode(file, path.suffix.lower() in PICTURE_SUFFIXES)
        except OSError as fault:
            if fault.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):  # our own disk, while unpacking
                raise
            vanished = fault.errno == errno.ENOENT and not self._source.has(path)
            if vanished or not self._source.is_present():
                raise Refusal("decks.refused.pulled") from None
            self._had_read_error |= fault.errno == errno.EIO
            raise Unusable(SkipReason.UNREADABLE) from None
