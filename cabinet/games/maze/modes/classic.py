"""Classic: lives and levels. Two players take turns, each in a maze of their own."""

from cabinet.games.contract import Options, Score
from cabinet.games.maze.level import Level, Outcome
from cabinet.games.maze.player import Player
from cabinet.games.maze.rules import MazeRules, Phase


class TurnTakingRules(MazeRules):
    """Rules in which each player has a level of their own, which waits while the other plays."""

    def __init__(self, seed: int, options: Options) -> None:
        super().__init__(seed, options)
        self.level = self.new_level(1)
        self._waiting_levels: dict[Player, Level] = {}

    @property
    def other(self) -> Player:
        """The player whose turn it is not. With one player, that player."""
        return self.players[self.player.number % len(self.players)]

    def level_reached(self, player: Player) -> int:
        level = self.level if player is self.player else self._waiting_levels.get(player)
        return level.number if level else 1

    def _swap_players(self) -> None:
        self._waiting_levels[self.player] = self.level
        self.player = self.other
        self.level = self._waiting_levels.get(self.player) or self.new_level(1)
        self.touch.direction = 0
        self._begin(Phase.FIRST_READY)  # the long one: they have to change places


class ClassicRules(TurnTakingRules):
    def __init__(self, seed: int, options: Options) -> None:
        super().__init__(seed, options)
        self._still_in = set(self.players)

    def new_level(self, number: int) -> Level:
        return Level(number, self.mazes.plan_for(number), self.rule_set, self._dice, [self.player])

    def _final_score(self, player: Player) -> Score:
        return Score(player.score, player.ticks)

    def _stop_chase(self, outcome: Outcome) -> None:
        if outcome is Outcome.CAUGHT:
            self.player.lives -= 1
        super()._stop_chase(outcome)

    def _after_death(self) -> None:
        if not self.player.lives:
            self._begin(Phase.GAME_OVER)
            return
        self.level.restart()
        if len(self._still_in) > 1:
            self._swap_players()
        else:
            self._begin(Phase.READY)

    def _end_turn(self) -> None:
        self._still_in.discard(self.player)
        if self._still_in:
            self._swap_players()
        else:
            self.finished = True
