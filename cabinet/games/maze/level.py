"""One player's level in play: the food that is left, the actors, the clocks, and what happens in a tick."""

from bisect import bisect_right
from enum import Enum, auto
from typing import NamedTuple

from cabinet.games.contract import TICKS_PER_SECOND, Inputs
from cabinet.games.dice import Dice
from cabinet.games.maze import figures
from cabinet.games.maze.floor_plan import FloorPlan, between
from cabinet.games.maze.ghost import Doing, Ghost
from cabinet.games.maze.grid import Point, Tile, bit
from cabinet.games.maze.hero import Hero
from cabinet.games.maze.pen import Pen
from cabinet.games.maze.rule_sets import CORNERS, ORANGE, RED, Quarry, RuleSet
from cabinet.games.maze.sounds import DOTS, GHOSTS, Sound, prowl

FRUIT_PRIZE_TICKS = 100


class Outcome(Enum):
    GHOST_EATEN = auto()
    CAUGHT = auto()
    CLEARED = auto()


class Prize(NamedTuple):
    """Points that are shown where they were won."""

    points: int
    at: Point
    tick: int


class Level:
    def __init__(self, number: int, plan: FloorPlan, rule_set: RuleSet, dice: Dice) -> None:
        self.number = number
        self.plan = plan
        self.rule_set = rule_set
        self.figures = figures.figures_for(number)
        self.food = plan.dots | plan.pills
        self.points = 0
        self.sounds: list[str] = []  # of the latest tick
        self.ticks = 0  # in play
        self._dice = dice
        self._flip_ticks = figures.flip_ticks(number)
        self._pen = Pen(number)
        self._eaten = 0
        self._rush_waits = False
        self._take_places()

    def _take_places(self) -> None:
        self.hero = Hero(self.plan, self.rule_set.private_tunnel)
        self.ghosts = [Ghost(part, self.plan, self.rule_set, self._dice) for part in range(4)]
        self.fright_ticks = 0
        self.fruit_ticks = 0
        self.fruit_prize: Prize | None = None
        self.last_meal: tuple[Ghost, int] | None = None  # and its points
        self._meals = 0
        self._mode_ticks = 0

    def restart(self) -> None:
        """After a death: the food stays as it is."""
        self._take_places()
        self._pen.after_death()
        self._rush_waits = True

    @property
    def fruit_points(self) -> int:
        return self.rule_set.fruit_points[self.figures.fruit]

    @property
    def fright_is_ending(self) -> bool:
        return 0 < self.fright_ticks <= self.figures.flashes * self._flash_ticks

    @property
    def flash_is_on(self) -> bool:
        return self.fright_is_ending and (self.fright_ticks - 1) % self._flash_ticks >= self._flash_ticks // 2

    @property
    def _flash_ticks(self) -> int:
        return min(figures.FLASH_TICKS, self.figures.fright_seconds * TICKS_PER_SECOND // (self.figures.flashes or 1))

    @property
    def background_sound(self) -> Sound:
        for ghost in self.ghosts:
            if ghost.is_eyes:
                return Sound.EYES
        if self.fright_ticks:
            return Sound.FRIGHT_ENDING if self.fright_is_ending else Sound.FRIGHT
        return prowl(self.food.bit_count())

    def step(self, inputs: Inputs) -> Outcome | None:
        """Contact is tested between the moves as well as after them, so nobody slips through by swapping tiles."""
        self.sounds = []
        self.hero.listen(inputs)
        if outcome := self._contact():  # with a second ghost, on the tile where one has just been eaten
            return outcome
        self._run_clocks()
        self._move_hero(inputs.held)
        if not self.food:
            return Outcome.CLEARED
        if outcome := self._contact():
            return outcome
        self._pen.step(self.ghosts)
        for ghost in self.ghosts:
            if ghost.doing is not Doing.WAITING:
                ghost.move(self._speed(ghost), self.target)
        return self._contact()

    def _run_clocks(self) -> None:
        self.ticks += 1
        if self.fruit_ticks:
            self.fruit_ticks -= 1
        if self.fruit_prize and self.ticks - self.fruit_prize.tick >= FRUIT_PRIZE_TICKS:
            self.fruit_prize = None
        if self._rush_waits:
            orange = self.ghosts[ORANGE]
            self._rush_waits = orange.in_pen if self.rule_set.late_rush else orange.doing is Doing.WAITING
        if self.fright_ticks:
            self.fright_ticks -= 1
            if not self.fright_ticks:
                for ghost in self.ghosts:
                    ghost.frightened = False
            return
        self._mode_ticks += 1
        if self._mode_ticks in self._flip_ticks:
            for ghost in self.ghosts:
                ghost.reverse_at_next_tile()

    def _move_hero(self, held: int) -> None:
        hero, plan = self.hero, self.plan
        was_at = hero.tile
        hero.steer(held)
        hero.walk(self.figures.player_in_fright if self.fright_ticks else self.figures.player)
        here = bit(hero.tile)
        if here & self.food:
            self._eat(here)
        elif here & plan.tunnel and was_at in plan.mouths:
            self.sounds.append(Sound.TUNNEL)
        elif self.fruit_ticks and here & bit(plan.fruit) * 3:
            self.fruit_ticks = 0
            self.points += self.fruit_points
            self.fruit_prize = Prize(self.fruit_points, between(plan.fruit), self.ticks)
            self.sounds.append(Sound.FRUIT)

    def _eat(self, here: int) -> None:
        self.food ^= here
        self._eaten += 1
        self._pen.count_dot(self.ghosts)
        if here & self.plan.pills:
            self.points += figures.PILL_POINTS
            self.hero.pause_ticks = figures.PILL_PAUSE_TICKS
            self.sounds.append(Sound.PILL)
            self._frighten()
        else:
            self.points += figures.DOT_POINTS
            self.hero.pause_ticks = figures.DOT_PAUSE_TICKS
            self.sounds.append(DOTS[self._eaten % 2])
        if self._eaten in figures.FRUIT_AT_DOTS:
            self.fruit_ticks = self._dice.pick(figures.FRUIT_TICKS)
            self.sounds.append(Sound.FRUIT_SHOWS)

    def _frighten(self) -> None:
        self.fright_ticks = self.figures.fright_seconds * TICKS_PER_SECOND
        self._meals = 0
        for ghost in self.ghosts:
            ghost.reverse_at_next_tile()
            ghost.frightened = self.fright_ticks > 0 and not ghost.is_eyes

    def _contact(self) -> Outcome | None:
        tile = self.hero.tile
        for ghost in self.ghosts:
            if ghost.tile != tile or ghost.is_eyes:
                continue
            if not ghost.frightened:
                return Outcome.CAUGHT
            ghost.be_eaten()
            self.last_meal = (ghost, figures.GHOST_POINTS[self._meals])
            self.points += figures.GHOST_POINTS[self._meals]
            self.sounds.append(GHOSTS[self._meals])
            self._meals += 1
            return Outcome.GHOST_EATEN
        return None

    def rush_speed(self, ghost: Ghost) -> int | None:
        """The red ghost's, once few dots are left."""
        if ghost.part != RED or self._rush_waits:
            return None
        left = self.food.bit_count()
        for threshold, speed in reversed(self.figures.rush):
            if left <= threshold:
                return speed
        return None

    def _speed(self, ghost: Ghost) -> int:
        if ghost.doing is not Doing.ROAMING:
            return figures.EYES_SPEED if ghost.is_eyes else figures.PEN_SPEED
        if bit(ghost.tile) & self.plan.tunnel:
            return self.figures.ghost_in_tunnel
        if ghost.frightened:
            return self.figures.ghost_in_fright
        return self.rush_speed(ghost) or self.figures.ghost + ghost.temper.extra_speed

    def chases(self, ghost: Ghost) -> bool:
        in_chase = bisect_right(self._flip_ticks, self._mode_ticks) % 2 == 1
        return in_chase or not ghost.temper.scatters or self.rush_speed(ghost) is not None

    def target(self, ghost: Ghost) -> Tile:
        if not self.chases(ghost):
            return CORNERS[ghost.part]
        quarry = Quarry(self.hero.tile, self.hero.facing, self.ghosts[RED].tile, self.plan)
        return ghost.temper.target(quarry, ghost.tile)
