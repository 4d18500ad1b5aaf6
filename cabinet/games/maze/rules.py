"""A whole game of Maze: lives, turns and levels, and the pauses between them. `level.py` plays the chase itself."""

from enum import Enum, auto
from typing import Any

from cabinet.games.contract import Cues, Inputs, Options, Score
from cabinet.games.dice import Dice
from cabinet.games.maze import figures
from cabinet.games.maze.ghost import Ghost
from cabinet.games.maze.grid import COLUMNS, NAME, ROWS, tiles
from cabinet.games.maze.level import Level, Outcome
from cabinet.games.maze.maze_file import plan_for
from cabinet.games.maze.rule_sets import COLOURS, rule_set_for
from cabinet.games.maze.sounds import Sound


class Phase(Enum):
    FIRST_READY = auto()
    READY = auto()
    PLAYING = auto()
    FROZEN = auto()
    CLEARED = auto()
    CAUGHT = auto()
    DYING = auto()
    GAME_OVER = auto()
    INTERLUDE = auto()
    ENDING = auto()


# Each phase's name in `state`, its length and its tune.
_PHASES: dict[Phase, tuple[str, int, Sound | None]] = {
    Phase.FIRST_READY: ("ready", figures.READY_TICKS, Sound.READY),
    Phase.READY: ("ready", figures.RESUME_TICKS, Sound.RESUME),
    Phase.PLAYING: ("playing", 0, None),
    Phase.FROZEN: ("frozen", figures.FREEZE_TICKS, None),
    Phase.CLEARED: ("frozen", figures.CLEAR_TICKS, Sound.CLEAR),
    Phase.CAUGHT: ("dying", figures.CAUGHT_TICKS, Sound.CAUGHT),
    Phase.DYING: ("dying", figures.DEATH_TICKS, Sound.DEATH),
    Phase.GAME_OVER: ("dying", figures.GAME_OVER_TICKS, Sound.GAME_OVER),
    Phase.INTERLUDE: ("interlude", figures.INTERLUDE_TICKS, Sound.INTERLUDE),
    Phase.ENDING: ("interlude", figures.ENDING_TICKS, Sound.ENDING),
}
_AFTER = {Outcome.GHOST_EATEN: Phase.FROZEN, Outcome.CAUGHT: Phase.CAUGHT, Outcome.CLEARED: Phase.CLEARED}


class Player:
    def __init__(self, level: Level, lives: int) -> None:
        self.level = level
        self.lives = lives  # the one in play included
        self.earlier_points = 0  # of the levels behind it
        self.ticks = 0
        self.ghosts_eaten = 0
        self.extra_life_tick: int | None = None  # when it was won
        self.finished = False

    @property
    def score(self) -> int:
        return self.earlier_points + self.level.points


class MazeRules:
    cursor = None

    def __init__(self, seed: int, options: Options) -> None:
        self.rule_set = rule_set_for(options)
        self.extra_life_points = int(options["maze.extra_life"])
        self._dice = Dice(seed)
        lives = int(options["maze.lives"])
        self.players = [Player(self._new_level(1), lives) for _ in range(int(options["maze.players"]))]
        self.player = self.players[0]
        self.ticks = 0
        self._sounds: list[str] = []
        self._begin(Phase.FIRST_READY)

    @property
    def level(self) -> Level:
        return self.player.level

    @property
    def score(self) -> int:
        return self.player.score

    @property
    def result(self) -> tuple[Score, ...] | None:
        if not self.player.finished:
            return None
        return tuple(Score(player.score, player.ticks) for player in self.players)

    def give_up(self) -> None:
        for player in self.players:
            player.finished = True

    def step(self, inputs: Inputs) -> Cues:
        self.ticks += 1
        self.phase_ticks += 1
        self.player.ticks += 1
        if self.phase is Phase.PLAYING:
            self._play(inputs)
        else:
            self.level.hero.listen(inputs)
            if self.phase_ticks >= _PHASES[self.phase][1]:
                self._move_on()
        cues = Cues(tuple(self._sounds), self.level.background_sound if self.phase is Phase.PLAYING else None)
        self._sounds.clear()
        return cues

    def _new_level(self, number: int) -> Level:
        return Level(number, plan_for(number), self.rule_set, self._dice)

    def _begin(self, phase: Phase) -> None:
        self.phase = phase
        self.phase_ticks = 0
        if tune := _PHASES[phase][2]:
            self._sounds.append(tune)

    def _play(self, inputs: Inputs) -> None:
        player = self.player
        outcome = player.level.step(inputs)
        self._sounds += player.level.sounds
        if player.extra_life_tick is None and 0 < self.extra_life_points <= player.score:
            player.extra_life_tick = self.ticks
            player.lives += 1
            self._sounds.append(Sound.EXTRA_LIFE)
        if outcome is Outcome.CAUGHT:
            player.lives -= 1
        elif outcome is Outcome.GHOST_EATEN:
            player.ghosts_eaten += 1
        if outcome:
            self._begin(_AFTER[outcome])

    def _move_on(self) -> None:
        match self.phase:
            case Phase.FIRST_READY | Phase.READY | Phase.FROZEN:
                self._begin(Phase.PLAYING)
            case Phase.CAUGHT:
                self._begin(Phase.DYING)
            case Phase.DYING if self.player.lives:
                self.level.restart()
                self._next_turn()
            case Phase.DYING:
                self._begin(Phase.GAME_OVER)
            case Phase.CLEARED if self.level.number in figures.INTERLUDES_AFTER:
                self._begin(Phase.INTERLUDE)
            case Phase.CLEARED | Phase.INTERLUDE:
                self.player.earlier_points = self.player.score
                self.player.level = self._new_level(self.level.number + 1)
                self._begin(Phase.ENDING if self.level.number == figures.ENDING_LEVEL else Phase.READY)
            case Phase.GAME_OVER | Phase.ENDING:
                self.player.finished = True
                self._next_turn()

    def _next_turn(self) -> None:
        waiting = [player for player in self.players if player is not self.player and not player.finished]
        if waiting:
            self.player = waiting[0]
            self._begin(Phase.FIRST_READY)  # the long one: they have to change places
        elif not self.player.finished:
            self._begin(Phase.READY)

    def state(self) -> dict[str, Any]:
        level = self.level
        return {
            "level": level.number,
            "lives": self.player.lives,
            "phase": _PHASES[self.phase][0],
            "fruit": level.fruit_points if level.fruit_ticks else None,
            "grid": _grid(level),
            "player": {"tile": list(level.hero.tile), "facing": NAME[level.hero.facing]},
            "ghosts": [_ghost_state(level, ghost) for ghost in level.ghosts],
        }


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
