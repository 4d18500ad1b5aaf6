"""The whole card: partition table, boot state, boot partition, slot A and an empty data partition.

Slot B stays empty until the first update. Everything is written into plain files, with no loop device or mount.
"""

import shutil
from pathlib import Path

from .debian import PARTS
from .host import fresh, output, put, run
from .layout import BOOT, BOOT_STATE_OFFSET, DATA, DISK_ID, MIB, RECIPE, SLOT_A, SLOT_B
from .slot import EXAMPLE_WIRING

FIRST_BOOT_STATE = "BOOT_ORDER=A\nBOOT_A_LEFT=9\nBOOT_B_LEFT=0\n"
SECTOR_BYTES = 512
UBOOT_ENVIRONMENT_BYTES = 0x4000
# A Pi 3's GPU takes all its memory from this pool. Debian's 64 MiB has little room for photos beside a 1080p screen.
GPU_POOL_BYTES = 128 * MIB
UBOOT = PARTS / "usr/lib/u-boot/rpi_arm64/u-boot.bin"


def make_card(card: Path, system: Path, package_list: Path) -> None:
    """Write the image `card`, with the file system `system` in slot A."""
    work = fresh(card.with_suffix(".work"))
    card.unlink(missing_ok=True)
    run("truncate", f"--size={DATA.end_mib}M", card)
    kinds = ((BOOT, "c, bootable"), (SLOT_A, "83"), (SLOT_B, "83"), (DATA, "83"))
    rows = "".join(f"start={part.start_mib}MiB, size={part.size_mib}MiB, type={kind}\n" for part, kind in kinds)
    run("sfdisk", "--quiet", "--no-tell-kernel", card, input=f"label: dos\nlabel-id: 0x{DISK_ID}\n{rows}", text=True)
    make_environment(FIRST_BOOT_STATE, SECTOR_BYTES, work / "state")
    copy_into(card, BOOT_STATE_OFFSET, work / "state")
    _make_boot_partition(work / "boot.img", package_list)
    copy_into(card, BOOT.offset, work / "boot.img")
    copy_into(card, SLOT_A.offset, system)
    make_data_partition(card, DATA.size_mib)
    shutil.rmtree(work)


def make_environment(text: str, size: int, target: Path) -> None:
    """Write variables in U-Boot's format, which has a checksum."""
    run("mkenvimage", "-s", size, "-o", target, "-", input=text, text=True)


def make_data_partition(card: Path, size_mib: int, *options: object) -> None:
    # Blocks, inodes and the journal are sized for the grown partition, not for this small one.
    sizes = ("-T", "default", "-b", "4096", "-i", "65536", "-J", "size=32", "-m", "1")
    place = f"offset={DATA.offset},nodiscard,lazy_itable_init=0"
    run("mke2fs", "-q", "-F", "-t", "ext4", *sizes, "-L", "cabinet-data", "-E", place, *options, card, f"{size_mib}M")


def copy_into(card: Path, offset: int, content: Path) -> None:
    place = (f"seek={offset}", "oflag=seek_bytes", f"bs={MIB}")
    run("dd", f"if={content}", f"of={card}", *place, "conv=notrunc,sparse", "status=none")


def device_trees() -> list[Path]:
    folder = next(PARTS.glob("usr/lib/linux-image-*/broadcom"))
    return [*folder.glob("bcm2837-*.dtb"), *folder.glob("bcm2711-*.dtb")]


def adapt_device_tree(tree: Path) -> None:
    """Change a copy of one of Debian's device trees to suit the card."""

    def node(label: str) -> str:
        return output("fdtget", tree, "/__symbols__", label)

    run("fdtput", "--type", "u", tree, node("cma"), "size", GPU_POOL_BYTES)
    if tree.name.startswith("bcm2711-"):
        # U-Boot reads its environment from mmc 0 alone. On a Pi 4 that would be the Wi-Fi chip, which comes first.
        for alias, label in (("mmc0", "emmc2"), ("mmc1", "sdhci")):
            run("fdtput", "--type", "s", tree, "/aliases", alias, node(label))


def _make_boot_partition(target: Path, package_list: Path) -> None:
    folder, boot = target.with_suffix(""), RECIPE / "boot"
    shutil.copytree(PARTS / "usr/lib/raspi-firmware", folder)
    for path in (UBOOT, *device_trees(), boot / "config.txt", boot / "cmdline.txt", boot / "README.txt", package_list):
        shutil.copy(path, folder)
    for tree in folder.glob("*.dtb"):
        adapt_device_tree(tree)
    put(folder / "wiring-example.toml", EXAMPLE_WIRING.read_bytes())
    put(folder / "firmware-licence.txt", (PARTS / "usr/share/doc/raspi-firmware/copyright").read_bytes())
    make_environment((boot / "uboot.env.txt").read_text(), UBOOT_ENVIRONMENT_BYTES, folder / "uboot.env")
    script = ("-A", "arm64", "-T", "script", "-C", "none", "-d", boot / "boot.cmd")
    run("mkimage", *script, folder / "boot.scr", capture_output=True)
    run("mkfs.vfat", "-F", "32", "-n", "NIGHT OWL", "-C", target, BOOT.size_mib * 1024, capture_output=True)
    run("mcopy", "-s", "-i", target, *sorted(folder.iterdir()), "::")
