"""The four ways to play Maze, a module each."""

from collections.abc import Callable

from cabinet.games.contract import Options
from cabinet.games.maze.modes.classic import ClassicRules
from cabinet.games.maze.modes.hunt import HuntRules
from cabinet.games.maze.modes.sprint import SprintRules
from cabinet.games.maze.modes.together import TogetherRules
from cabinet.games.maze.options import CLASSIC, HUNT, SPRINT, TOGETHER, mode_of
from cabinet.games.maze.rules import MazeRules

_RULES: dict[str, Callable[[int, Options], MazeRules]] = {
    CLASSIC.id: ClassicRules,
    SPRINT.id: SprintRules,
    TOGETHER.id: TogetherRules,
    HUNT.id: HuntRules,
}


def new_rules(seed: int, options: Options) -> MazeRules:
    """Begin a game in the mode that the options name."""
    return _RULES[mode_of(options).id](seed, options)
