"""Files that a power cut leaves either old or new, and that belong to the folder's owner even when root made them."""

import errno
import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

DATABASE = "cabinet.db"


def adopt(path: Path) -> None:
    """Give it to the owner of its folder, or `sudo cabinet ...` would lock the cabinet out of its own data."""
    if os.geteuid() == 0:
        owner = path.parent.stat()
        with suppress(OSError):  # FAT has no owners
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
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
    """The database, and every file that SQLite may keep beside it."""
    return [path.with_name(path.name + suffix) for suffix in ("", "-wal", "-shm", "-journal")]


def remove_database(path: Path) -> None:
    for file in database_files(path):
        with suppress(OSError):
            file.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields an empty file to fill. It takes the place of `path` only once it is whole and on the disk."""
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
    """The entries named prefix, number, suffix, oldest first. They go by number since the clock cannot be trusted."""
    numbers = (
        (path.name.removeprefix(prefix).removesuffix(suffix), path) for path in folder.glob(f"{prefix}*{suffix}")
    )
    return sorted((int(number), path) for number, path in numbers if number.isdecimal())


def next_numbered(folder: Path, prefix: str, suffix: str = "", digits: int = 6) -> Path:
    last = max((number for number, _ in numbered(folder, prefix, suffix)), default=0)
    return folder / f"{prefix}{last + 1:0{digits}}{suffix}"


def free_bytes(folder: Path) -> int:
    disk = os.statvfs(folder)
    if disk.f_flag & os.ST_RDONLY:
        return 0
    return disk.f_frsize * (disk.f_bfree if os.geteuid() == 0 else disk.f_bavail)


class FolderLock:
    """A lock on the folder itself: it needs no file, works on a read-only disk and ends with its process."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._descriptor: int | None = None

    @property
    def held(self) -> bool:
        return self._descriptor is not None

    def take(self, patience_seconds: float) -> bool:
        if self.held:
            return True
        descriptor = os.open(self._folder, os.O_RDONLY | os.O_DIRECTORY)
        deadline = time.monotonic() + patience_seconds
        while True:
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                if time.monotonic() >= deadline:
                    os.close(descriptor)
                    return False
                time.sleep(0.02)
            else:
                self._descriptor = descriptor
                return True

    def release(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None
