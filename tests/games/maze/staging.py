"""Setting up a moment of Maze by hand: who stands where, and what has been eaten."""

from cabinet.games.contract import LEFT, Inputs
from cabinet.games.dice import Dice
from cabinet.games.maze.ghost import Activity
from cabinet.games.maze.grid import centre, tile_at, tiles
from cabinet.games.maze.level import Level
from cabinet.games.maze.maze_sets import maze_set
from cabinet.games.maze.player import Player
from cabinet.games.maze.rule_sets import RULE_SETS
from cabinet.games.maze.rules import Phase
from tests.games.maze.bot_trials import new_game

# The tests' tiles are those of the first maze, whatever the level.
HEDGES = maze_set().plan_for(1)
OFF_STAGE = (0, 0)  # inside the wall, where the player is never touched and eats nothing


def level(number=1, rules="arcade", plan=HEDGES, seed=0):
    return Level(number, plan, RULE_SETS[rules], Dice(seed), [Player()])


def put(actor, tile, facing=LEFT, offset=(0, 0)):
    x, y = centre(tile)
    actor.x, actor.y, actor.facing = x + offset[0], y + offset[1], facing
    actor.tile = tile_at(actor.x, actor.y)
    if hasattr(actor, "activity"):
        actor.activity = Activity.ROAMING
    return actor


def without_ghosts(level):
    """Put every ghost in the pen for good."""
    for ghost in level.ghosts:
        ghost.x, ghost.y = level.plan.pen_middle
        ghost.tile, ghost.activity = tile_at(ghost.x, ghost.y), Activity.WAITING
    level._pen.step = level._pen.count_dot = lambda ghosts: None
    return level


def hide(level):
    put(level.hero, OFF_STAGE)
    level.hero.pause_ticks = 10**9
    return level


def run(playing, ticks, held=0):
    return [playing.step(Inputs(held)) for _ in range(ticks)]


def visit(level, tile, step=None):
    """Stand the hero on a tile for one tick."""
    put(level.hero, tile).pause_ticks = 1
    outcome = (step or level.step)(Inputs())
    hide(level)
    return outcome


def eat_dots(level, count, step=None):
    for _ in range(count):
        visit(level, next(tiles(level.food & level.plan.dots)), step)


def eat_pill(level, step=None):
    return visit(level, next(tiles(level.food & level.plan.pills)), step)


def eat_a_star(game):
    """Eat a pill, and put the hero back at the start."""
    eat_pill(game.level, game.step)
    put(game.level.hero, game.level.plan.start).pause_ticks = 0


def points(level):
    return level.hero.player.score


def meet(level, ghost, step=None):
    put(ghost, level.plan.start)
    return visit(level, level.plan.start, step)


def in_play(game):
    """Wait out whatever pause the game is in, and return the sounds."""
    sounds = []
    while game.phase is not Phase.PLAYING and game.result is None:
        sounds += game.step(Inputs()).sounds
    return sounds


def started(**options):
    game = new_game(**options)
    in_play(game)
    return game


def lose_life(game):
    game.level.ghosts[0].frightened = False
    return [*meet(game.level, game.level.ghosts[0], game.step).sounds, *in_play(game)]


def clear_level(game):
    level = without_ghosts(game.level)
    level.food &= -level.food
    visit(level, next(tiles(level.food)), game.step)


def _play_out(game):
    """Let the ghosts catch whoever is running until the game is over."""
    while game.result is None:
        level = game.level
        if game.phase is Phase.PLAYING and level.running:
            put(level.ghosts[1], level.running[0].tile).frightened = False
        game.step(Inputs())
    return game


def _time_up():
    game = started(mode="sprint")
    game.ticks_left = 100
    run(game, 100)
    return game


def _given_up():
    game = started()
    game.give_up()
    return game


def _sunrise():
    game = started()
    game.level.number = 255
    clear_level(game)
    in_play(game)
    return game


def _won(**options):
    game = started(lives=1, **options)
    game.players[1].score = 1230
    return _play_out(game)


# Each makes a game that has just ended in one of the ways that it can.
ENDINGS = {
    "last life": lambda: _play_out(started(lives=1)),
    "time up": _time_up,
    "given up": _given_up,
    "sunrise": _sunrise,
    "won by turns": lambda: _won(players=2),
    "won together": lambda: _won(mode="together"),
    "won the hunt": lambda: _won(mode="hunt"),
    "a draw": lambda: _play_out(started(lives=1, players=2)),
}
