"""The folder or zip that someone brought: which of its files count, how to read one, and whether it is still there."""

import os
import shutil
import stat
import tempfile
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from cabinet import archives
from cabinet.files import DATABASE
from cabinet.naming import shortened_name
from cabinet.options import is_one_line
from cabinet.photos.report import SkipReason, Unusable
from cabinet.photos.shelf import BUILTIN, MAX_NAME_LETTERS
from cabinet.texts import Refusal

MAX_FILES = 1000  # without sidecars and videos
MAX_ENTRIES = 10_000  # with them, folders and clutter
MAX_FILE_BYTES = 128 << 20
MAX_SWELLING = 20  # times a zip's own size. Photos are compressed already, and hardly swell at all
HARMLESS_BYTES = 100 << 20  # a zip may unpack to this much however small it is
MAX_CHOICES = 100
MAX_ZIP_CHOICES = 20
PICTURE_SUFFIXES = {
    *(".jpg", ".jpeg", ".jpe", ".jfif", ".heic", ".heif", ".hif", ".avif"),
    *(".png", ".webp", ".gif", ".bmp", ".tif", ".tiff"),
}
SIDECAR_AND_VIDEO_SUFFIXES = {
    *(".json", ".aae", ".xmp", ".xml", ".thm", ".lrv", ".html", ".csv", ".pp3", ".dop"),
    *(".mov", ".mp4", ".m4v", ".mp", ".mv", ".3gp", ".avi", ".mkv", ".webm", ".mts", ".m2ts", ".mpg", ".wmv"),
}
EVENT_FILE_NAMES = ("event.toml", "event.toml.txt")  # Notepad adds the second ending, and Windows hides it
_OWN_FILES = {*EVENT_FILE_NAMES, "pack.toml"}  # they describe the folder, and are not among its photos
_IN_MEMORY_BYTES = 8 << 20


class Choice(NamedTuple):
    path: Path  # a folder or a zip
    pictures: int  # with those of its subfolders, judged by their names


class Source:
    """A folder or zip, open for an import. `files` are paths within it, those nearest the top first."""

    def __init__(self, path: Path, names: list[PurePosixPath]) -> None:
        self.path = path
        # By stem, so that "cake.jpg" is kept and "cake (1).jpg" is the duplicate.
        names = sorted(names, key=lambda name: (len(name.parts), name.parent, name.stem.casefold(), name.name))
        self.files = [name for name in names if name.name.casefold() not in _OWN_FILES]
        self.event_files = list(filter(_is_event_file, names))
        if sum(not is_sidecar_or_video(name) for name in self.files) > MAX_FILES:
            raise Refusal("decks.refused.too_many_files", most=MAX_FILES)
        self._device = self._find_device()

    @contextmanager
    def open(self, name: PurePosixPath, scratch: Path) -> Iterator[IO[bytes]]:
        """Open one file. Raises Unusable for its own faults, and OSError for those of the disk that it is on."""
        status = (self.path / name).stat()
        if stat.S_ISDIR(status.st_mode):  # one that could not be listed
            raise Unusable(SkipReason.UNREADABLE)
        if not stat.S_ISREG(status.st_mode):
            raise Unusable(SkipReason.UNSUPPORTED)
        _check_size(name, status.st_size)
        with (self.path / name).open("rb") as file:
            yield file

    def is_present(self) -> bool:
        """Say whether the disk that it is on is still plugged in."""
        return self._find_device() == self._device

    def has(self, name: PurePosixPath) -> bool:
        return os.path.lexists(self.path / name)

    def _find_device(self) -> tuple[int, bool] | None:
        """Linux goes on answering for a pulled stick's folders from its cache, so ask after the disk too."""
        try:
            device = self.path.stat().st_dev
        except OSError:
            return None
        is_listed = hasattr(os, "major") and Path(f"/sys/dev/block/{os.major(device)}:{os.minor(device)}").exists()
        return device, is_listed


class _ZipSource(Source):
    def __init__(self, path: Path, archive: zipfile.ZipFile) -> None:
        if len(archive.infolist()) > MAX_ENTRIES:
            raise archives.TooManyEntries
        self._archive, self._members = archive, _members_of(archive)
        unpacked = sum(member.file_size for name, member in self._members.items() if not is_sidecar_or_video(name))
        if unpacked > max(HARMLESS_BYTES, MAX_SWELLING * path.stat().st_size):
            raise Refusal("decks.refused.zip_swells", most=MAX_SWELLING)
        if not all(map(archives.can_stream, self._members.values())):
            raise Refusal("decks.refused.bad_zip")
        super().__init__(path, list(self._members))

    @contextmanager
    def open(self, name: PurePosixPath, scratch: Path) -> Iterator[IO[bytes]]:
        """Unpack one file, since decoders jump about in it. A large one goes to a nameless file in `scratch`."""
        _check_size(name, self._members[name].file_size)
        with tempfile.SpooledTemporaryFile(_IN_MEMORY_BYTES, dir=str(scratch)) as file:
            try:
                with self._archive.open(self._members[name]) as packed:
                    shutil.copyfileobj(packed, file)
            except archives.ZIP_ERRORS:
                raise Unusable(SkipReason.DAMAGED) from None
            file.seek(0)
            yield file

    def has(self, name: PurePosixPath) -> bool:
        return self.path.exists()


@contextmanager
def open_source(path: Path, leave_out: Path) -> Iterator[Source]:
    """List a folder or a zip, and refuse one that is past a limit before any of its files is read."""
    with ExitStack() as stack:
        try:
            if path.is_file() and (path.suffix.lower() == ".zip" or zipfile.is_zipfile(path)):
                source: Source = _open_zip(path, stack)
            else:
                source = _open_folder(path, leave_out)
        except OSError:
            raise Refusal("decks.refused.no_folder", folder=printable(str(path))) from None
        yield source


def _open_folder(path: Path, leave_out: Path) -> Source:
    os.scandir(path).close()
    found, complete = _walk(path, leave_out.resolve())
    if not complete:
        raise Refusal("decks.refused.too_many_files", most=MAX_ENTRIES)
    return Source(path, found)


def _open_zip(path: Path, stack: ExitStack) -> Source:
    try:
        return _ZipSource(path, stack.enter_context(archives.open_zip(path)))
    except Refusal:
        raise
    except archives.TooManyEntries:
        raise Refusal("decks.refused.too_many_files", most=MAX_ENTRIES) from None
    except archives.ZIP_ERRORS:
        raise Refusal("decks.refused.bad_zip") from None


def picture_sources(top: Path, *, with_events: bool = False) -> list[Choice]:
    """List for a menu the top of a stick, its folders two deep and its zips, wherever there are pictures. Slow.

    `with_events` adds those that have an event's file and no picture.
    """
    counts: Counter[Path] = Counter()
    names = _walk(top)[0]
    events = {top.joinpath(*name.parts[:-1][:2]) for name in filter(_is_event_file, names)}
    for name in filter(is_picture, names):
        counts.update({top.joinpath(*name.parts[:-1][:depth]) for depth in range(3)})
    zips = [top / name for name in names if name.suffix.lower() == ".zip" and not name.stem.startswith("cabinet-")]
    for path in filter(Path.is_file, zips[:MAX_ZIP_CHOICES]):
        with suppress(*archives.ZIP_ERRORS), archives.open_zip(path) as archive:
            members = _members_of(archive)
            if not any(name.name == DATABASE for name in members):  # a backup is no album
                counts[path] = sum(map(is_picture, members))
                events |= {path} if any(map(_is_event_file, members)) else set()
    offered = {*+counts, *(events if with_events else ())}
    return [Choice(path, counts[path]) for path in sorted(offered)[:MAX_CHOICES]]


def suggested_name(path: Path) -> str:
    """Name a deck after its folder or zip, for someone with no keyboard."""
    name = path.stem if path.suffix.lower() == ".zip" else path.name
    name = shortened_name(unicodedata.normalize("NFC", printable(name)).strip(), MAX_NAME_LETTERS)
    return name if name and name.casefold() != BUILTIN else "USB"


def printable(name: str) -> str:
    """Return a file's name as one line that can be shown."""
    return "".join(" " if letter.isspace() else letter if is_one_line(letter) else "?" for letter in name)


def is_sidecar_or_video(name: PurePosixPath) -> bool:
    return name.suffix.lower() in SIDECAR_AND_VIDEO_SUFFIXES


def is_picture(name: PurePosixPath) -> bool:
    return name.suffix.lower() in PICTURE_SUFFIXES


def _is_event_file(name: PurePosixPath) -> bool:
    return name.name.casefold() in EVENT_FILE_NAMES


def _check_size(name: PurePosixPath, size_bytes: int) -> None:
    if size_bytes > MAX_FILE_BYTES:
        raise Unusable(SkipReason.TOO_MANY_BYTES if is_picture(name) else SkipReason.UNSUPPORTED)


def _members_of(archive: zipfile.ZipFile) -> dict[PurePosixPath, zipfile.ZipInfo]:
    """Return a zip's files by name. The names are only labels: nothing is ever written under one."""
    named = ((archives.member_name(member), member) for member in archive.infolist())
    files = {PurePosixPath(name): member for name, member in named if not name.endswith("/")}
    return {name: member for name, member in files.items() if not any(map(archives.is_clutter, name.parts))}


def _walk(top: Path, leave_out: Path | None = None) -> tuple[list[PurePosixPath], bool]:
    """Return the files under a folder, and whether that is all. Links to folders are not followed: they can loop."""
    files: list[PurePosixPath] = []
    folders = [PurePosixPath()]
    entries = 0
    for folder in folders:
        try:
            with os.scandir(top / folder) as listing:
                for entry in listing:
                    entries += 1
                    if entries > MAX_ENTRIES:
                        return files, False
                    if archives.is_clutter(entry.name):
                        continue
                    if not entry.is_dir(follow_symlinks=False):
                        files.append(folder / entry.name)
                    elif Path(entry).resolve() != leave_out:
                        folders.append(folder / entry.name)
        except OSError:
            files.append(folder)  # so that it is reported as unreadable
    return files, True
