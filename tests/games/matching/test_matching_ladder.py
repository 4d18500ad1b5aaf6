from cabinet.games.contract import A, Score
from cabinet.games.matching.ladder import BETWEEN_TABLES_TICKS
from cabinet.games.matching.sounds import CHAIN_SOUNDS
from tests.games.matching.player import Player


def climb(player):
    """Clears the table and waits for the next. Returns the seconds that it added."""
    began_at, had = player.rules.tick, player.rules.ticks_left
    player.clear()
    added = player.rules.ticks_left - had + player.rules.tick - began_at
    player.wait(BETWEEN_TABLES_TICKS)
    return added / 60


def test_the_ladder_opens_on_3x2_with_40_seconds_whatever_the_deck():
    state = Player("12x8", mode="ladder").rules.state()
    assert state == {"columns": 3, "rows": 2, "cards": [None] * 6, "ticks_left": 2400, "table": 1, "multiplier": 1}


def test_each_cleared_table_adds_time_and_brings_a_larger_one_until_6x6_repeats():
    player, tables = Player(mode="ladder"), []
    for number in range(1, 10):
        state = player.rules.state()
        assert (state["table"], player.cards_up()) == (number, 0)
        tables.append(f"{state['columns']}x{state['rows']} +{climb(player):g}")
    assert ", ".join(tables) == "3x2 +6, 4x2 +10, 4x3 +12, 4x4 +15, 5x4 +18, 6x4 +20, 6x5 +25, 6x6 +0, 6x6 +0"


def test_the_clock_stands_still_while_a_cleared_table_is_shown():
    player = Player(mode="ladder")
    player.clear()
    cleared = player.rules.state()
    for _ in range(BETWEEN_TABLES_TICKS - 1):
        assert player.press(A).lamps == 0
        assert player.rules.state() == cleared
    player.press(A)
    assert (player.rules.ticks_left, player.cards_up()) == (cleared["ticks_left"], 0)


def test_pairs_in_a_row_score_up_to_five_times_and_carry_over_to_the_next_table():
    player = Player(mode="ladder")
    climb(player)
    player.clear()
    assert [find.points for find in player.rules.finds] == [100, 200, 300, 400, 500, 500, 500]
    assert player.rules.score == 2500
    assert [sound for sound in player.heard if sound in CHAIN_SOUNDS][:5] == list(CHAIN_SOUNDS)


def test_a_mismatch_ends_the_chain():
    player = Player(mode="ladder")
    player.find([2])
    player.wait_until(player.mismatch())
    player.find([0])
    assert player.rules.score == 200


def test_a_table_cleared_on_the_very_last_tick_wins_its_time():
    player = Player(mode="ladder")
    player.clear_on(2400)
    player.wait(BETWEEN_TABLES_TICKS + 6 * 60 - 1)
    assert player.rules.result is None
    player.wait(1)
    assert player.rules.result == (Score(600, 2400),)
