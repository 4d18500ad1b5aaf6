"""The wizard, on a panel whose stick is fitted upside down. The tests name switches as the wiring file does."""

import pygame

from cabinet.service.pages.remap import ANSWER_TICKS
from hardware.controls.panel import Panel
from hardware.controls.sdl_input import SdlInput
from hardware.wiring.model import InputPin
from tests.service.at_the_menu import Operator

UPSIDE_DOWN = ("down", "up", "right", "left", "a", "b", "start")
SKIP_THE_REST = ("b", "b", "b")  # coin, service and the second player


def is_upside_down(operator):
    """Works the wiring file's `up`: after a restart, the simulator's own goes by the remap."""
    operator.enter()
    for closed in (True, False):
        operator.cabinet.rig.pins.flip(InputPin(17), closed)
        operator.cabinet.wait(3)
    return operator.cursor == "books"


def test_a_remap_is_kept_after_its_check_and_until_the_wiring_file_is_asked_for(switch_on):
    operator = Operator(switch_on()).enter("controls", "wizard")
    operator.tap(*UPSIDE_DOWN, *SKIP_THE_REST, *UPSIDE_DOWN)
    assert (operator.cursor, operator.store.settings.remap) == ("remap.keep", {})
    operator.tap("a")
    operator = Operator(switch_on())
    assert is_upside_down(operator)
    operator.enter("controls", "forget_remap").agree()
    assert not is_upside_down(operator)


def test_the_check_is_made_with_the_new_controls_and_needs_them_all(operator):
    operator.enter("controls", "wizard").tap("a", "down", "left", "right", "up", "b", "start", *SKIP_THE_REST)
    operator.tap("a", "down", "left", "right", "up", "b", "up")
    assert operator.cursor == "remap.check"
    operator.tap("start", "a")
    assert operator.cursor == "remap.keep"
    operator.tap("up")
    assert operator.store.settings.remap["a"] == "gpio 17"


def test_a_remap_left_alone_at_its_check_reverts(cabinet, operator):
    operator.enter("controls", "wizard").tap(*UPSIDE_DOWN, *SKIP_THE_REST, "a")
    cabinet.wait(ANSWER_TICKS)
    assert "The controls are as they were." in operator.sees()
    assert not is_upside_down(operator)


def test_a_power_cut_or_a_no_at_the_end_keeps_nothing(switch_on):
    whole = (*UPSIDE_DOWN, *SKIP_THE_REST, *UPSIDE_DOWN)
    operator = Operator(switch_on())
    operator.enter("controls", "wizard").tap(*whole, "b")
    assert not is_upside_down(operator)
    operator.enter("controls", "wizard").tap(*whole)
    assert not is_upside_down(Operator(switch_on()))


def test_one_input_cannot_serve_two_controls(operator):
    operator.enter("controls", "wizard").tap("up", "up")
    assert operator.cursor == "remap.down"
    assert "That one is taken: Up." in operator.sees()
    operator.tap("shutdown")
    assert operator.cursor == "remap.down"


def test_the_service_button_gives_up_and_is_never_given_to_a_player(operator):
    operator.enter("controls", "wizard").tap("down", "service")
    assert "given up" in operator.sees()
    assert not is_upside_down(operator)


def test_a_switch_on_a_pin_that_the_wiring_file_lacks_can_be_given_a_control(cabinet, operator):
    def press_pin_16():
        for closed in (True, False):
            cabinet.rig.pins.flip(InputPin(16), closed)
            cabinet.wait(3)

    operator.enter("controls", "wizard").tap(*UPSIDE_DOWN[:-1])
    press_pin_16()
    operator.tap(*SKIP_THE_REST, *UPSIDE_DOWN[:-1])
    press_pin_16()
    operator.tap("a", "service")
    press_pin_16()
    assert cabinet.scene == "select"


def test_with_the_coin_and_start_wires_swapped_the_coin_cannot_be_skipped(cabinet, operator):
    swapped = ("up", "down", "left", "right", "a", "b", "coin")
    operator.enter("controls", "wizard").tap(*swapped, "b")
    assert operator.cursor == "remap.coin"
    operator.tap("start", "service", "b", *swapped, "start", "service", "a", "service", "start")
    assert cabinet["credits"] == 1


def test_holding_service_leads_to_the_wizard_without_the_stick(operator):
    operator.hold("service", 5 * 60 + 10)
    assert operator.cursor == "remap.up"


def test_a_usb_stick_with_swapped_inverted_and_off_centre_axes_is_put_right(cabinet, operator):
    def send(kind, **facts):
        pygame.event.post(pygame.Event(kind, instance_id=7, **facts))
        cabinet.wait(3)

    def push(*controls):
        for control in controls:
            if control in axes:
                axis, end = axes[control]
                send(pygame.JOYAXISMOTION, axis=axis, value=end)
                send(pygame.JOYAXISMOTION, axis=axis, value=rests[axis])
            else:
                send(pygame.JOYBUTTONDOWN, button=buttons[control])
                send(pygame.JOYBUTTONUP, button=buttons[control])

    axes = {"up": (0, 1.0), "down": (0, -1.0), "left": (1, 1.0), "right": (1, -1.0)}
    rests, buttons = (0.3, 0.0), {"a": 12, "b": 13, "start": 14}
    pygame.display.init()
    operator.enter()
    pins = cabinet.rig.controls
    cabinet.rig.controls = Panel(operator.menu.diagnostics.wiring, pins._gpio, SdlInput(), cabinet.rig.display)
    for axis, rest in enumerate(rests):
        send(pygame.JOYAXISMOTION, axis=axis, value=rest)
    operator.choose("controls", "wizard")
    push(*axes, *buttons, *SKIP_THE_REST, *axes, *buttons, "a", "b", "up")
    assert operator.store.settings.remap["up"] == "axis 0 + from 30"
    assert operator.cursor == "tests"
