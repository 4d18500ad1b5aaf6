"""The virtual cabinet's disk: a plain Debian that has booted once and run `make install` on this checkout.

`python -m tests.vm.image` makes it, or does nothing if it is up to date.
"""

import hashlib
import shutil
import sys
import tomllib

from tests.vm.debian import BUILD, CHECKOUT, HAS_LGPIO, TREE, fresh, make_once, make_tree, run
from tests.vm.guest import Guest

DISK = BUILD / "installed.img"
PRODUCT = ("Makefile", "pyproject.toml", "README.md", "cabinet", "hardware", "assets", "systemd")
TOOLS = ("qemu-system-x86_64", "mmdebstrap", "mke2fs", "mkfs.vfat", "mkfs.exfat")
TOOL_PACKAGES = ("qemu-system-x86", "mmdebstrap", "e2fsprogs", "dosfstools", "exfatprogs")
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
    if missing := [package for tool, package in zip(TOOLS, TOOL_PACKAGES, strict=True) if not shutil.which(tool)]:
        run("apt-get", "update")
        run("apt-get", "install", "--yes", "--no-install-recommends", *missing)
    system = make_tree()
    requirements = _requirements()
    wheels = make_once("wheels", (system, requirements), lambda: _download_wheels(requirements))
    make_once("disk", (wheels, FURNITURE, MASKED, _digest(*PRODUCT, "tests/vm/inside")), _install)


def _guest_python():
    return (TREE / "usr/bin/python3").readlink().name.removeprefix("python")


def _requirements():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
    lgpio = project["project"]["optional-dependencies"]["pi"] if HAS_LGPIO else []
    return [*project["project"]["dependencies"], *project["build-system"]["requires"], "wheel", *lgpio]


def _download_wheels(requirements):
    platforms = [f"--platform=manylinux{glibc}_x86_64" for glibc in ("2014", *(f"_2_{n}" for n in range(17, 37)))]
    run(
        *(sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:", *platforms),
        *(f"--python-version={_guest_python()}", "--dest", fresh(TREE / "srv/wheels"), *requirements),
    )


def _files(*parts):
    paths = (path for part in parts for path in (CHECKOUT / part, *(CHECKOUT / part).rglob("*")))
    return sorted(path for path in paths if path.is_file() and "__pycache__" not in path.parts)


def _digest(*parts):
    return [(str(path), hashlib.sha256(path.read_bytes()).hexdigest()) for path in _files(*parts)]


def _put(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def _link(path, target):
    path.unlink(missing_ok=True)
    path.symlink_to(target)


def _furnish():
    units = TREE / "etc/systemd/system"
    for place, text in FURNITURE.items():
        _put(TREE / place, text.encode())
    shutil.copytree(CHECKOUT / "tests/vm/inside", fresh(TREE / "srv/guest"), dirs_exist_ok=True)
    for unit in (TREE / "srv/guest").glob("*.service"):
        shutil.copy(unit, units)
        _link(units / "multi-user.target.wants" / unit.name, f"../{unit.name}")
    for unit in MASKED:
        _link(units / unit, "/dev/null")
    checkout = fresh(TREE / "srv/checkout")
    for path in _files(*PRODUCT):
        _put(checkout / path.relative_to(CHECKOUT), path.read_bytes())


def _install():
    _furnish()
    DISK.unlink(missing_ok=True)
    run("mke2fs", "-q", "-t", "ext4", "-E", "lazy_itable_init=0", "-d", TREE, DISK, "3G")
    with Guest(DISK, fresh(BUILD / "install")) as guest:
        guest.power_on()
        print(guest.run("make -C /srv/checkout install ARGS=--dry-run && test ! -e /opt/cabinet"))
        print(guest.run("make -C /srv/checkout install", INSTALL_SECONDS))
        guest.shut_down()


if __name__ == "__main__":
    main()
