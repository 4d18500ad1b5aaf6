"""Debian's kernel, the modules that a cabinet can use, and the small initramfs that finds the card."""

import fnmatch
import lzma
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

from .host import fresh, link, output, put, run

# The watchdog's driver is first because a panic cannot reset a Pi without it. The virtio ones serve emulators.
EARLY_MODULES = ["bcm2835_wdt", "fixed", "gpio-regulator", "bcm2835", "sdhci-iproc", "virtio_mmio", "virtio_blk"]
# Without a source of randomness, systemd waits for the kernel to gather some.
EARLY_MODULES += ["bcm2835-rng", "iproc-rng200"]
EARLY_MODULES += ["crc32c_generic", "ext4", "overlay", "vfat", "nls_cp437", "nls_ascii"]
# The other modules that the card carries, as patterns of their paths. Whatever they depend on comes too.
# A Pi 3 reads its monitor over I2C. Without that driver, vc4 takes the screen and then waits for ever.
WANTED_MODULES = """
    arch/* crypto/* lib/* fs/exfat/* fs/fuse/fuse.* fs/nls/nls_utf8.* fs/ntfs3/* fs/squashfs/* fs/autofs/*
    net/wireless/cfg80211.* net/rfkill/rfkill.* */bcm2711* */bcm2835* */*raspberrypi* drivers/staging/vc04_services/*
    drivers/gpu/drm/vc4/* drivers/gpu/drm/v3d/* drivers/gpu/drm/virtio/* drivers/i2c/busses/i2c-bcm2835.*
    drivers/hid/* drivers/input/evdev.* drivers/input/joystick/xpad.* drivers/input/touchscreen/usbtouchscreen.*
    drivers/input/keyboard/gpio_keys.* drivers/leds/leds-gpio.*
    drivers/usb/host/xhci-* drivers/usb/dwc2/* drivers/usb/phy/phy-generic.* drivers/usb/misc/onboard_usb*
    drivers/usb/storage/usb-storage.* drivers/usb/storage/uas.* drivers/usb/serial/* drivers/usb/class/cdc-acm.*
    drivers/scsi/sd_mod.* drivers/block/loop.* drivers/md/dm-verity.* drivers/cpufreq/cpufreq-dt.* drivers/rtc/*
    drivers/net/usb/* drivers/net/ethernet/broadcom/genet/* drivers/net/mdio/mdio-bcm-unimac.* drivers/net/phy/*
    drivers/net/wireless/broadcom/brcm80211/brcmfmac/* sound/usb/snd-usb-audio.* sound/soc/codecs/snd-soc-hdmi-codec.*
"""


def version(parts: Path) -> str:
    [folder] = (parts / "usr/lib/modules").iterdir()
    return folder.name


def image(parts: Path) -> Path:
    return parts / f"boot/vmlinuz-{version(parts)}"


def index_modules(root: Path) -> None:
    if not (root / "lib").exists():
        link(root / "lib", "usr/lib")
    run("depmod", "--basedir", root, version(root))


def with_dependencies(parts: Path, names: Iterable[str]) -> list[Path]:
    """List the files of these modules and of those that they need, in the order of loading."""
    modprobe = ("modprobe", "--dirname", parts, "--set-version", version(parts), "--config", "/dev/null")
    lines = output(*modprobe, "--show-depends", "--all", *names).splitlines()
    return list(dict.fromkeys(Path(line.split()[1]) for line in lines if line.startswith("insmod ")))


def copy_modules(parts: Path, root: Path) -> None:
    """Copy the wanted modules into `root`, uncompressed so that they load sooner."""
    folder = parts / "usr/lib/modules" / version(parts)
    target = root / folder.relative_to(parts)
    paths = [str(path.relative_to(folder / "kernel")) for path in folder.rglob("*.ko.xz")]
    wanted = {
        Path(path).name.partition(".")[0] for each in WANTED_MODULES.split() for path in fnmatch.filter(paths, each)
    }
    for module in with_dependencies(parts, sorted({*EARLY_MODULES, *wanted})):
        put(
            target / module.resolve().relative_to(folder.resolve()).with_suffix(""),
            lzma.decompress(module.read_bytes()),
        )
    for name in ("modules.order", "modules.builtin", "modules.builtin.modinfo"):
        shutil.copy(folder / name, target)
    index_modules(root)


def make_initramfs(parts: Path, files: Mapping[str, bytes], target: Path) -> None:
    """Pack busybox, the early modules and `files` into an uncompressed cpio archive."""
    tree = fresh(target.with_suffix(".tree"))
    for folder in ("dev", "proc", "sys", "root"):
        (tree / folder).mkdir()
    put(tree / "bin/busybox", (parts / "usr/bin/busybox").read_bytes(), 0o755)
    link(tree / "bin/sh", "busybox")
    for number, module in enumerate(with_dependencies(parts, EARLY_MODULES)):
        put(tree / f"modules/{number:02}-{module.stem}", lzma.decompress(module.read_bytes()))
    for name, content in files.items():
        put(tree / name, content, 0o755)
    names = "\n".join(sorted(str(path.relative_to(tree)) for path in tree.rglob("*")))
    target.unlink(missing_ok=True)
    with target.open("wb") as archive:
        run("cpio", "--quiet", "--create", "--format=newc", input=names.encode(), stdout=archive, cwd=tree)
    shutil.rmtree(tree)
