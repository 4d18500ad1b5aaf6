"""The modes `together` and `hunt`."""

import pytest

from cabinet.games.contract import DOWN, LEFT, RIGHT, UP, Inputs, on_side
from cabinet.games.maze.game import GAME
from cabinet.games.maze.grid import bit
from cabinet.games.maze.rule_sets import PINK, RED
from cabinet.games.maze.rules import Phase
from tests.games.maze.bot_trials import bot_for, new_game, options_for, wins
from tests.games.maze.staging import (
    clear_level,
    eat_dots,
    eat_pill,
    hide,
    in_play,
    meet,
    put,
    run,
    started,
    without_ghosts,
)


def together(**options):
    game = started(mode="together", **options)
    without_ghosts(game.level)
    return game


def hero_of(game, number):
    return next(hero for hero in game.level.heroes if hero.player.number == number)


def catch(game, number):
    hero = put(hero_of(game, number), (1, 7))
    put(game.level.ghosts[RED], hero.tile)
    run(game, 1)
    without_ghosts(game.level)


def test_together_each_stick_steers_its_own_hero_who_has_its_own_score():
    game = together()
    put(hero_of(game, 1), (10, 28))
    put(hero_of(game, 2), (20, 19))
    run(game, 20, LEFT | on_side(RIGHT, 2))
    run(game, 9, LEFT | on_side(UP, 2))
    assert game.state()["players"] == [
        {"tile": [7, 28], "facing": "left", "score": 40, "lives": 3},
        {"tile": [23, 18], "facing": "up", "score": 50, "lives": 3},
    ]


def test_together_a_ghost_hunts_the_nearer_hero():
    game = together()
    put(hero_of(game, 1), (1, 1))
    put(hero_of(game, 2), (26, 28))
    red = game.level.ghosts[RED]
    assert [game.level.target(put(red, tile)) for tile in ((4, 7), (23, 19))] == [(1, 1), (26, 28)]


def test_together_a_caught_hero_comes_back_safe_while_the_other_plays_on():
    game = together()
    catch(game, 2)
    assert (game.phase, [player.lives for player in game.players]) == (Phase.PLAYING, [3, 2])
    run(game, 128)
    assert len(game.level.running) == 1
    run(game, 1)
    assert hero_of(game, 2).tile[1] == 22
    catch(game, 2)
    assert game.players[1].lives == 2
    run(game, 150)
    catch(game, 2)
    assert game.players[1].lives == 1


def test_together_a_player_who_is_out_comes_back_when_the_other_clears_the_maze():
    game = together(lives=1)
    catch(game, 2)
    run(game, 300)
    assert len(game.level.running) == 1
    clear_level(game)
    in_play(game)
    assert ([player.lives for player in game.players], len(game.level.running)) == ([1, 1], 2)


def test_together_ends_when_both_are_out_and_the_higher_score_wins():
    game = together(lives=1)
    game.players[0].score = 500
    catch(game, 1)
    catch(game, 2)
    in_play(game)
    assert (len(game.result), game.winner) == (2, game.players[0])


def test_together_an_extra_life_won_on_the_tick_of_the_last_catch_is_played():
    game = together(lives=1)
    catch(game, 1)
    game.players[1].score = 10_000
    catch(game, 2)
    in_play(game)
    assert [hero.player.number for hero in game.level.running] == [2]
    assert game.result is None


def test_together_sides_are_drawn_by_lot_and_change_with_each_level():
    games = [new_game(mode="together", seed=seed) for seed in range(8)]
    assert {game.level.heroes[0].player.number for game in games} == {1, 2}
    assert all(game.new_level(2).heroes[0].player is game.level.heroes[1].player for game in games)


def test_together_the_players_take_turns_to_win_a_tie_for_a_dot():
    game = together()
    for x in range(5, 9):
        for hero in game.level.heroes:
            put(hero, (x, 28)).pause_ticks = 1
        run(game, 1)
    assert [player.score for player in game.players] == [20, 20]


def fox_leaves(tile, facing, held, pressed=0):
    game = started(mode="hunt")
    fox = put(game.level.ghosts[RED], tile, facing)
    game.step(Inputs(held, pressed))
    run(game, 12, held)
    return fox.facing


def test_the_hunter_steers_the_red_ghost_which_otherwise_goes_straight_on():
    assert fox_leaves((5, 19), LEFT, on_side(UP, 2)) == UP
    assert fox_leaves((5, 19), LEFT, 0, on_side(UP, 2)) == UP
    assert fox_leaves((5, 19), LEFT, UP) == LEFT


def test_the_hunter_cannot_turn_back_or_enter_the_house_tunnel():
    assert fox_leaves((16, 28), LEFT, on_side(RIGHT, 2)) == LEFT
    assert fox_leaves((4, 12), DOWN, on_side(LEFT, 2)) == DOWN


def test_the_hunters_ghost_can_be_eaten():
    game = started(mode="hunt")
    eat_pill(game.level, game.step)
    meet(game.level, game.level.ghosts[RED], game.step)
    assert (game.state()["ghosts"][RED]["mode"], game.state()["scores"]) == ("eyes", [250, 0])


@pytest.mark.parametrize(("part", "points"), [(RED, 500), (PINK, 0)])
def test_the_hunter_scores_500_for_a_catch_of_their_own(part, points):
    game = started(mode="hunt")
    meet(game.level, game.level.ghosts[part], game.step)
    assert game.players[1].score == points


def test_a_hunts_turn_ends_after_sixty_seconds():
    game = started(mode="hunt")
    hide(without_ghosts(game.level))
    assert game.ticks_left == 3600
    run(game, 3599)
    assert (game.phase, game.state()["hunter"]) == (Phase.PLAYING, 2)
    run(game, 1)
    in_play(game)
    assert (game.state()["hunter"], game.ticks_left) == (1, 3600)


def test_a_hunt_is_two_turns_each_in_a_maze_of_ones_own_and_is_not_ranked():
    game, turns = started(mode="hunt"), []
    for dots in (5, 1, 2, 9):
        eat_dots(game.level, dots, game.step)
        turns.append((game.state()["hunter"], game.level.food.bit_count()))
        meet(game.level, game.level.ghosts[PINK], game.step)
        in_play(game)
    assert turns == [(2, 239), (1, 243), (2, 237), (1, 234)]
    assert [(score.points, score.ranks) for score in game.result] == [(70, False), (100, False)]
    assert game.winner is game.players[1]


def test_the_hunts_bot_steers_the_red_ghost_to_a_hero_in_a_corner():
    game = started(mode="hunt")
    bot, level = bot_for(game), game.level
    level._pen.step = lambda ghosts: None
    put(level.hero, (26, 28)).pause_ticks = 10**9
    level.food &= ~bit((26, 28))
    for _ in range(450):
        game.step(bot.move())
    assert game.players[1].score == 500


def test_both_pay_and_the_picture_never_turns():
    for mode in ("together", "hunt"):
        game = new_game(mode=mode)
        game.player = game.players[1]
        assert (GAME.players(options_for(mode=mode)), GAME.turn(game)) == (2, 1)
    assert GAME.board(options_for(mode="together", lives=5)) == "together-house-lives5"


@pytest.mark.long
@pytest.mark.parametrize("mode", ["together", "hunt"])
def test_neither_side_has_an_edge_over_1000_games(mode):
    tally = wins(mode, 1000)
    assert abs(tally[1] - tally[2]) < 2.58 * (tally[1] + tally[2]) ** 0.5  # a fair coin passes 99 times in 100
