from hypothesis import given
from hypothesis import strategies as st

from cabinet.games.contract import DOWN, LEFT, RIGHT, UP, Inputs
from cabinet.games.maze.grid import bit, centre
from tests.games.maze.staging import level, points, put, run, without_ghosts

JUNCTION = (7, 22)  # left, right and up


def alone(tile, facing=LEFT, offset=(0, 0), rules="arcade", food=None):
    """On level 1, where the player goes a pixel a tick."""
    playing = without_ghosts(level(1, rules))
    playing.food = bit((26, 1)) | (food or 0)
    return playing, put(playing.hero, tile, facing, offset)


def tap(playing, direction, held=0):
    playing.step(Inputs(held, direction))


def test_the_player_runs_on_until_a_wall_and_stops_at_the_centre():
    playing, hero = alone((6, 22))
    run(playing, 60, UP)
    assert (hero.x, hero.y) == centre((4, 22))


def test_a_dot_is_ten_points_and_costs_a_tick():
    playing, hero = alone((12, 28), food=bit((11, 28)))
    run(playing, 16)
    assert (points(playing), centre((12, 28))[0] - hero.x) == (10, 15)


def test_a_pill_is_fifty_points_and_costs_three_ticks():
    playing, hero = alone((1, 25), DOWN, food=bit((1, 26)))
    while not points(playing):
        run(playing, 1)
    y, moved = hero.y, []
    for _ in range(4):
        run(playing, 1)
        moved.append(hero.y > y)
    assert (points(playing), moved) == (50, [False, False, False, True])


def test_a_turn_begins_anywhere_in_the_junction_and_cuts_the_corner():
    for offset in range(-3, 5):
        playing, hero = alone(JUNCTION, offset=(offset, 0))
        run(playing, 8, UP)
        assert (hero.x, hero.y) == centre((7, 21))


def test_the_player_can_turn_back_at_any_moment():
    playing, hero = alone((4, 22), RIGHT, offset=(2, 0))  # just out of a corner, with a wall behind
    run(playing, 5, LEFT)
    assert (hero.facing, hero.x) == (LEFT, centre((4, 22))[0])


def test_a_turn_tapped_just_before_a_junction_is_remembered():
    playing, hero = alone((9, 22))
    tap(playing, UP)
    run(playing, 24)
    assert (hero.tile[0], hero.facing) == (7, UP)


def test_a_turn_tapped_long_before_is_forgotten():
    playing, hero = alone((11, 22))
    tap(playing, UP)
    run(playing, 44)
    assert (hero.tile[1], hero.facing) == (22, LEFT)


def test_a_tapped_turn_is_taken_while_another_key_stays_down():
    playing, hero = alone((8, 22))
    tap(playing, UP, held=LEFT)
    run(playing, 16, LEFT)
    assert (hero.tile[0], hero.facing) == (7, UP)


def test_a_diagonal_takes_the_open_turn():
    playing, hero = alone((11, 22))
    run(playing, 44, UP | LEFT)
    assert (hero.tile[0], hero.facing) == (7, UP)
    run(playing, 20, UP | LEFT)
    assert (hero.tile[1], hero.facing) == (19, LEFT)


def test_the_tunnel_joins_the_two_sides():
    playing, hero = alone((4, 13))
    run(playing, 9 * 8)
    assert hero.tile == (23, 13)


def test_the_house_tunnel_carries_the_player_straight_through():
    for rules, ends_at in (("house", (25, 13)), ("arcade", (4, 13))):
        playing, hero = alone((2, 13), rules=rules)
        run(playing, 40, RIGHT)
        assert hero.tile == ends_at


def test_the_player_cannot_enter_the_pen():
    playing, hero = alone((14, 10))
    run(playing, 16, DOWN)
    assert hero.tile == (12, 10)


@given(st.lists(st.tuples(st.integers(0, 15), st.integers(0, 15), st.integers(1, 6)), min_size=30, max_size=80))
def test_no_waggling_of_the_stick_gets_the_player_into_a_wall(pushes):
    playing, hero = alone(JUNCTION)
    for held, pressed, ticks in pushes:
        for tick in range(ticks):
            playing.step(Inputs(held, 0 if tick else pressed))
            assert bit(hero.tile) & playing.plan.floor
