"""Files that a power cut leaves either old or new, and that belong to the folder's owner even when root made them."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import filelock

DATABASE = "cabinet.db"
LOCK_FILE = ".lock"
ON_WINDOWS = os.name == "nt"


def adopt(path: Path) -> None:
    """Give a file to the owner of its folder, or `sudo cabinet ...` would lock the cabinet out of its own data."""
    if _is_root():
        owner = path.parent.stat()
        with suppress(OSError):  # FAT has no owners
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def _is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def sync(path: Path) -> None:
    """Wait until a file, or a folder's list of files, is on the disk."""
    if ON_WINDOWS and path.is_dir():  # Windows opens no folder, and syncs only a file that is open for writing
        return
    descriptor = os.open(path, os.O_RDWR if ON_WINDOWS else os.O_RDONLY)
    try:
        os.fsync(descriptor)
    except OSError as fault:
        if fault.errno != errno.EINVAL:  # some file systems cannot sync a folder
            raise
    finally:
        os.close(descriptor)


def make_folder(path: Path) -> Path:
    if not path.is_dir():
        make_folder(path.parent)
        path.mkdir(exist_ok=True)
        adopt(path)
        sync(path.parent)
    return path


def unfinished(path: Path) -> Path:
    return path.with_name(f".{path.name}.unfinished")


def database_files(path: Path) -> list[Path]:
    """List the database and every file that SQLite may keep beside it."""
    return [path.with_name(path.name + suffix) for suffix in ("", "-wal", "-shm", "-journal")]


def remove_database(path: Path) -> None:
    for file in database_files(path):
        with suppress(OSError):
            file.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield an empty file to fill and close. It takes the place of `path` only once it is whole and on the disk."""
    draft = unfinished(path)
    remove_database(draft)
    try:
        draft.touch(exist_ok=False)
        adopt(draft)
        yield draft
        sync(draft)
        draft.replace(path)
        sync(path.parent)
    finally:
        remove_database(draft)


def write_whole(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)


def numbered(folder: Path, prefix: str, suffix: str = "") -> list[tuple[int, Path]]:
    """List the entries named prefix, number, suffix, oldest first. Numbers, since the clock can be wrong."""
    numbers = (
        (path.name.removeprefix(prefix).removesuffix(suffix), path) for path in folder.glob(f"{prefix}*{suffix}")
    )
    return sorted((int(number), path) for number, path in numbers if number.isdecimal())


def next_numbered(folder: Path, prefix: str, suffix: str = "", digits: int = 6) -> Path:
    last = max((number for number, _ in numbered(folder, prefix, suffix)), default=0)
    return folder / f"{prefix}{last + 1:0{digits}}{suffix}"


def free_bytes(folder: Path) -> int:
    """Return the room that this user has on the folder's disk, which is none if it is read-only."""
    if not hasattr(os, "statvfs"):
        return shutil.disk_usage(folder).free
    disk = os.statvfs(folder)
    if disk.f_flag & os.ST_RDONLY:
        return 0
    return disk.f_frsize * (disk.f_bfree if _is_root() else disk.f_bavail)


class FolderLock:
    """Keeps other processes out of a folder, by a lock on a hidden file in it. The lock ends with its process."""

    def __init__(self, folder: Path) -> None:
        self._file = folder / LOCK_FILE
        self._lock = filelock.FileLock(self._file, thread_local=False)

    @property
    def held(self) -> bool:
        return self._lock.is_locked

    def take(self, patience_seconds: float) -> bool:
        """Return False if another process holds it. Raises OSError if the folder is missing or cannot be written."""
        if self.held:
            return True
        self._file.parent.stat()  # filelock would make the folder, without its owner
        try:
            self._lock.acquire(patience_seconds, poll_interval=0.02)
        except filelock.Timeout:
            return False
        adopt(self._file)
        return True

    def release(self) -> None:
        self._lock.release()


def is_in_use(folder: Path, patience_seconds: float = 0) -> bool:
    """Return whether another process holds a data folder, as a running cabinet does."""
    lock = FolderLock(folder)
    try:
        return (folder / LOCK_FILE).exists() and not lock.take(patience_seconds)
    except OSError:  # a read-only disk, which the store deals with
        return False
    finally:
        lock.release()
