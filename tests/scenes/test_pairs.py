"""Two friends at one cabinet, through the mock pins."""

import pytest

from tests.installed import GAMES
from tests.scenes.staging import begin, end_game, open_intro

AT_ONCE = [(game.id, mode.id) for game in GAMES.values() for mode in game.modes if mode.at_once]


@pytest.fixture
def cabinet(switch_on):
    return switch_on().set(panel__sticks=2, free_play=False, matching__deck="3x2", maze__lives=1)


def with_credits(cabinet, count):
    cabinet.store.ledger.add_service_credits(count)
    cabinet.wait(2)
    return cabinet


def texts(cabinet):
    return cabinet.look()["texts"]


def tally(cabinet):
    return [int(text) for text in texts(cabinet) if text.isdigit()]


def let_the_second_player_win(cabinet):
    """A game of Maze together. It returns once the winner's page is listening."""
    cabinet.supervisor.scene.match._rules.players[1].score = 500
    end_game(cabinet)
    cabinet.wait_for_target("back")


def test_the_four_modes_for_two_are_installed():
    assert AT_ONCE == [("logic", "race"), ("matching", "versus"), ("maze", "together"), ("maze", "hunt")]


@pytest.mark.parametrize(
    ("game", "mode"), [pytest.param(*pair, marks=[pytest.mark.long] * (pair[0] != "matching")) for pair in AT_ONCE]
)
def test_a_pair_goes_from_attract_to_the_rematch(cabinet, game, mode):
    for control in ("coin", "coin2") * 2:
        cabinet.press(control)
        cabinet.wait(10)
    cabinet.point_at(game, "right2")
    cabinet.press("start2")
    while cabinet.supervisor.context.session.options[f"{game}.mode"] != mode:
        cabinet.press("right")
    cabinet.press("start2")
    match = cabinet.supervisor.scene.match
    assert (cabinet.scene, match.mode.id, cabinet["credits"]) == ("play", mode, 2)
    cabinet.play_as_the_bot(60 * (20 if game == "maze" else 600))  # two bots would last for many levels
    cabinet.wait_for("thanks")
    cabinet.wait_for_target("start")
    winner = match.verdict().winner
    assert ("wins!" if winner else "A draw!") in texts(cabinet)
    assert texts(cabinet).count(f"Player {winner}") == (2 if winner else 0)
    assert tally(cabinet) == [winner == 1, winner == 2]
    cabinet.press("start")
    assert (cabinet.scene, cabinet.supervisor.scene.match.mode.id, cabinet["credits"]) == ("play", mode, 0)


@pytest.mark.parametrize(("game", "mode"), AT_ONCE)
def test_a_game_cut_by_the_power_refunds_both(cabinet, switch_on, game, mode):
    begin(with_credits(cabinet, 2), game, **{f"{game}__mode": mode})
    assert cabinet["credits"] == 0
    assert switch_on()["credits"] == 2


def test_a_rematch_cut_by_the_service_button_refunds_both(cabinet):
    begin(with_credits(cabinet, 4), "maze", maze__mode="together")
    let_the_second_player_win(cabinet)
    cabinet.tap("start2", "service")
    assert (cabinet.scene, cabinet["credits"]) == ("service", 2)


def test_one_credit_does_not_start_a_game_for_two(cabinet):
    open_intro(with_credits(cabinet, 1), "logic", logic__mode="race")
    cabinet.press("start")
    assert (cabinet.scene, cabinet["credits"]) == ("intro", 1)


def test_a_rematch_waits_for_the_coin_that_is_missing(cabinet):
    begin(with_credits(cabinet, 3), "maze", maze__mode="together")
    let_the_second_player_win(cabinet)
    cabinet.press("start")
    assert (cabinet.scene, cabinet.rig.speaker.played[-1]) == ("thanks", "deny")
    assert "Credits missing: 1" in " ".join(texts(cabinet))
    assert "Rematch" not in texts(cabinet)
    cabinet.press("coin2")
    cabinet.wait(10)
    cabinet.press("start")
    assert (cabinet.scene, cabinet["credits"]) == ("play", 0)


def test_one_signature_covers_the_sitting_and_the_winner_is_then_named(cabinet):
    begin(cabinet.set(free_play=True), "maze", maze__mode="together")
    let_the_second_player_win(cabinet)
    cabinet.press("start")
    let_the_second_player_win(cabinet)
    assert tally(cabinet) == [0, 2]
    cabinet.press("b")
    cabinet.sign("EVA")
    [(_, board)] = cabinet.store.scores.boards()
    assert [entry.name for entry in cabinet.store.scores.top("maze", board)] == ["EVA", "EVA"]
    cabinet.wait_for("leaderboard")
    cabinet.wait(30)
    cabinet.tap("start", "start")
    let_the_second_player_win(cabinet)
    assert (texts(cabinet).count("EVA"), tally(cabinet)) == (2, [0, 3])


def test_hammering_a_after_a_game_at_once_neither_pays_nor_leaves(cabinet):
    begin(with_credits(cabinet, 4), "maze", maze__mode="together")
    end_game(cabinet)
    for _ in range(40):
        cabinet.tap("a", "a2")
    assert (cabinet.scene, cabinet["credits"]) == ("thanks", 2)


def test_players_by_turns_have_a_winner_and_a_rematch_too(cabinet):
    with_credits(cabinet, 4).set(panel__sticks=1).open_intro("maze")
    cabinet.tap("right", "start")
    let_the_second_player_win(cabinet)
    assert tally(cabinet) == [0, 1]
    cabinet.press("start")
    assert (cabinet.scene, cabinet["credits"]) == ("play", 0)


@pytest.mark.long
def test_logics_duel_costs_one_game_and_ends_on_a_rematch(cabinet):
    open_intro(with_credits(cabinet, 2), "logic")
    cabinet.tap("down", "left", "start")
    cabinet.play_as_the_bot()
    cabinet.wait_for_target("start")
    assert {"Matches won", "Rematch"} <= set(texts(cabinet))
    cabinet.press("start2")
    assert (cabinet.scene, cabinet["credits"]) == ("play", 0)
    assert cabinet.supervisor.scene.match.options["logic.setter"] == "duel"


def test_the_picture_is_for_the_second_player_during_their_turn(cabinet):
    open_intro(cabinet, "maze", free_play=True)
    cabinet.tap("right", "start")
    turns = []
    while cabinet.scene == "play":
        turns.append(cabinet.supervisor.scene.upside_down)
        cabinet.wait(10)
    assert (turns[0], turns[-1], sorted(turns)) == (False, True, turns)
    cabinet.wait_for_target("back")
    assert not cabinet.supervisor.scene.upside_down


def test_a_game_with_no_board_does_not_show_one(cabinet):
    begin(cabinet.set(free_play=True), "matching", matching__mode="versus")
    end_game(cabinet)
    cabinet.wait_for("attract", "leaderboard", "name")
    assert cabinet.scene == "attract"
