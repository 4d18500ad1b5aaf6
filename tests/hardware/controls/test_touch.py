"""Fingers, mice and typing, from SDL's events to what a scene is given."""

import struct
from itertools import product
from math import dist

import pygame
import pytest
from pygame import Rect

from cabinet.app.player_input import MENU_HOLD_TICKS
from cabinet.games.contract import START, A, B, Inputs, on_side
from cabinet.scenes.scene import Scene, SceneId
from cabinet.service.pages.touch_setup import OPENING_HOLD_TICKS
from hardware.controls import pointers
from hardware.controls.pointers import Pointers
from hardware.controls.touch_axes import TOUCH_AXES
from hardware.display.fit import fit
from hardware.display.plain import PlainDisplay
from hardware.ports import NS_PER_SECOND
from tests.service.at_the_menu import Operator


class Recorder(Scene):
    """A scene with a few targets, which notes what it is given."""

    id = SceneId.PLAY
    takes_two_sides = True
    upside_down = wants_text = False

    def __init__(self, cabinet):
        super().__init__(cabinet.supervisor.context)
        self.given, self.text = [], ""
        cabinet.supervisor.scene = self

    def targets(self):
        return {"start": Rect(0, 0, 30, 30), "back": Rect(100, 0, 30, 30), "card": Rect(0, 100, 30, 30)}

    def step(self, inputs):
        if inputs.pressed or inputs.target:
            self.given.append(inputs.target or inputs.pressed)
        self.latest = inputs

    def type_text(self, text):
        self.text += text

    def draw(self):
        self.screen.fill((255, 255, 255), Rect(0, 0, 30, 30))


def test_every_pixel_of_the_panel_leads_back_to_the_canvas_pixel_that_it_shows():
    panels = ((640, 480), (800, 480), (1080, 1920), (720, 576))
    for panel, rotation, overscan, shape in product(panels, (0, 90, 180, 270), (0, 7), ("auto", "16:9")):
        where = fit(panel, rotation, overscan, shape)
        for point in product((0, 37, where.canvas[0] - 1), (0, 101, where.canvas[1] - 1)):
            found = where.on_canvas(where.on_panel(Rect(point, (1, 1))).center)
            assert dist(found, point) < (0.5 if overscan == 0 and where.pixel_aspect == 1 else 1.5)


def test_a_finger_is_its_target_on_the_next_tick_and_two_targets_are_buttons(cabinet):
    scene = Recorder(cabinet)
    for point, inputs in (((9, 9), Inputs(0, START, "start")), ((220, 9), Inputs(0, B, "back"))):
        cabinet.rig.put_finger(point)
        cabinet.wait(1)
        assert (scene.latest, scene.screen.touch) == (inputs, True)
        cabinet.rig.lift_finger()
    cabinet.press("a")
    assert not scene.screen.touch


def test_a_touch_beside_every_target_is_activity_and_wakes_a_blank_screen(cabinet):
    cabinet.set(blank_minutes=5, overscan=10).supervisor.scene.idle_ticks = 10**6
    cabinet.tap_at(1, 240)
    assert cabinet.scene == "select"
    scene = Recorder(cabinet)
    cabinet.wait(20)
    cabinet.tap_at(400, 400)
    assert (scene.given, scene.idle_ticks) == ([], 5)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_taps_and_swipes_follow_the_picture(cabinet, rotation):
    scene = Recorder(cabinet.set(rotation=rotation, overscan=5))
    cabinet.touch("card")
    cabinet.swipe("left")
    cabinet.swipe("down")
    assert scene.given == ["card", "swipe_left", "swipe_down"]


def test_one_drag_gives_several_swipes_and_a_slow_drift_none(cabinet):
    scene = Recorder(cabinet)
    for point in ((300, 300), (340, 302), (342, 260), (300, 258)):
        cabinet.rig.put_finger(point)
        cabinet.wait(2)
    for x in range(300, 360, 4):
        cabinet.rig.put_finger((x, 258))
        cabinet.wait(10)
    assert scene.given == ["swipe_right", "swipe_up", "swipe_left"]


def test_a_palm_does_nothing_and_blocks_nothing(cabinet):
    scene = Recorder(cabinet)
    for finger, point in enumerate(((9, 9), (220, 9), (400, 400)), 1):
        cabinet.rig.put_finger(point, finger)
    cabinet.wait(10)
    cabinet.rig.put_finger((500, 400), 3)
    cabinet.touch("card")
    assert scene.given == ["card"]


def test_of_two_fingers_that_land_together_one_counts(cabinet):
    scene = Recorder(cabinet)
    cabinet.rig.put_finger((9, 220), 1)
    cabinet.touch("back")
    assert scene.given == ["card"]


@pytest.mark.parametrize(("sticks", "given"), [(1, A), (2, on_side(A, 2))])
def test_the_sides_arrive_apart_only_with_two_sticks(cabinet, sticks, given):
    scene = Recorder(cabinet.set(panel__sticks=sticks))
    cabinet.press("a2")
    assert scene.given == [given]


@pytest.mark.parametrize(("cocktail", "corner"), [(False, (5, 5)), (True, (634, 474))])
def test_a_cocktail_table_turns_picture_and_touch_for_the_second_player(cabinet, cocktail, corner):
    scene = Recorder(cabinet.set(panel__cocktail=cocktail))
    scene.upside_down, scene.age_ticks = True, 600
    assert cabinet.shot().get_at(corner)[:3] == (255, 255, 255)
    cabinet.tap_at(*corner)
    assert scene.given == ["start"]


@pytest.mark.parametrize(
    ("pin", "point", "ticks", "scene"),
    [
        ("1234", (635, 5), MENU_HOLD_TICKS, "service"),
        ("1234", (635, 5), 30, "select"),
        ("1234", (320, 5), MENU_HOLD_TICKS, "select"),
        (None, (635, 5), MENU_HOLD_TICKS, "select"),
    ],
)
def test_a_long_hold_in_a_corner_leads_to_the_pin_pad_only_if_there_is_a_pin(cabinet, pin, point, ticks, scene):
    if pin:
        cabinet.store.wait_for(cabinet.store.pin.set, pin)
    cabinet.rig.put_finger(point)
    cabinet.wait(ticks + 1)
    cabinet.rig.lift_finger()
    cabinet.wait(2)
    assert cabinet.scene == scene


def touch_the_marks(cabinet, order=(0, 1, 2)):
    marks = Operator(cabinet).menu.pages[-1].marks()
    for number in order:
        cabinet.tap_at(*cabinet.rig.display.to_panel(Rect(marks[number], (1, 1))).center)


def test_three_marks_put_right_every_swap_and_mirror(cabinet):
    operator = Operator(cabinet.set(rotation=90, overscan=5)).enter("controls")
    for axes in reversed(TOUCH_AXES):
        cabinet.rig.touch_axes = axes
        operator.choose("touch_setup")
        touch_the_marks(cabinet)
        assert (cabinet.store.settings["touch.axes"], operator.cursor) == (axes, "touch_setup")


def test_touches_that_miss_the_marks_change_nothing(cabinet):
    Operator(cabinet).enter("controls", "touch_setup")
    touch_the_marks(cabinet, (1, 1, 0))
    assert (cabinet["cursor"], cabinet.store.settings["touch.axes"]) == ("mark.1", "normal")


@pytest.mark.parametrize("pin", [None, "1234"])
def test_a_finger_resting_in_the_middle_of_the_menu_opens_the_marks_but_not_before_the_pin(cabinet, pin):
    if pin:
        cabinet.store.wait_for(cabinet.store.pin.set, pin)
    cabinet.rig.touch_axes = "swap_flip_x"
    cabinet.press("service")
    cabinet.rig.put_finger((320, 240))
    cabinet.wait(OPENING_HOLD_TICKS + 2)
    assert (cabinet["cursor"] == "mark.1") == (pin is None)


def mouse(kind, position, touch=False, button=1):
    return pygame.Event(kind, pos=position, touch=touch, button=button)


@pytest.fixture
def turned_cabinet_screen(tmp_path, monkeypatch):
    monkeypatch.setattr(pointers, "INPUT_DEVICES", tmp_path)
    display = PlainDisplay((640, 480))
    display.in_cabinet = True
    display.adjust(180, 0)
    return display


def test_sdls_copies_of_fingers_and_mice_and_other_buttons_are_ignored(turned_cabinet_screen):
    copies = [
        mouse(pygame.MOUSEBUTTONDOWN, (9, 9), touch=True),
        pygame.Event(pygame.FINGERDOWN, touch_id=-1, finger_id=0, x=0.5, y=0.5),
        mouse(pygame.MOUSEBUTTONDOWN, (9, 9), button=3),
    ]
    assert Pointers(turned_cabinet_screen).touches(copies, 0) == ()


def test_a_mouse_moves_over_the_picture_and_shows_a_pointer_until_it_rests(turned_cabinet_screen):
    driver = Pointers(turned_cabinet_screen)
    (touch,) = driver.touches([mouse(pygame.MOUSEMOTION, (20, 40)), mouse(pygame.MOUSEBUTTONDOWN, (20, 40))], 0)
    assert touch.point == turned_cabinet_screen.pointer == (10, 20)
    driver.touches([], 6 * NS_PER_SECOND)
    assert turned_cabinet_screen.pointer is None


def test_the_motion_that_sdl_makes_up_as_the_screen_opens_shows_no_pointer(turned_cabinet_screen):
    Pointers(turned_cabinet_screen).touches([mouse(pygame.MOUSEMOTION, (0, 0))], 0)
    assert turned_cabinet_screen.pointer is None


def test_a_tablet_lies_on_the_panel_and_may_jump_as_it_presses(turned_cabinet_screen, tmp_path):
    folder = tmp_path / "input3" / "capabilities"
    folder.mkdir(parents=True)
    for kind, bits in {"abs": "3", "rel": "900", "key": "70000" + " 0" * (32 // struct.calcsize("l"))}.items():
        (folder / kind).write_text(bits + "\n")
    events = [mouse(pygame.MOUSEBUTTONDOWN, (300, 300)), mouse(pygame.MOUSEMOTION, (20, 40))]
    assert Pointers(turned_cabinet_screen).touches(events, 0)[0].point == (309, 219)
    assert turned_cabinet_screen.pointer is None


def ask_for_text(cabinet):
    scene = Recorder(cabinet)
    scene.wants_text = True
    cabinet.wait(1)
    return scene


def test_a_spare_keyboard_types_every_key_and_pays_nothing(cabinet):
    scene = ask_for_text(cabinet)
    cabinet.type_keys("Adam 156\bž\t\n")
    assert (scene.text, scene.given, cabinet["credits"]) == ("Adam 156\bž\t\n", [], 0)
    scene.wants_text = False
    cabinet.wait(1)
    cabinet.type_keys("1")
    assert scene.given == [START]


@pytest.mark.parametrize("wiring", ['profile = "ipac"', ""], ids=["by its profile", "by having been played on"])
def test_a_keyboard_encoder_keeps_its_buttons_until_someone_types_and_its_coins_always(switch_on, tmp_path, wiring):
    (tmp_path / "wiring.toml").write_text(wiring)
    cabinet = switch_on(config=tmp_path / "wiring.toml")
    cabinet.type_keys("" if wiring else "1")
    scene = ask_for_text(cabinet)
    cabinet.type_keys(" a15eda 6")
    cabinet.wait(3)
    assert (scene.given, scene.text, cabinet["credits"]) == ([A, A, START], "eda ", 2)
