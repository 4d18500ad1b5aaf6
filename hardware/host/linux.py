"""The computer under the cabinet: systemd's watchdog, the board's health, its power and its clock.

systemd hears plain datagrams on $NOTIFY_SOCKET. Power and clock go through logind and timedated, which ask polkit,
so the cabinet needs no privilege of its own; the installer's polkit rule says yes.
"""

import contextlib
import os
import socket
import threading
from pathlib import Path

from hardware.errors import HardwareError
from hardware.host.clock import set_clock
from hardware.host.programs import run_program
from hardware.ports import NS_PER_SECOND, Health, PowerAction

FEED_EVERY_NS = NS_PER_SECOND
VOLTAGE_CHECK_SECONDS = 1.0  # the kernel keeps its alarm up for only two
STILL_STARTING = b"\nEXTEND_TIMEOUT_USEC=30000000"  # waiting for a monitor is no hang, however long it takes

_POWER_VERBS = {PowerAction.RESTART: "reboot", PowerAction.SHUT_DOWN: "poweroff"}


class LinuxHost:
    def __init__(self, in_cabinet: bool, sysfs: Path = Path("/sys")) -> None:
        """Outside a cabinet, power and clock requests are refused, so that a desktop is never switched off."""
        self._in_cabinet = in_cabinet
        self._sysfs = sysfs
        self._notifier = _Notifier(address) if (address := os.environ.get("NOTIFY_SOCKET")) else None
        self._fed_ns: int | None = None
        self._ready = False
        self.voltage_dips = 0
        self._closing = threading.Event()
        if in_cabinet:
            threading.Thread(target=self._watch_voltage, name="voltage", daemon=True).start()

    def close(self) -> None:
        self._closing.set()

    def announce_ready(self) -> None:
        if self._notifier and not self._ready:
            self._ready = True
            self._notifier.send(b"READY=1")

    def feed_watchdog(self, now_ns: int) -> None:
        if self._notifier and (self._fed_ns is None or now_ns - self._fed_ns >= FEED_EVERY_NS):
            self._fed_ns = now_ns
            self._notifier.send(b"WATCHDOG=1" + (b"" if self._ready else STILL_STARTING))

    def health(self) -> Health:
        return Health(under_voltage(self._sysfs), celsius(self._sysfs))

    def power(self, action: PowerAction) -> None:
        self._require_cabinet("restart or shut down")
        run_program("systemctl", "--no-ask-password", _POWER_VERBS[action])

    def set_clock(self, unix_seconds: int) -> None:
        self._require_cabinet("set the clock")
        set_clock(unix_seconds)

    def _watch_voltage(self) -> None:
        was_low = False
        while not self._closing.wait(VOLTAGE_CHECK_SECONDS):
            low = under_voltage(self._sysfs)
            self.voltage_dips += low and not was_low
            was_low = low

    def _require_cabinet(self, action: str) -> None:
        if not self._in_cabinet:
            raise HardwareError(f"only a cabinet (display kmsdrm or fbdev) may {action}")


def under_voltage(sysfs: Path) -> bool:
    """Return whether the Pi's rpi_volt sensor reports a low supply voltage. Other boards have no such sensor."""
    sensors = (sysfs / "class/hwmon").glob("hwmon*")
    return any(
        read_kernel_file(sensor / "name") == "rpi_volt" and read_kernel_file(sensor / "in0_lcrit_alarm") == "1"
        for sensor in sensors
    )


def celsius(sysfs: Path) -> int | None:
    try:
        return round(int(read_kernel_file(sysfs / "class/thermal/thermal_zone0/temp")) / 1000)
    except ValueError:
        return None


class _Notifier:
    def __init__(self, address: str) -> None:
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM | socket.SOCK_NONBLOCK)

    def send(self, message: bytes) -> None:
        with contextlib.suppress(OSError):  # a busy or absent systemd is no reason to drop a frame
            self._socket.sendto(message, self._address)


def read_kernel_file(path: Path) -> str:
    """Return the text of a file under /sys or /proc, or an empty string if it cannot be read."""
    try:
        return path.read_text(errors="replace").strip()
    except OSError:
        return ""
