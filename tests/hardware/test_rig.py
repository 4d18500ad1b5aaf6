import os
import subprocess
import sys
from unittest.mock import MagicMock

import pygame
import pytest

from hardware import gpio_chip
from hardware.display import framebuffer, kmsdrm, window
from hardware.display.choice import choose_display
from hardware.errors import HardwareError
from hardware.mock_pins import MockPins
from hardware.ports import BIT, Coin
from hardware.rig import open_rig
from hardware.wiring.file import no_wiring
from hardware.wiring.model import InputPin
from tests.hardware.bench import Clock, PinBench, wiring_from

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="stands in for Linux's device folders")


@pytest.fixture(autouse=True)
def machine(tmp_path, monkeypatch):
    """A machine with no desktop, card, panel or header, until a test adds one."""
    for variable in ("DISPLAY", "WAYLAND_DISPLAY", "CABINET_WINDOW", "NOTIFY_SOCKET"):
        monkeypatch.delenv(variable, raising=False)
    places = {
        (kmsdrm, "CARDS"): "dri",
        (kmsdrm, "CONNECTORS"): "drm",
        (framebuffer, "DESCRIPTIONS"): "graphics",
        (gpio_chip, "DEVICES"): "dev",
        (gpio_chip, "BOARD_MODEL"): "model",
    }
    for (module, name), place in places.items():
        monkeypatch.setattr(module, name, tmp_path / place)

    def add(path, text=""):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text)

    return add


def test_two_simulated_rigs_share_nothing(tmp_path):
    one, other = PinBench(wiring_from(tmp_path)), PinBench(wiring_from(tmp_path))
    one.press("coin")
    one.rig.speaker.play("coin")
    one.rig.close()
    other.press("a")
    assert (one.presses, other.presses, other.coins, list(other.rig.speaker.played)) == (["coin"], ["a"], [], [])


def test_a_simulated_coin_reaches_a_pulse_acceptor(tmp_path):
    bench = PinBench(
        wiring_from(tmp_path, 'coins = { acceptor = "pulse", pulse = { cents = 20, normally = "closed" } }')
    )
    bench.press("coin")
    assert bench.coins == [Coin(20)]


def test_outputs_are_read_at_their_own_level_and_are_off_after_closing(tmp_path):
    rig = PinBench(wiring_from(tmp_path, 'outputs = { lockout = 13, lamp_a = { pin = 12, active = "low" } }')).rig
    assert [rig.output(name) for name in ("lockout", "a", "meter")] == [False] * 3
    rig.acceptor.accept(True)
    rig.outputs.light(BIT["a"])
    assert (rig.output("lockout"), rig.output("a"), rig.pins.pin(12).state) == (True, True, False)
    rig.close()
    assert (rig.output("lockout"), rig.output("a")) == (False, False)


@pytest.mark.parametrize("display", ["auto", "window"])
def test_with_no_display_it_says_what_to_do_and_never_runs_unseen(tmp_path, display):
    with pytest.raises(HardwareError, match=r"no display: .*--display headless"):
        open_rig(wiring_from(tmp_path), display, [], Clock())


def test_a_desktop_that_does_not_answer_is_no_display_either(tmp_path, monkeypatch):
    monkeypatch.setattr(window, "desktop_drivers", lambda: ["nothing"])
    with pytest.raises(HardwareError, match="cannot open a window"):
        open_rig(no_wiring(), "auto", [], Clock())
    assert os.environ["SDL_VIDEODRIVER"] == "dummy"


def test_a_window_opens_at_the_size_asked_and_its_canvas_follows_a_resize(tmp_path, monkeypatch):
    monkeypatch.setattr(window, "desktop_drivers", lambda: ["dummy"])
    monkeypatch.setenv("CABINET_WINDOW", "huge")
    with pytest.raises(HardwareError, match="CABINET_WINDOW must be like 800x480"):
        open_rig(no_wiring(), "window", [], Clock())
    monkeypatch.setenv("CABINET_WINDOW", "800x480")
    rig = open_rig(no_wiring(), "window", [], Clock())
    assert (rig.display.canvas.size, rig.display.in_cabinet) == ((400, 240), False)
    rig.display._window.size = (768, 1024)
    rig.display.present()
    assert rig.display.canvas.size == (256, 341)
    pygame.event.post(pygame.Event(pygame.QUIT))
    assert rig.controls.read(0).leave
    rig.close()


def test_auto_prefers_a_desktop_then_a_monitor_then_a_panel_then_waiting_for_a_monitor(tmp_path, machine, monkeypatch):
    wiring = wiring_from(tmp_path)
    machine("dri/card0")
    machine("graphics/fb0/name", "vc4drmfb\n")
    assert choose_display("auto", wiring) == "kmsdrm"
    machine("graphics/fb0/name", "fb_ili9341\n")
    assert choose_display("auto", wiring) == "fbdev"
    machine("drm/card0-HDMI-A-1/status", "connected\n")
    assert choose_display("auto", wiring) == "kmsdrm"
    monkeypatch.setenv("DISPLAY", ":99")
    assert choose_display("auto", wiring) == "window"


def test_the_command_line_beats_the_wiring_file_which_beats_auto(tmp_path):
    wiring = wiring_from(tmp_path, 'display.device = "/dev/fb1"')
    assert (choose_display("auto", wiring), choose_display("headless", wiring)) == ("fbdev", "headless")


def test_a_laptop_gets_mock_pins_with_nothing_held(tmp_path):
    rig = open_rig(wiring_from(tmp_path, 'pins.coin.normally = "closed"'), "headless", [], Clock())
    assert (rig.controls.read(0).held, rig.acceptor.faults, rig.display.fault) == (0, [], None)
    rig.close()


def test_a_pi_or_a_named_chip_never_falls_back_to_mock_pins(tmp_path, machine):
    with pytest.raises(HardwareError, match="no GPIO chip 3"):
        open_rig(wiring_from(tmp_path, "gpio.chip = 3"), "headless", [], Clock())
    machine("model", "Raspberry Pi 5 Model B\0")
    with pytest.raises(HardwareError, match="no GPIO chip for the Pi's header"):
        open_rig(wiring_from(tmp_path), "headless", [], Clock())
    open_rig(no_wiring(), "headless", [], Clock()).close()


def test_the_header_is_found_by_its_label_and_a_missing_lgpio_is_named(tmp_path, machine, monkeypatch):
    def chip_info(chip, request, buffer):
        return gpio_chip.CHIP_INFO.pack(b"", chip.read(), 54)

    monkeypatch.setattr("fcntl.ioctl", chip_info)
    for number, label in {0: "gpio-brcmstb", 4: "pinctrl-rp1", 10: "gpio-sim.0-node0"}.items():
        machine(f"dev/gpiochip{number}", label)
    assert [gpio_chip.find_chip(wanted) for wanted in (None, 0, "GPIO-sim.0-node0")] == [4, 0, 10]
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", None)
    monkeypatch.setenv("LG_WD", str(tmp_path))
    with pytest.raises(HardwareError, match="needs lgpio"):
        open_rig(wiring_from(tmp_path, "gpio.chip = 4"), "headless", [], Clock())


def test_a_pin_that_lgpio_calls_busy_at_closing_stops_nothing(tmp_path, machine, monkeypatch):
    lgpio = MagicMock(error=type("error", (Exception,), {}), **{"gpio_get_mode.return_value": 0})
    machine("dev/gpiochip0")
    monkeypatch.setattr("fcntl.ioctl", lambda chip, request, buffer: buffer)
    monkeypatch.setenv("LG_WD", str(tmp_path))
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    rig = open_rig(wiring_from(tmp_path, "gpio.chip = 0"), "headless", [], Clock())
    del sys.modules["gpiozero.pins.lgpio"]  # it is bound to this stand-in
    lgpio.gpio_claim_input.side_effect = lgpio.error("GPIO busy")
    rig.close()
    lgpio.gpiochip_close.assert_called_once()


@pytest.mark.parametrize(
    "text", ['pins.coin.normally = "closed"', 'coins = { acceptor = "pulse", pulse = { normally = "closed" } }']
)
@pytest.mark.parametrize(("grounded", "faults"), [(True, []), (False, ["jammed"])])
def test_a_normally_closed_coin_line_rests_at_ground(tmp_path, monkeypatch, text, grounded, faults):
    wiring = wiring_from(tmp_path, text)
    pins = MockPins(wiring, Clock())
    pins.flip(InputPin(6), grounded)
    monkeypatch.setattr("hardware.rig.open_pins", lambda *_: pins)
    rig = open_rig(wiring, "headless", [], Clock())
    assert rig.acceptor.faults == faults
    rig.close()


def test_the_rig_and_the_doctor_load_without_the_modules_that_only_unix_has():
    script = """
import sys
sys.modules.update(dict.fromkeys(["fcntl", "grp", "pwd", "termios"]))
import hardware.host.checkup
from hardware.rig import open_rig
from hardware.wiring.file import no_wiring
open_rig(no_wiring(), "headless", [], int).close()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
