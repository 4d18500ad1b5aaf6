from itertools import combinations

import pytest

from cabinet.games.contract import UP, B
from cabinet.games.logic.game import GAME
from cabinet.games.logic.round import Ending
from cabinet.ui.targets import min_target_side, target_at
from tests.games.logic.table import MISSES, SIZES, Table, screen_of


def tap(table, *names):
    """Put a finger on the middle of each target, as the cabinet would report it."""
    for name in names:
        targets = GAME.targets(table.rules, screen_of())
        table.touch(target_at(targets, targets[name].center))


def test_a_finger_places_pegs_and_sends_the_row():
    table = Table("13026", holes=True)
    tap(table, "1", "3", "4", "delete", "hole", "2", "6", "ok")
    assert (table.rules.round.solved, table.rules.score) == (True, 1)


def test_a_touched_peg_comes_out_and_the_next_colour_fills_its_place():
    table = Table("13526")
    tap(table, *"12344", "ok", "again", "place_4", "place_2", "ok")
    assert (table.rules.state()["pegs"], table.rules.score) == ([1, None, 3, None, 4], 1)
    tap(table, "7", "8", "ok")
    assert table.rules.round.rows[-1].guess == (1, 7, 3, 8, 4)


def test_the_cross_key_makes_touches_cross_colours_out_until_it_is_touched_again():
    table = Table("13526")
    tap(table, *"77888", "ok", "cross", "7", "8", "1", "1", "cross", "2")
    assert (table.guesser.crossed, table.pegs) == ({7, 8}, [2])


def test_a_finger_answers_the_question():
    table = Table()
    tap(table, "end", "no", "1", "end")
    table.touch("2")
    assert (table.pegs, table.rules.result) == ([1], None)
    tap(table, "yes")
    assert table.rules.round.ending is Ending.GIVEN_UP


def test_a_swipe_scrolls_a_long_board():
    table = Table("13526")
    table.guess(*MISSES)
    table.touch("swipe_down", "swipe_down", "swipe_up")
    assert table.guesser.looking_back == 3


def test_a_duel_is_played_by_touch_alone():
    table = Table(setter="duel", holes=True)
    tap(table, *"1288", "delete", "hole", "5", "ok", "start", *"128", "hole", "5", "ok")
    table.wait(120)
    tap(table, "start", *"44444", "ok", "start", *"11111", "ok")
    assert table.rules.winner == 2


@pytest.mark.parametrize("setter", ["cabinet", "player"])
def test_unknown_and_stale_targets_do_nothing(setter):
    table = Table(setter=setter)
    table.wait(1)
    table.cues.clear()
    table.touch("9", "0", "²", "hole", "yes", "place_1", "place_9", "again", "swipe_left", "start", "")
    assert (table.sounds, table.pegs, table.rules.result) == ([], [], None)


@pytest.mark.parametrize("size", SIZES)
def test_every_target_is_a_finger_wide_and_apart_from_the_others(size):
    screen, table, seen = screen_of(size), Table(setter="player", holes=True), set()

    def check():
        targets = GAME.targets(table.rules, screen)
        seen.update(targets)
        assert all(screen.rect.contains(area) for area in targets.values())
        assert all(min(area.size) >= min_target_side(size) for area in targets.values())
        assert all(target_at(targets, area.center) == name for name, area in targets.items())
        pegs = [area for name, area in targets.items() if name.startswith("place")]
        assert not any(one.colliderect(other) for one, other in combinations(pegs, 2))

    table.watch = check
    table.touch(*"13526", "ok", "start", *"11111", "ok", *["again", "ok"] * 10, "again", "end")
    assert seen >= {"hole", "start", "again", "cross", "place_5", "yes"}


@pytest.mark.parametrize("emptying", ["ok", "b"])
def test_a_row_that_is_emptied_just_after_its_last_peg_can_be_drawn(emptying):
    screen, table = screen_of(), Table("13526")
    screen.touch = True
    for target in "12344":
        table.step(target=target)
    table.step(target="ok")
    if emptying == "b":
        table.wait(60)
        for pressed in (B, UP, B):  # the row comes back, changes, and is cleared
            table.step(pressed, pressed)
    assert table.pegs == []
    GAME.view(table.rules).draw(screen)
