"""A USB stick: find it, mount it, and let it go so that it can be pulled.

Pi OS Lite mounts nothing by itself and the cabinet has no privilege, so udisks does the mounting; the installer's
polkit rule allows it. udisks mounts FAT and exFAT for the caller and in UTF-8, which keeps accents in names.
Every call is slow: make it off the frame thread.
"""

import json
import os
from collections.abc import Iterator, Sequence
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from hardware.errors import HardwareError
from hardware.host.programs import run_program

COMMAND_SECONDS = 60  # a slow stick takes its time to flush
FILE_SYSTEMS = ("vfat", "exfat", "ntfs", "ext4")
MEDIA_FOLDERS = (Path("/media"), Path("/run/media"))
_COLUMNS = "PATH,TRAN,FSTYPE,LABEL,SIZE,RO,MOUNTPOINTS"


class DriveFault(StrEnum):
    """Each is the last part of a catalogue key `stick.<fault>`."""

    ABSENT = "absent"
    FORMAT = "format"
    MOUNT = "mount"
    UNMOUNT = "unmount"


class DriveError(HardwareError):
    def __init__(self, fault: DriveFault, message: str) -> None:
        super().__init__(message)
        self.fault = fault


class Volume(NamedTuple):
    folder: Path
    label: str
    read_only: bool


class Drive(Protocol):
    def mount(self) -> Volume:
        """Mount the stick that is plugged in, unless it is mounted already. Raises DriveError."""

    def release(self) -> None:
        """Write everything out and unmount, so that it can be pulled. Raises DriveError if that is not safe."""


def open_drive() -> Drive:
    folder = os.environ.get("CABINET_STICK")
    return FolderDrive(Path(folder).absolute()) if folder else UsbDrive()


class FolderDrive:
    """A folder that stands in for a stick. It is plugged in while it exists."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def mount(self) -> Volume:
        if not os.path.isdir(self._folder):  # noqa: PTH112 - Path's own raises when permission is lacking
            raise DriveError(DriveFault.ABSENT, f"there is no folder {self._folder} to stand in for a USB stick")
        return Volume(self._folder, self._folder.name, not os.access(self._folder, os.W_OK))

    def release(self) -> None:
        """Do nothing, since a folder needs no unmounting."""


class _Partition(NamedTuple):
    device: str
    file_system: str
    label: str
    size_bytes: int
    read_only: bool
    folders: tuple[Path, ...]  # where it is mounted


class UsbDrive:
    def __init__(self, media_folders: Sequence[Path] = MEDIA_FOLDERS) -> None:
        self._media_folders = media_folders
        self._device: str | None = None

    def mount(self) -> Volume:
        partition = self._choose()
        self._device = partition.device
        if not partition.folders:
            partition = self._mount(partition.device)
        folder = partition.folders[0]
        return Volume(folder, partition.label or folder.name, partition.read_only or not os.access(folder, os.W_OK))

    def release(self) -> None:
        if self._device is None:
            return
        # A desktop mounts every partition of a stick, and all must go before it is pulled.
        for disk in self._disks(DriveFault.UNMOUNT):
            if any(partition.device == self._device for partition in disk):
                for partition in disk:
                    if partition.folders:
                        _call(DriveFault.UNMOUNT, "sync", "--file-system", str(partition.folders[0]))
                        _udisks(DriveFault.UNMOUNT, "unmount", partition.device)
        self._device = None

    def _choose(self) -> _Partition:
        """Choose the partition in use, or else the largest: a Mac puts a small EFI partition before the real one."""
        partitions = [partition for disk in self._disks(DriveFault.MOUNT) for partition in disk]
        if not partitions:
            raise DriveError(DriveFault.ABSENT, "no USB stick is plugged in")
        usable = [found for found in partitions if found.file_system in FILE_SYSTEMS and found.label != "EFI"]
        if not usable:
            raise DriveError(DriveFault.FORMAT, "the USB stick cannot be read: format it as FAT32 or exFAT")
        return max(usable, key=lambda found: (found.device == self._device and bool(found.folders), found.size_bytes))

    def _mount(self, device: str) -> _Partition:
        failure = DriveError(DriveFault.MOUNT, f"{device} was mounted, but not where the cabinet can see it")
        try:
            _udisks(DriveFault.MOUNT, "mount", device, "--options", "noexec,noatime")
        except DriveError as refusal:  # no matter, if a desktop has just mounted it first
            failure = refusal
        for disk in self._disks(DriveFault.MOUNT):
            for partition in disk:
                if partition.device == device and partition.folders:
                    return partition
        raise failure

    def _disks(self, fault: DriveFault) -> list[list[_Partition]]:
        """List the USB disks, leaving out empty card readers and system disks: a Pi can boot from USB."""
        listing = _call(fault, "lsblk", "--json", "--tree", "--bytes", "--output", _COLUMNS)
        try:
            tops = json.loads(listing or '{"blockdevices": []}')["blockdevices"]
            disks = [list(_partitions(top)) for top in tops if top["tran"] == "usb" and int(top["size"] or 0)]
        except (ValueError, LookupError, TypeError, AttributeError):
            raise DriveError(fault, "lsblk's list of disks cannot be understood") from None
        return [disk for disk in disks if all(self._is_media(folder) for part in disk for folder in part.folders)]

    def _is_media(self, folder: Path) -> bool:
        return any(folder.is_relative_to(media) for media in self._media_folders)


def _partitions(node: dict[str, Any]) -> Iterator[_Partition]:
    """Yield a disk and its partitions. The disk counts, since many sticks have no partition table."""
    folders = tuple(Path(folder) for folder in node["mountpoints"] if folder)
    size_bytes = int(node["size"] or 0)
    yield _Partition(node["path"], node["fstype"] or "", node["label"] or "", size_bytes, bool(node["ro"]), folders)
    for child in node.get("children", ()):
        yield from _partitions(child)


def _udisks(fault: DriveFault, verb: str, device: str, *more: str) -> None:
    _call(fault, "udisksctl", verb, "--block-device", device, "--no-user-interaction", *more)


def _call(fault: DriveFault, *command: str) -> str:
    try:
        return run_program(*command, seconds=COMMAND_SECONDS)
    except HardwareError as refusal:
        raise DriveError(fault, str(refusal)) from None
