import os
import socket
import time

import pytest

from hardware.errors import HardwareError
from hardware.host import clock
from hardware.host.linux import LinuxHost
from hardware.ports import Health, PowerAction
from tests.systemd.programs import Programs

SECOND_NS = 1_000_000_000


@pytest.fixture(autouse=True)
def programs(tmp_path, monkeypatch):
    monkeypatch.delenv("NOTIFY_SOCKET", raising=False)
    return Programs(tmp_path / "bin", monkeypatch)


@pytest.fixture(params=["path", "abstract"])
def heard(request, tmp_path, monkeypatch):
    """Stands where systemd listens, and gives the messages since it was last asked."""
    monkeypatch.chdir(tmp_path)
    name = "notify" if request.param == "path" else f"@cabinet-test-{os.getpid()}"
    monkeypatch.setenv("NOTIFY_SOCKET", name)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM | socket.SOCK_NONBLOCK) as listener:
        listener.bind(name.replace("@", "\0"))

        def messages():
            try:
                return [listener.recv(100).decode(), *messages()]
            except BlockingIOError:
                return []

        yield messages


def test_ready_is_said_once_and_the_watchdog_fed_once_a_second(heard):
    computer = LinuxHost(True)
    computer.announce_ready()
    computer.announce_ready()
    for tick in range(150):
        computer.feed_watchdog(tick * SECOND_NS // 60)
    assert heard() == ["READY=1", "WATCHDOG=1", "WATCHDOG=1", "WATCHDOG=1"]


def test_waiting_for_a_monitor_puts_off_the_start_limit(heard):
    LinuxHost(True).feed_watchdog(0)
    assert heard() == ["WATCHDOG=1\nEXTEND_TIMEOUT_USEC=30000000"]


def test_a_systemd_that_does_not_listen_holds_up_nothing(heard):
    computer = LinuxHost(True)
    for second in range(2000):
        computer.feed_watchdog(second * SECOND_NS)
    assert 0 < len(heard()) < 2000


def test_health_is_the_firmwares_alarm_and_the_first_thermal_zone(tmp_path):
    def sense(place, text):
        path = tmp_path / "class" / place
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    computer = LinuxHost(True, tmp_path)
    assert computer.health() == Health(False, None)
    sense("hwmon/hwmon0/name", "some_hat\n")
    sense("hwmon/hwmon0/in0_lcrit_alarm", "1\n")
    sense("hwmon/hwmon1/name", "rpi_volt\n")
    sense("hwmon/hwmon1/in0_lcrit_alarm", "0\n")
    sense("thermal/thermal_zone0/temp", "61834\n")
    assert computer.health() == Health(False, 62)
    sense("hwmon/hwmon1/in0_lcrit_alarm", "1\n")
    sense("thermal/thermal_zone0/temp", "")
    assert computer.health() == Health(True, None)


def test_a_desktop_is_never_powered_off_and_keeps_its_clock(programs):
    programs.add("systemctl", "busctl")
    for action in PowerAction:
        with pytest.raises(HardwareError, match="only a cabinet"):
            LinuxHost(False).power(action)
    with pytest.raises(HardwareError, match="only a cabinet"):
        LinuxHost(False).set_clock(2_000_000_000)
    assert programs.calls == []


def test_a_cabinet_restarts_and_shuts_down_through_logind(programs):
    programs.add("systemctl")
    LinuxHost(True).power(PowerAction.RESTART)
    LinuxHost(True).power(PowerAction.SHUT_DOWN)
    assert programs.calls == ["systemctl --no-ask-password reboot", "systemctl --no-ask-password poweroff"]


def test_a_missing_or_refusing_program_is_one_line(programs):
    with pytest.raises(HardwareError, match="cannot run systemctl"):
        LinuxHost(True).power(PowerAction.RESTART)
    programs.add("systemctl", script="printf 'Access\\ndenied\\n' >&2; exit 1")
    with pytest.raises(HardwareError, match=r"^systemctl refused: Access denied$"):
        LinuxHost(True).power(PowerAction.RESTART)


def timedated(programs, ntp, synchronized="false", set_time=":"):
    answers = f"*NTP) echo b {ntp};; *NTPSynchronized) echo b {synchronized};; *SetTime*) {set_time};;"
    programs.add("busctl", script=f'case "$*" in {answers} esac')
    return lambda: [call[call.index("Set") :] for call in programs.calls if "Set" in call]


def test_the_clock_is_set_in_microseconds_whatever_the_time_zone(programs):
    calls = timedated(programs, ntp="false")
    LinuxHost(True).set_clock(2_000_000_000)
    assert calls() == ["SetTime xbb 2000000000000000 false false"]


@pytest.mark.parametrize(
    ("shift_seconds", "saved_ahead_seconds", "afterwards"),
    [(3600, 3600, ["SetNTP bb true false"]), (-3600, 3600, []), (-3600, -1, ["SetNTP bb true false"])],
)
def test_network_time_comes_back_on_unless_the_saved_time_would_undo_the_change(
    programs, monkeypatch, tmp_path, shift_seconds, saved_ahead_seconds, afterwards
):
    monkeypatch.setattr(clock, "SAVED_TIME", tmp_path / "clock")
    monkeypatch.setattr(clock, "SAVE_SECONDS", 0)
    clock.SAVED_TIME.touch()
    os.utime(clock.SAVED_TIME, (0, time.time() + saved_ahead_seconds))
    calls, wanted = timedated(programs, ntp="true"), int(time.time()) + shift_seconds
    LinuxHost(True).set_clock(wanted)
    assert calls() == ["SetNTP bb false false", f"SetTime xbb {wanted}000000 false false", *afterwards]


def test_a_refused_clock_leaves_network_time_on(programs, monkeypatch):
    monkeypatch.setattr(clock, "NTP_STOP_SECONDS", 0)
    calls = timedated(programs, ntp="true", set_time="echo no >&2; exit 1")
    with pytest.raises(HardwareError, match="busctl refused: no"):
        LinuxHost(True).set_clock(1_000_000_000)
    assert calls()[-1] == "SetNTP bb true false"


def test_a_clock_that_the_network_sets_is_left_alone(programs):
    calls = timedated(programs, ntp="true", synchronized="true")
    with pytest.raises(HardwareError, match="time zone"):
        LinuxHost(True).set_clock(2_000_000_000)
    assert calls() == []
