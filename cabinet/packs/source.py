"""The folder or zip that holds a pack: lists its files, within limits, and copies them.

Nothing is read before the whole list has been checked, so a zip that would swell is refused at once.
"""

import io
import os
import re
import stat
import unicodedata
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from cabinet import archives
from cabinet.errors import BadInput
from cabinet.options import is_one_line
from cabinet.photos.shelf import WINDOWS_DEVICE
from cabinet.photos.source import printable

MANIFEST = "pack.toml"
MAX_FILES = 400
MAX_ENTRIES = 4000  # with folders and clutter
MAX_MEGABYTES = 32
MAX_DEPTH = 6
MAX_NAME_LETTERS = 60
_CHUNK_BYTES = 1 << 16
_MAX_ZIPS_ON_DRIVE = 50


class PackFile(NamedTuple):
    path: PurePosixPath  # within the pack, as its maker spelt it
    size: int
    open: Callable[[], IO[bytes]]

    def copy_to(self, target: Path) -> None:
        """Write the file to a new path. Raises BadInput if it cannot be read, and OSError if it cannot be written."""
        with target.open("xb") as copy:
            copy.writelines(self._chunks())

    def _chunks(self) -> Iterator[bytes]:
        left = self.size
        try:
            with self.open() as file:
                while chunk := file.read(_CHUNK_BYTES):
                    if (left := left - len(chunk)) < 0:
                        break
                    yield chunk
        except (OSError, *archives.ZIP_ERRORS):
            left = -1
        if left:
            raise BadInput(f"{self.path}: it is damaged or cannot be read; copy the pack again")


@contextmanager
def open_source(path: Path) -> Iterator[tuple[str, list[PackFile]]]:
    """Yield the name of a pack's folder or zip, and its files. Folders that only wrap the pack are passed over."""
    if path.is_dir():
        yield _unwrapped(path.resolve().name, files_in_folder(path))
    elif not path.is_file():
        raise BadInput(f"{printable(str(path))}: there is no such folder or zip")
    elif path.name.lower() == MANIFEST:
        yield _unwrapped(path.resolve().parent.name, files_in_folder(path.parent))
    else:
        with _opened_zip(path) as archive:
            yield _unwrapped(path.stem, _within_limits(_files_in_zip(archive)))


def files_in_folder(folder: Path) -> list[PackFile]:
    """List a folder's files without clutter. Raises BadInput for a link, or for more than a pack may hold."""
    return _within_limits(_walk(folder, PurePosixPath()))


def packs_on_drive(top: Path) -> list[Path]:
    """List what looks like a pack at the top of a stick or in one of its folders, as paths within the stick."""
    entries = _entries(top)
    entries += [entry for folder in entries if folder.is_dir() for entry in _entries(folder)]
    folders = [path for path in (top, *entries[:MAX_ENTRIES]) if path.is_dir() and _has_manifest(_entries(path))]
    zips = [path for path in entries if path.suffix.lower() == ".zip" and path.is_file()][:_MAX_ZIPS_ON_DRIVE]
    return sorted(path.relative_to(top) for path in (*folders, *filter(_may_hold_pack, zips)))


def _entries(folder: Path) -> list[Path]:
    try:
        listed = list(islice(folder.iterdir(), MAX_ENTRIES))
    except PermissionError:
        return []
    return [path for path in listed if not archives.is_clutter(path.name) and not path.is_symlink()]


def _has_manifest(paths: Iterable[Path | PurePosixPath]) -> bool:
    return any(path.name.lower() == MANIFEST for path in paths)


def _may_hold_pack(path: Path) -> bool:
    try:
        with _opened_zip(path) as archive:
            return _has_manifest(PurePosixPath(archives.member_name(member)) for member in archive.infolist())
    except BadInput:
        return True  # it is offered, so that choosing it says what is wrong


@contextmanager
def _opened_zip(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with archives.open_zip(path) as archive:
            yield archive
    except archives.TooManyEntries:
        raise BadInput(f"a pack holds at most {MAX_FILES} files") from None
    except archives.ZIP_ERRORS:
        raise BadInput(f"{printable(path.name)}: it is not a zip, or it is damaged") from None


def _walk(folder: Path, within: PurePosixPath) -> Iterator[PackFile | None]:
    """Yield each file, and None for each other entry, so that those count toward the limit too."""
    with os.scandir(folder) as entries:
        for entry in entries:
            if archives.is_clutter(entry.name):
                yield None
                continue
            path, facts = _checked(within / entry.name), entry.stat(follow_symlinks=False)
            if stat.S_ISDIR(facts.st_mode):
                yield None
                yield from _walk(Path(entry), path)
            elif stat.S_ISREG(facts.st_mode):
                yield PackFile(path, facts.st_size, partial(io.FileIO, entry.path))
            else:
                raise BadInput(f"{path}: a pack holds only plain files, and no links")


def _files_in_zip(archive: zipfile.ZipFile) -> Iterator[PackFile | None]:
    for member in archive.infolist():
        name = archives.member_name(member)
        path = PurePosixPath(name)
        if ".." in path.parts or re.match(r"/.|[A-Za-z]:", name):
            raise BadInput(f"{printable(name)}: this path leads out of the pack")
        if name.endswith("/") or any(map(archives.is_clutter, path.parts)):
            yield None
        elif stat.S_ISLNK(member.external_attr >> 16):
            raise BadInput(f"{_checked(path)}: a pack holds only plain files, and no links")
        elif not archives.can_stream(member):
            raise BadInput(f"{_checked(path)}: zip it again with ordinary compression and no password")
        else:
            yield PackFile(_checked(path), member.file_size, partial(archive.open, member))


def _checked(path: PurePosixPath) -> PurePosixPath:
    """Refuse a path that some file system would not keep as it is."""
    if not 0 < len(path.parts) <= MAX_DEPTH:
        raise BadInput(f"{printable(str(path))}: a pack's folders go at most {MAX_DEPTH - 1} deep")
    for part in path.parts:
        odd = re.search(r'[\\<>:"|?*]|[. ]$', part) or re.fullmatch(WINDOWS_DEVICE, part) or not is_one_line(part)
        if odd or len(part) > MAX_NAME_LETTERS:
            raise BadInput(f"{printable(str(path))}: give it a plain name of at most {MAX_NAME_LETTERS} letters")
    return PurePosixPath(unicodedata.normalize("NFC", str(path)))


def _within_limits(entries: Iterable[PackFile | None]) -> list[PackFile]:
    files, total_bytes = [], 0
    for count, file in enumerate(entries, 1):
        if file:
            files.append(file)
            total_bytes += file.size
            if total_bytes > MAX_MEGABYTES << 20:
                raise BadInput(f"{file.path}: with this file the pack is over its limit of {MAX_MEGABYTES} MB")
        if len(files) > MAX_FILES or count > MAX_ENTRIES:
            raise BadInput(f"a pack holds at most {MAX_FILES} files")
    return sorted(files, key=lambda file: file.path)


def _unwrapped(name: str, files: list[PackFile]) -> tuple[str, list[PackFile]]:
    while not _has_manifest(file.path for file in files if len(file.path.parts) == 1):
        tops = {file.path.parts[0] if file.path.parent.parts else "" for file in files}
        if len(tops) != 1 or not (name := tops.pop()):
            raise BadInput(f"{MANIFEST}: every pack needs this file at its top, and there is none")
        files = [file._replace(path=file.path.relative_to(name)) for file in files]
    return name, files
