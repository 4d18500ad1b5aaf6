"""Fills the caches of Maze's pictures, a small step a tick."""

from collections.abc import Iterator

from cabinet.games.maze.drawing import cast, walls
from cabinet.games.maze.figures import INTERLUDES_AFTER
from cabinet.games.maze.game import GAME
from cabinet.games.maze.drawing.interludes import draw_play
from cabinet.games.maze.maze_file import load, maze_paths, plan_for
from cabinet.games.maze.drawing.playfield import seed_places
from cabinet.games.maze.rules import MazeRules
from cabinet.games.maze.drawing.scoreboard import HINTS, draw_scoreboard, maze_area
from cabinet.games.maze.drawing.view import MazeView
from cabinet.ui.screen import Screen
from cabinet.ui.sprites import sheet


def warm_up(screen: Screen) -> Iterator[None]:
    yield from cast.warm_up()
    sheet("maze_walls")
    yield
    for path in maze_paths():
        plan = load(path)
        yield
        yield from walls.warm_up(plan)
        seed_places(plan.dots)
        yield
    walls.walls(plan_for(1), False)
    yield
    unseen, rules = screen.unseen(), MazeRules(0, GAME.defaults())
    unseen.hints(HINTS)
    yield
    draw_scoreboard(unseen, rules, maze_area(unseen))
    yield
    MazeView(rules).draw(unseen)
    yield
    draw_play(unseen, maze_area(unseen), INTERLUDES_AFTER[0], 1)
    yield
