"""Each cell of the level table, measured on the moving game."""

from itertools import pairwise
from typing import NamedTuple

import pytest

from cabinet.games.contract import LEFT, RIGHT
from cabinet.games.maze.grid import WIDTH_PX, bit, tiles
from cabinet.games.maze.rule_sets import CYAN, ORANGE, PINK, RED
from tests.games.maze.staging import eat_dots, eat_pill, hide, level, put, run, visit, without_ghosts


class Row(NamedTuple):
    level: int
    arcade_fruit: int
    house_fruit: int
    player: int
    ghost: int
    tunnel: int
    player_in_fright: int
    ghost_in_fright: int
    seconds: int
    flashes: int
    rush_dots: int
    rush_speed: int
    late_rush_dots: int
    late_rush_speed: int


TABLE = """
     1  100  150  80 75 40  90 50 6 5  20  80 10  85
     2  300  300  90 85 45  95 55 5 5  30  90 15  95
     3  500  500  90 85 45  95 55 4 5  40  90 20  95
     4  500  500  90 85 45  95 55 3 5  40  90 20  95
     5  700  700 100 95 50 100 60 2 5  40 100 20 105
     6  700  700 100 95 50 100 60 5 5  50 100 25 105
     7 1000 1000 100 95 50 100 60 2 5  50 100 25 105
     8 1000 1000 100 95 50 100 60 2 5  50 100 25 105
     9 2000 2000 100 95 50 100 60 1 3  60 100 30 105
    10 2000 2000 100 95 50 100 60 5 5  60 100 30 105
    11 3000 3000 100 95 50 100 60 2 5  60 100 30 105
    12 3000 3000 100 95 50 100 60 1 3  80 100 40 105
    13 5000 6000 100 95 50 100 60 1 3  80 100 40 105
    14 5000 6000 100 95 50 100 60 3 5  80 100 40 105
    15 5000 6000 100 95 50 100 60 1 3 100 100 50 105
    16 5000 6000 100 95 50 100 60 1 3 100 100 50 105
    17 5000 6000 100 95 50   0  0 0 0 100 100 50 105
    18 5000 6000 100 95 50 100 60 1 3 100 100 50 105
    19 5000 6000 100 95 50   0  0 0 0 120 100 60 105
    20 5000 6000 100 95 50   0  0 0 0 120 100 60 105
    21 5000 6000  90 95 50   0  0 0 0 120 100 60 105
   255 5000 6000  90 95 50   0  0 0 0 120 100 60 105
"""
ROWS = [Row(*map(int, line.split())) for line in TABLE.strip().splitlines()]
each_level = pytest.mark.parametrize("row", ROWS, ids=lambda row: f"level {row.level}")
LONG_PATH = (18, 28)


def speed(playing, actor, tile=LONG_PATH):
    """In %: each 5% is a pixel in 16 ticks."""
    playing.food &= ~sum(bit((x, 28)) for x in range(28))
    start = put(actor, tile, LEFT).x
    if actor is playing.hero:
        actor.pause_ticks = 0
    run(playing, 16)
    return (start - actor.x) % WIDTH_PX * 5


def stage(row, rules="arcade"):
    return hide(without_ghosts(level(row.level, rules)))


@each_level
def test_the_player_and_all_four_arcade_ghosts_move_at_the_levels_speeds(row):
    playing = stage(row)
    assert [speed(playing, ghost) for ghost in playing.ghosts] == [row.ghost] * 4
    assert speed(playing, playing.ghosts[RED], (2, 13)) == row.tunnel
    playing = stage(row)
    assert speed(playing, playing.hero) == row.player


@each_level
def test_under_house_pink_is_five_points_faster_and_orange_fifteen_slower(row):
    playing = stage(row, "house")
    speeds = [speed(playing, playing.ghosts[part]) for part in (RED, PINK, CYAN, ORANGE)]
    assert speeds == [row.ghost, row.ghost + 5, row.ghost, row.ghost - 15]


@each_level
def test_fright_changes_both_speeds(row):
    playing = stage(row)
    eat_pill(playing)
    assert speed(playing, playing.hero) == (row.player_in_fright or row.player)
    assert speed(hide(playing), playing.ghosts[PINK]) == (row.ghost_in_fright or row.ghost)


@each_level
def test_fright_lasts_its_seconds_and_ends_with_its_flashes(row):
    playing = stage(row)
    eat_pill(playing)
    flashing = [False]
    while playing.ghosts[RED].frightened:
        flashing.append(playing.flash_is_on)
        run(playing, 1)
    starts = [tick for tick, (before, now) in enumerate(pairwise(flashing)) if now and not before]
    assert (len(flashing) - 1, len(starts)) == (row.seconds * 60, row.flashes)
    assert all(later - earlier >= 20 for earlier, later in pairwise(starts))


@each_level
def test_red_rushes_at_two_thresholds(row):
    def red_speed(dots_left):
        playing = stage(row)
        playing.food = sum(map(bit, list(tiles(playing.food))[:dots_left]))
        put(playing.ghosts[ORANGE], (5, 28), RIGHT)
        return speed(playing, playing.ghosts[RED])

    counts = (row.rush_dots + 1, row.rush_dots, row.late_rush_dots + 1, row.late_rush_dots)
    assert [red_speed(count) for count in counts] == [row.ghost, row.rush_speed, row.rush_speed, row.late_rush_speed]


@each_level
def test_the_fruit_is_worth_the_levels_points(row):
    for rules, points in (("arcade", row.arcade_fruit), ("house", row.house_fruit)):
        playing = stage(row, rules)
        eat_dots(playing, 70)
        visit(playing, playing.plan.fruit)
        assert playing.hero.player.score == 700 + points
