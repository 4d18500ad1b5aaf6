"""Sets the system's clock through timedated. This is slow, so it must not run on the frame thread."""

import time
from contextlib import suppress
from pathlib import Path

from hardware.errors import HardwareError
from hardware.host.programs import run_program

NTP_SWITCH_SECONDS = 90  # systemd reloads all its units for it
NTP_STOP_TRIES = 10
NTP_STOP_SECONDS = 0.3
# systemd moves the clock forward to this file's date at boot. cabinet-clock.timer makes the file follow the clock.
SAVED_TIME = Path("/var/lib/systemd/timesync/clock")
SAVE_TRIES = 20
SAVE_SECONDS = 0.25

_TIMEDATED = ("org.freedesktop.timedate1", "/org/freedesktop/timedate1", "org.freedesktop.timedate1")


def set_clock(unix_seconds: int) -> None:
    if not _clock_property("NTP"):
        _set_time(unix_seconds)
    elif _clock_property("NTPSynchronized"):
        raise HardwareError("the network sets this clock; if the hour is wrong, change the time zone")
    else:
        _set_time_around_ntp(unix_seconds)


def _clock_property(name: str) -> bool:
    return run_program("busctl", "get-property", *_TIMEDATED, name) == "b true"


def _switch_ntp(on: bool) -> None:
    call = ("busctl", "call", f"--timeout={NTP_SWITCH_SECONDS}", *_TIMEDATED)
    run_program(*call, "SetNTP", "bb", str(on).lower(), "false", seconds=NTP_SWITCH_SECONDS)


def _set_time_around_ntp(unix_seconds: int) -> None:
    """Set the time with network time switched off, since timedated refuses while it is on, even with no network.

    It goes back on afterwards, so that a cabinet which gets a network corrects itself. After a step back that must
    wait until the saved time has followed, or timesyncd would at once return to it.
    """
    backwards, done = unix_seconds < time.time(), False
    try:
        _switch_ntp(False)
        _set_time_once_ntp_stops(unix_seconds)
        done = True
    finally:
        if not (done and backwards) or _saved_time_follows():
            _switch_ntp(True)


def _saved_time_follows() -> bool:
    for _ in range(SAVE_TRIES):
        with suppress(OSError):
            if SAVED_TIME.stat().st_mtime <= time.time():
                return True
        time.sleep(SAVE_SECONDS)
    return False


def _set_time(unix_seconds: int) -> None:
    run_program("busctl", "call", *_TIMEDATED, "--", "SetTime", "xbb", str(unix_seconds * 1_000_000), "false", "false")


def _set_time_once_ntp_stops(unix_seconds: int) -> None:
    for _ in range(NTP_STOP_TRIES - 1):
        try:
            return _set_time(unix_seconds)
        except HardwareError:
            time.sleep(NTP_STOP_SECONDS)
    return _set_time(unix_seconds)
