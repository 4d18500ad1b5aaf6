"""Checking and unpacking a backup: as the cabinet wrote it, as a folder unpacked from it, or zipped again."""

import errno
import hashlib
import io
import json
import os
import re
import sqlite3
import stat
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from cabinet import archives, files
from cabinet.photos.index import PICTURE_NAME, read_index
from cabinet.photos.shelf import local_folder_name, shelf_folder
from cabinet.store.backup import auto_backups, contents
from cabinet.store.backup.archive import (
    FORMAT,
    MANIFEST,
    MARK,
    copy_with_digest,
    refusing_lack_of_memory,
    seal_digest,
)
from cabinet.store.db import schema
from cabinet.store.db.faults import Damaged, Newer, is_disk_fault, refusal_for
from cabinet.texts import Refusal

_SEAL = re.escape(MARK) + rb" (\d{4}) ([0-9a-f]{64})\Z"
_END_OF_UNSEALED_ZIP = rb"(?s)PK\x05\x06.{16}\0\0\Z"  # the end record, with no comment
_TAIL_BYTES = 128
_MAX_MANIFEST_BYTES = 4 << 20
_MAX_NAME_LETTERS = 40
_MAX_ENTRIES = 3 * contents.MAX_FILES  # with folders, and the second file that macOS adds for each


class _Member(NamedTuple):
    size_bytes: int
    open: Callable[[], IO[bytes]]


class _NotABackup(Exception):
    pass


def unpack(file: Path, staging: Path, migrate: bool = True) -> None:
    """Unpack a backup into a new folder, check it and migrate its database. Any fault in it is a Refusal."""
    try:
        with refusing_lack_of_memory():
            with _members_of(file) as (members, is_sealed):
                has_manifest = _extract(members, is_sealed, staging)
            with closing(schema.connect(staging / files.DATABASE)) as db:
                schema.verify(db)
                if not has_manifest and not is_sealed:
                    _check_repacked_format_1(db, staging)
                if migrate:
                    schema.migrate(db)
    except Refusal:
        raise
    except _NotABackup:
        raise Refusal("store.not_a_backup", place=file) from None
    except Newer:
        raise Refusal("store.backup_newer", place=file) from None
    except (Damaged, sqlite3.DatabaseError, *archives.ZIP_ERRORS) as fault:
        if is_disk_fault(fault):
            raise
        raise Refusal("store.backup_damaged", place=file) from None


def cabinet_name_in(file: Path) -> str:
    """Return the name in a backup's manifest without checking the backup, or nothing if it cannot be read."""
    with (
        suppress(OSError, LookupError, TypeError, ValueError, RecursionError, Refusal, *archives.ZIP_ERRORS),
        archives.open_zip(file) as archive,
    ):
        if archives.can_stream(archive.getinfo(MANIFEST)):
            with archive.open(MANIFEST) as stream:
                return str(json.loads(stream.read(_MAX_MANIFEST_BYTES))["cabinet"])[:_MAX_NAME_LETTERS]
    return ""


@contextmanager
def _members_of(file: Path) -> Iterator[tuple[dict[str, _Member], bool]]:
    """Yield the files of a zip or folder by name, and whether it has our seal."""
    try:
        is_folder = file.is_dir()
        in_folder = _files_in_folder(file) if is_folder else {}
        is_sealed = not is_folder and _check_seal(file)
    except PermissionError as fault:
        raise Refusal("store.disk_fault", place=file, cause=fault.strerror) from None
    except OSError as fault:
        raise refusal_for(fault, file) from None
    if is_folder:
        yield _backup_within(in_folder), False
        return
    with archives.open_zip(file) as archive:
        listed = [member for member in archive.infolist() if not member.is_dir()]
        members = {archives.member_name(each): _Member(each.file_size, partial(archive.open, each)) for each in listed}
        backup = members if is_sealed else _backup_within(members)
        if len(members) != len(listed) or not all(map(archives.can_stream, listed)):
            raise Damaged("it is packed as no backup is")
        yield backup, is_sealed


def _check_seal(file: Path) -> bool:
    """Return True for a whole seal and False for a zip with no comment at all. Anything else is refused."""
    if not stat.S_ISREG(file.stat().st_mode):  # a pipe would hang us
        raise _NotABackup
    with file.open("rb") as stream:
        looks_like_ours = files.DATABASE.encode() in stream.read(64)
        size = stream.seek(0, os.SEEK_END)
        stream.seek(max(0, size - _TAIL_BYTES))
        tail = stream.read()
        if re.search(_END_OF_UNSEALED_ZIP, tail):
            return False
        seal = re.search(_SEAL, tail)
        if seal is None:
            raise Damaged("it is cut off") if looks_like_ours else _NotABackup
        if size > contents.MAX_BYTES:
            raise Refusal("store.backup_too_large", place=file)
        if seal_digest(stream) != seal[2]:
            raise Damaged("the seal is broken")
    if int(seal[1]) > FORMAT:
        raise Newer
    return True


def _files_in_folder(top: Path) -> dict[str, _Member]:
    members, entries = {}, 0
    for folder, subfolders, names in os.walk(top):
        entries += len(subfolders) + len(names)
        if entries > _MAX_ENTRIES:
            raise _NotABackup
        for path in (Path(folder, name) for name in names):
            if stat.S_ISREG((status := path.lstat()).st_mode):
                members[path.relative_to(top).as_posix()] = _Member(status.st_size, partial(io.FileIO, path))
    return members


def _backup_within(members: dict[str, _Member]) -> dict[str, _Member]:
    """Find the one backup among these files. Zipping a folder puts that folder's name before every path."""
    tops = [name.removesuffix(files.DATABASE) for name in members if PurePosixPath(name).name == files.DATABASE]
    if len(tops) != 1:
        raise _NotABackup
    within = {name.removeprefix(tops[0]): member for name, member in members.items() if name.startswith(tops[0])}
    if MANIFEST in within:
        return within
    wanted = {name: member for name, member in within.items() if not any(map(archives.is_clutter, name.split("/")))}
    if not all(name == files.DATABASE or name.startswith("decks/") for name in wanted):
        raise _NotABackup  # such as a data folder, whose database is not whole without its log
    return {unicodedata.normalize("NFC", name): member for name, member in wanted.items()}


def _extract(members: dict[str, _Member], is_sealed: bool, staging: Path) -> bool:
    """Write the backup's files into `staging`. Return whether there was a manifest to check them against."""
    if sum(member.size_bytes for member in members.values()) > contents.MAX_BYTES:
        raise Damaged("it is larger than any backup")
    manifest = members.pop(MANIFEST, None)
    digests = _read_manifest(manifest) if manifest else {}
    if manifest is None:  # format 1 took in the hidden files of an unfinished import
        members = {name: member for name, member in members.items() if not name.endswith(".unfinished")}
    elif not is_sealed:
        members = _match_to_manifest(members, digests)
    elif members.keys() != digests.keys():
        raise Damaged("its files are not those of its manifest")
    unpacked_bytes = sum(member.size_bytes for member in members.values())
    if (
        files.DATABASE not in members
        or len(members) > contents.MAX_FILES
        or unpacked_bytes > contents.MAX_BYTES
        or not all(map(contents.is_carried, members.keys() - {files.DATABASE}))
        or any(str(parent) in members for name in members for parent in PurePosixPath(name).parents)
    ):
        raise Damaged("it holds what no backup does")
    if files.free_bytes(staging.parent) < unpacked_bytes + auto_backups.SPARE_BYTES:
        raise OSError(errno.ENOSPC, "no room to unpack it")
    folders = set()
    for name, member in members.items():
        path = _path_in(staging, name)
        folders.add(files.make_folder(path.parent))
        with member.open() as source, path.open("wb") as target:
            files.adopt(path)
            digest = copy_with_digest(source, target)
        if manifest and digest != digests[name]:
            raise Damaged(f"{name} has changed")
        files.sync(path)
    for folder in folders:
        files.sync(folder)
    return manifest is not None


def _read_manifest(member: _Member) -> dict[str, str]:
    """Return each file's SHA-256 by name."""
    with member.open() as stream:
        manifest = json.loads(stream.read(min(member.size_bytes, _MAX_MANIFEST_BYTES)))
    match manifest:
        case {"format": int(version)} if version > FORMAT:
            raise Newer
        case {"format": int(), "sha256": dict(digests)} if all(isinstance(each, str) for each in digests.values()):
            return digests
    raise Damaged("the manifest makes no sense")


def _match_to_manifest(members: dict[str, _Member], digests: dict[str, str]) -> dict[str, _Member]:
    """Find each file of the manifest, by its contents if zipping again has spoilt the accents in its name."""
    by_digest = {}
    if digests.keys() - members.keys():
        for name in members.keys() - digests.keys():
            with members[name].open() as stream, Path(os.devnull).open("wb") as nowhere:
                by_digest[copy_with_digest(stream, nowhere)] = members[name]
    try:
        return {name: members.get(name) or by_digest[digest] for name, digest in digests.items()}
    except KeyError:
        raise Damaged("a file is missing") from None


def _path_in(staging: Path, name: str) -> Path:
    top, *rest = name.split("/")
    if staging / top == shelf_folder(staging):
        if len(rest) != 2:
            raise Damaged("a deck is a folder of files")
        rest[0] = local_folder_name(rest[0])
    if files.ON_WINDOWS and any(":" in part for part in rest):  # it would name a drive
        raise Refusal("store.backup_bad_name", place=name)
    return staging.joinpath(top, *rest)


def _check_repacked_format_1(db: sqlite3.Connection, staging: Path) -> None:
    """Check a backup from before manifests by what it has: each picture is named after its own SHA-256."""
    if schema.version_of(db) > 1:
        raise Damaged("its manifest is missing")
    for deck in shelf_folder(staging).glob("*"):
        for name in read_index(deck).files() | {path.name for path in deck.iterdir()}:
            if re.fullmatch(PICTURE_NAME, name) and not _matches_its_name(deck / name):
                raise Damaged(f"{name} is missing or has changed")


def _matches_its_name(picture: Path) -> bool:
    if not picture.exists():
        return False
    with picture.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest().startswith(picture.stem)
