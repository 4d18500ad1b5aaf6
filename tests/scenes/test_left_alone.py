import pygame
import pytest

MINUTE = 60 * 60
QUICK_SWITCH_OF_SCREEN = {
    "select": "left",
    "intro": "down",
    "logic": "left",
    "matching": "a",
    "maze": "down",
    "thanks": "start",
    "name": "a",
    "leaderboard": "left",
}


def reach(cabinet, scene):
    cabinet.set(matching__deck="2x2")
    if scene in ("select", "service"):
        cabinet.press("start" if scene == "select" else "service")
    elif scene == "intro":
        cabinet.open_intro("logic")
    elif scene in ("logic", "matching", "maze"):
        cabinet.start(scene)
    else:
        cabinet.play("matching")
        cabinet.wait_for(scene)


@pytest.mark.parametrize(
    ("scene", "stuck"),
    [
        pytest.param(scene, stuck, marks=[pytest.mark.long] * (stuck != quick))
        for scene, quick in QUICK_SWITCH_OF_SCREEN.items()
        for stuck in (None, "left", "down", "a", "start")
    ],
)
def test_every_screen_goes_back_to_attract_even_with_a_switch_stuck(cabinet, scene, stuck):
    reach(cabinet, scene)
    if stuck:
        cabinet.hold(stuck)
    cabinet.wait_for("attract", most_ticks=5 * MINUTE)
    cabinet.wait(300)
    assert cabinet.scene == "attract"


def test_an_abandoned_game_warns_first_and_a_touch_keeps_it(cabinet):
    cabinet.start("logic")
    cabinet.wait(3 * MINUTE - 120)
    assert "warn" in cabinet.rig.speaker.played
    cabinet.press("right")
    cabinet.wait(2 * MINUTE)
    assert cabinet.scene == "play"


def test_matching_lasts_45_seconds_though_nobody_touches_it(cabinet):
    cabinet.start("matching")
    played = 2700 - cabinet["state"]["ticks_left"]
    assert played + cabinet.wait_for("thanks") == 2700


def test_a_blanked_screen_is_black_draws_nothing_and_wakes(cabinet, monkeypatch):
    cabinet.set(blank_minutes=1).wait(MINUTE)
    assert pygame.transform.average_color(cabinet.shot())[:3] == (0, 0, 0)
    presented = []
    monkeypatch.setattr(cabinet.rig.display, "present", presented.append)
    cabinet.rig.display.canvas.fill((9, 9, 9))
    cabinet.wait(1)
    cabinet.status()
    assert presented == []
    assert cabinet.rig.display.canvas.get_at((0, 0))[:3] == (9, 9, 9)
    cabinet.press("a")
    assert cabinet.status()["scene"] == "select"
    assert len(presented) == 1


def test_a_wiring_fault_is_shown_for_a_minute_and_then_the_cabinet_starts_afresh(cabinet):
    cabinet.supervisor.context.wiring_fault = "pins.up must be a pin"
    cabinet.tap("start", "start")
    cabinet.wait(MINUTE - 20)
    assert (cabinet.status()["scene"], cabinet.supervisor.over) == ("out_of_order", False)
    cabinet.wait(20)
    assert cabinet.supervisor.over
