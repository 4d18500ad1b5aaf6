"""The virtual cabinet's disk: a plain Debian that has booted once and run `make install` on this checkout.

`python -m tests.vm.image` makes it, or does nothing if it is up to date.
"""

import shutil

from systemd.image.host import (
    CHECKOUT,
    PRODUCT,
    digest_of,
    files_in,
    fresh,
    install_tools,
    link,
    make_once,
    pip_for,
    put,
    pyproject,
    run,
)
from tests.vm.debian import BUILD, HAS_LGPIO, TREE, make_tree
from tests.vm.pc import PcGuest

DISK = BUILD / "installed.img"
TOOLS = {
    "qemu-system-x86_64": "qemu-system-x86",
    "mmdebstrap": "mmdebstrap",
    "mke2fs": "e2fsprogs",
    "mkfs.vfat": "dosfstools",
    "mkfs.exfat": "exfatprogs",
}
INSTALL_SECONDS = 1800

# All that the guest has and a Pi has not. The product's own files come from the installer alone.
FURNITURE = {
    "etc/hostname": "cabinet\n",
    "etc/fstab": "/dev/vda / ext4 defaults,noatime 0 1\n",
    "etc/pip.conf": "[global]\nno-index = true\nfind-links = /srv/wheels\n",
    "etc/systemd/journald.conf.d/vm.conf": "[Journal]\nForwardToConsole=yes\nTTYPath=/dev/ttyS0\n",
    "boot/firmware/cmdline.txt": "console=serial0,115200 console=tty1 root=PARTUUID=0a1b2c3d-02 rootwait\n",
    "boot/firmware/config.txt": "dtoverlay=vc4-kms-v3d\n",
}
MASKED = ("serial-getty@ttyS0.service", "apt-daily.timer", "apt-daily-upgrade.timer", "e2scrub_reap.service")
MASKED += ("systemd-binfmt.service", "modprobe@fuse.service", "modprobe@loop.service", "modprobe@dm_mod.service")


def main():
    install_tools(TOOLS)
    system = make_tree()
    requirements = _requirements()
    wheels = make_once(BUILD / "wheels.done", (system, requirements), lambda: _download_wheels(requirements))
    make_once(
        BUILD / "disk.done", (wheels, FURNITURE, MASKED, digest_of(*PRODUCT, "Makefile", "tests/vm/inside")), _install
    )


def _guest_python():
    return (TREE / "usr/bin/python3").readlink().name.removeprefix("python")


def _requirements():
    project = pyproject()
    lgpio = project["project"]["optional-dependencies"]["pi"] if HAS_LGPIO else []
    net = project["project"]["optional-dependencies"].get("net", [])
    return [*project["project"]["dependencies"], *net, *project["build-system"]["requires"], "wheel", *lgpio]


def _download_wheels(requirements):
    pip_for("x86_64", _guest_python(), 36, "download", "--dest", fresh(TREE / "srv/wheels"), *requirements)


def _furnish():
    units = TREE / "etc/systemd/system"
    for place, text in FURNITURE.items():
        put(TREE / place, text.encode())
    shutil.copytree(CHECKOUT / "tests/vm/inside", fresh(TREE / "srv/guest"), dirs_exist_ok=True)
    for unit in (TREE / "srv/guest").glob("*.service"):
        shutil.copy(unit, units)
        link(units / "multi-user.target.wants" / unit.name, f"../{unit.name}")
    for unit in MASKED:
        link(units / unit, "/dev/null")
    checkout = fresh(TREE / "srv/checkout")
    for path in files_in(*PRODUCT, "Makefile"):
        put(checkout / path.relative_to(CHECKOUT), path.read_bytes())


def _install():
    _furnish()
    DISK.unlink(missing_ok=True)
    run("mke2fs", "-q", "-t", "ext4", "-E", "lazy_itable_init=0", "-d", TREE, DISK, "3G")
    with PcGuest(DISK, fresh(BUILD / "install")) as guest:
        guest.power_on()
        print(guest.run("make -C /srv/checkout install ARGS=--dry-run && test ! -e /opt/cabinet"))
        print(guest.run("make -C /srv/checkout install", INSTALL_SECONDS))
        guest.shut_down()


if __name__ == "__main__":
    main()
