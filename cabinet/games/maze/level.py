"""A level in play: the food that is left, the actors, the clocks, and what happens in a tick.

This is the classic chase. Each of the other modes changes a few of its steps in a subclass.
"""

from bisect import bisect_right
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from cabinet.games.contract import TICKS_PER_SECOND, Inputs
from cabinet.games.dice import Dice
from cabinet.games.maze import constants
from cabinet.games.maze.floor_plan import FloorPlan, between
from cabinet.games.maze.ghost import Activity, Ghost
from cabinet.games.maze.grid import Point, Tile, TileSet, bit
from cabinet.games.maze.hero import Hero
from cabinet.games.maze.level_table import difficulty_for, flip_ticks
from cabinet.games.maze.pen import Pen
from cabinet.games.maze.player import Player
from cabinet.games.maze.rule_sets import CORNERS, ORANGE, RED, ChaseFacts, RuleSet
from cabinet.games.maze.sounds import DOTS, GHOSTS, Sound, prowl

PRIZE_TICKS = 70


class Outcome(Enum):
    """Something that stops the chase."""

    GHOST_EATEN = auto()
    CAUGHT = auto()
    CLEARED = auto()


class Prize(NamedTuple):
    """Points that are shown where they were won."""

    points: int
    at: Point
    tick: int


class Fruit(NamedTuple):
    kind: int  # its place in FRUITS
    at: Point
    tiles: TileSet


class Level:
    freezes_for_ghosts = True  # eating one stops play for a second

    def __init__(self, number: int, plan: FloorPlan, rule_set: RuleSet, dice: Dice, players: Sequence[Player]) -> None:
        self.number = number
        self.plan = plan
        self.rule_set = rule_set
        self.difficulty = difficulty_for(number)
        self.food = plan.dots | plan.pills
        self.sounds: list[str] = []  # of the latest tick
        self.ticks = 0  # in play
        self._players = players
        self._dice = dice
        self._flip_ticks = flip_ticks(number)
        self._pen = Pen(number)
        self._eaten = 0
        self._rush_waits = False
        self._take_places()

    def _take_places(self) -> None:
        self.heroes = [Hero(player, self.plan, self.rule_set.private_tunnel) for player in self._players]
        self.hero = self.heroes[0]
        self.running = list(self.heroes)  # those that are on their feet
        self.ghosts = [Ghost(part, self.plan, self.rule_set, self._dice) for part in range(4)]
        self.fright_ticks = 0
        self.fruit_ticks = 0
        self.prizes: list[Prize] = []
        self.eaten_ghost: tuple[Ghost, int] | None = None  # the latest, and its points
        self.catch: tuple[Ghost, Hero] | None = None  # the one that stopped the chase
        self._ghosts_on_pill = 0
        self._mode_ticks = 0

    def restart(self) -> None:
        """Put the actors back after a death. The food stays as it is."""
        self._take_places()
        self._pen.after_death()
        self._rush_waits = True

    def fruits(self) -> list[Fruit]:
        """Return the fruit that can be eaten now."""
        if not self.fruit_ticks:
            return []
        return [Fruit(self.difficulty.fruit, between(self.plan.fruit), bit(self.plan.fruit) * 3)]

    @property
    def fright_is_ending(self) -> bool:
        return 0 < self.fright_ticks <= self.difficulty.flashes * self._flash_ticks

    @property
    def flash_is_on(self) -> bool:
        return self.fright_is_ending and (self.fright_ticks - 1) % self._flash_ticks >= self._flash_ticks // 2

    @property
    def _flash_ticks(self) -> int:
        whole_fright = self.difficulty.fright_seconds * TICKS_PER_SECOND
        return min(constants.FLASH_TICKS, whole_fright // (self.difficulty.flashes or 1))

    @property
    def background_sound(self) -> Sound:
        for ghost in self.ghosts:
            if ghost.is_eyes:
                return Sound.EYES
        if self.fright_ticks:
            return Sound.FRIGHT_ENDING if self.fright_is_ending else Sound.FRIGHT
        return self._prowl()

    def _prowl(self) -> Sound:
        return prowl(self.food.bit_count())

    def listen(self, inputs: Inputs) -> None:
        """Pass the sticks to those whom they steer. This also happens while play stands still."""
        self.hero.listen(inputs)

    def step(self, inputs: Inputs) -> Outcome | None:
        """Play one tick. Contact is tested between the moves too, so nobody slips through by swapping tiles."""
        self.sounds = []
        self.listen(inputs)
        if outcome := self._contact():  # with a second ghost, on the tile where one has just been eaten
            return outcome
        self._run_clocks()
        for hero in self.running:
            self._move_hero(hero)
        if self._is_cleared():
            return Outcome.CLEARED
        if outcome := self._contact():
            return outcome
        self._pen.step(self.ghosts)
        for ghost in self.ghosts:
            if ghost.activity is not Activity.WAITING:
                ghost.move(self._speed(ghost), self.target)
        return self._contact()

    def _is_cleared(self) -> bool:
        return not self.food

    def _run_clocks(self) -> None:
        self.ticks += 1
        if self.fruit_ticks:
            self.fruit_ticks -= 1
        if self.prizes and self.ticks - self.prizes[0].tick >= PRIZE_TICKS:
            del self.prizes[0]
        if self._rush_waits:
            orange = self.ghosts[ORANGE]
            self._rush_waits = orange.in_pen if self.rule_set.late_rush else orange.activity is Activity.WAITING
        if self.fright_ticks:
            self.fright_ticks -= 1
            if not self.fright_ticks:
                for ghost in self.ghosts:
                    ghost.frightened = False
            return
        self._mode_ticks += 1
        if self._mode_ticks in self._flip_ticks:
            self._flip_mode()

    def _flip_mode(self) -> None:
        for ghost in self.ghosts:
            ghost.reverse_at_next_tile()

    def _move_hero(self, hero: Hero) -> None:
        was_at = hero.tile
        hero.steer()
        hero.walk(self.difficulty.player_in_fright if self.fright_ticks else self.difficulty.player)
        here = bit(hero.tile)
        if here & self.food:
            self._eat(hero, here)
        elif here & self.plan.tunnel and was_at in self.plan.mouths:
            self.sounds.append(Sound.TUNNEL)
        for fruit in self.fruits():
            if here & fruit.tiles:
                self._eat_fruit(hero, fruit)

    def _award(self, hero: Hero, points: int) -> int:
        """Add to a hero's score for something eaten, and return what was added."""
        hero.player.score += points
        return points

    def _eat(self, hero: Hero, here: TileSet) -> None:
        self.food ^= here
        self._eaten += 1
        hero.player.dots_eaten += 1
        self._pen.count_dot(self.ghosts)
        if here & self.plan.pills:
            self._award(hero, constants.PILL_POINTS)
            hero.pause_ticks = constants.PILL_PAUSE_TICKS
            self.sounds.append(Sound.PILL)
            self._frighten()
        else:
            self._award(hero, constants.DOT_POINTS)
            hero.pause_ticks = constants.DOT_PAUSE_TICKS
            self.sounds.append(DOTS[self._eaten % 2])
        self._offer_fruit()

    def _offer_fruit(self) -> None:
        if self._eaten in constants.FRUIT_AT_DOTS:
            self.fruit_ticks = self._dice.pick(constants.FRUIT_TICKS)
            self.sounds.append(Sound.FRUIT_SHOWS)

    def _eat_fruit(self, hero: Hero, fruit: Fruit) -> None:
        self.fruit_ticks = 0
        hero.player.fruit_eaten += 1
        self.prizes.append(Prize(self._award(hero, self.rule_set.fruit_points[fruit.kind]), fruit.at, self.ticks))
        self.sounds.append(Sound.FRUIT)

    def _frighten(self) -> None:
        self.fright_ticks = self.difficulty.fright_seconds * TICKS_PER_SECOND
        self._ghosts_on_pill = 0
        for ghost in self.ghosts:
            ghost.reverse_at_next_tile()
            ghost.frightened = self.fright_ticks > 0 and not ghost.is_eyes

    def _contact(self) -> Outcome | None:
        for hero in self.running:
            tile = hero.tile
            for ghost in self.ghosts:
                if ghost.tile != tile or ghost.is_eyes:
                    continue
                if outcome := self._eat_ghost(hero, ghost) if ghost.frightened else self._catch(ghost, hero):
                    return outcome
        return None

    def _catch(self, ghost: Ghost, hero: Hero) -> Outcome | None:
        self.catch = (ghost, hero)
        return Outcome.CAUGHT

    def _eat_ghost(self, hero: Hero, ghost: Ghost) -> Outcome | None:
        ghost.be_eaten()
        hero.player.ghosts_eaten += 1
        points = self._award(hero, constants.GHOST_POINTS[self._ghosts_on_pill])
        self.sounds.append(GHOSTS[self._ghosts_on_pill])
        self._ghosts_on_pill += 1
        if self.freezes_for_ghosts:
            self.eaten_ghost = (ghost, points)
            return Outcome.GHOST_EATEN
        self.prizes.append(Prize(points, (ghost.x, ghost.y), self.ticks))
        return None

    def rush_speed(self, ghost: Ghost) -> int | None:
        """Return the red ghost's speed once few dots are left, or None for a ghost that is not rushing."""
        if ghost.part != RED or self._rush_waits:
            return None
        left = self.food.bit_count()
        for threshold, speed in reversed(self.difficulty.rush):
            if left <= threshold:
                return speed
        return None

    def _speed(self, ghost: Ghost) -> int:
        if ghost.activity is not Activity.ROAMING:
            return constants.EYES_SPEED if ghost.is_eyes else constants.PEN_SPEED
        if bit(ghost.tile) & self.plan.tunnel:
            return self.difficulty.ghost_in_tunnel
        if ghost.frightened:
            return self.difficulty.ghost_in_fright
        return self.rush_speed(ghost) or self.difficulty.ghost + ghost.personality.extra_speed

    def chases(self, ghost: Ghost) -> bool:
        in_chase = bisect_right(self._flip_ticks, self._mode_ticks) % 2 == 1
        return in_chase or not ghost.personality.scatters or self.rush_speed(ghost) is not None

    def target(self, ghost: Ghost) -> Tile:
        if not self.chases(ghost):
            return CORNERS[ghost.part]
        hero = self._hunted_by(ghost)
        facts = ChaseFacts(hero.tile, hero.facing, self.ghosts[RED].tile, self.plan)
        return ghost.personality.target(facts, ghost.tile)

    def _hunted_by(self, ghost: Ghost) -> Hero:
        return self.hero
