"""Refused and suspect coins, from the acceptor's wire to the menu and `cabinet alerts`."""

import json
from unittest.mock import Mock

import pytest

from cabinet.alerts import UNUSED_PLAYS
from cabinet.cli.main import main
from cabinet.service.pages.coin_log import milliseconds
from cabinet.store.coin_log import REFUSED_ALERT, USB_BUTTON_ALERT
from hardware.controls.inputs import InputChange
from tests.service.at_the_menu import Operator, record_play


@pytest.fixture
def wiring(tmp_path):
    def write(text=""):
        (tmp_path / "wiring.toml").write_text(text)
        return tmp_path / "wiring.toml"

    return write


@pytest.fixture
def command(tmp_path, wiring, capsys):
    """Runs `cabinet alerts --json`, and returns each alert's text by its key."""

    def run(wiring_text=""):
        capsys.readouterr()
        assert main(["alerts", "--json", "--data", str(tmp_path / "data"), "--config", str(wiring(wiring_text))]) == 0
        alerts = {alert["key"]: alert["text"] for alert in json.loads(capsys.readouterr().out)}
        alerts.pop("alert.backup_due", None)  # the command has the real date, and the cabinet a simulated one
        return alerts

    return run


def test_refused_pulses_are_marked_logged_and_an_alert_after_a_restart(switch_on, wiring, command):
    config = wiring('[coins]\nacceptor = "pulse"\n[coins.pulse]\nmin_ms = 60\n')
    cabinet = switch_on(config=config)
    cabinet.tap(*["coin"] * 5)
    assert "50.0 ms Refused: too short" in Operator(cabinet).enter("tests", "coins").sees()
    cabinet.wait(120)
    operator = Operator(switch_on(config=config))
    seen = operator.enter("tests", "coin_log").sees()
    assert "5x 06-01 12:00 Too short" in seen
    assert "No credit for pulses of 50.0 ms" in seen
    assert "Coin log" in command()[REFUSED_ALERT]
    operator.enter("status", REFUSED_ALERT).tap("a")
    assert (operator.cursor, command()) == ("no_alerts", {})


def test_a_refused_width_never_shows_as_the_limit():
    assert (milliseconds(11_999), milliseconds(200_001, round_up=True)) == ("11.9", "200.1")


def test_a_coin_from_an_unchosen_button_in_paid_play_leads_to_the_wizard(cabinet, operator, command):
    def press_usb_button(number):
        for closed in (True, False):
            changes.append(InputChange(f"button {number}", closed))
            cabinet.wait(6)

    changes, events = [], Mock(leave=False, pointer_events=[], typed="", joysticks=Mock(seats=()))
    events.changes = lambda now_ns, layout: [changes.pop()] if changes else []
    cabinet.rig.controls._events = events  # a simulated cabinet has no USB of its own
    press_usb_button(6)
    cabinet.set(free_play=False).tap("coin")
    assert (cabinet["credits"], command()) == (2, {})
    press_usb_button(6)
    assert list(command()) == [USB_BUTTON_ALERT]
    assert command("[usb]\ncoin = 6\n") == {}
    operator.enter("status", USB_BUTTON_ALERT).tap("a")
    assert operator.cursor == "remap.up"
    controls = ["up", "down", "left", "right", "a", "b", "start", "coin", "service"]
    operator.tap(*controls, "b", *controls, "a")  # b says that there is no second stick
    assert (operator.cursor, command()) == ("no_alerts", {})
    operator.tap("service")
    press_usb_button(6)
    assert (cabinet.scene, cabinet["credits"]) == ("attract", 3)


def test_the_command_lists_what_the_status_page_shows_beside_the_running_cabinet(switch_on, wiring, command):
    text = "[pins]\nstart = 2\n"
    cabinet = switch_on(config=wiring(text))
    for _ in range(UNUSED_PLAYS):
        record_play(cabinet, "maze", 10, controls=("down", "left", "right", "a", "b"))
    alerts, operator = command(text), Operator(cabinet).enter("status")
    assert list(alerts) == ["alert.unused.up", "alert.wiring_warning.1"]
    assert "I2C" in alerts["alert.wiring_warning.1"]
    for key in alerts:
        assert operator.cursor == key
        operator.tap("down")


def test_the_command_judges_a_bad_wiring_file_and_an_unplugged_acceptor(command, tmp_path):
    assert "pins.up" in command("[pins]\nup = 99\n")["alert.wiring_fault"]
    unplugged = f'[coins]\nacceptor = "cctalk"\n[coins.cctalk]\nport = "{tmp_path / "absent"}"\n'
    assert list(command(unplugged)) == ["alert.coin.no_port"]


def test_an_alert_stored_by_a_later_version_is_left_out(cabinet, command):
    cabinet.store.alerts.add("alert.store.from_the_future")
    assert command() == {}
