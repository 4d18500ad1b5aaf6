"""A plain Debian for the guest, standing in for a fresh Raspberry Pi OS Lite, with a simulated GPIO chip.

Slow to make and independent of the product, so it is kept under build/vm/ until its list of packages changes.
"""

import hashlib
import os
import shlex
from pathlib import Path

from systemd.image.host import CHECKOUT, debian_mirror, fresh, installer_packages, make_once, output, run

SUITE = os.environ.get("VM_SUITE", "bookworm")
HAS_LGPIO = SUITE == "bookworm"  # for later Pythons it is built only for ARM
BUILD = CHECKOUT / "build/vm" / SUITE
TREE = BUILD / "tree"
GPIO_SIM = Path(__file__).with_name("gpio_sim.sh")

SYSTEM = "linux-image-amd64 systemd-sysv systemd-timesyncd udev kmod login python3 e2fsprogs make procps"
LEFT_FOR_THE_INSTALLER = "libgles2"  # offered from a folder in the guest, so that the installer's apt-get really runs
FETCH_PACKAGE = (
    'mkdir "$1/srv/packages" && cd "$1/srv/packages" && '
    f'APT_CONFIG="$MMDEBSTRAP_APT_CONFIG" apt-get download -oAPT::Sandbox::User=root {LEFT_FOR_THE_INSTALLER}'
)
SMALL_INITRD = (
    'cd "$1" && mkdir -p etc/initramfs-tools/conf.d usr/share/initramfs-tools/modules.d && '
    "echo MODULES=list > etc/initramfs-tools/conf.d/small && "
    r"printf '%s\n' virtio_pci virtio_blk ext4 crc32c_generic > usr/share/initramfs-tools/modules.d/small"
)


def make_tree():
    """The guest's files, as a folder. Returns a digest of what went into them."""
    packages = sorted({*SYSTEM.split(), *installer_packages()} - {LEFT_FOR_THE_INSTALLER})
    system = make_once(BUILD / "system.done", (packages, SMALL_INITRD), lambda: _bootstrap(packages))
    return make_once(BUILD / "GPIO chip.done", (system, GPIO_SIM.read_text()), _build_gpio_sim)


def _mmdebstrap(target, packages, *options):
    run(
        *("unshare", "--mount", "mmdebstrap", "--mode=root", "--variant=apt", f"--include={','.join(packages)}"),
        *("--dpkgopt=path-exclude=/usr/share/doc/*", "--dpkgopt=path-exclude=/usr/share/locale/*", *options),
        *(SUITE, target, f"deb {debian_mirror()} {SUITE} main"),
    )


def _bootstrap(packages):
    _mmdebstrap(fresh(TREE), packages, f"--essential-hook={SMALL_INITRD}", f"--customize-hook={FETCH_PACKAGE}")
    [package] = (TREE / "srv/packages").glob("*.deb")
    data = package.read_bytes()
    package.with_name("Packages").write_text(
        f"{output('dpkg-deb', '--field', package)}\nFilename: ./{package.name}\n"
        f"Size: {len(data)}\nSHA256: {hashlib.sha256(data).hexdigest()}\n"
    )
    (TREE / "etc/apt/sources.list").write_text("deb [trusted=yes] file:/srv/packages ./\n")


def _build_gpio_sim():
    [modules] = (TREE / "usr/lib/modules").iterdir()
    _mmdebstrap(
        "/dev/null",
        (f"linux-headers-{modules.name}", "linux-source", "make", "xz-utils"),
        f"--customize-hook=upload {shlex.quote(str(GPIO_SIM))} /build.sh",
        '--customize-hook=chroot "$1" sh /build.sh',
        f"--customize-hook=sync-out /modules {shlex.quote(str(fresh(modules / 'extra')))}",
    )
    run("chroot", TREE, "depmod", modules.name)
