import pytest

from cabinet.games.contract import A, Inputs, on_side
from cabinet.games.matching.sounds import Sound
from cabinet.games.matching.versus import TURN_TICKS
from tests.games.matching.player import GAME, Player

BOTH_PRESS = Inputs(pressed=A | on_side(A, 2))


def at_once(deck="4x3", seed=1):
    one = Player(deck, seed, "versus", sticks=2)
    return one, Player(rules=one.rules, side=2)


def by_turns(deck="4x4", seed=1):
    return Player(deck, seed, "versus", sticks=1)


def tie(one, two, place):
    """Both press on one card in the same tick. Returns who got it."""
    one.go_to(place)
    two.go_to(place)
    one.rules.step(BOTH_PRESS)
    [player] = [hand.player for hand in one.rules.hands if place in hand.turned]
    return player


def test_both_pay_and_the_one_with_more_pairs_wins_on_no_board():
    one, two = at_once("3x2")
    one.find([0])
    two.find([1, 2])
    assert GAME.players({"matching.mode": "versus"}) == 2
    assert [(score.points, score.ranks) for score in one.rules.result] == [(100, False), (200, False)]
    assert (one.rules.state()["scores"], one.rules.winner) == ([100, 200], 2)


def test_two_cursors_start_in_opposite_corners_and_each_stick_moves_its_own():
    one, two = at_once()
    assert one.rules.state()["cursors"] == ["0", "11"]
    two.go_to(5)
    assert one.rules.state()["cursors"] == ["0", "5"]


@pytest.mark.parametrize(
    ("deck", "cards", "seconds"), [("4x3", 12, 45), ("4x4", 30, 75), ("6x4", 30, 75), ("6x6", 36, 90), ("8x8", 64, 120)]
)
def test_at_once_a_middling_deck_becomes_6x5_and_the_clock_grows_with_the_table(deck, cards, seconds):
    one, _ = at_once(deck)
    one.wait(seconds * 60 - 1)
    assert (len(one.rules.state()["cards"]), one.rules.result) == (cards, None)
    one.wait(1)
    assert one.rules.result


def test_a_card_that_one_has_turned_is_closed_to_the_other():
    one, two = at_once()
    first, twin = one.places_of(0)
    one.turn(first)
    two.turn(twin)
    two.turn(first)
    assert (one.rules.state()["scores"], two.heard[-1]) == ([0, 0], Sound.CLOSED)
    assert [hand.turned for hand in one.rules.hands] == [[first], [twin]]


def test_a_mismatch_holds_up_only_its_owner():
    one, two = at_once()
    one.mismatch()
    one.turn(one.places_of(3)[0])
    two.find([2])
    assert (one.cards_up(), one.rules.state()["scores"]) == (4, [0, 100])
    two.go_to(two.places_of(4)[0])
    assert two.step().lamps == on_side(A, 2)


def test_at_once_each_players_late_press_is_kept():
    _, two = at_once()
    closes_at, third = two.mismatch(), two.places_of(2)[0]
    two.go_to(third)
    two.wait_until(closes_at - 8)
    two.press(A)
    two.wait_until(closes_at)
    assert two.places_up() == [third]


@pytest.mark.parametrize(("leader", "behind"), [(0, 2), (1, 1)])
def test_a_tie_for_a_card_goes_to_the_player_who_is_behind(leader, behind):
    for seed in range(6):
        players = at_once(seed=seed)
        players[leader].find([0])
        assert tie(*players, players[0].places_of(1)[0]) == behind


def test_while_they_are_level_a_lot_decides_the_first_tie_and_the_other_gets_the_next():
    orders = set()
    for seed in range(8):
        one, two = at_once(seed=seed)
        orders.add(tuple(tie(one, two, one.places_of(pair)[0]) for pair in (0, 1)))
    assert orders == {(1, 2), (2, 1)}


@pytest.mark.parametrize("quicker", [0, 1])
def test_when_each_holds_half_of_the_last_pair_it_goes_to_who_turned_first(quicker):
    players = at_once("3x2")
    players[0].find([0])
    players[1].find([1])
    first, twin = players[0].places_of(2)
    players[quicker].turn(first)
    players[1 - quicker].turn(twin)
    assert players[0].rules.result and players[0].rules.winner == quicker + 1


def test_at_once_a_touch_does_nothing():
    one, _ = at_once()
    one.tap(3)
    assert (one.places_up(), one.rules.cursor) == ([], "0")


def test_by_turns_a_lot_decides_who_starts():
    assert 450 < sum(by_turns("2x2", seed).rules.turn == 1 for seed in range(1000)) < 550


def test_by_turns_a_pair_keeps_the_turn_and_a_mismatch_passes_it():
    player = by_turns()
    starter = player.rules.turn
    for place in player.places_of(5):
        player.tap(place)
    player.wait_until(player.mismatch() - 1)
    assert GAME.turn(player.rules) == starter
    player.wait(1)
    assert GAME.turn(player.rules) == player.rules.state()["turn"] == 3 - starter
    Player(rules=player.rules, side=2).find([0, 1])
    assert (player.rules.pairs_of(starter), player.rules.pairs_of(3 - starter)) == (1, 2)


def test_by_turns_a_late_press_does_not_spend_the_other_players_card():
    player = by_turns()
    closes_at = player.mismatch()
    player.wait_until(closes_at - 3)
    for _ in range(3):
        player.tap(player.places_of(2)[0])
    player.wait(5)
    assert player.places_up() == []


def test_a_turn_lasts_12_seconds_and_four_idle_turns_end_the_game():
    player = by_turns()
    starter = player.rules.turn
    player.tap(0)
    player.wait_until(12 * 60)
    assert (player.rules.turn, player.places_up()) == (3 - starter, [])
    player.wait(4 * 12 * 60 - 1)
    assert player.rules.result is None
    player.wait(1)
    assert player.rules.result


def test_a_mismatch_on_a_turns_last_tick_is_still_shown_for_its_second():
    player = by_turns()
    player.tap(player.places_of(0)[0])
    player.wait_until(TURN_TICKS - 1)
    player.tap(player.places_of(1)[0])
    player.wait(59)
    assert (player.cards_up(), player.rules.result) == (2, None)
    player.wait(1)
    assert (player.cards_up(), player.rules.ticks_left) == (0, TURN_TICKS)


def test_by_turns_a_game_ends_after_five_minutes_at_the_latest():
    player = by_turns()
    cards = [player.places_of(pair)[0] for pair in (0, 1)]
    while not player.rules.result:
        player.tap(cards[player.rules.tick % 2])
    assert player.rules.tick == 5 * 60 * 60
