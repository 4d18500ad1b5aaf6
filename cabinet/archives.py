"""Reading the zips that people bring, as Windows, macOS and cloud albums make them."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

# What zipfile raises for a zip that is damaged, encrypted or compressed in a way that it does not know.
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, RuntimeError, OverflowError)
MAX_DIRECTORY_BYTES = 8 << 20
_UTF8_FLAG = 0x800
# What Windows, macOS, Android and file servers leave behind, besides names that start with a dot.
_CLUTTER = {
    *("thumbs.db", "ehthumbs.db", "desktop.ini", "system volume information", "$recycle.bin", "recycler"),
    *("__macosx", "icon\r", "lost.dir", "lost+found", "@eadir"),
}


class TooManyEntries(zipfile.BadZipFile):
    """The zip's list of files is too long to hold in memory."""


class _ZipReader(io.BufferedReader):
    """Refuses a huge read. zipfile takes in the whole list of files with one, and makes an object of each."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > MAX_DIRECTORY_BYTES:
            raise TooManyEntries
        return super().read(size)


@contextmanager
def open_zip(path: Path) -> Iterator[zipfile.ZipFile]:
    """Open a zip without letting its list of files fill the memory. Read its members a chunk at a time."""
    with _ZipReader(io.FileIO(path)) as stream, zipfile.ZipFile(stream) as archive:
        if any(member.header_offset < 0 for member in archive.infolist()):
            raise zipfile.BadZipFile("a member starts before the file does")
        yield archive


def member_name(member: zipfile.ZipInfo) -> str:
    """Return a member's path with slashes. macOS writes UTF-8 without saying so, and PowerShell backslashes."""
    name = member.filename
    if not member.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def can_stream(member: zipfile.ZipInfo) -> bool:
    """Say whether a member unpacks in bounded memory and needs no password."""
    return member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) and not member.flag_bits & 1


def is_clutter(name: str) -> bool:
    """Say whether a file or folder of this name was left by an operating system rather than a person."""
    return name.startswith(".") or name.casefold() in _CLUTTER
