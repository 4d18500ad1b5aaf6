import os
import random
import re

import pytest

from hardware.errors import HardwareError
from hardware.wiring.file import load_wiring, no_wiring
from hardware.wiring.header import free_pins
from hardware.wiring.model import CONTROLS, AcceptorKind, InputPin, OutputPin, SerialFrame
from tests.hardware.bench import PROFILES, wiring_from

EXAMPLE = (PROFILES / "example.toml").read_text()
UNCOMMENTED = re.sub(r"(?m)^# ", "", EXAMPLE)


def test_the_default_wiring_has_every_control_but_shutdown_and_keeps_clear_of_the_buses():
    wiring = load_wiring(None, PROFILES)
    assert set(wiring.pins) == set(CONTROLS[:9])
    assert wiring.warnings == ()
    assert free_pins(wiring) == [4, 12, 13, 16]
    assert wiring.coins.acceptor is AcceptorKind.SWITCH


def test_the_example_as_installed_is_the_default_wiring(tmp_path):
    assert wiring_from(tmp_path, EXAMPLE) == load_wiring(None, PROFILES)


def test_every_line_of_the_example_works_and_shows_the_defaults(tmp_path):
    wiring, default = wiring_from(tmp_path, UNCOMMENTED), load_wiring(None, PROFILES)
    assert wiring.pins == {**default.pins, "shutdown": InputPin(4), "start2": InputPin(7)}
    assert (wiring.keys, wiring.buttons, wiring.display) == (
        default.keys,
        {**default.buttons, "up2": ("axis 3 -",), "a2": (15,)},
        default.display,
    )
    assert wiring.coins.switch == default.coins.switch
    assert wiring.coins.pulse == default.coins.pulse._replace(input=InputPin(16))
    assert wiring.coins.serial == ("/dev/ttyUSB0", 4800, "even", SerialFrame.AA_VALUE_XOR, {1: 50, 2: 100, 4: 200})
    assert wiring.coins.cctalk == ("/dev/ttyUSB0", 2, {1: 10, 2: 20, 16: 50})
    lamps = {"a": OutputPin(19), "b": OutputPin(20), "start": OutputPin(21)}
    assert wiring.outputs == (OutputPin(12), 110, OutputPin(13), lamps)


@pytest.mark.parametrize(
    ("profile", "pins"),
    [
        ("picade", [12, 6, 20, 16, 5, 11, 24, 23, 22]),
        ("retrogame", [16, 26, 4, 19, 14, 15, 6, 5, 17]),
        ("mk_arcade_joystick", [4, 17, 27, 22, 25, 24, 10, 9, 26]),
    ],
)
def test_one_line_chooses_a_known_board(tmp_path, profile, pins):
    wiring = wiring_from(tmp_path, f'profile = "{profile}"')
    assert [wiring.pins[control].pin for control in CONTROLS[:9]] == pins


def test_key_profiles_are_chosen_and_never_merged(tmp_path):
    picade = wiring_from(tmp_path, 'profile = "picade-keyboard"').keys
    ipac = wiring_from(tmp_path, 'profile = "ipac"').keys
    qaopm = wiring_from(tmp_path, 'keys.profile = "qaopm"').keys
    assert (picade["coin"], picade["start"]) == (("i",), ("o",))
    assert (ipac["coin"], ipac["start"]) == (("5",), ("1",))
    assert [qaopm[control][0] for control in CONTROLS[:5]] == list("qaopm")


def test_a_key_given_to_one_control_leaves_its_usual_job(tmp_path):
    keys = wiring_from(tmp_path, 'keys.start = "Space"').keys
    assert (keys["start"], keys["a"]) == (("space",), ("left ctrl",))


def test_a_switch_can_be_made_normally_closed_on_its_usual_pin_or_taken_away(tmp_path):
    pins = wiring_from(tmp_path, '[pins]\ncoin.normally = "closed"\nb = "none"\na = "GPIO16"').pins
    assert (pins["coin"], pins["a"], "b" in pins) == (InputPin(6, True), InputPin(16), False)


def test_a_pulse_acceptor_with_no_pin_of_its_own_takes_the_coin_switchs(tmp_path):
    wiring = wiring_from(tmp_path, 'coins.acceptor = "pulse"')
    assert wiring.coins.pulse_input == InputPin(6)
    assert "coin" not in wiring.pins


@pytest.mark.parametrize(("pin", "bus"), [(3, "I2C"), (8, "SPI"), (14, "UART"), (21, "I2S")])
def test_a_pin_shared_with_a_bus_gets_a_warning(tmp_path, pin, bus):
    (warning,) = wiring_from(tmp_path, f"pins.shutdown = {pin}").warnings
    assert bus in warning
    assert f"BCM {pin} (pins.shutdown)" in warning


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + UNCOMMENTED.encode(),
        UNCOMMENTED.replace("\n", "\r\n").encode(),
        UNCOMMENTED.replace("\n", "\r").encode(),
        UNCOMMENTED.encode("utf-16"),
        ("# krčma\n" + UNCOMMENTED).encode("cp1250"),
        re.sub(r'"/dev[^"]*"|.', lambda m: m[0] if len(m[0]) > 1 else m[0].upper(), UNCOMMENTED).encode(),
        re.sub(r'"([^"]*)"', r"“\1”", UNCOMMENTED).encode(),
        re.sub(r'(?m)^(\w+ = )"([^"]*)"$', r"\1\2 # no quotes", UNCOMMENTED).encode(),
    ],
    ids=["bom", "crlf", "cr", "utf-16", "code page", "capitals", "curly quotes", "bare words"],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, saved):
    assert wiring_from(tmp_path, saved) == wiring_from(tmp_path, UNCOMMENTED)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("pins.a = 17", "pins.up and pins.a both use BCM 17"),
        ("outputs.meter = 5", "pins.start and outputs.meter both use BCM 5"),
        ('coins = { acceptor = "pulse", pulse.pin = 5 }', "pins.start and coins.pulse.pin both use BCM 5"),
        ("pins.a = 0", "pins.a cannot be BCM 0"),
        ("outputs.lockout.pin = 1", "outputs.lockout.pin cannot be BCM 1"),
        ('profile = "picade"\npins.shutdown = 4', "pins.shutdown cannot be BCM 4: on a Picade"),
        ('profile = "picade-keyboard"\noutputs.lamp_a = 17', "outputs.lamp_a cannot be BCM 17: on a Picade"),
        ("pins.a = 40", "pins.a must be a BCM number from 2 to 27"),
        ("pins.a = true", "pins.a must be a BCM number"),
        ("pins.a = 4.0", "pins.a must be a BCM number"),
        ("pins.strat = 4", "pins.strat is not a key (did you mean start?)"),
        ("[dispaly]", "dispaly is not a key (did you mean display?)"),
        ('profile = "picad"', "(did you mean picade?)"),
        ('profile = "../profiles/default"', "profile must be one of default, ipac"),
        ('profile = "example"', "profile must be one of"),
        ("pins.a = 4\npins.A = 12", "pins.a is given twice"),
        ("pins = 4", "pins must be a table"),
        ('pins.shutdown.normally = "closed"', "pins.shutdown needs a pin"),
        ('pins.a.normally = "ajar"', "pins.a.normally must be one of open, closed"),
        ('keys.a = "spcae"', "(did you mean space?)"),
        ('keys.service = "esc"', "keys.service cannot be escape"),
        ('keys = { a = "q", b = "Q" }', "keys.b cannot be q, which is already a"),
        ("usb.a = [1, -1]", "usb.a must be a button's number from 0 to 127"),
        ("gpio.chip = -1", "gpio.chip must be"),
        ('display.device = "fb1"', "display.device must be a device's full path"),
        ('coins.acceptor = "serial"', "coins.serial.port is needed"),
        ('coins = { acceptor = "serial", serial.port = "/dev/x" }', "coins.serial.values is needed"),
        ('coins.acceptor = "cctalk"', "coins.cctalk.port is needed"),
        ('profile = "ipac"\ncoins.acceptor = "pulse"', "coins.pulse.pin is needed"),
        ("coins.pulse.min_ms = 200", "coins.pulse.min_ms must be less than max_ms"),
        ("coins.serial.values = { 256 = 50 }", "coins.serial.values.256 is not a value"),
        ("coins.serial.values = { 1 = 0.5 }", "coins.serial.values.1 must be a whole number"),
        ("coins.cctalk.positions = { 1 = 50, 01 = 20 }", "is given twice"),
        ("outputs.meter = { pin = 12, pulse_ms = 5000 }", "outputs.meter.pulse_ms must be a whole number from 50"),
        ("version = 2\nnew = 1", "version must be"),
        ("\n[pins\n", "line 2"),
        ('"a\\nb" = 1', "is not a key"),
        pytest.param("a = " + "[\n" * 5000, "nest too deeply", id="nested"),
        pytest.param("a." * 5000 + "a = 1", "line 1 is longer", id="long line"),
        pytest.param("#\n" * 40_000, "is larger than 64 KiB", id="large"),
    ],
)
def test_a_bad_file_gets_one_line_that_names_the_key(tmp_path, text, said):
    with pytest.raises(HardwareError) as refusal:
        wiring_from(tmp_path, text)
    assert said in str(refusal.value)
    assert str(refusal.value).startswith(f"{tmp_path}/wiring.toml: ")
    assert "\n" not in str(refusal.value)


def test_what_is_not_a_file_is_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path, said in ((tmp_path / "pipe", "not a plain file"), (tmp_path, "not a plain"), (tmp_path / "x", "No such")):
        with pytest.raises(HardwareError, match=said):
            load_wiring(path, PROFILES)


def test_a_mangled_file_is_read_or_refused_in_one_line(tmp_path):
    dice = random.Random(1)
    lines = [line for line in UNCOMMENTED.splitlines() if line and not line.startswith("#")]
    values = ["0", "17", "-1", "true", "1.5", '""', '"\\n"', '"²"', "[]", "[[1]]", "{}", "{pin={}}", "2020-01-01", "x"]
    outcomes = set()
    for _ in range(400):
        mangled = list(lines)
        at = dice.randrange(len(lines))
        cut = dice.randrange(len(lines[at]))
        mangled[at] = dice.choice(
            [
                f"{lines[at].partition('=')[0].strip('[]')} = {dice.choice(values)}",
                lines[at][:cut] + chr(dice.randrange(256)) + lines[at][cut + 1 :],
            ]
        )
        try:
            wiring_from(tmp_path, "\n".join(mangled))
            outcomes.add("read")
        except HardwareError as error:
            outcomes.add(f"refused in {len(str(error).splitlines())} line")
    assert outcomes == {"read", "refused in 1 line"}


def test_the_wiring_for_showing_a_fault_touches_no_device():
    assert no_wiring().used_pins() == {}
    assert no_wiring().coins.acceptor is AcceptorKind.NONE
