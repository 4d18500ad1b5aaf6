import pytest

from cabinet.games.contract import DOWN, LEFT, RIGHT, UP, Inputs
from tests.games.maze.staging import lose_life, put, run, started, without_ghosts


def heading_left():
    game = started()
    return game, put(without_ghosts(game.level).hero, (12, 22), LEFT)


@pytest.mark.parametrize("target", ["up", "swipe_up"])
def test_a_touched_direction_is_held_until_the_turn_comes(target):
    game, hero = heading_left()
    game.step(Inputs(target=target))
    run(game, 60)
    assert (hero.tile[0], hero.facing) == (7, UP)


def test_a_touch_turns_the_hero_round_on_the_same_tick():
    game, hero = heading_left()
    game.step(Inputs(target="right"))
    assert hero.facing == RIGHT


@pytest.mark.parametrize("then", [Inputs(target="swipe_down"), Inputs(DOWN, DOWN)], ids=["touch", "stick"])
def test_the_next_touch_or_the_stick_lets_go_of_it(then):
    game, hero = heading_left()
    game.step(Inputs(target="up"))
    game.step(then)
    run(game, 60)
    assert hero.tile[1] >= 22


def test_an_unknown_target_changes_nothing():
    game, _ = heading_left()
    game.step(Inputs(target="up"))
    game.step(Inputs(target="7"))
    assert game.touch.direction == UP


def test_the_next_player_does_not_inherit_a_touched_direction():
    game = started(players=2)
    game.step(Inputs(target="right"))
    lose_life(game)
    run(game, 5)
    assert (game.player.number, game.level.hero.facing) == (2, LEFT)
