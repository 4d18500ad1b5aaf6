"""Debian 13 for arm64, as a folder of installed packages. This is the slow step, so it is cached.

The packages are fetched by a private apt and installed by dpkg inside an emulated machine. The building computer's
own sources, architectures and binfmt handlers are not touched.
"""

import os
import shutil
from pathlib import Path

from . import kernel
from .host import BuildError, debian_mirror, fresh, installer_packages, make_once, output, put, run
from .layout import BUILD, RECIPE

SUITE = "trixie"
SYSTEM = BUILD / "debian"  # installed and configured
PARTS = BUILD / "parts"  # packages that are only unpacked, for the files that the boot takes from them
BOOT_PACKAGES = ("raspi-firmware", "u-boot-rpi", "busybox-static")
APT = BUILD / "apt"
FINISHED = "All packages are configured."  # the last words of configure.sh
LEFT_OUT = """\
path-exclude=/usr/share/doc/*
path-include=/usr/share/doc/*/copyright
path-exclude=/usr/share/info/*
path-exclude=/usr/share/locale/*
path-exclude=/usr/share/man/*
"""
START_CONFIGURING = b"""#!/bin/sh
/bin/busybox --install -s /bin
mount -t devtmpfs dev /dev
for module in /modules/*; do insmod $module; done
mount -t ext4 /dev/vda /root && mount --move /dev /root/dev && exec switch_root /root /srv/configure.sh
"""


def make_system() -> str:
    """Fill SYSTEM and PARTS, unless they are up to date. Return a digest of what went into them."""
    lines = (RECIPE / "packages.txt").read_text().splitlines()
    listed = [name for line in lines for name in line.partition("#")[0].split()]
    packages = sorted({*listed, *installer_packages()} - {"python3-venv"})
    fetched = make_once(BUILD / "packages.done", (SUITE, packages, BOOT_PACKAGES), lambda: _fetch(packages))
    return make_once(BUILD / "system.done", (fetched, LEFT_OUT, (RECIPE / "configure.sh").read_text()), _install)


def package_versions() -> list[str]:
    """List every Debian package that the card holds files of, as "name version"."""
    archives = [*APT.glob("system/*.deb"), *APT.glob("boot/*.deb")]
    return sorted(" ".join(path.name.replace("%3a", ":").split("_")[:2]) for path in archives)


def _apt(*arguments: object, folder: Path = APT) -> str:
    return output(*arguments, cwd=folder, env={**os.environ, "APT_CONFIG": str(APT / "apt.conf")})


def _set_up_apt() -> None:
    mirror, security = debian_mirror(), debian_mirror("Debian-Security")
    if not mirror:
        raise BuildError("apt knows no Debian mirror: this needs Debian, after `apt-get update`")
    archives = [(mirror, SUITE), *([(security, f"{SUITE}-security")] if security else [])]
    signed = "[signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]"
    fresh(APT)
    for folder in ("state/lists/partial", "cache", "empty", "system/partial"):
        (APT / folder).mkdir(parents=True)
    put(APT / "status", "")
    put(
        APT / "sources.list", "".join(f"deb {signed} {url} {suite} main non-free-firmware\n" for url, suite in archives)
    )
    put(
        APT / "apt.conf",
        f'Dir::State "{APT}/state"; Dir::State::status "{APT}/status"; Dir::Cache "{APT}/cache";\n'
        f'Dir::Cache::archives "{APT}/system"; Dir::Etc::sourcelist "{APT}/sources.list";\n'
        f'Dir::Etc::sourceparts "{APT}/empty"; APT::Architecture "arm64"; APT::Architectures {{ "arm64"; }};\n'
        'APT::Install-Recommends "false"; APT::Sandbox::User "root"; Acquire::Languages "none";\n',
    )
    _apt("apt-get", "update", "--error-on=any")


def _fetch(packages: list[str]) -> None:
    _set_up_apt()
    _apt("apt-get", "install", "--yes", "--download-only", "?essential", *packages)
    linux = _apt("apt-cache", "depends", "linux-image-arm64").partition("Depends:")[2].split()[0]
    _apt("apt-get", "download", linux, *BOOT_PACKAGES, folder=fresh(APT / "boot"))
    fresh(PARTS)
    for archive in APT.glob("boot/*.deb"):
        run("dpkg-deb", "--extract", archive, PARTS)
    kernel.index_modules(PARTS)


def _unpack(archive: Path, tree: Path, work: Path) -> None:
    """Unpack a package into the tree, and leave an uncompressed copy there: xz is very slow under emulation."""
    put(work / "debian-binary", "2.0\n")
    for option, name in (("--ctrl-tarfile", "control.tar"), ("--fsys-tarfile", "data.tar")):
        with (work / name).open("wb") as member:
            run("dpkg-deb", option, archive, stdout=member)
    unwanted = [f"--exclude=./usr/share/{name}/*" for name in ("doc", "info", "locale", "man")]
    run("tar", "--extract", "--keep-directory-symlink", *unwanted, "--file", work / "data.tar", "--directory", tree)
    run("ar", "rc", tree / "srv/packages" / archive.name, "debian-binary", "control.tar", "data.tar", cwd=work)


def _install() -> None:
    work = fresh(BUILD / "configure")
    tree, disk, result, log = work / "tree", work / "disk.img", work / "system.tar", BUILD / "configure.log"
    (tree / "srv/packages").mkdir(parents=True)
    # base-files goes first, because it makes /bin and /lib links into /usr.
    for archive in sorted(APT.glob("system/*.deb"), key=lambda path: not path.name.startswith("base-files_")):
        _unpack(archive, tree, work)
    put(tree / "var/lib/dpkg/status", "")
    put(tree / "etc/dpkg/dpkg.cfg.d/cabinet", LEFT_OUT)
    put(tree / "srv/configure.sh", (RECIPE / "configure.sh").read_bytes(), 0o755)
    run("mke2fs", "-q", "-t", "ext4", "-O", "^has_journal,^metadata_csum", "-d", tree, disk, "4G")
    run("truncate", "--size=2G", result)
    kernel.make_initramfs(PARTS, {"init": START_CONFIGURING}, work / "initrd")
    print(f"dpkg is running in an emulator, which takes a quarter of an hour or more. Its log is {log}", flush=True)
    run(
        *("qemu-system-aarch64", "-M", "virt", "-cpu", "cortex-a53", "-m", "2048", "-nodefaults", "-no-reboot"),
        *("-display", "none", "-serial", f"file:{log}", "-kernel", kernel.image(PARTS), "-initrd", work / "initrd"),
        *("-append", "console=ttyAMA0 quiet panic=-1 mitigations=off init_on_alloc=0 cryptomgr.notests"),
        # The machine numbers its disks from the last one given.
        *("-drive", f"file={result},format=raw,if=none,id=out,cache=unsafe", "-device", "virtio-blk-device,drive=out"),
        *("-drive", f"file={disk},format=raw,if=none,id=root,cache=unsafe", "-device", "virtio-blk-device,drive=root"),
    )
    if FINISHED not in log.read_text(errors="replace"):
        raise BuildError(f"the packages could not be installed: see {log}")
    run("tar", "--extract", "--numeric-owner", "--xattrs", "--file", result, "--directory", fresh(SYSTEM))
    shutil.rmtree(work)
