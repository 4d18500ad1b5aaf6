"""Targets, steering, modes, fright and eyes."""

import pytest

from cabinet.games.contract import DOWN, LEFT, RIGHT, RULES_VERSION, UP
from cabinet.games.maze.ghost import Activity
from cabinet.games.maze.grid import OPPOSITE, bit, centre, rings, tiles
from cabinet.games.maze.level import Outcome
from cabinet.games.maze.maze_sets import maze_set
from cabinet.games.maze.rule_sets import CYAN, ORANGE, PINK, RED, rule_set_for
from tests.games.maze.staging import HEDGES, eat_pill, hide, level, meet, points, put, run, without_ghosts

CROSSROADS = (4, 19)  # left, right and up
PLUS = (7, 19)  # left, right and down


def empty(number=1, rules="arcade", **more):
    return hide(without_ghosts(level(number, rules, **more)))


def target(part, player, facing=LEFT, own=(1, 1), red=(9, 10), rules="arcade"):
    playing = empty(rules=rules)
    run(playing, 420)
    put(playing.hero, player, facing)
    put(playing.ghosts[RED], red)
    return playing.target(put(playing.ghosts[part], own))


def exit_taken(tile, facing, goal, part=RED, frightened=False, **more):
    ghost = put(level(**more).ghosts[part], tile, facing)
    ghost.frightened = frightened
    ghost.move(80, lambda ghost: goal)
    return ghost.facing


def test_red_targets_the_player():
    assert target(RED, (10, 22)) == (10, 22)


def test_pink_targets_four_tiles_ahead_and_up_counts_as_up_and_left():
    found = [target(PINK, (10, 22), facing) for facing in (LEFT, RIGHT, DOWN, UP)]
    assert found == [(6, 22), (14, 22), (10, 26), (6, 18)]


def test_cyan_doubles_the_line_from_red_to_two_tiles_ahead():
    assert [target(CYAN, (10, 22), facing, red=(9, 10)) for facing in (RIGHT, UP)] == [(15, 34), (7, 30)]


def test_orange_makes_for_its_corner_when_nearer_than_eight_tiles():
    assert [target(ORANGE, (10, 28), own=(x, 28)) for x in (18, 17)] == [(10, 28), (0, 31)]


def test_in_scatter_each_targets_a_tile_beyond_its_own_corner():
    playing = level()
    assert [playing.target(ghost) for ghost in playing.ghosts] == [(25, -3), (2, -3), (27, 31), (0, 31)]


def test_under_house_red_hunts_while_the_others_scatter():
    playing = level(rules="house")
    assert [playing.chases(ghost) for ghost in playing.ghosts] == [True, False, False, False]
    assert playing.target(playing.ghosts[RED]) == playing.hero.tile


def test_under_house_cyan_makes_for_the_mouth_that_the_player_needs():
    assert target(CYAN, (4, 17), UP, rules="house") == (4, 13)
    assert target(CYAN, (2, 13), LEFT, rules="house") == (23, 13)
    assert target(CYAN, (25, 13), RIGHT, rules="house") == (4, 13)
    assert target(CYAN, (10, 22), RIGHT, rules="house") == (15, 34)


def test_under_house_orange_takes_a_random_exit_at_half_its_junctions():
    def strays(rules):
        return sum(exit_taken(PLUS, LEFT, (0, 19), ORANGE, rules=rules, seed=seed) == DOWN for seed in range(400))

    assert strays("arcade") == 0
    assert 75 < strays("house") < 125  # half of its random picks are the right way anyway


def test_under_house_no_ghost_enters_the_tunnel():
    assert exit_taken((4, 13), DOWN, (0, 13), rules="arcade") == LEFT
    assert exit_taken((4, 13), DOWN, (0, 13), rules="house") == DOWN


def test_a_ghost_takes_the_exit_nearest_its_target_but_never_turns_back():
    assert [exit_taken(CROSSROADS, LEFT, goal) for goal in ((4, 1), (0, 19), (26, 18))] == [UP, LEFT, UP]


def test_ties_go_up_left_down_right():
    assert exit_taken(CROSSROADS, LEFT, CROSSROADS) == UP
    assert exit_taken(PLUS, LEFT, PLUS) == LEFT
    assert exit_taken(PLUS, RIGHT, PLUS) == DOWN


def test_a_ghost_turns_only_at_the_centre():
    ghost = put(level().ghosts[RED], CROSSROADS, LEFT, offset=(4, 0))
    path = []
    for _ in range(5):
        ghost.move(80, lambda ghost: (4, 1))
        path.append((ghost.x, ghost.y))
    x, y = centre(CROSSROADS)
    assert path == [(x + 3, y), (x + 2, y), (x + 1, y), (x, y), (x, y - 1)]


def test_only_a_frightened_ghost_turns_up_at_a_marked_junction():
    marked = HEDGES._replace(no_up=bit(CROSSROADS))
    assert exit_taken(CROSSROADS, LEFT, (4, 1), plan=marked) == LEFT
    picks = {exit_taken(CROSSROADS, LEFT, (4, 1), frightened=True, plan=marked, seed=seed) for seed in range(20)}
    assert picks == {UP, LEFT}


def test_a_frightened_ghost_picks_at_random():
    assert {exit_taken(PLUS, UP, (0, 19), frightened=True, seed=seed) for seed in range(20)} == {LEFT, RIGHT}


LATER = [300, 1500, 1800, 3000, 3300, 65534, 65535]
EARLY = [420, 1620, 2040, 3240, 3540]


@pytest.mark.parametrize(
    ("number", "ticks"), [(1, [*EARLY, 4740, 5040]), (2, EARLY + LATER[-2:]), (4, EARLY + LATER[-2:]), (5, LATER)]
)
def test_modes_flip_at_the_levels_ticks(number, ticks):
    playing, flips = empty(number), []
    for tick in range(1, 65_600):
        playing._run_clocks()
        if playing.chases(playing.ghosts[PINK]) != len(flips) % 2:
            flips.append(tick)
    assert flips == ticks


def test_the_mode_clock_stands_still_in_fright():
    playing = empty()
    eat_pill(playing)
    run(playing, 360 + 418)
    assert not playing.chases(playing.ghosts[PINK])
    run(playing, 1)
    assert playing.chases(playing.ghosts[PINK])


def test_the_mode_clock_starts_again_with_each_life():
    playing = empty()
    run(playing, 500)
    playing.restart()
    assert not playing.chases(playing.ghosts[PINK])


def turns_back_at(playing, ghost, ticks=30):
    for _ in range(ticks):
        facing = ghost.facing
        run(playing, 1)
        if ghost.facing == OPPOSITE[facing]:
            return ghost.tile
    return None


def test_each_flip_reverses_a_ghost_at_the_next_tile():
    playing = empty()
    run(playing, 419)
    assert turns_back_at(playing, put(playing.ghosts[PINK], (16, 28), offset=(3, 0))) == (15, 28)


@pytest.mark.parametrize("number", [1, 17])
def test_each_pill_reverses_a_ghost_even_without_fright(number):
    playing = empty(number)
    ghost = put(playing.ghosts[PINK], (16, 28))
    eat_pill(playing)
    assert ghost.frightened == (number == 1)
    assert turns_back_at(playing, ghost) == (15, 28)


def test_the_end_of_fright_reverses_nobody():
    playing = empty()
    eat_pill(playing)
    run(playing, 355)
    ghost = put(playing.ghosts[PINK], (16, 28))
    assert turns_back_at(playing, ghost) is None
    assert not ghost.frightened


def test_a_pill_frightens_ghosts_in_the_pen_but_not_eyes():
    playing = hide(level())
    playing.ghosts[RED].be_eaten()
    eat_pill(playing)
    assert [ghost.frightened for ghost in playing.ghosts] == [False, True, True, True]


def test_ghosts_are_worth_200_400_800_1600_and_each_pill_starts_again():
    playing, won = empty(), []
    for _ in range(2):
        for ghost in playing.ghosts:
            put(ghost, (16, 28))
        eat_pill(playing)
        for ghost in playing.ghosts:
            before = points(playing)
            assert meet(playing, ghost) is Outcome.GHOST_EATEN
            won.append(points(playing) - before)
    assert won == [200, 400, 800, 1600] * 2


def test_eyes_are_harmless_and_go_two_pixels_a_tick():
    playing = empty()
    ghost = put(playing.ghosts[RED], (1, 22), UP)
    ghost.be_eaten()
    put(playing.hero, (1, 22))
    assert run(playing, 8) == [None] * 8
    assert (ghost.x, ghost.y) == centre((1, 20))


@pytest.mark.parametrize("plan", maze_set().plans, ids=lambda plan: plan.theme)
def test_eyes_get_home_from_every_tile_by_the_shortest_way(plan):
    ghost = level(plan=plan).ghosts[RED]
    for distance, ring in enumerate(rings(bit(plan.doorstep), plan.floor)):
        for tile in tiles(ring):
            put(ghost, tile).be_eaten()
            ghost.move(80 * (distance * 8 + 4), None)
            assert ghost.activity is not Activity.RETURNING


def test_a_revived_ghost_is_dangerous_at_once():
    playing = hide(level())
    eat_pill(playing)
    red = playing.ghosts[RED]
    meet(playing, red)
    while red.activity is not Activity.ROAMING:
        run(playing, 1)
    assert playing.fright_ticks
    assert meet(playing, red) is Outcome.CAUGHT


def test_contact_is_sharing_a_tile():
    for ghost_tile, offset, outcome in (((16, 28), (4, 0), Outcome.CAUGHT), ((15, 28), (4, 0), None)):
        playing = empty()
        put(playing.hero, (16, 28), offset=(-3, 0))
        put(playing.ghosts[RED], ghost_tile, LEFT, offset)
        assert run(playing, 1) == [outcome]


def test_player_and_ghost_never_slip_through_each_other():
    for number in (1, 2, 5):
        for gap in range(16):
            playing = without_ghosts(level(number))
            put(playing.hero, (16, 28), LEFT, offset=(gap, 0))
            put(playing.ghosts[RED], (12, 28), RIGHT)
            assert Outcome.CAUGHT in run(playing, 32)


def test_two_ghosts_on_one_tile_are_eaten_one_after_the_other():
    playing = empty()
    eat_pill(playing)
    put(playing.hero, (13, 22), offset=(-3, 0)).pause_ticks = 0
    for ghost in playing.ghosts[:2]:
        put(ghost, (13, 22))
    assert run(playing, 2) == [Outcome.GHOST_EATEN] * 2


def test_a_rushing_red_hunts_in_scatter_too():
    playing = empty()
    playing.food = sum(map(bit, list(tiles(playing.food))[:20]))
    assert [playing.chases(ghost) for ghost in playing.ghosts] == [True, False, False, False]


@pytest.mark.parametrize(("version", "ticks"), [({}, 1), ({RULES_VERSION: 1}, 80)])
def test_after_a_death_the_rush_resumes_when_orange_starts_to_leave_the_pen(version, ticks):
    playing = level()
    playing.rule_set = rule_set_for({"maze.rules": "arcade", **version})
    playing.food = sum(map(bit, list(tiles(playing.food))[:5]))
    playing.restart()
    hide(playing)
    while playing.ghosts[ORANGE].activity is Activity.WAITING:
        run(playing, 1)
        assert playing.rush_speed(playing.ghosts[RED]) is None
    run(playing, ticks - 1)
    assert playing.rush_speed(playing.ghosts[RED]) is None
    run(playing, 1)
    assert playing.rush_speed(playing.ghosts[RED]) == 85
