"""The alerts, and the tests of switches, coins, lamps, screen and sound."""

import pytest

from cabinet import __version__
from cabinet.alerts import UNUSED_PLAYS
from hardware.ports import CONTROLS, Health
from tests.service.at_the_menu import Operator, record_play
from tests.store.visit import full_disk


def test_a_healthy_cabinet_says_so_with_its_version_and_uptime(cabinet, operator):
    assert "All is well" in operator.enter().sees()
    cabinet.ticks += 26 * 3600 * 60
    seen = operator.choose("status").sees()
    assert operator.cursor == "no_alerts"
    assert f"{__version__} Version 1 d 2 h 0 min" in seen


def test_a_stuck_switch_is_an_alert_on_the_top_page_until_it_lets_go(cabinet, operator):
    cabinet.hold("left")
    cabinet.wait(15 * 60)
    assert "Alerts: 1" in operator.enter().sees()
    assert operator.choose("status").cursor == "alert.stuck.left"
    cabinet.release("left")
    cabinet.wait(6)
    assert operator.cursor == "no_alerts"


def test_a_switch_that_no_game_has_used_is_an_alert_until_it_is_seen_to_work(cabinet, operator):
    for _ in range(UNUSED_PLAYS):
        record_play(cabinet, "maze", 10, controls=("down", "left", "right", "a", "b"))
    assert operator.enter("status").cursor == "alert.unused.up"
    operator.tap("up")
    assert "No alerts" in operator.sees()


def test_a_jammed_coin_switch_is_an_alert(cabinet, operator):
    cabinet.hold("coin")
    cabinet.wait(90)
    assert operator.enter("status").cursor == "alert.coin.jammed"


def test_under_voltage_and_heat_are_alerts_as_they_come(cabinet, operator, monkeypatch):
    operator.enter("status")
    monkeypatch.setattr(cabinet.rig.host, "health", lambda: Health(under_voltage=True, celsius=84))
    cabinet.wait(5 * 60 + 1)
    assert "Under-voltage ▶ Too hot: 84 °C" in operator.sees()


def test_a_game_that_was_switched_off_is_an_alert(cabinet, operator):
    for _ in range(3):
        cabinet.supervisor.context.game_faults.note_fault("maze", in_a_demo=False)
    cabinet.store.keep_crash_report(b"report")
    assert operator.enter("status").cursor == "alert.switched_off.maze"
    assert "1 Crash reports" in operator.sees()


def test_a_wiring_warning_is_shown_in_full(switch_on, tmp_path):
    (tmp_path / "wiring.toml").write_text("[pins]\nstart = 2\n")
    operator = Operator(switch_on(config=tmp_path / "wiring.toml"))
    assert "I2C" in operator.enter("status", "alert.wiring_warning.1").sees()


def test_an_alert_about_the_past_stays_until_it_is_dismissed(cabinet, operator):
    cabinet.set(free_play=False, refund__limit=1).store.ledger.insert(50)
    for _ in range(2):
        cabinet.start("maze")
        operator.tap("service", "service")
    operator.enter("status", "alert.store.refunds_limited").tap("b")
    assert operator.cursor == "alert.store.refunds_limited"
    operator.tap("a", "a")
    assert operator.cursor == "no_alerts"


@pytest.mark.parametrize("way_out", ["b", "service"])
def test_every_switch_can_be_tested_and_a_long_press_leaves(operator, way_out):
    operator.enter("tests", "switches")
    for control in CONTROLS:
        operator.tap(control)
        assert operator.cursor == control
    assert operator.sees().count("✓") == len(CONTROLS)
    operator.hold(way_out, 130)
    assert operator.cursor == "switches"


def test_the_coin_test_shows_measured_widths_and_judges_them(operator):
    operator.enter("tests", "coins").tap("coin")
    operator.hold("coin", 90)
    assert "1500.0 ms Jam: one coin 50.0 ms Pulse: good" in operator.sees()
    assert "€0.50 Last coin €1.00 In this visit" in operator.sees()


def test_each_lamp_blinks_alone_and_the_meter_steps_once(switch_on, tmp_path):
    (tmp_path / "wiring.toml").write_text("[outputs]\nmeter = 12\nlamp_a = 4\nlamp_b = 13\nlamp_start = 16\n")
    cabinet = switch_on(config=tmp_path / "wiring.toml")
    operator = Operator(cabinet).enter("tests", "lamps")

    def watch(output):
        return "".join(cabinet.wait(1) or ("X" if cabinet.rig.output(output) else " ") for _ in range(60))

    for lamp in ("a", "b", "start"):
        operator.point(f"lamp_{lamp}")
        assert {other: set(watch(other)) for other in ("a", "b", "start")} == {
            other: {"X", " "} if other == lamp else {" "} for other in ("a", "b", "start")
        }
    operator.point("meter")
    cabinet.hold("a")
    assert len(watch("meter").split()) == 1


def test_a_test_card_fills_the_screen_and_mashing_cannot_make_it_flash(cabinet, operator):
    operator.enter("tests", "patterns")
    assert cabinet.shot().get_at((0, 0))[:3] == (255, 0, 0)
    operator.tap(*["right"] * 10)  # one second of it
    assert operator.cursor == "pixels"


def test_the_sound_test_plays_just_the_sound_chosen(cabinet, operator):
    operator.enter("tests", "sounds").point("sound.record")
    cabinet.rig.speaker.played.clear()
    operator.tap("a")
    assert list(cabinet.rig.speaker.played) == ["record"]


def test_on_a_full_card_the_menu_says_what_it_could_not_store(cabinet, operator):
    with full_disk():
        assert "Kept only until switch-off" in operator.enter("settings", "sound").nudge("volume").sees()
        assert operator.enter("status").cursor == "alert.store.cannot_write"
        operator.enter("books", "close_period").agree()
        assert (operator.cursor, cabinet.store.books.period_number) == ("failed", 1)
