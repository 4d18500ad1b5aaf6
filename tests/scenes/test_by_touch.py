"""A guest with no stick."""

import pytest
from pygame import Rect

from cabinet.ui.targets import min_target_side, target_at
from tests.installed import GAMES
from tests.scenes.staging import begin, end_game, open_intro
from tests.visitor import Visitor


class Guest(Visitor):
    def hold(self, control):
        raise AssertionError(f"a guest has no {control}")

    def guess(self, pegs):
        for target in (*map(str, pegs), "ok"):
            self.touch(target)

    def turn(self, card):
        self.touch(str(card))
        return self["state"]["cards"][card]

    def _get_caught(self):
        while self.scene == "play":
            for way in ("left", "up", "right", "down"):
                if self.scene == "play":
                    self.swipe(way)
                    self.wait(40)


@pytest.mark.parametrize("game", [pytest.param(game, marks=[pytest.mark.long] * (game == "logic")) for game in GAMES])
def test_a_guest_plays_signs_goes_again_and_leaves(tmp_path, game):
    with Guest(tmp_path, size=(800, 480)) as guest:
        guest.set(matching__deck="2x2", maze__lives=1)
        for target, scene in (("start", "select"), (game, "intro"), ("play", "play")):
            guest.touch(target)
            assert guest.scene == scene
        points = guest.finish()
        for target in ("start", "O", "W", "L", "start"):
            guest.wait(30)
            guest.wait_for_target(target)
            guest.touch(target)
        [(_, board)] = guest.store.scores.boards()
        assert [(entry.name, entry.points) for entry in guest.store.scores.top(game, board)] == [("OWL", points)]
        guest.wait(30)
        guest.touch("start")
        guest.touch("start")
        assert (guest.scene, guest["game"]) == ("play", game)
        guest.wait_for("leaderboard")
        guest.wait_for_target("back")
        guest.touch("back")
        assert guest.scene == "attract"


def test_two_guests_take_turns_and_have_a_rematch(tmp_path):
    with Guest(tmp_path) as guest:
        guest.set(matching__deck="2x2", panel__sticks=2)
        for target in ("start", "matching", "matching.mode=versus", "play"):
            guest.touch(target)
        guest.wait(240)
        guest.finish()
        guest.wait_for_target("start")
        assert "Rematch" in guest.look()["texts"]
        guest.touch("start")
        assert (guest.scene, guest.supervisor.scene.match.mode.id) == ("play", "versus")


def test_a_guest_sets_an_option(cabinet):
    for target in ("start", "logic", "logic.holes"):
        cabinet.touch(target)
    assert cabinet["cursor"] == "logic.holes"
    cabinet.touch("play")
    assert cabinet.supervisor.scene.match.options["logic.holes"] is True


@pytest.mark.parametrize("touched", [False, True])
def test_one_touch_moves_a_timed_game_to_the_board_for_touch(cabinet, touched):
    begin(cabinet, "maze", maze__mode="sprint")
    if touched:
        cabinet.swipe("left")
    cabinet.wait(300)
    end_game(cabinet)
    cabinet.wait(1)
    assert cabinet.store.scores.boards() == [("maze", "sprint-touch" if touched else "sprint")]


def test_the_hints_follow_the_last_input(cabinet):
    cabinet.touch("start")
    assert {"Tap a game", "Choose"} & set(cabinet.look()["texts"]) == {"Tap a game"}
    cabinet.press("right")
    assert {"Tap a game", "Choose"} & set(cabinet.look()["texts"]) == {"Choose"}


def assert_targets_suit_a_finger(cabinet):
    screen = cabinet.supervisor.screen
    for screen.touch in (False, True):
        targets = cabinet.supervisor.scene.targets()
        assert "start" in targets
        for name, area in targets.items():
            assert min(area.size) >= min_target_side(screen.size), name
            assert screen.rect.contains(area), name
            assert name == "details" or targets[target_at(targets, area.center)] == Rect(area), name


@pytest.mark.parametrize("size", [(640, 480), (800, 480), (1280, 720), (1920, 1080), (448, 576), (480, 800)])
def test_every_target_is_as_large_as_a_finger_and_can_be_reached(switch_on, size):
    cabinet = switch_on(size=size).set(panel__sticks=2)
    assert_targets_suit_a_finger(cabinet)
    cabinet.press("start")
    assert_targets_suit_a_finger(cabinet)
    for game in GAMES.values():
        for mode in game.modes:
            open_intro(cabinet, game.id, **{f"{game.id}__mode": mode.id})
            assert_targets_suit_a_finger(cabinet)
    cabinet.press("start")
    end_game(cabinet)
    cabinet.wait_for_target("start")
    assert_targets_suit_a_finger(cabinet)
