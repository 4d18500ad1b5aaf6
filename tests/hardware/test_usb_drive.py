"""The real driver, against stand-ins for lsblk, udisksctl and sync on PATH."""

import json
import os
import random
import shutil

import pytest

from cabinet.texts import catalogue, languages
from hardware import usb_drive
from hardware.usb_drive import DriveError, DriveFault, UsbDrive, open_drive

PROGRAMS = {
    "lsblk": 'cat "$DESK/disks"',
    "sync": 'echo "sync $*" >> "$DESK/calls"',
    "udisksctl": """echo "udisksctl $*" >> "$DESK/calls"
        [ -e "$DESK/after-$1" ] && cp "$DESK/after-$1" "$DESK/disks"
        [ -e "$DESK/refuse-$1" ] || exit 0
        cat "$DESK/refuse-$1" >&2; exit 1""",
}


def node(path, fstype=None, label=None, size=8_000_000_000, at=None, tran=None, ro=False, children=()):
    found = {"path": path, "tran": tran, "fstype": fstype, "label": label, "size": size, "ro": ro}
    return {**found, "mountpoints": [at and str(at)], **({"children": children} if children else {})}


def usb(*children, path="/dev/sda", **facts):
    return node(path, tran="usb", children=children, **facts)


SD_CARD = node("/dev/mmcblk0", children=[node("/dev/mmcblk0p1", "vfat"), node("/dev/mmcblk0p2", "ext4", at="/")])


class Desk:
    def __init__(self, folder):
        self.folder = folder
        self.mounted = folder / "media" / "NUNTĂ Ľ"
        self.mounted.mkdir(parents=True)
        self.stick = UsbDrive([folder / "media"])
        for name, script in {**PROGRAMS, "calls": None}.items():
            self.program(name, script)

    def program(self, name, script):
        (self.folder / name).write_text(f"#!/bin/sh\n{script}\n" if script else "")
        (self.folder / name).chmod(0o755)

    def show(self, *disks, when="disks"):
        (self.folder / when).write_text(json.dumps({"blockdevices": [SD_CARD, *disks]}, ensure_ascii=False))

    def calls(self):
        return (self.folder / "calls").read_text().splitlines()


@pytest.fixture
def desk(tmp_path, monkeypatch):
    for tool in ("cat", "cp", "sleep"):
        (tmp_path / tool).symlink_to(shutil.which(tool))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("DESK", str(tmp_path))
    return Desk(tmp_path)


def fault_of(action):
    with pytest.raises(DriveError) as caught:
        action()
    assert "\n" not in str(caught.value)
    return caught.value.fault


@pytest.mark.parametrize("fstype", ["vfat", "exfat"])
def test_a_stick_is_mounted_and_later_synced_and_unmounted(desk, fstype):
    desk.show(usb(node("/dev/sda1", fstype, "NUNTĂ Ľ")))
    desk.show(usb(node("/dev/sda1", fstype, "NUNTĂ Ľ", at=desk.mounted)), when="after-mount")
    assert desk.stick.mount() == (desk.mounted, "NUNTĂ Ľ", False)
    desk.stick.release()
    desk.stick.release()
    assert desk.calls() == [
        "udisksctl mount --block-device /dev/sda1 --no-user-interaction --options noexec,noatime",
        f"sync --file-system {desk.mounted}",
        "udisksctl unmount --block-device /dev/sda1 --no-user-interaction",
    ]


def test_a_stick_that_a_desktop_has_mounted_is_used_where_it_is(desk):
    desk.show(usb(fstype="vfat", at=desk.mounted, ro=True))
    assert desk.stick.mount() == (desk.mounted, "NUNTĂ Ľ", True)
    assert desk.calls() == []


def test_losing_the_race_to_mount_it_is_no_fault(desk):
    desk.show(usb(fstype="vfat"))
    desk.show(usb(fstype="vfat", at=desk.mounted), when="after-mount")
    (desk.folder / "refuse-mount").write_text("AlreadyMounted")
    assert desk.stick.mount().folder == desk.mounted


def test_a_macs_efi_partition_is_passed_over_but_unmounted_with_the_rest(desk):
    efi = node("/dev/sda1", "vfat", "EFI", at=desk.mounted.parent)
    desk.show(usb(efi, node("/dev/sda2", "exfat", "FOTO", at=desk.mounted)))
    assert desk.stick.mount().label == "FOTO"
    desk.stick.release()
    assert [call.split()[3] for call in desk.calls() if "unmount" in call] == ["/dev/sda1", "/dev/sda2"]


def test_neither_the_usb_disk_that_the_pi_boots_from_nor_an_empty_reader_is_a_stick(desk):
    desk.show(usb(node("/dev/sda1", "vfat"), node("/dev/sda2", "ext4", at="/")), usb(path="/dev/sdb", size=0))
    assert fault_of(desk.stick.mount) == DriveFault.ABSENT
    assert desk.calls() == []


@pytest.mark.parametrize("fstype", [None, "apfs", "crypto_LUKS"])
def test_a_stick_in_another_format_is_named_as_such(desk, fstype):
    desk.show(usb(node("/dev/sda1", fstype)))
    assert fault_of(desk.stick.mount) == DriveFault.FORMAT


def test_a_refused_mount_gives_the_reason(desk):
    desk.show(usb(fstype="vfat"))
    (desk.folder / "refuse-mount").write_text("Error mounting:\nNot authorized")
    with pytest.raises(DriveError, match="Error mounting: Not authorized"):
        desk.stick.mount()


def test_a_busy_stick_is_not_called_safe_and_can_be_released_later(desk):
    desk.show(usb(fstype="vfat", at=desk.mounted))
    desk.stick.mount()
    (desk.folder / "refuse-unmount").write_text("target is busy")
    assert fault_of(desk.stick.release) == DriveFault.UNMOUNT
    (desk.folder / "refuse-unmount").unlink()
    desk.stick.release()
    assert sum("unmount" in call for call in desk.calls()) == 2


def test_releasing_a_stick_that_was_already_pulled_does_nothing(desk):
    desk.show(usb(fstype="vfat", at=desk.mounted))
    desk.stick.mount()
    desk.show()
    desk.stick.release()
    assert desk.calls() == []


def test_a_missing_or_hanging_udisks_is_a_fault_and_no_hang(desk, monkeypatch):
    desk.show(usb(fstype="vfat"))
    (desk.folder / "udisksctl").unlink()
    with pytest.raises(DriveError, match="cannot run udisksctl"):
        desk.stick.mount()
    desk.program("lsblk", "exec sleep 30")
    monkeypatch.setattr(usb_drive, "COMMAND_SECONDS", 0.05)
    with pytest.raises(DriveError, match="did not answer"):
        desk.stick.mount()


def test_a_garbled_list_of_disks_is_a_fault(desk):
    chance = random.Random(4)
    for _ in range(25):
        disk = usb(node("/dev/sda1"))
        disk[chance.choice(list(disk))] = chance.choice([None, 7, "x", [3], {"a": 1}])
        desk.show(disk)
        assert fault_of(desk.stick.mount) in (DriveFault.ABSENT, DriveFault.FORMAT, DriveFault.MOUNT)
    (desk.folder / "disks").write_bytes(b"\xff{")
    assert fault_of(desk.stick.mount) == DriveFault.MOUNT


def test_a_folder_stands_in_for_a_stick_while_it_exists(tmp_path, monkeypatch):
    monkeypatch.setenv("CABINET_STICK", os.fspath(tmp_path / "FOTO"))
    stick = open_drive()
    assert fault_of(stick.mount) == DriveFault.ABSENT
    (tmp_path / "FOTO").mkdir()
    assert stick.mount() == (tmp_path / "FOTO", "FOTO", False)


@pytest.mark.parametrize("language", languages())
def test_every_fault_is_worded_in_every_language(language):
    assert all(f"stick.{fault}" in catalogue(language) for fault in DriveFault)
