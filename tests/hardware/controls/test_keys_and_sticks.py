import pygame
import pytest

from hardware.controls.panel import Panel
from hardware.controls.sdl_input import SdlInput
from hardware.display.plain import PlainDisplay
from hardware.display.video import start_video
from tests.hardware.bench import MS, Bench, Clock, wiring_from
from tests.usb_encoders import VirtualJoystick

HAT_UP, HAT_LEFT = 1, 8


@pytest.fixture
def panel(tmp_path):
    def make(text="", toggle_full_screen=None):
        panel = Panel(wiring_from(tmp_path, text), None, SdlInput(toggle_full_screen), PlainDisplay((640, 480)))
        return Bench(panel, Clock()).tick()

    start_video(["dummy"])
    yield make
    pygame.joystick.quit()
    pygame.display.quit()


def key(name, *downs, scancode=0):
    for down in downs:
        kind = pygame.KEYDOWN if down else pygame.KEYUP
        pygame.event.post(pygame.Event(kind, key=pygame.key.key_code(name), scancode=scancode))


def type_keys(bench, *keys):
    for name in keys:
        key(name, True, False)
        bench.tick(2)
    return bench


def plug_in(bench, rest=(0, 0, 0), buttons=12):
    return VirtualJoystick(bench.tick, rest, buttons)


def test_mames_keys_work_the_cabinet(panel):
    bench = type_keys(panel(), "up", "left ctrl", "left alt", "1", "5", "f2")
    assert bench.presses == ["up", "a", "b", "start", "coin", "service"]


def test_a_picades_keys_are_its_own(panel):
    assert type_keys(panel('profile = "picade-keyboard"'), "5", "1", "i", "o", "escape").presses == ["coin", "start"]


def test_the_number_row_works_on_a_keyboard_that_has_letters_there(panel):
    bench = panel()
    key("+", True, scancode=pygame.KSCAN_1)
    assert bench.tick().presses == ["start"]


def test_no_key_quits_a_cabinet_and_the_windows_extra_keys_do_nothing(panel):
    bench = type_keys(panel(), "escape", "return", "tab", "z", "f11")
    pygame.event.post(pygame.Event(pygame.QUIT))
    assert (bench.tick().left, bench.presses) == (False, [])


def test_a_window_has_friendly_keys_full_screen_and_a_way_out(panel):
    toggles = []
    bench = type_keys(panel('keys.coin = "x"', lambda: toggles.append("f11")), "z", "x", "return", "f11")
    assert (bench.presses, toggles, bench.left) == (["a", "coin", "start"], ["f11"], False)
    assert type_keys(bench, "escape").left


def test_losing_focus_or_the_screen_lets_go_of_the_keys(panel):
    bench = panel()
    for lose in (lambda: pygame.event.post(pygame.Event(pygame.WINDOWFOCUSLOST)), pygame.display.quit):
        key("left", True)
        assert bench.tick().held == {"left"}
        lose()
        assert bench.tick().held == set()


def test_a_bouncing_or_repeating_coin_key_is_one_coin(panel):
    bench = panel()
    key("5", True, False, True)
    bench.tick(5)
    key("5", True, True, False)
    assert bench.tick(5).controls.coin_taps() == 1
    assert bench.controls.coin_taps() == 0


def test_coins_keyed_during_a_stall_all_count(panel):
    bench = panel()
    key("5", True, False, True, False, True, False)
    bench.clock.ns += 1000 * MS
    assert bench.tick().controls.coin_taps() == 3


def test_a_key_can_be_remapped_but_a_players_key_never_opens_the_service_menu(panel):
    bench = panel()
    bench.controls.start_capture()
    name = type_keys(bench, "w").controls.captured()
    bench.controls.stop_capture()
    bench.controls.remap({"up": name, "service": "key tab"})
    assert name == "key w"
    assert type_keys(bench, "w", "up", "tab", "f2").presses == ["up", "service"]


def test_a_stick_plugged_in_later_works_by_hat_axes_and_buttons(panel):
    bench = panel()
    stick = plug_in(bench)
    stick.hat(HAT_UP, 0)
    stick.axis(0, 1, 0, -1, 0)
    stick.axis(1, 1, 0)
    for number in (0, 1, 9, 8):
        stick.button(number, 1, 0)
    assert bench.presses == ["up", "right", "left", "down", "a", "b", "start", "coin"]
    assert (bench.held, bench.controls.coin_taps()) == (set(), 1)


def test_a_trembling_axis_is_one_press(panel):
    bench = panel()
    plug_in(bench).axis(0, 0.2, 0.55, 0.45, 0.55, 0.45)
    assert (bench.presses, bench.held) == (["right"], {"right"})


def test_an_unplugged_stick_leaves_nothing_held_and_takes_nothing_from_the_others(panel):
    bench = panel()
    staying, going = plug_in(bench), plug_in(bench)
    staying.button(0, 1)
    going.button(0, 1)
    going.hat(HAT_LEFT)
    going.axis(1, 1)
    assert bench.held == {"a", "a2", "left2", "down2"}
    going.unplug()
    assert bench.held == {"a"}


@pytest.mark.parametrize("rest", [(0, 0, 0), (0.6, -0.3, -1)], ids=["centred", "off centre"])
def test_the_wizard_copes_with_swapped_and_inverted_axes(panel, rest):
    bench = panel()
    stick = plug_in(bench, rest)
    pushes = {"up": (0, 1), "down": (0, -1), "left": (1, 1), "right": (1, -1), "a": (2, 1)}
    found = {}
    for control, (axis, end) in pushes.items():
        bench.controls.start_capture()
        stick.axis(axis, end)
        found[control] = bench.controls.captured()
        assert found[control].startswith(f"axis {axis} {'+' if end > 0 else '-'}")
        bench.controls.start_capture()  # the next step begins with the stick still pushed
        stick.axis(axis, rest[axis])
        assert bench.controls.captured() is None
    stick.unplug()

    bench = panel()
    bench.controls.remap(found)
    stick = plug_in(bench, rest)
    for control, (axis, end) in pushes.items():
        stick.axis(axis, end)
        assert bench.held == {control}
        stick.axis(axis, rest[axis])
    assert (bench.presses, bench.held) == (list(pushes), set())
    assert type_keys(bench, "up").presses[-1] == "up"


def test_one_push_reported_twice_is_captured_once(panel):
    bench = panel()
    stick = plug_in(bench)
    bench.controls.start_capture()
    stick.hat(HAT_UP)
    assert bench.controls.captured() == "hat 0 up"
    stick.axis(2, -1, 0)
    stick.hat(0)
    assert bench.controls.captured() is None
    stick.button(11, 1)
    assert bench.controls.captured() == "button 11"


def test_a_joystick_with_no_buttons_steers_nothing(panel):
    bench = panel()
    sensor, stick = plug_in(bench, buttons=0), plug_in(bench)
    sensor.axis(0, 1)
    sensor.axis(1, -1)
    assert (bench.presses, bench.held) == ([], set())
    stick.axis(0, -1)
    assert bench.held == {"left"}


def test_a_key_or_button_that_works_no_control_still_counts_as_a_press(panel):
    bench = panel()
    stick = plug_in(bench)

    def read():
        bench.clock.ns += 20 * MS
        reading = bench.controls.read(bench.clock.ns)
        return reading.pressed, reading.any_pressed

    for name in ("j", "VolumeUp"):
        key(name, True, False)
        assert [read(), read()] == [(0, True), (0, False)]
    stick.sdl.SDL_JoystickSetVirtualButton(stick.handle, 11, 1)
    assert [read(), read()] == [(0, True), (0, False)]
