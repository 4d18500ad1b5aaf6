import grp
import json
import os
import time
from types import SimpleNamespace

import pytest

from cabinet.cli import doctor as command
from cabinet.cli.main import main
from hardware import gpio_chip
from hardware.display import framebuffer, kmsdrm
from hardware.host import checkup
from hardware.host.checkup import Account, Checkup, Status, file_system
from hardware.wiring.model import AcceptorKind, CcTalkWiring, CoinWiring, DisplayWiring, InputPin, Wiring
from tests.hardware.sound_cards import HDMI, JACK, plug_in

STRANGER = Account("cabinet", 54321, frozenset())
OURSELVES = Account("us", os.geteuid(), frozenset())


class Machine:
    """A folder that stands for the root of a Pi."""

    def __init__(self, root):
        self.root = root

    def has(self, place, text="", mode=0o666):
        path = self.root / place
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        path.chmod(mode)
        return path

    def links(self, place, target):
        (self.root / place).parent.mkdir(parents=True, exist_ok=True)
        (self.root / place).symlink_to(target)

    def says(self, check, status, words="", *, kind="kmsdrm", account=STRANGER, **wiring):
        finding = getattr(Checkup(Wiring(**wiring), kind, self.root / "data", account, self.root), check)()
        assert (finding.status, words in f"{finding.detail} {finding.remedy}") == (status, True), finding
        assert bool(finding.remedy) == (status != Status.OK)


@pytest.fixture
def pi(tmp_path, monkeypatch):
    monkeypatch.setattr(kmsdrm, "CARDS", tmp_path / "dev/dri")
    monkeypatch.setattr(kmsdrm, "CONNECTORS", tmp_path / "sys/class/drm")
    monkeypatch.setattr(framebuffer, "DESCRIPTIONS", tmp_path / "sys/class/graphics")
    monkeypatch.setattr(gpio_chip, "DEVICES", tmp_path / "dev")
    monkeypatch.setattr(gpio_chip, "BOARD_MODEL", tmp_path / "model")
    monkeypatch.setattr(command, "SYSTEM", tmp_path)
    return Machine(tmp_path)


def test_no_card_no_monitor_and_no_permission_are_told_apart(pi):
    pi.says("display", "fault", "dtoverlay=vc4-kms-v3d")
    pi.has("dev/dri/card1", mode=0o660)
    pi.has("sys/class/drm/card1-HDMI-A-1/status", "disconnected\n")
    pi.says("display", "fault", "no monitor")
    pi.has("sys/class/drm/card1-HDMI-A-1/status", "connected\n")
    pi.says("display", "fault", "group video")
    pi.says("display", "ok", "HDMI-A-1", account=STRANGER._replace(gids={(pi.root / "dev/dri/card1").stat().st_gid}))


def test_a_panel_must_be_there_and_16_or_32_bits_deep(pi):
    panel = {"kind": "fbdev", "display": DisplayWiring("fbdev", str(pi.root / "dev/fb1"))}
    pi.says("display", "fault", "overlay", **panel)
    pi.has("dev/fb1")
    pi.says("display", "fault", "not a framebuffer", **panel)
    pi.has("sys/class/graphics/fb1/virtual_size", "320,240\n")
    pi.has("sys/class/graphics/fb1/stride", "640\n")
    pi.has("sys/class/graphics/fb1/bits_per_pixel", "8\n")
    pi.says("display", "fault", "fbset", **panel)
    pi.has("sys/class/graphics/fb1/bits_per_pixel", "16\n")
    pi.says("display", "ok", "16 bits", **panel)


def test_missing_libraries_are_named_by_their_packages(pi, monkeypatch):
    monkeypatch.setattr(kmsdrm, "can_load", lambda library: library != "libgbm.so.1")
    pi.says("libraries", "fault", "apt-get install libgbm1 libgl1-mesa-dri")
    pi.says("libraries", "ok", "pygame-ce 2.", kind="fbdev")
    monkeypatch.setattr(checkup, "_versions", lambda: {"pygame": "2.1.2"})
    pi.says("libraries", "fault", "same import name")


def test_missing_groups_are_named(pi, monkeypatch):
    groups = [SimpleNamespace(gr_name=name, gr_gid=gid) for gid, name in enumerate(checkup.GROUPS)]
    monkeypatch.setattr(grp, "getgrall", lambda: groups)
    pi.says("groups", "fault", "usermod -aG gpio,dialout ana", account=Account("ana", 1000, frozenset(range(4))))
    pi.says("groups", "ok", account=Account("ana", 1000, frozenset(range(6))))


def test_pins_need_a_chip_a_real_lgpio_and_permission(pi, monkeypatch):
    wired = {"pins": {"a": InputPin(24)}}
    pi.says("gpio", "ok", "no pins")
    pi.says("gpio", "warning", "no Raspberry Pi", **wired)
    pi.has("model", "Raspberry Pi 5 Model B")
    pi.says("gpio", "fault", "set gpio.chip", **wired)
    chip = pi.has("dev/gpiochip4", mode=0o600)
    monkeypatch.setattr(gpio_chip, "find_chip", lambda wanted: 4)
    monkeypatch.setattr(checkup, "_versions", lambda: {"lgpio": "0.0.0.2"})
    pi.says("gpio", "fault", "lgpio 0.2.2", **wired)
    monkeypatch.setattr(checkup, "_versions", lambda: {"adafruit-lgpio": "0.2.2.0"})
    pi.says("gpio", "fault", "group gpio", **wired)
    chip.chmod(0o666)
    pi.says("gpio", "ok", "gpiochip4", **wired)


def test_a_serial_port_must_be_there_free_and_best_named_for_good(pi):
    def on(port):
        return {"coins": CoinWiring(AcceptorKind.CCTALK, cctalk=CcTalkWiring(port))}

    pi.links("dev/serial/by-id/usb-FTDI", pi.has("dev/ttyUSB1"))
    pi.says("serial", "fault", "usb-FTDI", **on("/dev/ttyUSB0"))
    pi.says("serial", "warning", "usb-FTDI", **on("/dev/ttyUSB1"))
    pi.says("serial", "ok", **on("/dev/serial/by-id/usb-FTDI"))
    pi.links("dev/serial0", pi.has("dev/ttyS0", mode=0o600))
    pi.says("serial", "fault", "dialout", **on("/dev/serial0"))
    pi.has("proc/cmdline", "quiet console=ttyS0,115200 console=tty1")
    pi.says("serial", "fault", "raspi-config", **on("/dev/serial0"))


def test_no_sound_card_is_only_a_warning(pi):
    pi.says("sound", "warning", "silent")
    pi.has("dev/snd/pcmC0D0p")
    pi.says("sound", "ok", "nothing is playing")


def test_the_doctor_names_the_card_in_use_and_a_chosen_one_that_is_missing(pi, capsys):
    def sound():
        main(["doctor", "--json", "--data", str(pi.root / "data")])
        return next(line for line in json.loads(capsys.readouterr().out) if line["check"] == "sound")

    pi.has("dev/snd/pcmC0D0p")
    plug_in(pi.root, JACK, HDMI)
    pi.has("proc/asound/card0/pcm0p/sub0/status", "closed\n")
    pi.has("proc/asound/card1/pcm0p/sub0/status", "state: RUNNING\n")
    assert sound()["detail"] == "playing on vc4hdmi0; sound.output is auto, which tries vc4hdmi0, Headphones, default"
    assert main(["settings", "set", "sound.output", "Device", "--data", str(pi.root / "data")]) == 0
    assert "connect Device" in sound()["remedy"]


@pytest.mark.parametrize(("system", "status"), [("overlay", "fault"), ("tmpfs", "fault"), ("ext4", "ok")])
def test_storage_that_forgets_is_a_fault(pi, system, status):
    pi.has("proc/self/mounts", f"x / {system} rw 0 0\n")
    pi.says("storage", status, system, account=OURSELVES)


def test_the_deepest_and_latest_mount_counts(tmp_path):
    mounts = f"a / overlay\nb {tmp_path}/my\\040data tmpfs\nc {tmp_path}/my\\040data ext4\nd {tmp_path}/my vfat\n"
    assert file_system(tmp_path / "my data/decks", mounts) == "ext4"
    assert file_system(tmp_path / "mydata", mounts) == "overlay"


def test_a_full_disk_a_read_only_one_and_roots_files_are_faults(pi, monkeypatch):
    pi.has("data/store", mode=0o644).parent.chmod(0o777)
    pi.says("storage", "fault", "data/store")
    monkeypatch.setattr(os, "statvfs", lambda path: SimpleNamespace(f_bavail=512, f_frsize=4096, f_flag=0))
    pi.says("storage", "fault", "only 2 MiB")
    monkeypatch.setattr(os, "statvfs", lambda path: SimpleNamespace(f_bavail=0, f_frsize=1, f_flag=os.ST_RDONLY))
    pi.says("storage", "fault", "read-only")


def test_a_clock_needs_a_battery_or_a_network(pi, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 1_000_000)
    pi.says("clock", "fault", "1970")
    monkeypatch.setattr(time, "time", lambda: 1_900_000_000)
    pi.has("sys/class/rtc/rtc0/since_epoch", "35\n")
    pi.says("clock", "warning", "battery")
    pi.has("sys/class/rtc/rtc0/since_epoch", "1900000001\n")
    pi.says("clock", "ok", "own clock")
    pi.has("run/systemd/timesync/synchronized")
    pi.says("clock", "ok", "network")


def test_heat_is_a_warning_and_a_weak_supply_a_fault(pi):
    pi.has("sys/class/thermal/thermal_zone0/temp", "83000")
    pi.says("power", "warning", "83 C")
    pi.has("sys/class/hwmon/hwmon1/name", "rpi_volt")
    pi.has("sys/class/hwmon/hwmon1/in0_lcrit_alarm", "1")
    pi.says("power", "fault", "supply")


def test_the_service_must_be_installed_enabled_running_and_alone(pi):
    pi.says("service", "warning", "make install")
    unit = pi.has("etc/systemd/system/cabinet.service")
    pi.says("service", "fault", "systemctl enable")
    pi.links("etc/systemd/system/multi-user.target.wants/cabinet.service", unit)
    pi.says("service", "warning", "not running")
    (pi.root / "run/cabinet").mkdir(parents=True)
    pi.says("service", "ok")
    pi.links("etc/systemd/system/display-manager.service", "lightdm.service")
    pi.says("service", "fault", "set-default")


def doctor(pi, capsys, wiring):
    code = main(["doctor", "--json", "--data", str(pi.root / "data"), "--config", str(pi.has("wiring.toml", wiring))])
    said = capsys.readouterr()
    return code, {finding["check"]: finding for finding in json.loads(said.out)}, said.err


def test_the_doctor_exits_1_on_a_fault_and_makes_no_data_folder(pi, capsys):
    code, findings, _ = doctor(pi, capsys, '[display]\nkind = "kmsdrm"')
    assert (code, findings["display"]["status"]) == (1, "fault")
    assert {"libraries", "groups", "gpio", "serial", "sound", "storage", "clock"} < findings.keys()
    assert not (pi.root / "data").exists()


def test_a_broken_wiring_file_is_named_and_the_rest_still_checked(pi, capsys):
    code, findings, complaint = doctor(pi, capsys, "[pins]\nup = 0")
    assert (code, findings["wiring"]["status"], complaint.count("\n")) == (2, "fault", 1)
    assert "pins.up" in complaint and "storage" in findings


@pytest.mark.parametrize("variable", ["DISPLAY", "WAYLAND_DISPLAY"])
def test_an_installed_cabinet_is_judged_without_the_callers_desktop(pi, capsys, monkeypatch, variable):
    def display_and_libraries(wiring):
        monkeypatch.setenv(variable, "desktop")
        findings = doctor(pi, capsys, wiring)[1]
        return findings["display"]["detail"], findings["libraries"]["status"]

    pi.has("dev/dri/card1")
    pi.has("sys/class/drm/card1-HDMI-A-1/status", "connected\n")
    assert display_and_libraries("") == ("a window on this desktop", "ok")
    pi.has("etc/systemd/system/cabinet.service")
    assert display_and_libraries("") == ("KMSDRM on card1-HDMI-A-1", "fault")
    assert "there is no desktop" in display_and_libraries('display.kind = "window"')[0]


def test_a_folder_is_volatile_on_tmpfs_but_not_on_a_disk_or_where_mounts_are_unknown(tmp_path, monkeypatch):
    for mounts, volatile in {"x / tmpfs rw": True, "x / ext4 rw": False, "": False}.items():
        monkeypatch.setattr(checkup, "read_kernel_file", lambda _, table=mounts: table)
        assert checkup.is_volatile(tmp_path) is volatile
