"""Sprint: three minutes in one maze, whose halves refill. Eating without a pause multiplies the points and the pace."""

from collections.abc import Mapping
from typing import Any, ClassVar

from cabinet.games.contract import TICKS_PER_SECOND, Inputs, Options
from cabinet.games.dice import Dice
from cabinet.games.maze.floor_plan import FloorPlan
from cabinet.games.maze.ghost import Ghost
from cabinet.games.maze.grid import COLUMNS, ROWS, TileSet, bit, centre, squared_distance, tiles
from cabinet.games.maze.hero import Hero
from cabinet.games.maze.level import Fruit, Level, Outcome
from cabinet.games.maze.level_table import FRUITS, Difficulty
from cabinet.games.maze.player import Player
from cabinet.games.maze.rule_sets import RuleSet
from cabinet.games.maze.rules import MazeRules, Phase
from cabinet.games.maze.sounds import PROWLS, Sound

SPRINT_TICKS = 180 * TICKS_PER_SECOND
PAUSE_TICKS = 120  # this long without eating ends the chain
CHAIN_STEP = 20  # each so many things in a chain add one to the multiplier
MAX_MULTIPLIER = 8

_LEFT_HALF = sum(((1 << COLUMNS // 2) - 1) << row * COLUMNS for row in range(ROWS))
HALVES = (_LEFT_HALF, _LEFT_HALF << COLUMNS // 2)
# Each half's fruit grows near the middle of the other half, where there is still food to keep the chain alive.
_FRUIT_NEAR = ((COLUMNS * 3 // 4, ROWS // 2 + 3), (COLUMNS // 4 - 1, ROWS // 2 + 3))


def pace_for(multiplier: int) -> Difficulty:
    """Return the speeds at a multiplier. The ghosts start well below the hero's and gain on it."""
    step = multiplier - 1
    hero, ghost = 85 + 4 * step, 68 + 5 * step
    return Difficulty(0, hero, ghost, ghost, hero + 5, 50 + 2 * step, 5, 4, ((0, 0), (0, 0)))


class SprintLevel(Level):
    freezes_for_ghosts = False

    def __init__(self, plan: FloorPlan, rule_set: RuleSet, dice: Dice, player: Player) -> None:
        super().__init__(1, plan, rule_set, dice, [player])
        self.chain = self.best_chain = 0
        self.multiplier = 1
        self.difficulty = pace_for(1)
        self.chain_ticks = 0  # left before the chain ends
        self.step_up_tick: int | None = None  # when the multiplier last rose
        self.refill: tuple[int, int] | None = None  # the latest half to refill, and when
        self._fruits: dict[int, Fruit] = {}  # by the half that each refills
        self._fruits_grown = 0
        self._fruit_tiles = [
            min(tiles(plan.dots), key=lambda tile: squared_distance(tile, near)) for near in _FRUIT_NEAR
        ]

    def fruits(self) -> list[Fruit]:
        return list(self._fruits.values())

    def rush_speed(self, ghost: Ghost) -> None:
        return None

    def _is_cleared(self) -> bool:
        return False

    def _prowl(self) -> Sound:
        return PROWLS[(self.multiplier - 1) * len(PROWLS) // MAX_MULTIPLIER]

    def _run_clocks(self) -> None:
        super()._run_clocks()
        if self.chain_ticks:
            self.chain_ticks -= 1
            if not self.chain_ticks:
                self.sounds += [Sound.CHAIN_LOST] if self.multiplier > 1 else []
                self._set_chain(0)

    def _award(self, hero: Hero, points: int) -> int:
        awarded = super()._award(hero, points * self.multiplier)
        self._set_chain(self.chain + 1)
        return awarded

    def _set_chain(self, chain: int) -> None:
        self.chain, self.best_chain = chain, max(chain, self.best_chain)
        self.chain_ticks = PAUSE_TICKS if chain else 0
        multiplier = min(MAX_MULTIPLIER, 1 + chain // CHAIN_STEP)
        if multiplier > self.multiplier:
            self.step_up_tick = self.ticks
            self.sounds.append(Sound.CHAIN_UP)
        if multiplier != self.multiplier:
            self.multiplier, self.difficulty = multiplier, pace_for(multiplier)

    def _catch(self, ghost: Ghost, hero: Hero) -> Outcome | None:
        self._set_chain(0)
        return super()._catch(ghost, hero)

    def _offer_fruit(self) -> None:
        for half, tile in enumerate(self._fruit_tiles):
            if half not in self._fruits and not self.food & HALVES[half]:
                self._fruits[half] = Fruit(min(self._fruits_grown, len(FRUITS) - 1), centre(tile), bit(tile))
                self._fruits_grown += 1
                self.sounds.append(Sound.FRUIT_SHOWS)

    def _eat_fruit(self, hero: Hero, fruit: Fruit) -> None:
        super()._eat_fruit(hero, fruit)
        half = next(half for half, grown in self._fruits.items() if grown is fruit)
        del self._fruits[half]
        self.food |= self.food_of(half)
        self.refill = (half, self.ticks)
        self.sounds.append(Sound.REFILL)

    def food_of(self, half: int) -> TileSet:
        """Return the dots and pills that a half holds when it is full."""
        return (self.plan.dots | self.plan.pills) & HALVES[half]


class SprintRules(MazeRules):
    level: SprintLevel
    # The clock runs on through these, so a death costs three seconds.
    shorter_phases: ClassVar[Mapping[Phase, int]] = {Phase.CAUGHT: 30, Phase.DYING: 95, Phase.READY: 55}

    def __init__(self, seed: int, options: Options) -> None:
        super().__init__(seed, options)
        self.player.lives = 1
        self.ticks_left = SPRINT_TICKS
        self.level = self.new_level(1)

    def new_level(self, number: int) -> SprintLevel:
        return SprintLevel(self.mazes.plan_for(number), self.rule_set, self._dice, self.player)

    def _advance(self, inputs: Inputs) -> None:
        clock_runs = self.phase is not Phase.FIRST_READY
        super()._advance(inputs)
        if clock_runs and self._count_down():
            self.finished = True

    def _after_death(self) -> None:
        self.level.restart()
        self._begin(Phase.READY)

    def state(self) -> dict[str, Any]:
        return {**super().state(), "ticks_left": self.ticks_left, "chain": self.level.chain}
