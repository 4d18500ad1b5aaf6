"""The computer under the cabinet: systemd's watchdog, the board's health, its power and its clock.

systemd hears plain datagrams on $NOTIFY_SOCKET. Power and clock go through logind and timedated, which ask polkit,
so the cabinet needs no privilege of its own; the installer's polkit rule says yes.
"""

import contextlib
import os
import time
from pathlib import Path

from hardware.errors import HardwareError
from hardware.ports import Health, Host, PowerAction
from hardware.programs import ask

FEED_EVERY_NS = 1_000_000_000
STILL_STARTING = b"\nEXTEND_TIMEOUT_USEC=30000000"  # waiting for a monitor is no hang, however long it takes
NTP_SWITCH_SECONDS = 90  # systemd reloads all its units for it
NTP_STOP_TRIES = 10
NTP_STOP_SECONDS = 0.3

_POWER_VERBS = {PowerAction.RESTART: "reboot", PowerAction.SHUT_DOWN: "poweroff"}
_TIMEDATED = ("org.freedesktop.timedate1", "/org/freedesktop/timedate1", "org.freedesktop.timedate1")


def open_host(in_cabinet: bool) -> Host:
    """Only a cabinet may be powered off or have its clock set: a window on a desktop must never do either."""
    return LinuxHost(in_cabinet)


class LinuxHost:
    def __init__(self, in_cabinet: bool, sysfs: Path = Path("/sys")) -> None:
        self._in_cabinet = in_cabinet
        self._sysfs = sysfs
        self._notifier = _Notifier(address) if (address := os.environ.get("NOTIFY_SOCKET")) else None
        self._fed_ns: int | None = None
        self._ready = False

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
        ask("systemctl", "--no-ask-password", _POWER_VERBS[action])

    def set_clock(self, unix_seconds: int) -> None:
        self._require_cabinet("set the clock")
        if not _clock_is("NTP"):
            _set_time(unix_seconds)
        elif _clock_is("NTPSynchronized"):
            raise HardwareError("the network sets this clock; if the hour is wrong, change the time zone")
        else:
            _set_time_around_ntp(unix_seconds)

    def _require_cabinet(self, deed: str) -> None:
        if not self._in_cabinet:
            raise HardwareError(f"only a cabinet (display kmsdrm or fbdev) may {deed}")


def under_voltage(sysfs: Path) -> bool:
    """What the Pi's firmware says, through the kernel's rpi_volt sensor. Other boards have none."""
    sensors = (sysfs / "class/hwmon").glob("hwmon*")
    return any(
        kernel_says(sensor / "name") == "rpi_volt" and kernel_says(sensor / "in0_lcrit_alarm") == "1"
        for sensor in sensors
    )


def celsius(sysfs: Path) -> int | None:
    try:
        return round(int(kernel_says(sysfs / "class/thermal/thermal_zone0/temp")) / 1000)
    except ValueError:
        return None


class _Notifier:
    def __init__(self, address: str) -> None:
        import socket

        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM | socket.SOCK_NONBLOCK)

    def send(self, message: bytes) -> None:
        with contextlib.suppress(OSError):  # a busy or absent systemd is no reason to drop a frame
            self._socket.sendto(message, self._address)


def kernel_says(path: Path) -> str:
    """A file under /sys or /proc; empty if this machine has no such thing."""
    try:
        return path.read_text(errors="replace").strip()
    except OSError:
        return ""


def _clock_is(quality: str) -> bool:
    return ask("busctl", "get-property", *_TIMEDATED, quality) == "b true"


def _switch_ntp(on: bool) -> None:
    call = ("busctl", "call", f"--timeout={NTP_SWITCH_SECONDS}", *_TIMEDATED)
    ask(*call, "SetNTP", "bb", str(on).lower(), "false", seconds=NTP_SWITCH_SECONDS)


def _set_time_around_ntp(unix_seconds: int) -> None:
    """timedated refuses while network time is on, even with no network.

    It goes back on afterwards, so that a cabinet which gets a network corrects itself. But not after a step back:
    timesyncd would at once return to the latest time it has seen.
    """
    backwards, done = unix_seconds < time.time(), False
    try:
        _switch_ntp(False)
        _set_time_once_ntp_stops(unix_seconds)
        done = True
    finally:
        if not (done and backwards):
            _switch_ntp(True)


def _set_time(unix_seconds: int) -> None:
    ask("busctl", "call", *_TIMEDATED, "--", "SetTime", "xbb", str(unix_seconds * 1_000_000), "false", "false")


def _set_time_once_ntp_stops(unix_seconds: int) -> None:
    for _ in range(NTP_STOP_TRIES - 1):
        try:
            return _set_time(unix_seconds)
        except HardwareError:
            time.sleep(NTP_STOP_SECONDS)
    return _set_time(unix_seconds)
