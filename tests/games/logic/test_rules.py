import pytest

from cabinet.games.contract import DOWN, LEFT, RIGHT, START, UP, A, B, Score
from cabinet.games.logic.feedback import Notice
from cabinet.games.logic.game import GAME
from cabinet.games.logic.round import Ending
from cabinet.games.logic.sounds import Sound
from tests.games.logic.table import Table

MINUTE = 3600


def test_by_default_the_cabinet_sets_a_code_with_repeats_and_no_holes():
    defaults = {"setter": "cabinet", "holes": False, "repeats": True, "rows": 0, "mode": "classic"}
    assert GAME.defaults() == {f"logic.{key}": value for key, value in defaults.items()}
    assert [option.key for option in GAME.options if not option.player] == ["logic.rows"]
    table = Table()
    assert (table.rules.cursor, len(table.rules.round.secret)) == ("1", 5)


def test_the_state_shows_rows_and_pegs_and_keeps_the_secret():
    table = Table("13526")
    table.guess("11234")
    table.pick("5", "6")
    rows = [{"guess": [1, 1, 2, 3, 4], "black": 1, "white": 2}]
    assert table.rules.state() == {"rows": rows, "pegs": [5, 6], "secret": None}


def test_the_score_is_the_guesses_it_took_to_find_the_code():
    table = Table("13526")
    table.guess("11234", "88888")
    assert (table.rules.result, table.rules.score) == (None, 2)
    table.guess("13526")
    assert table.rules.result == (Score(3, len(table.cues), True),)
    assert table.rules.state()["secret"] == [1, 3, 5, 2, 6]


def test_boards_are_per_variant_and_rank_by_fewest_guesses_then_least_time():
    choices = [{"logic.holes": holes, "logic.repeats": repeats} for holes in (False, True) for repeats in (False, True)]
    assert [GAME.board(choice) for choice in choices] == ["distinct", "repeats", "distinct-holes", "repeats-holes"]
    assert GAME.rank_key(4, 9000) < GAME.rank_key(5, 100) < GAME.rank_key(5, 101)


@pytest.mark.parametrize("holes", [False, True])
@pytest.mark.parametrize("direction", [LEFT, RIGHT])
def test_left_or_right_alone_goes_round_every_item(direction, holes):
    table, seen = Table(holes=holes), []
    for _ in range(11 + holes):
        table.press(direction)
        seen.append(table.rules.cursor)
    assert sorted(seen) == sorted([*"12345678", "delete", "ok", "end", *["hole"] * holes])
    assert seen[-1] == "1"


def test_up_and_down_change_line_and_stop_at_the_edge():
    table, seen = Table(holes=True), []
    for direction in (UP, DOWN, DOWN, DOWN, RIGHT, RIGHT, UP, UP):
        table.press(direction)
        seen.append(table.rules.cursor)
    assert seen == ["1", "5", "hole", "hole", "delete", "ok", "7", "3"]


def test_with_holes_off_the_hole_cannot_be_picked():
    table = Table()
    table.press(DOWN, DOWN)
    assert table.rules.cursor == "delete"
    tray = table.guesser.tray
    assert all(tray.beside(item, way) != "hole" for item in tray.items for way in (UP, DOWN, LEFT, RIGHT))


def test_a_held_stick_keeps_the_pointer_moving():
    table = Table()
    table.step(RIGHT, RIGHT)
    table.wait(24, held=RIGHT)
    assert table.rules.cursor == "4"


def test_a_guess_may_repeat_where_the_code_may_not():
    table = Table("10345", holes=True, repeats=False)
    table.guess("00111")
    assert table.rules.state()["rows"] == [{"guess": [0, 0, 1, 1, 1], "black": 1, "white": 1}]


def test_ok_on_an_unfinished_row_says_why_and_spends_nothing():
    table = Table()
    table.pick("1", "2", "ok")
    assert (table.rules.score, table.pegs, table.notice) == (0, [1, 2], Notice.UNFINISHED)
    assert table.sounds[-1] == Sound.REFUSE


def test_after_the_fifth_peg_the_pointer_goes_to_ok_and_a_sixth_is_refused():
    table = Table()
    table.pick(*"12345")
    assert table.rules.cursor == "ok"
    table.pick("6")
    assert (table.pegs, table.notice) == ([1, 2, 3, 4, 5], Notice.FULL)


def test_start_hands_in_a_full_row():
    table = Table("88888")
    table.pick(*"12345")
    table.press(START)
    assert (table.rules.score, table.rules.cursor) == (1, "1")


def test_b_and_delete_take_back_the_last_peg():
    table = Table()
    table.pick(*"12346")
    table.press(B)
    assert (table.pegs, table.rules.cursor) == ([1, 2, 3, 4], "6")
    table.pick("delete")
    assert table.pegs == [1, 2, 3]
    table.press(B, B, B, B)
    assert (table.pegs, table.notice) == ([], Notice.EMPTY)


@pytest.mark.parametrize("answer", [(A,), (B,), (RIGHT, B), (RIGHT, LEFT, A)])
def test_end_asks_first_and_starts_on_no(answer):
    table = Table()
    table.pick("3", "end")
    assert table.rules.cursor == "no"
    table.press(*answer)
    assert (table.rules.result, table.rules.cursor, table.pegs) == (None, "end", [3])


def test_a_game_that_is_ended_shows_its_code_and_does_not_rank():
    table = Table("13526")
    table.guess("11111")
    table.pick("end")
    table.press(RIGHT)
    assert table.rules.cursor == "yes"
    table.press(A)
    assert not table.rules.result[0].ranks
    assert table.rules.state()["secret"] == [1, 3, 5, 2, 6]


def test_a_player_may_think_for_three_minutes_before_the_game_is_given_up():
    assert GAME.idle_ticks == 3 * MINUTE
    table = Table()
    table.rules.give_up()
    assert table.rules.result == (Score(0, 0, False),)


def test_rows_are_unlimited_and_the_board_scrolls_back():
    table = Table("13526")
    table.guess(*["11111"] * 13)
    assert table.rules.result is None
    table.press(*[UP] * 9)
    assert table.guesser.looking_back == 4
    table.press(DOWN, DOWN, DOWN)
    assert table.guesser.looking_back == 3
    table.guess("22222")
    assert table.guesser.looking_back == 0


@pytest.mark.parametrize("rows", [10, 12])
@pytest.mark.parametrize(("last", "ending"), [("11111", Ending.OUT_OF_ROWS), ("13526", Ending.SOLVED)])
def test_a_row_limit_ends_the_game_but_the_last_row_can_win(rows, last, ending):
    table = Table("13526", rows=rows)
    table.guess(*["11111"] * (rows - 1))
    table.wait(60)
    assert table.sounds[-1] == Sound.HURRY
    table.guess(last)
    assert (table.rules.round.ending, table.rules.result[0].ranks) == (ending, ending is Ending.SOLVED)


def test_a_paid_game_warns_and_ends_after_twenty_minutes():
    table = Table(paid=True)
    table.wait(18 * MINUTE - 1)
    assert table.rules.ticks_left is None
    table.wait(1)
    assert (table.rules.ticks_left, table.sounds[-1]) == (2 * MINUTE, Sound.HURRY)
    table.wait(2 * MINUTE)
    assert table.rules.result == (Score(0, 20 * MINUTE, False),)
    assert table.rules.round.ending is Ending.OUT_OF_TIME


def test_a_free_game_has_no_time_limit():
    table = Table()
    table.wait(20 * MINUTE + 1)
    assert (table.rules.result, table.rules.ticks_left) == (None, None)


@pytest.mark.parametrize(
    ("guess", "heard"), [("31524", [Sound.BLACK] * 2 + [Sound.WHITE] * 2), ("88888", [Sound.BLANK])]
)
def test_marks_land_one_by_one_blacks_first_whichever_pegs_earned_them(guess, heard):
    table = Table("13526")
    table.guess(guess)
    table.cues.clear()
    table.wait(90)
    assert table.sounds == heard


def test_lamps_show_the_buttons_that_would_do_something():
    table, lamps = Table(), []
    for pegs in ("", "1", "2345"):
        table.pick(*pegs)
        table.wait(1)
        lamps.append(table.cues[-1].lamps)
    assert lamps == [A, A | B, A | B | START]
