"""The sound output, the screen's shape, under-voltage and waking, as the operator meets them."""

import time

from hardware.host import linux as host
from hardware.ports import SoundCard, SoundStatus
from tests.service.at_the_menu import Operator

CARDS = (
    SoundCard("Device", "USB PnP Sound Device", "usb"),
    SoundCard("vc4hdmi1", "vc4-hdmi-1", "hdmi"),
    SoundCard("Headphones", "bcm2835 Headphones", "jack"),
)


def test_an_output_is_picked_by_name_tested_and_kept(switch_on):
    cabinet = switch_on()
    speaker, operator = cabinet.rig.speaker, Operator(cabinet)
    speaker.status = SoundStatus(cards=CARDS)
    operator.enter("settings", "sound", "sound.output").point("output.vc4hdmi1")
    assert "HDMI 1" in operator.sees()
    speaker.played.clear()
    operator.tap("a")
    assert (speaker.status.wanted, list(speaker.played)) == ("vc4hdmi1", ["record"])
    assert switch_on().rig.speaker.status.wanted == "vc4hdmi1"


def test_a_silent_cabinet_is_an_alert_until_sound_is_back(cabinet, operator):
    cabinet.rig.speaker.status = SoundStatus(fault="silent")
    assert "No sound" in operator.enter("status").sees()
    cabinet.rig.speaker.status = SoundStatus()
    cabinet.wait(2)
    assert "No sound" not in operator.sees()


def test_the_screens_shape_is_a_setting(cabinet):
    assert cabinet.set(screen__shape="16:9").rig.display.canvas.size == (426, 240)


def test_a_dip_in_voltage_during_attract_is_remembered_after_a_restart(switch_on, tmp_path, monkeypatch):
    sensor = tmp_path / "class/hwmon/hwmon1"
    sensor.mkdir(parents=True)
    (sensor / "name").write_text("rpi_volt\n")
    (sensor / "in0_lcrit_alarm").write_text("1\n")
    monkeypatch.setattr(host, "VOLTAGE_CHECK_SECONDS", 0.001)
    computer = host.LinuxHost(True, tmp_path)
    monkeypatch.setattr("hardware.rig.LinuxHost", lambda _: computer)
    cabinet, deadline = switch_on(), time.monotonic() + 20
    while not computer.voltage_dips and time.monotonic() < deadline:
        time.sleep(0.001)
    (sensor / "in0_lcrit_alarm").write_text("0\n")
    cabinet.wait(62)
    monkeypatch.undo()
    assert "The voltage has dropped too low" in Operator(switch_on()).enter("status").sees()


def test_a_button_that_works_no_control_wakes_a_blank_screen(cabinet):
    def is_black():
        cabinet.status()
        return cabinet.rig.display.canvas.get_buffer().raw.strip(b"\0\xff") == b""

    cabinet.rig.controls.remap({"a": "gpio 25"})  # which leaves the switch on BCM 24 with no job
    cabinet.set(blank_minutes=5).supervisor.scene.idle_ticks = 5 * 60 * 60
    cabinet.wait(2)
    assert is_black()
    cabinet.press("a")
    assert not is_black()
