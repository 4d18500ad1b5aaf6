import pytest

from cabinet.games.contract import DOWN, LEFT, RIGHT, START, UP, A, B, Score
from cabinet.games.matching.sizes import PRESETS, Size
from cabinet.games.matching.sounds import Sound
from cabinet.texts import Texts, languages
from tests.games.matching.player import GAME, Player


def test_a_game_opens_face_down_with_the_clock_already_running():
    player = Player()
    assert player.rules.state() == {"columns": 4, "rows": 4, "cards": [None] * 16, "ticks_left": 2700}
    assert player.rules.cursor == "0"
    player.press(A)
    assert player.rules.state()["ticks_left"] == 2699
    assert player.cards_up() == 1


def test_a_game_left_alone_lasts_exactly_45_seconds():
    player = Player()
    player.wait(2699)
    assert player.rules.result is None
    player.wait(1)
    assert player.rules.result == (Score(0, 2700),)
    assert GAME.idle_ticks is None


def test_each_game_has_a_fresh_shuffle_that_can_put_any_card_anywhere():
    deals = [tuple(Player(seed=seed).rules.table.cards) for seed in range(200)]
    assert len(set(deals)) == 200
    assert all({deal[place] for deal in deals} == set(range(8)) for place in range(16))


def test_a_seed_deals_the_same_cards_in_every_release():
    assert Player(seed=7).rules.table.cards == [6, 6, 3, 7, 4, 2, 7, 1, 1, 3, 4, 2, 5, 0, 5, 0]


def test_a_pair_stays_face_up_and_cannot_be_picked_again():
    player = Player()
    player.find([3])
    player.wait(200)
    player.heard.clear()
    for place in player.places_of(3):
        player.turn(place)
        assert player.rules.state()["cards"][place] == 3
    assert (player.cards_up(), player.rules.score) == (2, 100)
    assert Sound.TURN not in player.heard


def test_a_card_is_no_pair_with_itself():
    player = Player()
    player.turn(5)
    player.press(A)
    assert (player.cards_up(), player.rules.score) == (1, 0)


def test_only_a_fresh_press_of_a_turns_a_card():
    player = Player()
    player.press(B)
    player.press(START)
    player.wait(40, held=A)
    assert player.cards_up() == 0
    player.step(pressed=A)
    assert player.cards_up() == 1


def test_a_mismatch_stays_up_for_one_second_and_costs_no_points():
    player = Player()
    player.find([5])
    player.mismatch()
    player.wait(59)
    assert player.cards_up() == 4
    player.wait(1)
    assert (player.cards_up(), player.rules.score) == (2, 100)


def test_no_third_card_turns_while_a_mismatch_is_up():
    player = Player()
    closes_at = player.mismatch()
    player.go_to(player.places_of(2)[0])
    while player.rules.tick < closes_at - 1:
        player.press(A)
        assert player.cards_up() == 2
    player.press(A)
    assert [card for card in player.rules.state()["cards"] if card is not None] == [2]


@pytest.mark.parametrize("mode", ["classic", "ladder"])
@pytest.mark.parametrize("by_touch", [False, True])
@pytest.mark.parametrize(("ticks_early", "kept"), [(1, True), (15, True), (16, False), (45, False)])
def test_a_press_in_the_last_quarter_second_of_a_mismatch_is_kept(ticks_early, kept, by_touch, mode):
    player = Player(mode=mode)
    closes_at, third = player.mismatch(), player.places_of(2)[0]
    if not by_touch:
        player.go_to(third)
    player.wait_until(closes_at - ticks_early - 1)
    player.tap(third) if by_touch else player.press(A)
    player.wait_until(closes_at)
    assert player.places_up() == ([third] if kept else [])


def test_a_kept_press_turns_the_card_that_was_pressed_though_the_cursor_moves_on():
    player = Player()
    closes_at, third = player.mismatch(), player.places_of(2)[0]
    player.go_to(third)
    player.wait_until(closes_at - 10)
    player.press(A)
    player.press(RIGHT)
    player.wait(30)
    assert player.places_up() == [third] != [player.place]


def test_a_replay_of_rules_version_1_keeps_no_press():
    player = Player(rules_version=1)
    closes_at = player.mismatch()
    player.go_to(player.places_of(2)[0])
    player.wait_until(closes_at - 2)
    player.press(A)
    player.wait(5)
    assert player.places_up() == []


def test_a_tap_turns_a_card_and_brings_the_cursor():
    player = Player()
    player.tap(9)
    assert (player.places_up(), player.rules.cursor) == ([9], "9")


@pytest.mark.parametrize("target", ["16", "-1", "09", "²", "", "swipe_left", "start"])
def test_a_touch_that_names_no_card_does_nothing(target):
    player = Player()
    player.tap(target)
    assert (player.places_up(), player.rules.cursor) == ([], "0")


@pytest.mark.parametrize(
    ("mode", "boards", "title"),
    [("classic", ["4x4", "4x4-touch"], "Cards 4×4, touch"), ("ladder", ["ladder", "ladder-touch"], "Ladder, touch")],
)
def test_games_played_by_touch_have_boards_of_their_own(mode, boards, title):
    options = {**GAME.defaults(), "matching.mode": mode}
    assert [GAME.board({**options, "touch": touch}) for touch in (False, True)] == boards
    assert GAME.board_title(Texts(), boards[1]) == title


def test_the_cursor_moves_during_a_mismatch():
    player = Player()
    player.mismatch()
    before = player.place
    player.press(DOWN)
    assert player.place == (before + 4) % 16


def test_the_next_card_turns_on_the_tick_after_a_pair():
    player = Player("2x2")
    player.rules.table.cards = [0, 0, 1, 1]
    for control in (A, RIGHT | A, DOWN | A):
        player.press(control)
    assert player.rules.state()["cards"] == [0, 0, None, 1]


def test_a_table_of_4x4_cleared_at_30_seconds_scores_950():
    player = Player()
    player.clear_on(1800)
    assert player.rules.result == (Score(950, 1800),)


def test_five_pairs_at_time_up_score_500():
    player = Player()
    player.find(range(5))
    player.wait_until(2700)
    assert player.rules.result == (Score(500, 2700),)


@pytest.mark.parametrize(("tick", "points"), [(1741, 950), (1801, 940), (2640, 810), (2641, 800)])
def test_seconds_left_are_rounded_down(tick, points):
    player = Player()
    player.clear_on(tick)
    assert player.rules.score == points


def test_a_pair_on_the_very_last_tick_counts():
    player = Player()
    player.clear_on(2700)
    assert player.rules.result == (Score(800, 2700),)
    assert Sound.CLEARED in player.heard and Sound.TIME_UP not in player.heard


def test_a_higher_score_ranks_first_and_then_the_faster_game():
    games = [(940, 1801), (950, 1800), (950, 1750)]
    assert sorted(games, key=lambda game: GAME.rank_key(*game)) == games[::-1]


def test_a_game_given_up_keeps_its_pairs_and_wins_no_tie():
    player = Player()
    player.find([0, 1])
    player.rules.give_up()
    assert player.rules.result == (Score(200, 2700),)


def test_the_cursor_wraps_within_its_row_and_column():
    player = Player("5x4")
    trail = []
    for control in (LEFT, UP, RIGHT, DOWN):
        player.press(control)
        trail.append(player.rules.cursor)
    assert trail == ["4", "19", "15", "0"]


def test_a_held_stick_repeats_after_a_pause():
    player = Player("12x8")
    player.press(RIGHT)
    player.wait(17, held=RIGHT)
    assert player.place == 1
    player.wait(13, held=RIGHT)
    assert player.place == 4


def test_the_cursor_does_not_skip_matched_cards():
    player = Player()
    player.find([player.rules.table.cards[1]])
    player.go_to(0)
    player.press(RIGHT)
    assert player.rules.cursor == "1"


def test_a_turn_a_pair_a_mismatch_and_a_cleared_table_each_have_a_sound():
    player = Player("2x2")
    player.mismatch()
    player.wait(60)
    player.find([0, 1])
    turn, pair = Sound.TURN, Sound.PAIR
    heard = [sound for sound in player.heard if sound != Sound.MOVE]
    assert heard == [turn, turn, Sound.MISMATCH, turn, turn, pair, turn, pair, Sound.CLEARED]


def test_the_last_ten_seconds_are_counted_aloud_until_time_is_up():
    player = Player()
    player.wait(2099)
    assert player.heard == []
    player.wait(601)
    assert player.heard == [Sound.HURRY, *[Sound.TICK] * 6, *[Sound.LAST_TICK] * 3, Sound.TIME_UP]


def test_the_lamp_of_a_is_lit_only_when_it_would_turn_a_card():
    player = Player()
    assert player.step().lamps == A
    assert player.press(A).lamps == 0


def test_there_are_18_deck_sizes_from_2_to_48_pairs_each_with_its_own_board():
    pairs = [Size.of(preset).pairs for preset in PRESETS]
    assert (len(pairs), min(pairs), max(pairs)) == (18, 2, 48)
    assert [GAME.board({"matching.deck": preset}) for preset in PRESETS] == list(PRESETS)
    assert list(GAME.defaults().values()) == ["classic", "4x4", "", "builtin"]
    assert [option.key for option in GAME.options if option.player] == ["matching.mode"]


@pytest.mark.parametrize("preset", PRESETS)
def test_every_deck_size_can_be_cleared(preset):
    player = Player(preset)
    pairs = Size.of(preset).pairs
    player.find(range(pairs))
    assert sorted(player.rules.state()["cards"]) == sorted([*range(pairs)] * 2)
    assert player.rules.result[0].points > 100 * pairs


@pytest.mark.parametrize("language", languages())
def test_the_menu_says_who_each_size_suits(language):
    texts, option = Texts(language), GAME.options[1]
    for preset in PRESETS:
        assert f": {Size.of(preset).pairs}." in option.help(texts, preset)
        assert len(option.help(texts, preset)) <= 100
    assert len({option.help(texts, preset).split(".")[1] for preset in ("2x2", "4x4", "6x4", "6x6")}) == 4
