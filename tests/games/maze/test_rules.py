"""Lives, levels, turns, fruit and the perfect score."""

import json

import pytest

from cabinet.games.contract import LEFT, Inputs
from cabinet.games.maze.grid import bit, tiles
from cabinet.games.maze.options import board, board_title
from cabinet.games.maze.rules import Phase
from cabinet.games.maze.sounds import Sound
from cabinet.texts import Texts
from tests.games.maze.bot_trials import new_game, options_for
from tests.games.maze.staging import (
    clear_level,
    eat_dots,
    eat_pill,
    hide,
    in_play,
    level,
    lose_life,
    meet,
    put,
    run,
    started,
    visit,
    without_ghosts,
)


def test_the_state_is_what_simulate_promises():
    state = json.loads(json.dumps(new_game().state()))
    grid = state.pop("grid")
    assert state == {
        "level": 1,
        "lives": 3,
        "phase": "ready",
        "fruit": None,
        "player": {"tile": [13, 22], "facing": "left"},
        "ghosts": [
            {"colour": "red", "tile": [13, 10], "mode": "chase", "target": [13, 22]},
            {"colour": "pink", "tile": [13, 13], "mode": "pen", "target": None},
            {"colour": "cyan", "tile": [11, 13], "mode": "pen", "target": None},
            {"colour": "orange", "tile": [15, 13], "mode": "pen", "target": None},
        ],
    }
    assert [len(row) for row in grid] == [28] * 30
    assert ["".join(grid).count(sign) for sign in ".oT"] == [240, 4, 8]
    assert grid[13] == "TTTT.#### ######## ####.TTTT"


def test_the_state_follows_a_ghost_from_scatter_to_eyes():
    game = started(rules="arcade")
    modes = [game.state()["ghosts"][0]]
    eat_pill(game.level, game.step)
    modes.append(game.state()["ghosts"][0])
    meet(game.level, game.level.ghosts[0], game.step)
    modes.append(game.state()["ghosts"][0])
    assert [(red["mode"], red["target"]) for red in modes] == [
        ("scatter", [25, -3]),
        ("frightened", None),
        ("eyes", None),
    ]


def test_nothing_moves_until_the_ready_tune_has_played():
    game = new_game()
    before = game.state()
    cues = run(game, 209, LEFT)
    assert (cues[0].sounds, game.state()) == ((Sound.READY,), before)
    run(game, 1)
    assert game.state()["phase"] == "playing"


def test_eating_a_ghost_freezes_play_for_a_second():
    game = started()
    eat_pill(game.level, game.step)
    meet(game.level, game.level.ghosts[0], game.step)
    frozen, fright = game.state(), game.level.fright_ticks
    run(game, 59)
    assert (frozen["phase"], game.state(), game.level.fright_ticks) == ("frozen", frozen, fright)
    run(game, 1)
    assert game.state()["phase"] == "playing"


def test_a_ghosts_touch_costs_a_life_and_the_dots_stay_eaten():
    game = started()
    eat_dots(game.level, 75, game.step)
    assert game.state()["fruit"] == 150
    assert lose_life(game) == [Sound.CAUGHT, Sound.DEATH, Sound.RESUME]
    state = game.state()
    assert (state["lives"], state["fruit"], state["player"]["tile"]) == (2, None, [13, 22])
    assert "".join(state["grid"]).count(".") == 165


@pytest.mark.parametrize("lives", [1, 3, 5])
def test_the_game_ends_with_the_last_life(lives):
    game = started(lives=lives)
    eat_dots(game.level, 3, game.step)
    for _ in range(lives):
        assert game.result is None
        lose_life(game)
    assert [(score.points, score.ticks) for score in game.result] == [(30, game.ticks)]


@pytest.mark.parametrize(("setting", "lives"), [(10_000, [3, 4, 4, 4]), (20_000, [3, 3, 3, 4]), (0, [3, 3, 3, 3])])
def test_there_is_one_extra_life_at_the_set_score(setting, lives):
    game, seen = started(extra_life=setting), []
    for score in (9_990, 10_000, 19_990, 20_000):
        game.player.score = score - 10
        eat_dots(game.level, 1, game.step)
        seen.append(game.state()["lives"])
    assert seen == lives


def test_fruit_comes_at_70_and_170_dots_and_pills_count():
    playing, shown_at = without_ghosts(level()), []
    eat_pill(playing)
    for eaten in range(2, 240):
        eat_dots(playing, 1)
        if playing.fruit_ticks:
            shown_at.append(eaten)
            visit(playing, playing.plan.fruit)
    assert shown_at == [70, 170]


def test_fruit_stays_nine_to_ten_seconds():
    stays = set()
    for seed in range(6):
        playing = without_ghosts(level(seed=seed))
        eat_dots(playing, 70)
        while playing.fruit_ticks:
            run(playing, 1)
        stays.add(playing.ticks - 70)
        visit(playing, playing.plan.fruit)
        assert playing.hero.player.score == 700
    assert len(stays) > 1
    assert 540 <= min(stays) <= max(stays) <= 600


def test_eating_everything_leads_to_the_next_level_in_another_maze():
    game, grids = started(), []
    for number in range(1, 6):
        assert game.state()["level"] == number
        grids.append(tuple(game.state()["grid"]))
        clear_level(game)
        in_play(game)
    assert (len(set(grids)), grids[4]) == (4, grids[0])


def test_interludes_follow_levels_2_5_9_13_and_17():
    game, after = started(), []
    for number in range(1, 23):
        clear_level(game)
        if Sound.INTERLUDE in in_play(game):
            after.append(number)
    assert after == [2, 5, 9, 13, 17]


def test_reaching_level_256_plays_the_ending_and_ends_the_game():
    game = started()
    game.level.number = 255
    clear_level(game)
    assert in_play(game) == [Sound.ENDING]
    assert (game.state()["level"], game.state()["phase"], len(game.result)) == (256, "interlude", 1)


def test_two_players_swap_at_each_death_and_keep_their_own_maze_and_score():
    game, turns = started(players=2, lives=2), []
    for dots in (5, 1, 20, 2):
        eat_dots(game.level, dots, game.step)
        turns.append((game.score, "".join(game.state()["grid"]).count(".")))
        lose_life(game)
    assert turns == [(50, 235), (10, 239), (250, 215), (30, 237)]
    assert [score.points for score in game.result] == [250, 30]


def test_a_player_with_lives_left_plays_on_alone():
    game, order = started(players=2, lives=1), []
    game.players[1].lives = 3
    while game.result is None:
        order.append(game.players.index(game.player))
        lose_life(game)
    assert order == [0, 1, 1, 1]


def test_giving_up_keeps_both_scores():
    game = started(players=2)
    eat_dots(game.level, 4, game.step)
    game.give_up()
    assert [score.points for score in game.result] == [40, 0]


def test_the_background_sound_tightens_as_the_dots_go():
    game, loops = started(), []
    hide(without_ghosts(game.level))
    for _ in range(235):
        eat_dots(game.level, 1)
        loops.append(game.step(Inputs()).loop)
    assert list(dict.fromkeys(loops)) == [Sound.PROWL_1, Sound.PROWL_2, Sound.PROWL_3, Sound.PROWL_4]


def play_perfect_level(game):
    """The actors are placed by hand; every point is counted by the rules."""
    playing = without_ghosts(game.level)
    for tile in [*tiles(playing.plan.pills), *tiles(playing.plan.dots)]:
        visit(playing, tile, game.step)
        if playing.fruit_ticks:
            visit(playing, playing.plan.fruit, game.step)
        if bit(tile) & playing.plan.pills:
            for ghost in [ghost for ghost in playing.ghosts if ghost.frightened]:
                meet(playing, ghost, game.step)
                game.phase = Phase.PLAYING
            without_ghosts(playing)
    in_play(game)


@pytest.mark.parametrize(("rules", "first", "whole"), [("house", 14_900, 3_812_700), ("arcade", 14_800, 3_326_600)])
def test_a_perfect_game_scores_the_known_figures(rules, first, whole):
    game = started(rules=rules)
    play_perfect_level(game)
    assert game.score == first
    while game.result is None:
        play_perfect_level(game)
    assert game.result[0].points == whole


def test_the_last_dot_clears_the_level_even_under_a_ghost():
    game = started()
    game.level.food = bit((16, 28))
    put(game.level.ghosts[0], (16, 28))
    put(game.level.hero, (17, 28), offset=(-3, 0))
    run(game, 1)
    assert (game.phase, game.state()["lives"]) == (Phase.CLEARED, 3)


def test_whatever_changes_a_scores_worth_has_its_own_board():
    def name(**changes):
        return board(options_for(**changes))

    assert [name(), name(players=2), name(rules="arcade")] == ["house", "house", "arcade"]
    assert board_title(Texts(), name(lives=5, extra_life=0)) == "House rules, lives: 5, no bonus"
    assert board_title(Texts(), name(rules="arcade", extra_life=15_000)) == "Arcade rules, +1 at 15000"
