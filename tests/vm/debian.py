"""A plain Debian for the guest, standing in for a fresh Raspberry Pi OS Lite, with a simulated GPIO chip.

Slow to make and independent of the product, so it is kept under build/vm/ until its list of packages changes.
"""

import hashlib
import os
import platform
import re
import shutil
import subprocess
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
SUITE = os.environ.get("VM_SUITE") or platform.freedesktop_os_release()["VERSION_CODENAME"]
BUILD = CHECKOUT / "build/vm" / SUITE
TREE = BUILD / "tree"

SYSTEM = "linux-image-amd64 systemd-sysv systemd-timesyncd udev kmod login python3 e2fsprogs make procps"
LEFT_FOR_THE_INSTALLER = "libgles2"  # offered from a folder in the guest, so that the installer's apt-get really runs
SMALL_INITRD = r"""mkdir -p "$1/etc/initramfs-tools/conf.d" "$1/usr/share/initramfs-tools/modules.d"
echo MODULES=list > "$1/etc/initramfs-tools/conf.d/small"
printf '%s\n' virtio_pci virtio_blk ext4 crc32c_generic > "$1/usr/share/initramfs-tools/modules.d/small"
"""


def run(*command, **options):
    return subprocess.run([str(word) for word in command], check=True, **options)


def output(*command, **options):
    return run(*command, stdout=subprocess.PIPE, text=True, **options).stdout.strip()


def fresh(folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def make_once(name, recipe, make):
    """Call `make`, unless it has already finished with this same recipe."""
    stamp, digest = BUILD / f"{name}.done", hashlib.sha256(repr(recipe).encode()).hexdigest()
    if not stamp.exists() or stamp.read_text() != digest:
        print(f"Making the guest's {name}", flush=True)
        BUILD.mkdir(parents=True, exist_ok=True)
        stamp.unlink(missing_ok=True)
        make()
        stamp.write_text(digest)
    return digest


def make_tree():
    """The guest's files, as a folder. Returns a digest of what went into them."""
    wanted = re.search(r'^PACKAGES="(.*)"', (CHECKOUT / "systemd/install.sh").read_text(), re.M)[1].split()
    packages = sorted({*SYSTEM.split(), *wanted} - {LEFT_FOR_THE_INSTALLER})
    system = make_once("system", packages, lambda: _bootstrap(packages))
    make_once("package folder", system, _offer_package)
    make_once("GPIO chip", system, _build_gpio_sim)
    return system


def _bootstrap(packages):
    mirror = output("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()[0]
    fresh(TREE)
    run(
        *("unshare", "--mount", "mmdebstrap", "--mode=root", "--variant=apt", "--skip=cleanup/apt/lists"),
        f"--include={','.join(packages)}",
        f"--essential-hook={SMALL_INITRD}",
        "--dpkgopt=path-exclude=/usr/share/doc/*",
        "--dpkgopt=path-exclude=/usr/share/locale/*",
        *(SUITE, TREE, f"deb {mirror} {SUITE} main"),
    )
    shutil.rmtree(BUILD / "apt", ignore_errors=True)
    shutil.copytree(TREE / "etc/apt", BUILD / "apt", symlinks=True)
    (TREE / "var/lib/apt/lists").rename(BUILD / "apt/lists")
    (TREE / "var/lib/apt/lists").mkdir()


def _download(folder, *packages):
    """From the very package lists that the guest was made from, so that versions agree."""
    places = {"Dir": TREE, "Dir::Etc": BUILD / "apt", "Dir::State::Lists": BUILD / "apt/lists"}
    options = [f"-o{key}={value}" for key, value in {**places, "APT::Sandbox::User": "root"}.items()]
    run("apt-get", "download", "-qq", *options, *packages, cwd=folder)
    return sorted(folder.glob("*.deb"))


def _offer_package():
    folder = fresh(TREE / "srv/packages")
    [package] = _download(folder, LEFT_FOR_THE_INSTALLER)
    data = package.read_bytes()
    (folder / "Packages").write_text(
        f"{output('dpkg-deb', '--field', package)}\nFilename: ./{package.name}\n"
        f"Size: {len(data)}\nSHA256: {hashlib.sha256(data).hexdigest()}\n"
    )
    (TREE / "etc/apt/sources.list").write_text("deb [trusted=yes] file:/srv/packages ./\n")


def _build_gpio_sim():
    """Debian 12's kernel lacks gpio-sim, so it is built from the kernel's own source. The host loads nothing."""
    [modules] = (TREE / "usr/lib/modules").iterdir()
    if list(modules.glob("kernel/drivers/gpio/gpio-sim.ko*")):
        return
    release, work = modules.name, fresh(BUILD / "gpio-sim")
    series, common = ".".join(release.split(".")[:2]), release.replace("-amd64", "-common")
    names = (f"linux-source-{series}", f"linux-kbuild-{series}", f"linux-headers-{release}", f"linux-headers-{common}")
    for package in _download(work, *names):
        run("dpkg", "-x", package, work)
    headers, source = work / f"usr/src/linux-headers-{release}", fresh(work / "module")
    _edit(headers / "Makefile", "/usr/src/", f"{work}/usr/src/")
    files = ("drivers/gpio/gpio-sim.c", "drivers/gpio/gpiolib.h", "kernel/irq/irq_sim.c")
    archive = work / f"usr/src/linux-source-{series}.tar.xz"
    run("tar", "-xf", archive, "-C", source, "--strip-components=3", *(f"linux-source-{series}/{f}" for f in files))
    # irq_sim is meant to be built in, and calls one function that modules may not.
    _edit(source / "irq_sim.c", "handle_simple_irq(irq_to_desc(irqnum))", "generic_handle_irq(irqnum)")
    with (source / "irq_sim.c").open("a") as file:
        file.write('#include <linux/module.h>\nMODULE_LICENSE("GPL");\n')
    (source / "Kbuild").write_text("obj-m := irq_sim.o gpio-sim.o\n")
    run("make", "--silent", "-C", headers, f"M={source}", "modules")
    extra = fresh(modules / "extra")
    for module in source.glob("*.ko"):
        shutil.copy(module, extra)
    run("chroot", TREE, "depmod", release)
    shutil.rmtree(work)


def _edit(path, old, new):
    text = path.read_text()
    assert old in text, f"{path} no longer holds {old}"
    path.write_text(text.replace(old, new))
