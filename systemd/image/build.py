"""The steps of `make image` and `make update`, in order."""

import os
import shutil
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path

from cabinet import __version__

from . import slot
from .bundle import SigningKey, make_bundle, signing_key
from .card import make_card
from .host import CHECKOUT, PRODUCT, BuildError, digest_of, install_tools, linked_copy, make_once, output, run
from .layout import BUILD

DIST = CHECKOUT / "dist"
IMAGE = DIST / "night-owl-arcade.img.zst"
UPDATE = DIST / "night-owl-arcade.raucb"
PACKAGE_LIST = DIST / "packages.txt"
KEY_FOLDER = CHECKOUT / ".signing-key"
TREE = BUILD / "slot"
UNTRIMMED_TREE = BUILD / "untrimmed"  # with Debian's stock units, for the test of boot speed
SYSTEM_FILE = BUILD / "slot.img"
TOOLS = {
    "qemu-system-aarch64": "qemu-system-arm",
    "qemu-aarch64": "qemu-user",
    "ar": "binutils",
    "cpio": "cpio",
    "depmod": "kmod",
    "fdtput": "device-tree-compiler",
    "mcopy": "mtools",
    "mke2fs": "e2fsprogs",
    "mkfs.vfat": "dosfstools",
    "mkimage": "u-boot-tools",
    "mksquashfs": "squashfs-tools",
    "openssl": "openssl",
    "rauc": "rauc",
    "sfdisk": "fdisk",
    "zstd": "zstd",
}


def make_image(key_folder: Path = KEY_FOLDER, games: Sequence[str] = ()) -> None:
    make_once(BUILD / "image.done", _make_slot(key_folder, games), _write_image, IMAGE)


def make_update(key_folder: Path = KEY_FOLDER, games: Sequence[str] = ()) -> None:
    def write() -> None:
        make_bundle(UPDATE, SYSTEM_FILE, built_version(), signing_key(key_folder))

    make_once(BUILD / "update.done", _make_slot(key_folder, games), write, UPDATE)


def built_version() -> str:
    return (TREE / "usr/share/cabinet/version").read_text().strip()


def _make_slot(key_folder: Path, games: Sequence[str]) -> str:
    if os.geteuid() != 0:
        raise BuildError("the card's files belong to root, so run this with sudo")
    os.umask(0o022)
    install_tools(TOOLS)
    key = signing_key(key_folder)
    # pip alone knows whether a game has changed, so a slot with extra games is always made anew.
    recipe = (digest_of(*PRODUCT, key.certificate), games and time.time())
    DIST.mkdir(exist_ok=True)
    return make_once(BUILD / "slot.done", recipe, lambda: _write_slot(key, games))


def _write_slot(key: SigningKey, games: Sequence[str]) -> None:
    slot.make_tree(UNTRIMMED_TREE, _new_version(), key.certificate, games)
    slot.trim(linked_copy(UNTRIMMED_TREE, TREE))
    slot.make_file_system(TREE, SYSTEM_FILE)


def _write_image() -> None:
    card = BUILD / "card.img"
    shutil.copy(TREE / "usr/share/cabinet/packages.txt", PACKAGE_LIST)
    make_card(card, SYSTEM_FILE, PACKAGE_LIST)
    run("zstd", "--quiet", "--force", "--rm", "-5", card, "-o", IMAGE)


def _new_version() -> str:
    """Return the program's version with the day of the build, and the commit if this is a git checkout."""
    try:
        commit = [output("git", "-c", f"safe.directory={CHECKOUT}", "rev-parse", "--short=7", "HEAD", cwd=CHECKOUT)]
    except (OSError, subprocess.CalledProcessError):
        commit = []
    return " ".join((__version__, time.strftime("%Y-%m-%d"), *commit))
