"""What a game of Maze is in every mode: its players, and the pauses between chases.

`level.py` plays the chase itself. Each module of `modes/` says what follows a death or a cleared maze.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from enum import Enum, auto
from typing import Any, ClassVar

from cabinet.games.contract import TICKS_PER_SECOND, Cues, Inputs, Options, Score
from cabinet.games.dice import Dice
from cabinet.games.maze import constants
from cabinet.games.maze.ghost import Ghost
from cabinet.games.maze.grid import COLUMNS, NAME, ROWS, tiles
from cabinet.games.maze.hero import Hero
from cabinet.games.maze.level import Level, Outcome
from cabinet.games.maze.options import EXTRA_LIFE, LIVES, RULES, mazes_of, mode_of, player_count
from cabinet.games.maze.player import Player
from cabinet.games.maze.rule_sets import COLOURS, HOUSE, rule_set_for
from cabinet.games.maze.sounds import Sound
from cabinet.games.maze.touch import TouchStick

URGENT_TICKS = 10 * TICKS_PER_SECOND


class Phase(Enum):
    FIRST_READY = auto()
    READY = auto()
    PLAYING = auto()
    FROZEN = auto()
    CLEARED = auto()
    CAUGHT = auto()
    DYING = auto()
    GAME_OVER = auto()
    TIME_UP = auto()
    INTERLUDE = auto()
    ENDING = auto()


# Each phase's name in `state`, its length and its tune.
_PHASES: dict[Phase, tuple[str, int, Sound | None]] = {
    Phase.FIRST_READY: ("ready", constants.READY_TICKS, Sound.READY),
    Phase.READY: ("ready", constants.RESUME_TICKS, Sound.RESUME),
    Phase.PLAYING: ("playing", 0, None),
    Phase.FROZEN: ("frozen", constants.FREEZE_TICKS, None),
    Phase.CLEARED: ("frozen", constants.CLEAR_TICKS, Sound.CLEAR),
    Phase.CAUGHT: ("dying", constants.CAUGHT_TICKS, Sound.CAUGHT),
    Phase.DYING: ("dying", constants.DEATH_TICKS, Sound.DEATH),
    Phase.GAME_OVER: ("dying", constants.GAME_OVER_TICKS, Sound.GAME_OVER),
    Phase.TIME_UP: ("frozen", constants.TIME_UP_TICKS, Sound.TIME_UP),
    Phase.INTERLUDE: ("interlude", constants.INTERLUDE_TICKS, Sound.INTERLUDE),
    Phase.ENDING: ("interlude", constants.ENDING_TICKS, Sound.ENDING),
}
_AFTER = {Outcome.GHOST_EATEN: Phase.FROZEN, Outcome.CAUGHT: Phase.CAUGHT, Outcome.CLEARED: Phase.CLEARED}


class MazeRules(ABC):
    cursor = None
    level: Level  # the one on the screen
    shorter_phases: ClassVar[Mapping[Phase, int]] = {}

    def __init__(self, seed: int, options: Options) -> None:
        self.mode = mode_of(options)
        self.rule_set = HOUSE if RULES.key in self.mode.without else rule_set_for(options)
        self.mazes = mazes_of(options)
        self.players = [Player(number + 1, int(options[LIVES.key])) for number in range(player_count(options))]
        self.player = self.players[0]  # whose turn it is
        self.ticks = 0
        self.ticks_left: int | None = None  # in a mode with a clock
        self.finished = self.given_up = False
        self.touch = TouchStick()
        self._extra_life_points = 0 if EXTRA_LIFE.key in self.mode.without else int(options[EXTRA_LIFE.key])
        self._dice = Dice(seed)
        self._sounds: list[str] = []
        self._begin(Phase.FIRST_READY)

    @abstractmethod
    def new_level(self, number: int) -> Level:
        """Make a level for the player whose turn it is."""

    @abstractmethod
    def _after_death(self) -> None:
        """Go on once the hero's tumble is over."""

    @property
    def score(self) -> int:
        return self.player.score

    @property
    def result(self) -> tuple[Score, ...] | None:
        return tuple(map(self._final_score, self.players)) if self.finished else None

    def _final_score(self, player: Player) -> Score:
        return Score(player.score, self.ticks)

    @property
    def winner(self) -> Player | None:
        """The player with the highest score, or None if two share it."""
        best = max(self.players, key=lambda player: player.score)
        return best if sum(player.score == best.score for player in self.players) == 1 else None

    @property
    def urgent(self) -> bool:
        return self.ticks_left is not None and self.ticks_left <= URGENT_TICKS

    @property
    def phase_length(self) -> int:
        return self.shorter_phases.get(self.phase) or _PHASES[self.phase][1]

    def give_up(self) -> None:
        self.finished = self.given_up = True

    def step(self, inputs: Inputs) -> Cues:
        self.ticks += 1
        self.phase_ticks += 1
        self.player.ticks += 1
        self._advance(self.touch.apply(inputs))
        cues = Cues(tuple(self._sounds), self.level.background_sound if self.phase is Phase.PLAYING else None)
        self._sounds.clear()
        return cues

    def _advance(self, inputs: Inputs) -> None:
        if self.phase is Phase.PLAYING:
            self._play(inputs)
        else:
            self.level.listen(inputs)
            if self.phase_ticks >= self.phase_length:
                self._end_phase()

    def _begin(self, phase: Phase) -> None:
        self.phase = phase
        self.phase_ticks = 0
        if tune := _PHASES[phase][2]:
            self._sounds.append(tune)

    def _play(self, inputs: Inputs) -> None:
        outcome = self.level.step(inputs)
        self._sounds += self.level.sounds
        for player in self.players:
            if player.extra_life_tick is None and 0 < self._extra_life_points <= player.score:
                player.extra_life_tick = self.ticks
                player.lives += 1
                self._sounds.append(Sound.EXTRA_LIFE)
        if outcome:
            self._stop_chase(outcome)

    def _stop_chase(self, outcome: Outcome) -> None:
        self._begin(_AFTER[outcome])

    def _count_down(self) -> bool:
        """Take a tick off the clock, which sounds its last ten seconds. Returns whether time is up."""
        self.ticks_left = left = (self.ticks_left or 0) - 1
        if 0 < left <= URGENT_TICKS and left % TICKS_PER_SECOND == 0:
            self._sounds.append(Sound.CLOCK)
        return left <= 0

    def _end_phase(self) -> None:
        match self.phase:
            case Phase.FIRST_READY | Phase.READY | Phase.FROZEN:
                self._begin(Phase.PLAYING)
            case Phase.CAUGHT:
                self._begin(Phase.DYING)
            case Phase.DYING:
                self._after_death()
            case Phase.CLEARED if self.ticks_left is None and self.level.number in constants.INTERLUDES_AFTER:
                self._begin(Phase.INTERLUDE)
            case Phase.CLEARED | Phase.INTERLUDE:
                self._next_level()
            case Phase.GAME_OVER | Phase.ENDING | Phase.TIME_UP:
                self._end_turn()

    def _next_level(self) -> None:
        self.level = self.new_level(self.level.number + 1)
        self._begin(Phase.ENDING if self.level.number == constants.ENDING_LEVEL else Phase.READY)

    def _end_turn(self) -> None:
        """Go on after a player's lives, levels or time have run out."""
        self.finished = True

    def level_reached(self, player: Player) -> int:
        return self.level.number

    def state(self) -> dict[str, Any]:
        level = self.level
        return {
            "level": level.number,
            "lives": self.player.lives,
            "phase": _PHASES[self.phase][0],
            "fruit": next((self.rule_set.fruit_points[fruit.kind] for fruit in level.fruits()), None),
            "grid": _grid(level),
            "player": hero_state(level.hero),
            "ghosts": [_ghost_state(level, ghost) for ghost in level.ghosts],
        }


def hero_state(hero: Hero) -> dict[str, Any]:
    return {"tile": list(hero.tile), "facing": NAME[hero.facing]}


def _grid(level: Level) -> list[str]:
    plan = level.plan
    rows = [["#"] * COLUMNS for _ in range(ROWS)]
    layers = {" ": plan.floor, "T": plan.tunnel, ".": level.food & plan.dots, "o": level.food & plan.pills}
    for sign, marked in layers.items():
        for x, y in tiles(marked):
            rows[y][x] = sign
    return ["".join(row) for row in rows]


def _ghost_state(level: Level, ghost: Ghost) -> dict[str, Any]:
    target = None
    if ghost.is_eyes:
        mode = "eyes"
    elif ghost.in_pen:
        mode = "pen"
    elif ghost.frightened:
        mode = "frightened"
    else:
        mode, target = "chase" if level.chases(ghost) else "scatter", list(level.target(ghost))
    return {"colour": COLOURS[ghost.part], "tile": list(ghost.tile), "mode": mode, "target": target}
