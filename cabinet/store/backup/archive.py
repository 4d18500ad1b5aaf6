"""Writing a backup: one zip of the database and of what `contents` lists. `archive_reader` reads it.

It is checked in two ways. The zip's comment is a seal: our mark, the format's version, and the SHA-256 of every byte
before the digest. The manifest inside has the SHA-256 of each file, and still holds after unpacking and zipping again.
"""

import errno
import filecmp
import hashlib
import json
import os
import sqlite3
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO

from cabinet import files
from cabinet.store.backup import auto_backups, contents, recovery
from cabinet.store.db import schema
from cabinet.store.db.faults import is_disk_fault
from cabinet.store.db.state import read_state
from cabinet.store.identity import Identity, identity_of
from cabinet.texts import Refusal

FORMAT = 2
MANIFEST = "manifest.json"
MARK = b"night-owl-backup"
DIGEST_BYTES = 64
_CHUNK_BYTES = 1 << 18
_NO_DATE = (1980, 1, 1, 0, 0, 0)  # a zip cannot hold the date of an unset clock


def write_backup(db: sqlite3.Connection, folder: Path, file: Path, wiring: Path | None = None) -> None:
    """Write the database and everything else that a backup holds to `file`, which is replaced only once it is whole.

    `wiring` is the wiring file in use, which goes in place of the folder's own.
    """
    check_destination(folder, file)
    _write(db, folder, file, contents.items(folder), wiring)


def write_undo_copy(db: sqlite3.Connection, folder: Path, staging: Path, file: Path) -> None:
    """Write a backup of just what the backup unpacked in `staging` would replace."""
    incoming = set(contents.items(staging))
    replaced = [item for item in contents.items(folder) if item in incoming]
    _write(db, folder, file, [item for item in replaced if contents.differ(folder / item, staging / item)])


@contextmanager
def refusing_lack_of_memory() -> Iterator[None]:
    """Turn a MemoryError into a refusal that says so, since it is no fault of the data."""
    try:
        yield
    except MemoryError:
        raise Refusal("store.backup_no_memory") from None


def seal_digest(stream: IO[bytes]) -> bytes:
    """Return the SHA-256 of all but the last bytes, where the seal keeps it. The stream is left at those."""
    left = stream.seek(0, os.SEEK_END) - DIGEST_BYTES
    stream.seek(0)
    digest = hashlib.sha256()
    while chunk := stream.read(min(left, _CHUNK_BYTES)):
        digest.update(chunk)
        left -= len(chunk)
    return digest.hexdigest().encode()


def copy_with_digest(source: IO[bytes], target: IO[bytes]) -> str:
    """Copy a chunk at a time, and return the SHA-256 of what was copied."""
    digest = hashlib.sha256()
    while chunk := source.read(_CHUNK_BYTES):
        digest.update(chunk)
        target.write(chunk)
    return digest.hexdigest()


def _write(db: sqlite3.Connection, folder: Path, file: Path, items: list[Path], wiring: Path | None = None) -> None:
    carried = {path.relative_to(folder).as_posix(): path for item in items for path in contents.files_in(folder / item)}
    if wiring and wiring.is_file():
        carried["wiring.toml"] = wiring
    if bad_name := next((name for name in carried if not contents.is_carried(name)), None):
        raise Refusal("store.backup_bad_name", place=ascii(bad_name))
    total_bytes = auto_backups.size_of(db) + sum(path.stat().st_size for path in carried.values())
    if len(carried) + 2 > contents.MAX_FILES or total_bytes > contents.MAX_BYTES * 0.99:
        raise Refusal("store.backup_too_large", place=file)
    with refusing_lack_of_memory(), files.replacing(file) as draft:
        with _snapshot(db, file) as snapshot:
            with closing(schema.connect_untouched(snapshot)) as copy:
                schema.verify(copy)
                state = read_state(copy)
            _write_zip(draft, {files.DATABASE: snapshot, **carried}, identity_of(state))
        if state.is_blank and not items and _holds_something_else(file, draft):  # as after a mistyped --data
            raise Refusal("store.backup_of_nothing", folder=folder, place=file)


@contextmanager
def _snapshot(db: sqlite3.Connection, file: Path) -> Iterator[Path]:
    """Yield a passing copy of the database. It lies beside the backup, so that a full card can still be backed up."""
    path = files.unfinished(file.with_name(f"{file.name}.db"))
    files.remove_database(path)
    try:
        path.touch(exist_ok=False)
        if files.free_bytes(path.parent) < auto_backups.size_of(db) + auto_backups.SPARE_BYTES:
            raise OSError(errno.ENOSPC, "no room for a copy of the database")
        try:
            with closing(schema.connect(path)) as copy:
                copy.execute("PRAGMA journal_mode = OFF")
                copy.execute("PRAGMA synchronous = OFF")
                schema.copy(db, copy)
        except sqlite3.Error as fault:
            if is_disk_fault(fault):  # SQLite does not say why a write failed, but a write of our own does
                with path.open("ab") as stream:
                    stream.write(bytes(schema.PAGE_BYTES))
            raise
        yield path
    finally:
        files.remove_database(path)


def _write_zip(draft: Path, paths: dict[str, Path], cabinet: Identity) -> None:
    digests = {}
    with draft.open("r+b") as stream:
        with zipfile.ZipFile(stream, "w", allowZip64=False) as archive:
            for name, path in paths.items():
                member = zipfile.ZipInfo(name, _NO_DATE)
                member.compress_type = zipfile.ZIP_STORED if name.endswith(".jpg") else zipfile.ZIP_DEFLATED
                with path.open("rb") as source, archive.open(member, "w") as target:
                    digests[name] = copy_with_digest(source, target)
            fields = {"format": FORMAT, "cabinet": cabinet.name, "cabinet_id": cabinet.id, "sha256": digests}
            manifest = json.dumps(fields, indent=1, ensure_ascii=False)
            archive.writestr(zipfile.ZipInfo(MANIFEST, _NO_DATE), manifest, zipfile.ZIP_DEFLATED)
            archive.comment = b"%s %04d %s" % (MARK, FORMAT, b"0" * DIGEST_BYTES)
        stream.write(seal_digest(stream))


def check_destination(folder: Path, file: Path) -> None:
    """Refuse to write over a folder, a device or the cabinet's own data."""
    # Not Path.resolve, which before Python 3.13 raises RuntimeError on links that go round in a circle.
    target, home = Path(os.path.realpath(file)), Path(os.path.realpath(folder))
    top = target.relative_to(home).parts[:1] if target.is_relative_to(home) else ()
    ours = (auto_backups.FOLDER, auto_backups.UNDO_FOLDER, recovery.FOLDER, *contents.FOLDERS, *contents.FILES)
    is_ours = any(name in ours or name.startswith((files.DATABASE, files.LOCK_FILE)) for name in top)
    if is_ours or (file.exists() and not file.is_file()):
        raise Refusal("store.bad_destination", place=file)


def _holds_something_else(file: Path, draft: Path) -> bool:
    return file.exists() and file.stat().st_size > 0 and not filecmp.cmp(file, draft, shallow=False)
