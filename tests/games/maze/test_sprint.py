import pytest

from cabinet.games.contract import TOUCH, Inputs
from cabinet.games.maze.game import GAME
from cabinet.games.maze.grid import bit, tiles
from cabinet.games.maze.modes.sprint import HALVES
from cabinet.games.maze.rules import Phase
from cabinet.games.maze.sounds import Sound
from cabinet.texts import Texts
from tests.games.maze.bot_trials import EXPERT, NOVICE, options_for, sprints
from tests.games.maze.staging import eat_dots, eat_pill, hide, in_play, meet, put, run, started, visit, without_ghosts


def sprint():
    game = started(mode="sprint")
    hide(without_ghosts(game.level))
    return game


def test_a_sprint_lasts_three_minutes_however_often_the_hero_is_caught():
    game, deaths = started(mode="sprint"), 0
    assert game.state()["ticks_left"] == 10_800
    for _ in range(10_800):
        assert game.result is None
        game.step(Inputs())
        deaths += game.phase is Phase.CAUGHT and game.phase_ticks == 0
    assert deaths > 10
    assert (game.state()["ticks_left"], len(game.result)) == (0, 1)


def test_a_death_costs_three_seconds_and_the_chain():
    game = sprint()
    eat_dots(game.level, 25, game.step)
    meet(game.level, game.level.ghosts[0], game.step)
    caught_at = game.ticks_left
    in_play(game)
    assert (caught_at - game.ticks_left, game.state()["chain"], game.level.multiplier) == (180, 0, 1)


def test_every_twenty_things_in_a_chain_add_one_to_the_multiplier_up_to_eight():
    game, worth = sprint(), []
    for _ in range(170):
        before = game.score
        eat_dots(game.level, 1, game.step)
        worth.append(game.score - before)
    assert worth == [10 * min(8, 1 + eaten // 20) for eaten in range(170)]


def test_two_seconds_without_eating_end_the_chain():
    game = sprint()
    eat_dots(game.level, 30, game.step)
    run(game, 119)
    assert game.state()["chain"] == 30
    assert run(game, 1)[0].sounds == (Sound.CHAIN_LOST,)
    assert (game.state()["chain"], game.level.best_chain) == (0, 30)


def test_a_ghost_is_multiplied_too_and_does_not_stop_a_sprint():
    game = sprint()
    eat_dots(game.level, 40, game.step)
    eat_pill(game.level, game.step)
    before = game.score
    meet(game.level, game.level.ghosts[0], game.step)
    assert (game.score - before, game.state()["phase"]) == (600, "playing")


def test_the_pace_rises_with_the_chain():
    def speeds(dots):
        game = sprint()
        eat_dots(game.level, dots, game.step)
        game.level.food &= ~sum(bit((x, 28)) for x in range(28))
        hero, ghost = put(game.level.hero, (14, 28)), put(game.level.ghosts[0], (25, 28))
        hero.pause_ticks, before = 0, (hero.x, ghost.x)
        run(game, 16)
        return (before[0] - hero.x) * 5, (before[1] - ghost.x) * 5

    assert [speeds(0), speeds(140)] == [(85, 65), (110, 100)]  # 85 and 68, then 113 and 103, in whole pixels


@pytest.mark.parametrize("half", [0, 1])
def test_a_cleared_half_grows_a_fruit_in_the_other_half_which_refills_it(half):
    game = sprint()
    level, full = game.level, game.level.food
    for tile in tiles(full & HALVES[half]):
        assert game.state()["fruit"] is None
        visit(level, tile, game.step)
    run(game, 700)
    (fruit,) = level.fruits()
    assert (game.state()["fruit"], fruit.tiles & HALVES[half]) == (150, 0)
    visit(level, next(tiles(fruit.tiles)), game.step)
    assert (level.food, level.fruits()) == (full & ~fruit.tiles, [])


def test_an_empty_maze_does_not_end_a_sprint_and_its_fruit_outlasts_a_death():
    game = sprint()
    waiting = set(game.level._fruit_tiles)
    for tile in [*waiting, *(set(tiles(game.level.food)) - waiting)]:
        visit(game.level, tile, game.step)
    game.level.ghosts[0].frightened = False
    meet(game.level, game.level.ghosts[0], game.step)
    in_play(game)
    assert (game.level.food, [fruit.kind for fruit in game.level.fruits()]) == (0, [0, 1])


def test_the_last_ten_seconds_are_urgent_and_counted_aloud():
    game = sprint()
    game.ticks_left = 602
    run(game, 1)
    assert not GAME.urgent(game)
    assert sum(Sound.CLOCK in cues.sounds for cues in run(game, 601)) == 10
    assert GAME.urgent(game)


def test_sprint_has_one_board_for_sticks_and_another_for_touch():
    options = options_for(mode="sprint", rules="arcade", lives=5)
    names = [GAME.board({**options, TOUCH: touch}) for touch in (False, True)]
    assert names == ["sprint", "sprint-touch"]
    assert [GAME.board_title(Texts(), name) for name in names] == ["Sprint", "Sprint, by touch"]
    assert GAME.rules(0, options).rule_set.name == "house"


@pytest.mark.long
def test_a_model_expert_scores_at_least_twice_a_model_novice():
    assert sprints(EXPERT, 15)["score"] >= 2 * sprints(NOVICE, 15)["score"]
