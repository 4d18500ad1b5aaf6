"""The menu worked by a finger alone, once it is open."""

import pytest

from tests.service.at_the_menu import Operator

NINE_MM = {(800, 480): 47, (480, 800): 47, (1024, 600): 60, (640, 480): 40, (1920, 1080): 111}  # on 7 inches


def reach(cabinet, *targets):
    """Touches each, turning the page until it is in view."""
    for target in targets:
        for _ in range(12):
            if target in cabinet.look()["targets"]:
                break
            cabinet.touch("down")
        cabinet.touch(target)


@pytest.fixture
def in_the_menu(switch_on):
    def in_the_menu(size=(800, 480)):
        cabinet = switch_on(size=size)
        cabinet.press("service")
        cabinet.tap_at(0, 0)
        return cabinet

    return in_the_menu


def test_the_first_touch_opens_the_row_that_was_under_the_finger(cabinet):
    cabinet.press("service")
    cabinet.touch("tests")
    assert cabinet["cursor"] == "switches"


def test_a_price_is_changed_with_the_arrows_and_on_the_dials(in_the_menu):
    cabinet = in_the_menu()
    reach(cabinet, "settings", "prices", "credit.cents", "right")
    assert cabinet.store.settings["credit.cents"] == 55
    reach(cabinet, "credit.cents", "left", "up", "start")
    assert cabinet.store.settings["credit.cents"] == 65
    reach(cabinet, "back", "back", "back")
    assert cabinet.scene == "attract"


def test_a_message_is_typed_on_the_screen_and_on_a_usb_keyboard(in_the_menu):
    cabinet = in_the_menu().set(language="sk")
    reach(cabinet, "settings", "venue", "venue.message", "venue.message", "Ž", "i", "♥", "space")
    cabinet.type_keys("Zx 5!\b\n")
    assert cabinet.store.settings["venue.message"] == "Ži♥ Zx 5"
    assert cabinet.store.books.lifetime.test_coins == 0


def test_a_double_tap_does_not_answer_the_question_that_it_opens(in_the_menu):
    cabinet = in_the_menu().set(volume=30)
    reach(cabinet, "system", "reset_settings", "yes")
    assert (cabinet["cursor"], cabinet.store.settings["volume"]) == ("no", 30)
    cabinet.wait(30)
    cabinet.touch("yes")
    assert cabinet.store.settings["volume"] == 70


def test_the_pin_is_typed_by_touch(cabinet):
    cabinet.store.wait_for(cabinet.store.pin.set, "2580")
    cabinet.press("service")
    reach(cabinet, *"2580", "ok")
    assert "Books" in Operator(cabinet).sees()


@pytest.mark.parametrize("size", NINE_MM)
def test_every_kind_of_page_has_targets_that_a_finger_can_hit(in_the_menu, size):
    cabinet = in_the_menu(size)
    walk = ("settings", "venue", "venue.message", "venue.message", "cancel", "back", "pin", "set_pin", "back", "back")
    for target in (*walk, "back", "system", "reset_scores", "no"):
        reach(cabinet, target)
        targets = cabinet.look()["targets"]
        assert "back" in targets
        assert [name for name, (_, _, *sides) in targets.items() if min(sides) < NINE_MM[size]] == []
    assert not cabinet.supervisor.screen.misfits
