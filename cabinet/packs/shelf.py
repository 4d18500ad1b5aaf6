"""The packs that a cabinet has: one folder each under `packs/` in the data folder. Everything here is slow.

A pack is built and checked in a hidden folder, and arrives or leaves by a rename. One that is being replaced waits in
`.replaced` until the new one is in, and is put back if a power cut comes between the two renames.
"""

import logging
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from cabinet import files
from cabinet.archives import is_clutter
from cabinet.errors import BadInput
from cabinet.games.catalogue import Catalogue
from cabinet.packs.layout import LOGO, ORDER_FILE, Kind, SortedFile, sort_files
from cabinet.packs.pack import Pack, plain_name, read_pack
from cabinet.packs.source import files_in_folder, open_source
from cabinet.photos.look_pictures import convert_picture
from cabinet.photos.source import printable

logger = logging.getLogger(__name__)

MAX_PACKS = 8
SPARE_BYTES = 64 << 20  # left free for the books
PATIENCE_SECONDS = 10
_ADDING, _REPLACED, _REMOVING = ".adding", ".replaced", ".removing"


def shelf_folder(data: Path) -> Path:
    return data / "packs"


def read_packs(data: Path, games: Catalogue) -> list[Pack]:
    """Check and return every pack, in the order in which they were added. A spoilt one has its `fault` set."""
    shelf = shelf_folder(data)
    with suppress(OSError, BadInput):  # a card that cannot be written, or a change that is under way
        if any((shelf / name).exists() for name in (_ADDING, _REPLACED, _REMOVING)):
            with _changing(shelf, patience_seconds=0):
                pass
    folders = sorted(_pack_folders(shelf), key=_order)
    surplus = f"a cabinet uses at most {MAX_PACKS} packs"
    return [_read_stored(folder, games) for folder in folders[:MAX_PACKS]] + [
        Pack(printable(folder.name), fault=surplus) for folder in folders[MAX_PACKS:]
    ]


def shelf_stamp(data: Path) -> object:
    """Return a value that changes whenever a pack is added, replaced, restored or removed."""
    facts = {folder.name: folder.lstat() for folder in _pack_folders(shelf_folder(data))}
    return {name: (fact.st_ino, fact.st_mtime_ns) for name, fact in facts.items()}


def add_pack(data: Path, source: Path, games: Catalogue) -> Pack:
    """Check a folder or zip, and take it in place of any pack of its name. If it is refused, nothing has changed."""
    with open_source(source) as (source_name, found):
        entries = sort_files(found, games)
        with _changing(files.make_folder(shelf_folder(data))) as shelf:
            if files.free_bytes(shelf) < sum(file.size for file in found) + SPARE_BYTES:
                raise BadInput("there is too little room on the cabinet's card for this pack")
            draft = files.make_folder(shelf / _ADDING)
            _copy(entries, draft)
            pack = read_pack(draft, entries, source_name, is_new=True)
            sort_files(files_in_folder(draft), games)  # its pictures may have grown past the limit
            others = [folder for folder in _pack_folders(shelf) if folder.name != pack.name]
            if len(others) >= MAX_PACKS:
                raise BadInput(f"a cabinet holds at most {MAX_PACKS} packs; remove one first")
            order = 1 + max((_order(folder)[0] for folder in others), default=0)
            files.write_whole(draft / ORDER_FILE, b"%d\n" % order)
            _put_in_place(draft, shelf / pack.name)
    return pack


def remove_pack(data: Path, name: str) -> str:
    """Delete a pack, spoilt or not. Returns its name as it was listed."""
    shelf = shelf_folder(data)
    if not shelf.is_dir():
        raise BadInput(f"there is no pack {name!r}, nor any other")
    with _changing(shelf):
        listed = {printable(folder.name): folder for folder in _pack_folders(shelf)}
        if name not in listed and plain_name(name) not in listed:
            raise BadInput(f"there is no pack {name!r}; this cabinet has {', '.join(listed) or 'none'}")
        name = name if name in listed else plain_name(name)
        listed[name].rename(files.make_folder(shelf / _REMOVING) / "pack")
        files.sync(shelf)
    return name


def _pack_folders(shelf: Path) -> list[Path]:
    try:
        return sorted(path for path in shelf.iterdir() if not is_clutter(path.name))
    except OSError:
        return []


def _order(folder: Path) -> tuple[int, str]:
    with suppress(OSError, ValueError):
        if (folder / ORDER_FILE).is_file():
            with (folder / ORDER_FILE).open("rb") as file:
                return int(file.read(16)), folder.name
    return 0, folder.name


def _read_stored(folder: Path, games: Catalogue) -> Pack:
    try:
        if folder.is_symlink() or not folder.is_dir() or folder.name != plain_name(folder.name):
            raise BadInput("it was not added as a pack; remove it and add it")
        entries = sort_files(files_in_folder(folder), games)
        if unconverted := [entry.name for entry in entries if entry.name != entry.stored_as]:
            raise BadInput(f"{unconverted[0]}: it was not added with the pack; add the pack again")
        return read_pack(folder, entries, folder.name, is_new=False)._replace(name=folder.name)
    except BadInput as fault:
        cause = str(fault)
    except OSError as fault:
        cause = f"{Path(fault.filename or folder).name}: {fault.strerror}"
    except Exception as fault:  # a game's own check may raise anything, and no pack may stop the cabinet
        logger.exception("the pack %r cannot be checked", folder.name)
        cause = f"{type(fault).__name__}: {fault}"
    return Pack(printable(folder.name), fault=cause)


def _copy(entries: Sequence[SortedFile], draft: Path) -> None:
    for entry in entries:
        target = draft / entry.stored_as
        files.make_folder(target.parent)
        entry.file.copy_to(target)
        if entry.kind is Kind.PICTURE:
            target.write_bytes(convert_picture(target, entry.name, is_logo=entry.stored_as == LOGO))
        files.adopt(target)
        files.sync(target)
        files.sync(target.parent)


def _put_in_place(draft: Path, target: Path) -> None:
    if target.exists() or target.is_symlink():
        replaced = files.make_folder(target.parent / _REPLACED)
        target.rename(replaced / target.name)
        files.sync(replaced)
    draft.rename(target)
    files.sync(target.parent)


@contextmanager
def _changing(shelf: Path, patience_seconds: float = PATIENCE_SECONDS) -> Iterator[Path]:
    """Keep other processes off the shelf, and leave nothing unfinished on it, of this change or an earlier one."""
    lock = files.FolderLock(shelf)
    if not lock.take(patience_seconds):
        raise BadInput("another pack is being added or removed; try again")
    try:
        _tidy_up(shelf)
        try:
            yield shelf
        finally:
            _tidy_up(shelf)
    finally:
        lock.release()


def _tidy_up(shelf: Path) -> None:
    for old in _pack_folders(shelf / _REPLACED):
        if not (shelf / old.name).exists():
            old.rename(shelf / old.name)
            files.sync(shelf)
    for name in (_ADDING, _REPLACED, _REMOVING):
        if (shelf / name).exists():
            shutil.rmtree(shelf / name)
            files.sync(shelf)
