"""The checks behind `cabinet doctor`. They open no device and change nothing, so a running cabinet plays on."""

import os
import time
from collections.abc import Iterator
from enum import StrEnum
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from hardware import gpio_chip
from hardware.audio.cards import AUTO, card_named, find_cards, is_auto, playing_cards, rank_outputs
from hardware.display import framebuffer, kmsdrm, window
from hardware.errors import HardwareError
from hardware.host.linux import celsius, read_kernel_file, under_voltage
from hardware.ports import HOT_CELSIUS
from hardware.wiring.model import AcceptorKind, Wiring

SERVICE_USER = "cabinet"
UNITS = "etc/systemd/system"
GROUPS = ("video", "render", "input", "audio", "gpio", "dialout")
LIBRARIES = {"libudev.so.1": "libudev1", "libasound.so.2": "alsa-utils"}
VOLATILE_FILE_SYSTEMS = ("overlay", "tmpfs", "ramfs")
MIN_FREE_MIB = 100
EARLIEST_YEAR = 2025
DAY_SECONDS = 86_400
REINSTALL = "run `sudo make install` in the checkout"


class Status(StrEnum):
    OK = "ok"
    WARNING = "warning"  # the cabinet plays, but something is missing
    FAULT = "fault"


class Finding(NamedTuple):
    status: Status
    detail: str
    remedy: str = ""


def ok(detail: str) -> Finding:
    return Finding(Status.OK, detail)


def warning(detail: str, remedy: str) -> Finding:
    return Finding(Status.WARNING, detail, remedy)


def fault(detail: str, remedy: str) -> Finding:
    return Finding(Status.FAULT, detail, remedy)


def from_message(status: Status, message: str) -> Finding:
    """Make a finding from a driver's message, which has the form "cause: remedy"."""
    detail, _, remedy = message.partition(": ")
    return Finding(status, detail, remedy or "see docs/wiring.md")


class Account(NamedTuple):
    """The user that the cabinet runs as. Permissions are checked for it, not for whoever runs the doctor."""

    name: str
    uid: int
    gids: frozenset[int]

    def may_use(self, path: Path) -> bool:
        if self.uid == os.geteuid():
            return os.access(path, os.R_OK | os.W_OK)  # this also knows of a desktop's access lists
        found = path.stat()
        shift = 6 if found.st_uid == self.uid else 3 if found.st_gid in self.gids else 0
        return self.uid == 0 or found.st_mode >> shift & 0o6 == 0o6


def find_account(data: Path) -> Account:
    """Return the owner of the data folder, or the current user if there is no folder yet."""
    import pwd  # Windows has none

    uid = data.stat().st_uid if os.access(data, os.F_OK) else os.geteuid()
    try:
        user = pwd.getpwuid(uid)
    except KeyError:
        return Account(str(uid), uid, frozenset())
    return Account(user.pw_name, uid, frozenset(os.getgrouplist(user.pw_name, user.pw_gid)))


def is_installed(root: Path) -> bool:
    return os.access(root / UNITS / "cabinet.service", os.F_OK)


class Checkup:
    """The doctor's checks, one for each public method. `root` is where /dev, /proc, /sys and /etc are found."""

    def __init__(
        self, wiring: Wiring, kind: str, data: Path, account: Account, root: Path = Path("/"), sound_output: str = AUTO
    ) -> None:
        self._sound_output = sound_output
        self._wiring = wiring
        self._kind = kind
        self._data = data
        self._account = account
        self._root = root

    def display(self) -> Finding:
        if self._kind == "headless":
            return warning("the wiring file asks for no picture", 'set display.kind = "auto" in it')
        if self._kind == "fbdev":
            return self._framebuffer()
        if self._kind == "window" and window.desktop_drivers():
            return ok("a window on this desktop")
        if not (kmsdrm.cards() and kmsdrm.monitors()):
            return from_message(Status.FAULT, kmsdrm.explain("no display"))
        if self._kind == "window":
            return fault("the wiring file asks for a window, and there is no desktop", 'set display.kind = "auto"')
        card = kmsdrm.CARDS / kmsdrm.monitors()[0].partition("-")[0]
        return self._access_fault(card, "video") or ok(f"KMSDRM on {', '.join(kmsdrm.monitors())}")

    def libraries(self) -> Finding:
        versions = _versions()
        if "pygame" in versions:
            return fault("pygame is installed over pygame-ce, which has the same import name", REINSTALL)
        wanted = {**LIBRARIES, **(kmsdrm.LIBRARIES if self._kind == "kmsdrm" else {})}
        missing = [package for library, package in wanted.items() if not kmsdrm.can_load(library)]
        if self._kind == "kmsdrm" and not any(self._root.glob("usr/lib/*/dri/*_dri.so")):
            missing.append("libgl1-mesa-dri")
        if missing and self._kind in ("kmsdrm", "fbdev"):
            return fault(f"missing: {' '.join(missing)}", f"sudo apt-get install {' '.join(missing)}")
        return ok(", ".join(f"{name} {version}" for name, version in versions.items()))

    def groups(self) -> Finding:
        import grp  # Windows has none

        name = self._account.name
        if self._account.uid == 0 or self._kind not in ("kmsdrm", "fbdev"):
            return ok(f"{name} needs none here")
        gids = {group.gr_name: group.gr_gid for group in grp.getgrall()}
        if missing := [group for group in GROUPS if gids.get(group) not in self._account.gids]:
            by_hand = name != SERVICE_USER and all(group in gids for group in missing)
            remedy = f"sudo usermod -aG {','.join(missing)} {name}, then log in again" if by_hand else REINSTALL
            return fault(f"{name} is not in {', '.join(missing)}", remedy)
        return ok(f"{name} is in {', '.join(GROUPS)}")

    def gpio(self) -> Finding:
        if not self._wiring.used_pins():
            return ok("the wiring uses no pins")
        if self._wiring.chip is None and not gpio_chip.is_pi():
            return warning("this is no Raspberry Pi, so pins are not read", "use keys, or set gpio.chip in the wiring")
        try:
            chip = gpio_chip.DEVICES / f"gpiochip{gpio_chip.find_chip(self._wiring.chip)}"
        except HardwareError as error:
            return from_message(Status.FAULT, str(error))
        if not _has_lgpio():
            return fault("lgpio 0.2.2 or newer is not installed", REINSTALL)
        return self._access_fault(chip, "gpio") or ok(f"{len(self._wiring.used_pins())} pins on {chip}")

    def serial(self) -> Finding:
        coins = self._wiring.coins
        named = {AcceptorKind.SERIAL: coins.serial.port, AcceptorKind.CCTALK: coins.cctalk.port}.get(coins.acceptor)
        if named is None:
            return ok("the coin acceptor needs no serial port")
        port = self._root / named.lstrip("/")
        stable = sorted(self._root.glob("dev/serial/by-id/*"))
        if not os.access(port, os.F_OK):
            others = ", ".join(map(str, stable)) or "none"
            return fault(f"{named} is not there", f"plug the adapter in, or name another port; adapters here: {others}")
        for word in read_kernel_file(self._root / "proc/cmdline").split():
            console = self._root / "dev" / word.removeprefix("console=").partition(",")[0]
            if word.startswith("console=") and console.resolve() == port.resolve():
                return fault(f"{named} is the system's console", "turn the serial login off with `sudo raspi-config`")
        if refusal := self._access_fault(port, "dialout"):
            return refusal
        if better := [name for name in stable if name != port and name.resolve() == port.resolve()]:
            return warning(f"{named} may change its number when it is replugged", f"name it {better[0]}")
        return ok(f"{named}, for a {coins.acceptor} acceptor")

    def sound(self) -> Finding:
        outputs = sorted(self._root.glob("dev/snd/pcm*p"))
        if not outputs:
            return warning("there is no sound card, so play is silent", "plug one in, or enable it in config.txt")
        if refusal := self._access_fault(outputs[0], "audio"):
            return refusal
        wanted, cards, playing = self._sound_output, find_cards(self._root), playing_cards(self._root)
        order = [
            output.card.name if output.card else output.device for output in rank_outputs(wanted, cards, self._root)
        ]
        in_use = f"playing on {', '.join(playing)}" if playing else "nothing is playing"
        detail = f"{in_use}; sound.output is {wanted}, which tries {', '.join(order)}"
        chosen = card_named(wanted, cards)
        if not is_auto(wanted) and (chosen is None or (playing and chosen.name not in playing)):
            return warning(detail, f"connect {wanted}, or pick another output under Settings, Sound")
        return ok(detail)

    def storage(self) -> Finding:
        folder = next(folder for folder in (self._data, *self._data.parents) if os.access(folder, os.F_OK))
        system, space = file_system(folder, read_kernel_file(self._root / "proc/self/mounts")), os.statvfs(folder)
        free_mib = space.f_bavail * space.f_frsize >> 20
        if system in VOLATILE_FILE_SYSTEMS:
            remedy = "turn the overlay off with `sudo raspi-config`, or keep the data folder on a real partition"
            return fault(f"{self._data} is on {system}, so scores and books may be gone at power-off", remedy)
        if space.f_flag & os.ST_RDONLY:
            return fault(f"{self._data} is read-only", "a failing card does this: back up, then replace it")
        if free_mib < MIN_FREE_MIB:
            return fault(f"only {free_mib} MiB are free for {self._data}", "delete decks or other files")
        for path in (folder, *(folder.iterdir() if folder == self._data and os.access(folder, os.R_OK) else ())):
            if path.exists() and not self._account.may_use(path):
                name = self._account.name
                return fault(f"{name} may not write {path}", f"make {self._data} and all in it belong to {name}")
        return ok(f"{self._data} on {system}, {free_mib} MiB free")

    def clock(self) -> Finding:
        now = time.strftime("%Y-%m-%d %H:%M %Z", local := time.localtime(time.time()))
        if local.tm_year < EARLIEST_YEAR:
            return fault(f"it cannot be {now}", "set the date in the service menu, or connect a network")
        if (self._root / "run/systemd/timesync/synchronized").exists():
            return ok(f"{now}, from the network")
        # A Pi 5's clock starts at 1970 if it has no battery.
        kept = read_kernel_file(self._root / "sys/class/rtc/rtc0/since_epoch")
        if kept.isdecimal() and abs(int(kept) - time.time()) < DAY_SECONDS:
            return ok(f"{now}, from the board's own clock")
        remedy = "connect a network or fit a clock with a battery; until then the books' days are wrong, not their sums"
        return warning(f"{now}, and nothing is seen to keep the time while the power is off", remedy)

    def power(self) -> Finding:
        degrees = celsius(self._root / "sys")
        if under_voltage(self._root / "sys"):
            return fault("the supply's voltage is too low, which ruins SD cards", "use a stronger supply or cable")
        if degrees is not None and degrees >= HOT_CELSIUS:
            return warning(f"the processor is at {degrees} C, and slows down", "give it a heat sink and some air")
        return ok("no under-voltage reported" + ("" if degrees is None else f", {degrees} C"))

    def service(self) -> Finding:
        units = self._root / UNITS
        if not is_installed(self._root):
            return warning("the cabinet is not installed to start at power-on", f"for that, {REINSTALL}")
        if not (units / "multi-user.target.wants/cabinet.service").is_symlink():
            return fault("the service is disabled", "sudo systemctl enable cabinet")
        to_console = (units / "default.target").resolve().name == "multi-user.target"
        if (units / "display-manager.service").is_symlink() and not to_console:
            return fault("a desktop starts too, and takes the screen", "sudo systemctl set-default multi-user.target")
        if not (self._root / "run/cabinet").is_dir():  # systemd keeps it for as long as the service runs
            return warning("the cabinet is not running", "reboot; if it was, `journalctl -u cabinet -b` says why")
        return ok("running, and starts at power-on")

    def _framebuffer(self) -> Finding:
        device = Path(self._wiring.display.device)
        if not os.access(device, os.F_OK):
            return fault(f"{device} is not there", framebuffer.NO_DEVICE_ADVICE)
        try:
            bits = framebuffer.shape_of(device).bits
        except HardwareError as error:
            return from_message(Status.FAULT, str(error))
        return self._access_fault(device, "video") or ok(f"{device}, {bits} bits a pixel")

    def _access_fault(self, device: Path, group: str) -> Finding | None:
        if device.exists() and self._account.may_use(device):
            return None
        name = self._account.name
        return fault(f"{name} may not open {device}", f"{name} and {device} must both be in the group {group}")


def is_volatile(folder: Path) -> bool:
    """Return whether a folder is on a file system that forgets everything at power-off."""
    return file_system(folder, read_kernel_file(Path("/proc/self/mounts"))) in VOLATILE_FILE_SYSTEMS


def file_system(folder: Path, mounts: str) -> str:
    """Return the type of the file system that holds the folder: that of the deepest and latest mount."""
    holders = [mount for mount in _mounts(mounts) if folder.resolve().is_relative_to(mount[0])]
    return max(reversed(holders), key=lambda mount: len(mount[0]), default=("", "an unknown file system"))[1]


def _mounts(table: str) -> Iterator[tuple[str, str]]:
    for fields in map(str.split, table.splitlines()):
        if len(fields) > 2:
            yield fields[1].replace("\\040", " "), fields[2]


def _versions() -> dict[str, str]:
    names = ("pygame-ce", "pygame", "gpiozero", "lgpio", "adafruit-lgpio", "pyserial", "pillow")
    return {name: found.version for name in names for found in metadata.distributions(name=name)}


def _has_lgpio() -> bool:
    """Return whether a usable lgpio is installed, without importing it, which would create a pipe."""
    return any("lgpio" in name and not version.startswith(("0.0", "0.1")) for name, version in _versions().items())
