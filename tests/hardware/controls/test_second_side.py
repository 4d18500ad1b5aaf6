"""The second player's controls on pins, keys and USB encoders, through the whole simulated cabinet."""

import pytest

from hardware.control_bits import SECOND_SIDE_CONTROLS, SIDE_CONTROLS
from hardware.errors import HardwareError
from hardware.ports import Coin
from hardware.wiring.model import InputPin
from tests.hardware.bench import Bench, PinBench, names, wiring_from
from tests.service.at_the_menu import Operator
from tests.usb_encoders import usb_ports

PLAYING = SIDE_CONTROLS[:7]


@pytest.fixture
def wired(tmp_path):
    """Makes a rig from a wiring file's text, with USB ports."""

    class Wired(PinBench):
        wait = Bench.tick

        def keys(self, *keys):
            for key in keys:
                for down in (True, False):
                    self.rig.events.key(key, down)
                    self.tick(2)
            return self.presses

    return lambda text="": Wired(wiring_from(tmp_path, text))


def test_mames_second_player_has_keys_and_a_coin(wired):
    bench = wired()
    assert bench.keys(*"rfdgas26") == list(SECOND_SIDE_CONTROLS)
    assert bench.coins == [Coin(None)]


def test_a_file_or_remap_that_moved_the_coin_key_gains_no_other(wired):
    assert wired('keys.coin = "none"').keys("5", "6") == []
    bench = wired()
    bench.controls.remap({"coin": "key c"})
    assert bench.keys("5", "6", "c") == ["coin"]


def test_a_letter_that_the_first_player_had_stays_theirs(wired):
    assert wired('[keys]\nleft = "a"\nright = "d"').keys("a", "d") == ["left", "right"]


@pytest.mark.parametrize(
    ("text", "pins", "cents"),
    [
        ("pins.coin2 = 16", (6, 16), None),
        ("pins.coin = [6, 16]", (6, 16), None),
        ('pins.coin2 = 16\ncoins.acceptor = "pulse"', (6, 16), 10),
    ],
)
def test_two_coins_that_fall_at_once_are_two_coins(wired, text, pins, cents):
    bench = wired(text).tick()
    for closed in (True, False):
        for pin in pins:
            bench.rig.pins.flip(InputPin(pin), closed)
            bench.tick(2)
    assert bench.tick(3).coins == [Coin(cents)] * 2


def test_a_jam_in_the_second_chute_is_a_fault(wired):
    bench = wired()
    bench.rig.flip("coin2", True)
    assert bench.tick(90).acceptor.faults == ["jammed"]


def test_a_control_is_held_while_any_of_its_pins_is_and_a_remap_to_one_keeps_the_other(wired):
    bench = wired("pins.a = [24, 16]")
    bench.controls.remap({"a": "gpio 24"})
    for pin, closed, held in ((24, True, {"a"}), (16, True, {"a"}), (24, False, {"a"}), (16, False, set())):
        bench.rig.pins.flip(InputPin(pin), closed)
        assert bench.tick(2).held == held


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("pins.a = [24, 25]", "both use BCM 25"),
        ("pins.a2 = [16, 40]", "pins.a2 must be a BCM number"),
        ('usb.up2 = "axis 3"', 'usb.up2 must be .*"axis 2 -"'),
        ("usb2.service = 3", "usb2.service is not a key"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, complaint):
    with pytest.raises(HardwareError, match=complaint):
        wiring_from(tmp_path, text)


def test_the_second_side_is_there_on_a_full_header(wired):
    bench = wired("pins.a = [24, 2, 3, 4, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]")
    for control in SECOND_SIDE_CONTROLS:
        bench.press(control)
    assert (bench.presses, bench.coins) == (list(SECOND_SIDE_CONTROLS), [Coin(None)])


@pytest.mark.parametrize("order", [("1.2", "1.3"), ("1.3", "1.2")])
def test_twins_keep_their_sides_whichever_wakes_first_and_through_replugging(wired, tmp_path, order):
    bench = wired()
    with usb_ports(bench, tmp_path) as ports:
        encoders = {port: ports.plug_in(port) for port in order}
        encoders["1.2"].press("a")
        encoders["1.3"].press("a")
        encoders["1.2"].unplug()
        encoders["1.3"].press("up")
        ports.plug_in("1.2").press("up")
        ports.plug_in("1.1").press("b")
        encoders["1.3"].press("coin")
    assert bench.presses == ["a", "a2", "up2", "up", "b", "coin2"]
    assert bench.coins == [Coin(None, unchosen=True)]


def test_an_encoder_that_changes_side_while_held_leaves_nothing_held(wired, tmp_path):
    bench = wired()
    with usb_ports(bench, tmp_path) as ports:
        early = ports.plug_in("1.3")
        early.button(0, 1)
        ports.plug_in("1.2")
        early.button(0, 0)
        assert bench.held == set()


def test_an_older_remap_holds_for_both_encoders(wired, tmp_path):
    bench = wired()
    bench.controls.remap({"a": "button 6", "coin": "button 4"})
    with usb_ports(bench, tmp_path) as ports:
        for encoder in (ports.plug_in("1.2"), ports.plug_in("1.3")):
            for button in (6, 0, 8, 4):
                encoder.button(button, 1, 0)
    assert (bench.presses, bench.coins) == (["a", "coin", "a2", "coin2"], [Coin(None)] * 2)


def test_the_file_names_the_second_half_of_an_encoder_and_swapped_axes(wired, tmp_path):
    bench = wired('[usb]\nup2 = "axis 3 -"\na2 = 15\nup = "axis 0 -"')
    with usb_ports(bench, tmp_path) as ports:
        encoder = ports.plug_in("1.2", rest=(0, 0, 0, 0), buttons=24)
        for axis in (3, 1, 0):
            encoder.axis(axis, -1, 0)
        encoder.button(15, 1, 0)
    assert bench.presses == ["up2", "up", "a2"]


def test_the_wizard_sets_up_two_encoders_which_keep_their_sides_after_a_restart(switch_on, tmp_path):
    cabinet = switch_on()
    with usb_ports(cabinet, tmp_path) as ports:
        second, first = ports.plug_in("1.2"), ports.plug_in("1.3")
        Operator(cabinet).enter("controls", "wizard")
        first.press(*PLAYING, "b", "b")
        second.press(*PLAYING)
        first.press("b", *PLAYING)
        assert cabinet["cursor"] == "remap.check"
        second.press(*PLAYING, "a")
        cabinet.wait(5)
    assert cabinet.store.settings["panel.sticks"] == 2
    cabinet = switch_on()
    with usb_ports(cabinet, tmp_path) as ports:
        for port, held in (("1.3", {"a"}), ("1.2", {"a", "a2"})):
            ports.plug_in(port).button(0, 1)
            assert names(cabinet.rig.controls.read(cabinet.clock()).held) == held


def test_the_wizard_for_one_player_sets_one_stick(cabinet):
    Operator(cabinet.set(panel__sticks=2)).enter("controls", "wizard").tap(*PLAYING, "b", "b", "b", *PLAYING, "a")
    assert (cabinet.store.settings["panel.sticks"], list(cabinet.store.settings.remap)) == (1, list(PLAYING))


def test_the_second_side_has_its_lamps_its_switch_test_and_its_alerts(switch_on, tmp_path):
    (tmp_path / "wiring.toml").write_text("[outputs]\nlamp_a = 12\nlamp_a2 = 13")
    cabinet = switch_on(config=tmp_path / "wiring.toml")
    cabinet.press("start2")
    assert (cabinet.scene, cabinet.rig.output("a"), cabinet.rig.output("a2")) == ("select", True, True)
    operator = Operator(cabinet).enter("tests", "lamps")
    for row, lit in (("lamp_a", (True, False)), ("lamp_a2", (False, True))):
        operator.point(row)
        cabinet.wait(61 - cabinet.ticks % 60)
        assert (cabinet.rig.output("a"), cabinet.rig.output("a2")) == lit
    operator.enter("tests", "switches").tap("left2", "coin2")
    assert (operator.cursor, operator.sees().count("✓")) == ("coin2", 2)
    operator.hold("b2", 125)
    operator.enter("status")
    cabinet.hold("right2")
    cabinet.wait(16 * 60)
    assert "2P Right" in operator.sees()
