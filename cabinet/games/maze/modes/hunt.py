"""Hunt: one player is the hero and the other steers the red ghost. They swap after a death or a minute."""

from collections.abc import Callable
from typing import Any

from cabinet.games.contract import STICK, TICKS_PER_SECOND, Inputs, Options, Score
from cabinet.games.maze.ghost import Ghost
from cabinet.games.maze.grid import Tile
from cabinet.games.maze.level import Level, Outcome
from cabinet.games.maze.modes.classic import TurnTakingRules
from cabinet.games.maze.player import Player
from cabinet.games.maze.rule_sets import RED
from cabinet.games.maze.rules import Phase

TURN_TICKS = 60 * TICKS_PER_SECOND
TURNS_EACH = 2
CATCH_POINTS = 500  # for the hunter, if it is the red ghost that catches the hero
PUSH_MEMORY_TICKS = 30  # longer than the hero's, since a ghost can turn only at a tile's centre


class SteeredGhost(Ghost):
    """A ghost that takes the exit that the stick asks for. It keeps every limit of a ghost, and so never turns back."""

    _wanted = _wanted_ticks = 0

    def listen(self, inputs: Inputs) -> None:
        if pushed := (inputs.held | inputs.pressed) & STICK:
            self._wanted, self._wanted_ticks = pushed, PUSH_MEMORY_TICKS
        elif self._wanted_ticks:
            self._wanted_ticks -= 1
        else:
            self._wanted = 0

    def _pick(self, exits: list[int], target: Callable[[Ghost], Tile]) -> int:
        """Take a turn that is asked for, or else go straight on. At a wall, choose as any ghost would."""
        turns = [way for way in exits if way & self._wanted and way != self.facing]
        return turns[0] if turns else self.facing if self.facing in exits else super()._pick(exits, target)


class HuntLevel(Level):
    def _take_places(self) -> None:
        super()._take_places()
        self.ghosts[RED] = self._red = SteeredGhost(RED, self.plan, self.rule_set, self._dice)

    def listen(self, inputs: Inputs) -> None:
        number = self.hero.player.number
        self.hero.listen(inputs.side(number))
        self._red.listen(inputs.side(3 - number))

    def _flip_mode(self) -> None:
        """Turn round all but the steered ghost, whose player could not see a reason for it."""
        for ghost in self.ghosts:
            if ghost is not self._red:
                ghost.reverse_at_next_tile()

    def chases(self, ghost: Ghost) -> bool:
        return ghost is self._red or super().chases(ghost)


class HuntRules(TurnTakingRules):
    """The rules of a hunt. `player` is the hero, `other` is the hunter, and a player's lives are their turns."""

    def __init__(self, seed: int, options: Options) -> None:
        super().__init__(seed, options)
        self.ticks_left = TURN_TICKS
        for player in self.players:
            player.lives = TURNS_EACH

    def new_level(self, number: int) -> Level:
        return HuntLevel(number, self.mazes.plan_for(number), self.rule_set, self._dice, [self.player])

    def _final_score(self, player: Player) -> Score:
        return Score(player.score, self.ticks, ranks=False)  # it says as much about the hunter as about the hero

    @property
    def hunter_scored(self) -> bool:
        """Whether the chase has been stopped by the hunter's own catch."""
        return self.level.catch is not None and self.level.catch[0].part == RED

    def _play(self, inputs: Inputs) -> None:
        super()._play(inputs)
        if self.phase is Phase.PLAYING and self._count_down():
            self._begin(Phase.TIME_UP)

    def _stop_chase(self, outcome: Outcome) -> None:
        if self.hunter_scored:
            self.other.score += CATCH_POINTS
        super()._stop_chase(outcome)

    def _after_death(self) -> None:
        self._end_turn()

    def _end_turn(self) -> None:
        self.player.lives -= 1
        if not self.other.lives:
            self.finished = True
            return
        self.level.restart()
        self.ticks_left = TURN_TICKS
        self._swap_players()

    def state(self) -> dict[str, Any]:
        scores = [player.score for player in self.players]
        return {**super().state(), "hunter": self.other.number, "scores": scores, "ticks_left": self.ticks_left}
