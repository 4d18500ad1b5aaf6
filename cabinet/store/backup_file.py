"""The one-file backup: a ZIP of the database (which holds the replays) and the picture decks.

Its ZIP comment is a seal: our mark, the format's version, and the SHA-256 of every byte before the digest. So a file
that is cut off or changed anywhere is refused before any of it is parsed.
"""

import errno
import filecmp
import hashlib
import os
import re
import shutil
import sqlite3
import stat
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

from cabinet import files
from cabinet.decks.shelf import deck_folder, deck_names, shelf_folder
from cabinet.store import auto_backups, healing, schema
from cabinet.store.faults import Damaged, Newer, is_disk_fault, refusal_for
from cabinet.store.state import read_state
from cabinet.texts import Refusal

FORMAT = 1
MOST_BYTES = 1 << 30  # packed or unpacked
MOST_FILES = 20_000
_MARK = b"night-owl-backup"
_DIGEST_BYTES = 64
_SEAL_BYTES = len(_MARK) + len(" 0001 ") + _DIGEST_BYTES
_SEAL = re.escape(_MARK) + rb" (\d{4}) ([0-9a-f]{64})"
_END_RECORD_BYTES, _ZIP64_LOCATOR_BYTES = 22, 20
_MOST_DIRECTORY_BYTES = MOST_FILES * 400
_CHUNK_BYTES = 1 << 18
_NO_DATE = (1980, 1, 1, 0, 0, 0)  # ZIP cannot hold the date of an unset clock
_PART = r"(?!\.\.?(?:/|\Z))[^/\0]{1,255}"
_DECK_FILE = rf"decks/{_PART}/{_PART}"
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, RuntimeError, OverflowError)


def write_backup(db: sqlite3.Connection, folder: Path, file: Path) -> None:
    _check_destination(folder, file)
    _write(db, folder, file, deck_names(folder))


def write_undo_copy(db: sqlite3.Connection, folder: Path, stage: Path, file: Path) -> None:
    """Of what the backup unpacked in `stage` would replace: the database, and the decks that it would change."""
    decks = [name for name in deck_names(folder) if _would_change(deck_folder(folder, name), deck_folder(stage, name))]
    _write(db, folder, file, decks)


def _would_change(deck: Path, incoming: Path) -> bool:
    names = [path.name for path in deck.iterdir()]
    return incoming.exists() and filecmp.cmpfiles(deck, incoming, names, shallow=False)[0] != names


def _write(db: sqlite3.Connection, folder: Path, file: Path, decks: list[str]) -> None:
    with closing(schema.connect(None)) as snapshot:  # in memory, so that a full card can still be backed up
        schema.copy(db, snapshot)
        schema.verify(snapshot)
        image, state = snapshot.serialize(), read_state(snapshot)
    pictures = list(_deck_files(folder, decks))
    if len(pictures) >= MOST_FILES or len(image) + sum(path.stat().st_size for path in pictures) > MOST_BYTES * 0.99:
        raise Refusal("store.backup_too_large", place=file)
    with files.replacing(file) as draft, draft.open("r+b") as stream:
        with zipfile.ZipFile(stream, "w", allowZip64=False) as archive:
            archive.writestr(zipfile.ZipInfo(files.DATABASE, _NO_DATE), image, zipfile.ZIP_DEFLATED, compresslevel=1)
            for path in pictures:
                archive.writestr(zipfile.ZipInfo(path.relative_to(folder).as_posix(), _NO_DATE), path.read_bytes())
            archive.comment = b"%s %04d %s" % (_MARK, FORMAT, b"0" * _DIGEST_BYTES)
        stream.write(_digest(stream))
        stream.flush()
        if state.is_blank and not pictures and _holds_something_else(file, draft):  # as after a mistyped --data
            raise Refusal("store.backup_of_nothing", folder=folder, place=file)


def unpack(file: Path, stage: Path) -> None:
    """Into a new folder, with the database checked and migrated. Any fault in the file is a Refusal."""
    with _opened(file) as stream:
        try:
            _check_seal(stream, file)
            with zipfile.ZipFile(stream) as archive:
                _extract(archive, stage)
            with closing(schema.connect(stage / files.DATABASE)) as db:
                schema.verify(db)
                schema.migrate(db)
        except Newer:
            raise Refusal("store.backup_newer", place=file) from None
        except (Damaged, sqlite3.DatabaseError, *_ZIP_FAULTS) as fault:
            if is_disk_fault(fault):
                raise
            raise Refusal("store.backup_damaged", place=file) from None


def _opened(file: Path) -> BinaryIO:
    try:
        if not stat.S_ISREG(file.stat().st_mode):  # a pipe would hang us
            raise Refusal("store.not_a_backup", place=file)
        return file.open("rb")
    except PermissionError as fault:
        raise Refusal("store.disk_fault", place=file, cause=fault.strerror) from None
    except OSError as fault:
        raise refusal_for(fault, file) from None


def _check_destination(folder: Path, file: Path) -> None:
    # Not Path.resolve, which before Python 3.13 raises RuntimeError on links that go round in a circle.
    target, home = Path(os.path.realpath(file)), Path(os.path.realpath(folder))
    top = target.relative_to(home).parts[:1] if target.is_relative_to(home) else ()
    ours = (auto_backups.FOLDER, auto_backups.UNDO_FOLDER, healing.FOLDER, shelf_folder(folder).name)
    if any(name in ours or name.startswith(files.DATABASE) for name in top) or (file.exists() and not file.is_file()):
        raise Refusal("store.bad_destination", place=file)


def _holds_something_else(file: Path, draft: Path) -> bool:
    return file.exists() and file.stat().st_size > 0 and not filecmp.cmp(file, draft, shallow=False)


def _deck_files(folder: Path, decks: list[str]) -> Iterator[Path]:
    for name in decks:
        yield from sorted(
            path for path in deck_folder(folder, name).iterdir() if path.is_file() and not path.is_symlink()
        )


def _digest(stream: BinaryIO) -> bytes:
    """Of all but the last bytes, which hold it. The stream is left at them."""
    left = stream.seek(0, os.SEEK_END) - _DIGEST_BYTES
    stream.seek(0)
    digest = hashlib.sha256()
    while chunk := stream.read(min(left, _CHUNK_BYTES)):
        digest.update(chunk)
        left -= len(chunk)
    return digest.hexdigest().encode()


def _check_seal(stream: BinaryIO, file: Path) -> None:
    looks_like_ours = files.DATABASE.encode() in stream.read(64)
    size = stream.seek(0, os.SEEK_END)
    tail_bytes = _ZIP64_LOCATOR_BYTES + _END_RECORD_BYTES + _SEAL_BYTES
    stream.seek(max(0, size - tail_bytes))
    tail = stream.read(tail_bytes)
    seal = re.fullmatch(_SEAL, tail[-_SEAL_BYTES:])
    if seal is None or len(tail) < tail_bytes:
        raise Refusal("store.backup_damaged" if looks_like_ours else "store.not_a_backup", place=file)
    if size > MOST_BYTES:
        raise Refusal("store.backup_too_large", place=file)
    if _digest(stream) != seal[2]:
        raise Damaged("the seal is broken")
    if int(seal[1]) > FORMAT:
        raise Newer
    # zipfile reads the whole directory into objects, so its size is checked first.
    end_record = tail[_ZIP64_LOCATOR_BYTES:]
    directory_bytes = int.from_bytes(end_record[12:16], "little")
    if tail.startswith(b"PK\6\7") or not end_record.startswith(b"PK\5\6") or directory_bytes > _MOST_DIRECTORY_BYTES:
        raise Damaged("not laid out as we write it")


def _extract(archive: zipfile.ZipFile, stage: Path) -> None:
    members = archive.infolist()
    names = {member.filename for member in members}
    unpacked_bytes = sum(member.file_size for member in members)
    if (
        files.DATABASE not in names
        or len(names) != len(members)
        or len(members) > MOST_FILES
        or unpacked_bytes > MOST_BYTES
        or not all(re.fullmatch(_DECK_FILE, name) for name in names - {files.DATABASE})
        or not all(member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members)
        or any(member.header_offset < 0 for member in members)
    ):
        raise Damaged("it holds what no backup does")
    if files.free_bytes(stage.parent) < unpacked_bytes + auto_backups.SPARE_BYTES:
        raise OSError(errno.ENOSPC, "no room to unpack it")
    for member in members:
        path = stage / member.filename
        files.make_folder(path.parent)
        with archive.open(member) as packed, path.open("wb") as unpacked:
            files.adopt(path)
            shutil.copyfileobj(packed, unpacked, _CHUNK_BYTES)
        files.sync(path)
    for written in {(stage / name).parent for name in names}:
        files.sync(written)
