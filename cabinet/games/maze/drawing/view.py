"""The whole picture of Maze: the scoreboard, and the playfield or an interlude."""

from collections.abc import Iterator
from weakref import WeakValueDictionary

from pygame import Rect

from cabinet.games.maze.drawing import cast
from cabinet.games.maze.drawing.interludes import draw_play
from cabinet.games.maze.drawing.layout import layout_for
from cabinet.games.maze.drawing.outro import MazeOutro
from cabinet.games.maze.drawing.playfield import Playfield
from cabinet.games.maze.drawing.scoreboard import Scoreboard
from cabinet.games.maze.drawing.signs import draw_phase_sign
from cabinet.games.maze.drawing.walls import walls
from cabinet.games.maze.grid import HEIGHT_PX, WIDTH_PX, Point
from cabinet.games.maze.level import Level
from cabinet.games.maze.maze_sets import maze_set
from cabinet.games.maze.rules import MazeRules, Phase
from cabinet.ui.screen import Screen
from cabinet.ui.targets import Targets

_ON_STAGE = (Phase.INTERLUDE, Phase.ENDING)
_NEAR_PX = 64  # a chaser this far from the hero pulls the preview's window a quarter of the way towards itself


class MazeView:
    def __init__(self, rules: MazeRules) -> None:
        self._rules = rules
        self.playfield = Playfield(rules)
        self.scoreboard = Scoreboard(rules)

    def draw(self, screen: Screen) -> None:
        rules, layout = self._rules, layout_for(screen.size)
        self.scoreboard.draw(screen, layout)
        with screen.clipped(layout.maze):
            if rules.phase in _ON_STAGE:
                draw_play(screen, layout.maze, rules.level.number, rules.phase_ticks, rules.player.number)
                return
            self.playfield.draw(screen, layout.maze)
            if rules.phase is not Phase.PLAYING:
                draw_phase_sign(screen, layout.maze, rules)

    def draw_preview(self, screen: Screen, area: Rect) -> None:
        level = self._rules.level
        window = area.move_to(center=_middle_of_chase(level, area)).clamp((0, 0, WIDTH_PX, HEIGHT_PX))
        with screen.clipped(area):
            self.playfield.draw(screen, Rect(area.left - window.left, area.top - window.top, WIDTH_PX, HEIGHT_PX))

    def outro(self) -> MazeOutro:
        return MazeOutro(self._rules)


_views: WeakValueDictionary[MazeRules, MazeView] = WeakValueDictionary()


def view_of(rules: MazeRules) -> MazeView:
    """Return a game's one view, so that its finale carries on with the pictures that play has kept."""
    return _views.get(rules) or _views.setdefault(rules, MazeView(rules))


def _middle_of_chase(level: Level, window: Rect) -> Point:
    """Return a point between the hero and the chasers near it, which keeps the hero well inside the window."""
    hero, pull_x, pull_y, weights = level.hero, 0.0, 0.0, 1.0
    for ghost in level.ghosts:
        dx, dy = ghost.x - hero.x, ghost.y - hero.y
        weight = 1 / (1 + 2 * ((dx * dx + dy * dy) / _NEAR_PX**2) ** 2)
        pull_x, pull_y, weights = pull_x + weight * dx, pull_y + weight * dy, weights + weight
    reach_x, reach_y = window.width // 2 - 16, window.height // 2 - 16
    return (
        hero.x + max(-reach_x, min(reach_x, round(pull_x / weights))),
        hero.y + max(-reach_y, min(reach_y, round(pull_y / weights))),
    )


def targets(rules: MazeRules, screen: Screen) -> Targets:
    """Return the four arrows, unless the mode needs two sticks."""
    return {} if rules.mode.at_once else layout_for(screen.size).pad


def warm_up(screen: Screen) -> Iterator[None]:
    """Make the pictures that would hold up a tick in play: the cast, and the walls of the built-in mazes."""
    cast.warm_up()
    for plan in maze_set().plans[:4]:
        walls(plan)
    yield
