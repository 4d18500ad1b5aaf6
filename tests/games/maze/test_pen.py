import pytest

from cabinet.games.maze.ghost import Activity
from cabinet.games.maze.rule_sets import CYAN, ORANGE, PINK
from tests.games.maze.staging import eat_dots, hide, level, put, run


def freed_at(playing, advance, most):
    """After how many calls of `advance` pink, cyan and orange each stop waiting."""
    freed = {}
    for count in range(most + 1):
        for part in (PINK, CYAN, ORANGE):
            if playing.ghosts[part].activity is not Activity.WAITING:
                freed.setdefault(part, count)
        advance()
    return [freed.get(part) for part in (PINK, CYAN, ORANGE)]


def test_red_starts_outside_and_the_others_inside():
    assert [ghost.in_pen for ghost in level().ghosts] == [False, True, True, True]


@pytest.mark.parametrize(("number", "dots"), [(1, [0, 30, 90]), (2, [0, 0, 50]), (3, [0, 0, 0])])
def test_only_the_first_in_the_queue_counts_dots(number, dots):
    playing = hide(level(number))
    run(playing, 3)
    assert freed_at(playing, lambda: eat_dots(playing, 1), 95) == dots


def test_after_a_death_a_shared_count_frees_pink_at_7_and_cyan_at_17():
    playing = level(3)
    playing.restart()
    assert freed_at(playing, lambda: eat_dots(playing, 1), 40) == [7, 17, 32]


def test_at_32_the_personal_counts_resume_where_they_stood():
    playing = hide(level(2))
    run(playing, 3)
    eat_dots(playing, 40)
    playing.restart()
    assert freed_at(playing, lambda: eat_dots(playing, 1), 50)[2] == 32 + 10


def test_the_shared_count_goes_on_if_orange_is_out_at_32():
    playing = level(3)
    playing.restart()
    put(playing.ghosts[ORANGE], (16, 28))
    eat_dots(playing, 32)
    playing.ghosts[PINK].activity = Activity.WAITING
    eat_dots(playing, 20)
    assert playing.ghosts[PINK].activity is Activity.WAITING


@pytest.mark.parametrize(("number", "ticks"), [(1, 240), (4, 240), (5, 180)])
def test_a_spell_without_dots_frees_the_first_in_the_queue(number, ticks):
    playing = level(number)
    playing.restart()
    hide(playing)
    assert freed_at(playing, lambda: run(playing, 1), 730) == [ticks, 2 * ticks, 3 * ticks]


def test_each_dot_starts_that_spell_again():
    playing = hide(level())
    for _ in range(3):
        run(playing, 230)
        eat_dots(playing, 1)
    assert playing.ghosts[CYAN].activity is Activity.WAITING
