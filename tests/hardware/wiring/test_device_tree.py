"""A folder stands for the device tree of a Pi with one overlay or another."""

from itertools import count

import pytest

from hardware.wiring import file
from hardware.wiring.header import free_pins
from tests.hardware.bench import PinBench, wiring_from


@pytest.fixture
def overlay(tmp_path, monkeypatch):
    tree, handles = tmp_path / "tree", count(1)
    monkeypatch.setattr(file, "DEVICE_TREE", tree)

    def put(place, *values):
        (tree / place).parent.mkdir(parents=True, exist_ok=True)
        cells = (value.to_bytes(4, "big") if isinstance(value, int) else f"{value}\0".encode() for value in values)
        (tree / place).write_bytes(b"".join(cells))

    def load(device, group, pins, status="okay", chip=None, controller="brcm,bcm2711-gpio"):
        handle = next(handles)
        put(f"soc/{controller}/compatible", controller)
        put(f"soc/{controller}/{group}/phandle", handle)
        put(f"soc/{controller}/{group}/{'brcm,pins' if isinstance(pins[0], int) else 'group/pins'}", *pins)
        put(f"soc/{device}/pinctrl-0", handle)
        put(f"soc/{device}/status", status)
        if chip:
            put(f"soc/{device}/chip@0/compatible", chip)

    return load


def test_the_wizard_leaves_the_pins_of_sound_and_a_fan_alone(overlay, tmp_path):
    assert free_pins(wiring_from(tmp_path)) == [4, 12, 13, 16]
    overlay("mailbox@7e00b840", "audio_pins", [12, 13])
    overlay("pwm@98000", "fan_pins", ["gpio16"], controller="raspberrypi,rp1-gpio")
    bench = PinBench(wiring_from(tmp_path))
    bench.controls.start_capture()
    bench.controls.remap({"a": "gpio 12"})
    assert {pin.info.name for pin in bench.rig.pins.pins.values()} & {"GPIO4", "GPIO12", "GPIO13", "GPIO16"} == {
        "GPIO4"
    }


def test_a_disabled_device_and_another_controllers_pins_take_nothing(overlay, tmp_path):
    overlay("dpi@7e208000", "dpi_pins", [4, 17], status="disabled")
    overlay("mmc@1100000", "sd_pins", ["gpio12"], controller="brcm,bcm2712-pinctrl")
    wiring = wiring_from(tmp_path)
    assert (free_pins(wiring), wiring.warnings) == ([4, 12, 13, 16], ())


def test_a_profile_gives_way_to_a_display_but_a_pin_that_the_file_names_is_used(overlay, tmp_path):
    overlay("dpi@7e208000", "vga666_pins", list(range(2, 22)))
    wiring = wiring_from(tmp_path, "pins.coin = 16")
    assert wiring.pins.keys() == {"down", "left", "right", "a", "b", "coin", "service"}
    assert "pins.up is BCM 17, which the system uses for vga666_pins: it is not read" in wiring.warnings[0]
    assert any("pins.coin is BCM 16" in line and "will not work" in line for line in wiring.warnings)


@pytest.mark.parametrize(("chip", "has_b"), [("spidev", True), ("ilitek,ili9341", False)])
def test_a_picade_keeps_its_stick_beside_its_sound_card_and_an_idle_bus(overlay, tmp_path, chip, has_b):
    overlay("i2s@7e203000", "i2s", [18, 19, 20, 21])
    overlay("spi@7e204000", "spi0_pins", [9, 10, 11], chip=chip)
    wiring = wiring_from(tmp_path, 'profile = "picade"')
    assert (wiring.pins["left"].pin, "b" in wiring.pins, 9 in free_pins(wiring)) == (20, has_b, has_b)
