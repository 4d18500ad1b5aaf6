import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.controls.gpio import GpioSwitches
from hardware.mock_pins import MockPins
from hardware.ports import CONTROLS, Coin, Edge
from hardware.wiring.file import load_wiring
from hardware.wiring.model import InputPin
from tests.hardware.bench import MS, PROFILES, Clock, PinBench, wiring_from

DEFAULT = load_wiring(None, PROFILES)


@pytest.fixture
def bench():
    return PinBench(DEFAULT)


def push_pin(bench, pin):
    for closed in (True, False):
        bench.rig.pins.flip(pin, closed)
        bench.tick(3)


def test_a_press_and_its_release_each_show_on_the_next_tick(bench):
    bench.rig.flip("a", True)
    assert (bench.tick().presses, bench.held) == (["a"], {"a"})
    assert (bench.tick(30).presses, bench.held) == (["a"], {"a"})
    bench.rig.flip("a", False)
    assert bench.tick().held == set()


def test_a_tap_between_two_ticks_is_kept(bench):
    bench.chatter("b", (True, 2), (False, 0))
    assert (bench.tick().presses, bench.held) == (["b"], set())


@pytest.mark.parametrize("spikes", [1, 5])
def test_spikes_on_the_service_wire_are_no_press(bench, spikes):
    bench.chatter("service", *[(True, 0.2), (False, 0.5)] * spikes)
    assert bench.tick(3).presses == []


@pytest.mark.parametrize(
    "push", [[(True, 0)], [(True, 0.2), (False, 0.5), (True, 0)], [(True, 2), (False, 0)], [(True, 0), (False, 0)]]
)
def test_a_push_of_service_shows_on_the_next_tick_though_it_bounces_or_is_over(bench, push):
    bench.chatter("service", *push)
    assert bench.tick().presses == ["service"]
    assert bench.tick(5).presses == ["service"]


bounces = st.lists(st.tuples(st.floats(0.01, 4), st.floats(0.01, 4)), max_size=8)


@given(st.lists(st.tuples(bounces, bounces), min_size=1, max_size=4))
def test_however_a_switch_bounces_each_push_is_one_press(pushes):
    bench = PinBench(DEFAULT)
    for push in pushes:
        for closed, bounce in zip((True, False), push, strict=True):
            for there_ms, back_ms in bounce:
                bench.chatter("a", (closed, there_ms), (not closed, back_ms))
            bench.rig.flip("a", closed)
            assert bench.tick(2).held == ({"a"} if closed else set())
    assert bench.presses == ["a"] * len(pushes)


def test_a_worn_contact_that_drops_out_while_held_is_not_pressed_again(bench):
    bench.rig.flip("a", True)
    bench.tick(10).chatter("a", (False, 1), (True, 0))
    assert (bench.tick(5).presses, bench.held) == (["a"], {"a"})


def test_a_scripted_press_straight_after_a_release_counts(bench):
    bench.rig.flip("a", True)
    bench.tick(10).rig.flip("a", False)
    bench.press("a")
    assert bench.presses == ["a", "a"]


@pytest.mark.parametrize(
    "text",
    [
        *(f'profile = "{path.stem}"' for path in sorted(PROFILES.glob("*.toml")) if path.stem != "example"),
        "\n".join(f'pins.{control}.normally = "closed"' for control in CONTROLS[:9]),
    ],
)
def test_every_control_of_every_wiring_can_be_pressed_twice_running(tmp_path, text):
    bench = PinBench(wiring_from(tmp_path, text))
    assert bench.tick().held == set()
    twice = [control for control in CONTROLS for _ in range(2)]
    for control in twice:
        bench.press(control)
    assert (bench.presses, bench.held, bench.coins) == (twice, set(), [Coin(None)] * 4)


def test_the_coin_switchs_edges_come_raw_and_with_their_own_times(tmp_path):
    bench = PinBench(wiring_from(tmp_path, 'pins.coin.normally = "closed"'))
    start = bench.clock.ns
    bench.chatter("coin", (True, 1), (False, 1), (True, 40), (False, 2000))
    times_ms = {0: True, 1: False, 2: True, 42: False}
    assert bench.controls.coin_edges() == [Edge(closed, start + ms * MS) for ms, closed in times_ms.items()]
    assert bench.controls.coin_edges() == []
    assert (bench.tick().presses, bench.controls.coin_taps()) == (["coin"], 0)


def test_capture_names_wired_and_free_pins_once_each(bench):
    bench.controls.start_capture()
    assert bench.tick().controls.captured() is None
    bench.press("down")
    assert [bench.controls.captured(), bench.controls.captured()] == ["gpio 27", None]
    push_pin(bench, InputPin(13))
    assert bench.controls.captured() == "gpio 13"


def test_the_button_that_opened_the_wizard_is_not_captured(bench):
    bench.rig.flip("a", True)
    bench.tick().controls.start_capture()
    bench.tick(5).rig.flip("a", False)
    assert bench.tick(5).controls.captured() is None


def test_a_free_pin_that_rests_closed_is_a_normally_closed_switch_after_a_restart_too():
    switch = InputPin(12, normally_closed=True)
    before, after = PinBench(DEFAULT), PinBench(DEFAULT)
    for bench in (before, after):
        bench.rig.pins.flip(switch, False)
    before.controls.start_capture()
    push_pin(before, switch)
    after.controls.remap({"a": before.controls.captured()})
    assert after.tick().held == set()
    push_pin(after, switch)
    assert after.presses == ["a"]


def test_capture_leaves_a_picades_power_pins_and_the_buses_alone(tmp_path):
    wiring = wiring_from(tmp_path, 'profile = "picade"')
    switches = GpioSwitches(wiring, pins := MockPins(wiring, Clock()))
    switches.claim_all()
    watched = {pin for pin in range(2, 28) if pins.pin(pin).when_changed}
    assert watched >= {8, 9, 10, 25, 27}
    assert not watched & {4, 17, 14, 15, 18, 19, 21}


def test_a_remap_swaps_switches_and_an_empty_one_brings_the_file_back(bench):
    bench.controls.remap({"up": "gpio 27", "down": "gpio 17"})
    bench.press("up")
    bench.controls.remap({})
    bench.press("up")
    assert bench.presses == ["down", "up"]


def test_coins_follow_the_coin_switch_to_its_new_pin(bench):
    bench.controls.remap({"coin": "gpio 16"})
    bench.press("coin")
    assert bench.coins == []
    push_pin(bench, InputPin(16))
    assert bench.coins == [Coin(None)]


def test_a_switch_found_closed_is_held_but_not_pressed_and_goes_with_its_remap(bench):
    bench.rig.pins.flip(InputPin(16), True)
    bench.controls.remap({"shutdown": "gpio 16"})
    assert (bench.tick().held, bench.presses) == ({"shutdown"}, [])
    bench.controls.remap({})
    assert bench.tick().held == set()


@pytest.mark.parametrize("name", ["", "gpio 0", "gpio 99", "gpio 12", "gpio 21", "gpio x", "key nope", "axis", "🕹"])
def test_a_remap_to_an_unknown_name_or_an_output_changes_nothing(tmp_path, name):
    bench = PinBench(wiring_from(tmp_path, "outputs.meter = 12"))
    bench.controls.remap({"a": name, "fire": "gpio 24"})
    bench.press("a")
    assert bench.presses == ["a"]
    assert bench.rig.pins.pin(12).function == "output"


def test_a_remapped_coin_switch_is_not_jammed_by_the_pin_that_it_left(tmp_path):
    bench = PinBench(wiring_from(tmp_path, 'pins.coin.normally = "closed"'))
    switch = InputPin(16, normally_closed=True)
    bench.rig.flip("coin", True)  # nothing is wired there
    bench.rig.pins.flip(switch, False)
    assert bench.tick(90).acceptor.faults == ["jammed"]
    bench.coins.clear()
    bench.controls.remap({"coin": "gpio 16 nc"})
    assert (bench.tick().acceptor.faults, bench.coins) == ([], [])
    push_pin(bench, switch)
    assert bench.coins == [Coin(None)]


def test_a_coin_switch_found_closed_by_a_remap_is_jammed_and_earns_nothing(bench):
    bench.rig.pins.flip(InputPin(16), True)
    bench.tick().controls.remap({"coin": "gpio 16"})
    assert bench.tick(90).acceptor.faults == ["jammed"]
    bench.rig.pins.flip(InputPin(16), False)
    assert (bench.tick(3).acceptor.faults, bench.coins) == ([], [])


@pytest.mark.parametrize("remap", [{"a": "gpio 16"}, {"coin": "gpio 16"}])
def test_a_coin_that_is_on_the_switch_during_a_remap_counts_once(bench, remap):
    bench.rig.flip("coin", True)
    bench.tick(3).controls.remap(remap)
    bench.rig.flip("coin", False)
    assert (bench.tick(90).coins, bench.acceptor.faults) == ([Coin(None)], [])
