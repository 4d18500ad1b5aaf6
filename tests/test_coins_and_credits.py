"""Money through the whole cabinet: from the coin switch to the books."""

from itertools import pairwise

import pytest

WIRED = "[outputs]\nmeter = 12\nlockout = 13\nlamp_start = 16\n"


@pytest.fixture
def cabinet(switch_on):
    return switch_on().set(free_play=False, matching__deck="2x2")


def test_no_credit_no_game(cabinet):
    cabinet.tap("start", "start", "start")
    assert cabinet.scene == "intro"
    assert cabinet.store.books.lifetime.plays == 0


def test_the_credit_is_taken_on_entering_play_and_not_before(cabinet):
    cabinet.tap("coin", "start")
    assert (cabinet.scene, cabinet["credits"]) == ("intro", 1)
    cabinet.press("start")
    assert (cabinet.scene, cabinet["credits"]) == ("play", 0)


def test_no_credit_is_spent_while_there_is_no_picture(cabinet):
    cabinet.tap("coin", "start")
    cabinet.rig.display.fault = "no monitor"
    cabinet.tap("start", "a", "start")
    assert (cabinet.scene, cabinet["credits"]) == ("intro", 1)
    cabinet.rig.display.fault = None
    cabinet.press("start")
    assert cabinet.scene == "play"


def test_a_coin_counts_on_every_player_screen(cabinet):
    seen = []

    def coin():
        before, scene = cabinet["credits"], cabinet.scene
        cabinet.press("coin")
        assert (cabinet["credits"], cabinet.rig.speaker.played.count("coin")) == (before + 1, len(seen) + 1)
        seen.append(scene)

    coin()
    cabinet.point_at("matching")
    for _ in range(2):
        coin()
        cabinet.press("start")
    coin()
    cabinet.finish()
    for scene in ("thanks", "name", "leaderboard"):
        cabinet.wait_for(scene)
        coin()
    assert seen == ["attract", "select", "intro", "play", "thanks", "name", "leaderboard"]
    assert cabinet.store.books.lifetime.cents == 350


def test_part_credits_outlast_a_power_cut(cabinet, switch_on):
    cabinet.set(coin__cents=20).tap("coin", "coin")
    cabinet = switch_on()
    assert cabinet["credits"] == 0
    cabinet.press("coin")
    assert (cabinet["credits"], cabinet.store.ledger.part_cents) == (1, 10)


def test_a_paid_game_cut_by_the_power_is_refunded_once(cabinet, switch_on):
    cabinet.tap("coin", "start", "start")
    assert switch_on()["credits"] == 1
    again = switch_on()
    assert (again["credits"], again.store.books.lifetime.refunds) == (1, 1)


def test_a_paid_game_cut_by_the_service_button_is_refunded(cabinet):
    cabinet.tap("coin", "start", "start", "service")
    assert (cabinet.scene, cabinet["credits"], cabinet.store.books.lifetime.refunds) == ("service", 1, 1)


def test_a_finished_game_is_not_refunded(cabinet, switch_on):
    cabinet.press("coin")
    cabinet.point_at("matching")
    cabinet.tap("start", "start")
    cabinet.finish()
    cabinet.press("service")
    assert switch_on()["credits"] == 0


def test_the_service_button_at_the_very_moment_of_paying_loses_no_credit(cabinet):
    cabinet.tap("coin", "start")
    cabinet.hold("start")
    cabinet.wait(1)
    cabinet.press("service")
    assert (cabinet.scene, cabinet["credits"]) == ("service", 1)


def test_a_coin_still_closing_the_switch_at_shutdown_is_booked(cabinet, switch_on):
    cabinet.hold("coin")
    cabinet.wait(3)
    cabinet.release("coin")
    cabinet.ticks += 3
    assert switch_on().store.books.lifetime.cents == 50


def test_that_coin_is_booked_even_if_the_hardware_fails_to_close(cabinet, monkeypatch):
    def close_badly(close=cabinet.rig.close):
        close()
        raise OSError("the display has gone")

    cabinet.hold("coin")
    cabinet.wait(3)
    cabinet.release("coin")
    cabinet.ticks += 3
    monkeypatch.setattr(cabinet.rig, "close", close_badly)
    with pytest.raises(OSError, match="has gone"):
        cabinet.close()
    monkeypatch.undo()
    assert cabinet.store.books.lifetime.cents == 50


class TestOutputs:
    @pytest.fixture
    def cabinet(self, switch_on, tmp_path):
        (tmp_path / "wiring.toml").write_text(WIRED)
        return switch_on(config=tmp_path / "wiring.toml").set(free_play=False, credit__cap=2)

    def test_the_cap_locks_coins_out_but_one_that_arrives_anyway_is_credited(self, cabinet):
        open_door = cabinet.rig.output("lockout")
        cabinet.tap("coin", "coin")
        assert cabinet.rig.output("lockout") != open_door
        cabinet.press("coin")
        assert cabinet["credits"] == 3

    def test_the_meter_counts_takings_and_not_test_coins(self, cabinet):
        cabinet.tap("service", "coin", "service")
        assert cabinet.scene != "service"
        levels = [False]
        for tick in range(120):
            if tick < 12 and tick % 3 == 0:
                cabinet.rig.flip("coin", tick % 6 == 0)
            cabinet.wait(1)
            levels.append(cabinet.rig.output("meter"))
        assert sum(now and not before for before, now in pairwise(levels)) == 2

    def test_start_is_lit_only_when_it_would_start_a_game(self, cabinet):
        cabinet.open_intro("maze")
        assert not cabinet.rig.output("start")
        cabinet.press("coin")
        cabinet.wait(1)
        assert cabinet.rig.output("start")
