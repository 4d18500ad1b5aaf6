"""One system slot: Debian, the kernel, the program and the card's own units, as a read-only ext4 file system."""

import gzip
import shutil
from collections.abc import Sequence
from pathlib import Path

from cabinet.tools.install.system_files import WIRING, lay

from . import debian, kernel, program, trimming
from .debian import PARTS, SYSTEM
from .host import CHECKOUT, BuildError, digest_of, files_in, fresh, link, make_once, output, put, run
from .layout import BUILD, DISK_ID, MIB, RECIPE, SLOT_A
from .splash import splash_lines

KERNEL_FILES = BUILD / "kernel"
CABINET_USER_ID = 900  # fixed, because the data partition outlives every system
EXAMPLE_WIRING = CHECKOUT / "assets/profiles/example.toml"
KERNEL_ARGUMENTS = "ro panic=-1 quiet loglevel=2 logo.nologo vt.global_cursor_default=0 systemd.show_status=false"
# Nothing may use the network until the owner asks for it.
NETWORK_UNITS = """
    NetworkManager.service NetworkManager-wait-online.service wpa_supplicant.service systemd-timesyncd.service
    ssh.service sshd-keygen.service
"""


def make_tree(root: Path, version: str, certificate: Path, games: Sequence[str] = ()) -> None:
    """Fill the folder `root` with a whole system. Most of its files are hard links into the caches."""
    system = debian.make_system()
    make_once(BUILD / "kernel.done", (system, digest_of(RECIPE / "kernel.py")), _make_kernel_files)
    _copy_debian(root)
    program.install_program(root, system, games)
    _add_system_files(root)
    _add_initramfs(root)
    put(root / "etc/rauc/keyring.pem", certificate.read_bytes())
    put(root / "usr/share/cabinet/version", f"{version}\n")
    lines = ["# Debian", *debian.package_versions(), "", "# Python", *program.package_versions(root)]
    put(root / "usr/share/cabinet/packages.txt", "\n".join(lines) + "\n")
    set_kernel_arguments(root)


def set_kernel_arguments(root: Path, *more: str) -> None:
    put(root / "boot/arguments.txt", f"slot_args={' '.join((KERNEL_ARGUMENTS, *more))}\n")


def trim(root: Path) -> None:
    trimming.trim(root)
    set_kernel_arguments(root, trimming.KERNEL_ARGUMENTS)


def make_file_system(root: Path, target: Path) -> None:
    """Pack `root` into a file little larger than its contents, since an update copies all of it."""
    used_mib = int(output("du", "--summarize", "--block-size=1M", root).split()[0])
    size_mib = used_mib + used_mib // 25 + 16
    if size_mib > SLOT_A.size_mib:
        raise BuildError(f"the system takes {size_mib} MiB, and a slot holds {SLOT_A.size_mib}")
    target.unlink(missing_ok=True)
    inodes = sum(1 for _ in root.rglob("*")) + 500
    features = "none,ext_attr,dir_index,filetype,extent,flex_bg,sparse_super,large_file"
    options = ("-O", features, "-b", "4096", "-m", "0", "-N", inodes, "-L", "cabinet-system")
    run("truncate", f"--size={size_mib * MIB}", target)
    run("mke2fs", "-q", "-t", "ext4", *options, "-d", root, target)


def _make_kernel_files() -> None:
    kernel.copy_modules(PARTS, fresh(KERNEL_FILES))
    put(KERNEL_FILES / "boot/Image.gz", gzip.compress(kernel.image(PARTS).read_bytes(), 6))
    shutil.copytree(PARTS / "usr/lib/firmware", KERNEL_FILES / "usr/lib/firmware", symlinks=True)  # the Pi 400's Wi-Fi
    for licence in PARTS.glob("usr/share/doc/*/copyright"):
        put(KERNEL_FILES / licence.relative_to(PARTS), licence.read_bytes())


def _copy_debian(root: Path) -> None:
    fresh(root)
    for part in SYSTEM.iterdir():
        if part.name not in ("var", "lost+found"):
            run("cp", "--archive", *(() if part.name == "etc" else ("--link",)), part, root)
    run("cp", "--archive", "--link", "--force", KERNEL_FILES / "usr", KERNEL_FILES / "boot", root)
    for mount_point in ("var", "media", "boot/firmware"):
        (root / mount_point).mkdir(exist_ok=True)
    put(root / "etc/machine-id", "")
    put(root / "usr/lib/clock-epoch", "")  # the clock never starts before this file's date


def _add_system_files(root: Path) -> None:
    link(root / WIRING, "/var/lib/cabinet/wiring.toml")
    for change in lay(root, program.COMMAND):
        change.make()
    for path in files_in(RECIPE / "root"):
        content = path.read_bytes()
        put(root / path.relative_to(RECIPE / "root"), content, 0o755 if content.startswith(b"#!") else 0o644)
    put(root / "usr/share/cabinet/wiring-example.toml", EXAMPLE_WIRING.read_bytes())
    user = f'u cabinet {CABINET_USER_ID} "Night Owl Arcade" /var/lib/cabinet'
    program.run_arm_program("usr/bin/systemd-sysusers", f"--root={root}", "--inline", user)
    program.run_arm_program("usr/bin/systemd-sysusers", f"--root={root}")
    link(root / "etc/systemd/system/sysinit.target.wants/cabinet-trial.service", "../cabinet-trial.service")
    link(root / "etc/systemd/system/multi-user.target.wants/cabinet-ssh.path", "../cabinet-ssh.path")
    link(root / "etc/systemd/system/default.target", "/usr/lib/systemd/system/multi-user.target")
    link(root / "etc/systemd/system-generators/systemd-ssh-generator", "/dev/null")  # it opens sockets of its own
    for unit in NETWORK_UNITS.split():
        trimming.disable(root, unit)


def _add_initramfs(root: Path) -> None:
    lines, columns = splash_lines()
    init = (RECIPE / "boot/init").read_text()
    for name, value in (("DISK_ID", DISK_ID), ("SPLASH_ROWS", len(lines)), ("SPLASH_COLUMNS", columns)):
        init = init.replace(f"@{name}@", str(value))
    kernel.make_initramfs(PARTS, {"init": init.encode(), "splash": "\n".join(lines).encode()}, root / "boot/initrd")
