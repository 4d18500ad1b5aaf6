"""The bot, and whole games watched for a ghost gone astray."""

from itertools import pairwise

import pytest

from cabinet.games.maze.ghost import Activity
from cabinet.games.maze.grid import OPPOSITE, bit
from cabinet.games.maze.rules import Phase
from cabinet.games.maze.sight import sight
from tests.games.maze.bot_trials import RandomStick, bot_for, clears, new_game
from tests.games.maze.staging import eat_pill, started

RULES = ("house", "arcade")
MAX_TICKS_ON_A_TILE = 60
MAX_TICKS_AS_EYES = 400
MAX_TICKS_A_GAME = 9000


@pytest.mark.parametrize("rules", RULES)
def test_the_bot_clears_level_one(rules):
    assert clears(rules, 1, 3) == 3


@pytest.mark.long
@pytest.mark.parametrize("rules", RULES)
def test_the_bot_clears_level_one_in_90_of_100_games(rules):
    assert clears(rules, 1, 100) >= 90


def test_the_bot_does_not_dither():
    game, turned_back = started(), []
    bot = bot_for(game)
    for tick in range(3000):
        hero, facing = game.level.hero, game.level.hero.facing
        game.step(bot.move())
        if hero.facing == OPPOSITE[facing]:
            turned_back.append(tick)
    assert sum(later - earlier < 14 for earlier, later in pairwise(turned_back)) <= 6


def test_the_bot_sees_no_modes_timers_or_dice():
    one, other = started(seed=1), started(seed=2)
    eat_pill(one.level)
    eat_pill(other.level)
    other.level._mode_ticks += 500
    other.level.fright_ticks -= 100
    assert sight(one) == sight(other)


def watch(seed):
    """Play a game and check every tick. Seeds go round the rule sets, the two kinds of player and 24 levels."""
    game = new_game(RULES[seed % 2], seed)
    game.level = game.new_level(1 + seed // 4 % 24)
    player = RandomStick(seed) if seed % 4 < 2 else bot_for(game, seed)
    since, eyes_since = {}, {}
    while game.result is None and game.ticks < MAX_TICKS_A_GAME:
        game.step(player.move())
        if game.phase is not Phase.PLAYING:
            continue
        level, plan = game.level, game.level.plan
        paths = plan.floor & ~plan.tunnel if game.rule_set.name == "house" else plan.floor
        assert bit(level.hero.tile) & plan.floor
        for ghost in level.ghosts:
            on_paths = ghost.activity in (Activity.ROAMING, Activity.RETURNING)
            assert bit(ghost.tile) & (paths if on_paths else plan.pen | bit(plan.doorstep)), seed
            if ghost.activity is Activity.WAITING or since.get(ghost, (None,))[0] != ghost.tile:
                since[ghost] = (ghost.tile, level.ticks)
            if not ghost.is_eyes:
                eyes_since[ghost] = level.ticks
            assert level.ticks - since[ghost][1] < MAX_TICKS_ON_A_TILE, seed
            assert level.ticks - eyes_since[ghost] < MAX_TICKS_AS_EYES, seed


def test_no_ghost_is_ever_stuck_in_a_wall_or_in_a_house_tunnel():
    for seed in (0, 3, 5, 6, 8, 11, 13, 14):
        watch(seed)


@pytest.mark.long
def test_no_ghost_goes_astray_in_1000_games():
    for seed in range(1000):
        watch(seed)
