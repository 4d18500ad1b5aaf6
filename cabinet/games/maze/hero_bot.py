"""A bot that steers a hero.

On each new tile it asks where the ghosts could be over the next few steps, keeps to the ways that leave an escape
whatever they do, and among those takes the shortest to something worth having.
"""

from collections.abc import Callable
from itertools import islice

from cabinet.games.contract import Inputs
from cabinet.games.dice import Dice
from cabinet.games.maze.grid import DIRECTIONS, OPPOSITE, Tile, TileSet, around, beside, bit, rings, tile_at
from cabinet.games.maze.sight import Appearance, Seen, Sight

HORIZON_STEPS = 10
_SHORTEST_LOOP_STEPS = 8  # sooner than this, a ghost cannot come round to the tile behind it
_TURN_BACK_STEPS = 4  # what turning back must save: dithering looks like a machine
_FAR_STEPS = 60
_NO_TURN_BACK_TICKS = 45  # having turned back, it does so again this soon only to save its life
_GHOST_WORTH_STEPS, _FRUIT_WORTH_STEPS = 16, 26  # how far it will go for one
_PILL_BAIT_STEPS = 8
_OTHERS_SHARE_STEPS = 5  # food this near the other hero is left to it
_RETHINK_TICKS = 10


class HeroBot:
    def __init__(self, see: Callable[[], Sight | None], seed: int) -> None:
        self._see = see
        self._dice = Dice(seed)
        self._held = 0
        self._planned_at: Tile | None = None
        self._plan_ticks = 0
        self._no_turn_back_ticks = 0

    def move(self) -> Inputs:
        before, sight = self._held, self._see()
        if sight is None:
            self._held, self._planned_at = 0, None
            return Inputs()
        tile = tile_at(*sight.hero.at)
        self._plan_ticks += 1
        self._no_turn_back_ticks -= 1
        if tile != self._planned_at or self._plan_ticks >= _RETHINK_TICKS:
            self._held, self._planned_at, self._plan_ticks = self._choose(sight, tile), tile, 0
            if self._held == OPPOSITE[sight.hero.facing]:
                self._no_turn_back_ticks = _NO_TURN_BACK_TICKS
        return Inputs(self._held, self._held & ~before)

    def _choose(self, sight: Sight, tile: Tile) -> int:
        floor, facing = sight.plan.floor, sight.hero.facing
        if sight.private_tunnel and bit(tile) & sight.plan.tunnel:
            return facing
        ways = {way: first for way in DIRECTIONS if (first := bit(beside(tile, way)) & floor)}
        safe = _safe_tiles(sight, sum(ways.values()))
        goal = _goal(sight, bit(tile))
        turn_back_steps = _TURN_BACK_STEPS if self._no_turn_back_ticks <= 0 else 3 * _FAR_STEPS

        def cost(way: int) -> tuple[bool, int, int]:
            steps = _steps_to(goal, ways[way], floor & ~bit(tile), safe)
            return not ways[way] & safe[0], steps + turn_back_steps * (way == OPPOSITE[facing]), self._dice.below(8)

        return min(ways, key=cost)


def _threat(sight: Sight) -> list[TileSet]:
    """Return where a dangerous ghost could be by the time of each of the player's next steps."""
    plan = sight.plan
    floor = (plan.floor & ~plan.tunnel if sight.private_tunnel else plan.floor) | plan.pen
    threat = [0] * HORIZON_STEPS
    for ghost in sight.ghosts:
        if ghost.look is not Appearance.HUNTING and ghost.look is not Appearance.FLASHING:
            continue
        tile = tile_at(*ghost.at)
        reach, ahead = bit(tile), floor & ~_behind(ghost, tile, plan.floor)
        reach |= around(reach) & ahead
        for step in range(HORIZON_STEPS):
            if ghost.look is Appearance.HUNTING or step % 3:
                reach |= around(reach) & (ahead if step < _SHORTEST_LOOP_STEPS else floor)
            threat[step] |= reach
    return threat


def _behind(ghost: Seen, tile: Tile, floor: TileSet) -> TileSet:
    return bit(beside(tile, OPPOSITE[ghost.facing])) & floor


def _safe_tiles(sight: Sight, first_steps: TileSet) -> list[TileSet]:
    """Return, for each coming step, the tiles that leave an escape. If none does, return those that last longest."""
    plan = sight.plan
    free = [plan.floor & ~threatened for threatened in _threat(sight)]
    rescue = sight.food & plan.pills
    for horizon in range(HORIZON_STEPS, 0, -1):
        safe = [free[horizon - 1]]
        for step in range(horizon - 2, -1, -1):
            safe.append(free[step] & (around(safe[-1]) | rescue))
        if safe[-1] & first_steps:
            break
    return safe[::-1]


def _goal(sight: Sight, here: TileSet) -> TileSet:
    """Return the tiles to make for. Pills are saved for when ghosts are near."""
    plan = sight.plan
    pills, dots = sight.food & plan.pills, sight.food & plan.dots
    within = [here]
    for _ in range(_FRUIT_WORTH_STEPS):
        within.append(within[-1] | around(within[-1]) & plan.floor)

    def ghosts(look: Appearance, steps: int) -> list[TileSet]:
        found = (bit(tile_at(*ghost.at)) for ghost in sight.ghosts if ghost.look is look)
        return [at for at in found if at & within[steps]]

    if prey := ghosts(Appearance.SCARED, _GHOST_WORTH_STEPS):
        return sum(set(prey))
    if sight.fruit & within[_FRUIT_WORTH_STEPS] or not sight.food:
        return sight.fruit
    hunters = len(ghosts(Appearance.HUNTING, _PILL_BAIT_STEPS + 2))
    if hunters >= 2 and pills & within[_PILL_BAIT_STEPS]:
        return pills
    wanted = sight.food if hunters or not dots else dots
    near_other = sum(islice(rings(sight.other_hero, plan.floor), _OTHERS_SHARE_STEPS))
    return wanted & ~near_other or wanted


def _steps_to(goal: TileSet, first: TileSet, floor: TileSet, safe: list[TileSet]) -> int:
    """Count the steps to the goal by tiles that are safe at the time. An unsafe way counts as far."""
    front, unseen = first & floor & safe[0], floor
    for step in range(1, _FAR_STEPS):
        if front & goal:
            return step
        if not front:
            break
        unseen &= ~front
        front = around(front) & unseen
        if step < len(safe):
            front &= safe[step]
    return _FAR_STEPS + next((step for step, ring in enumerate(rings(first & floor, floor)) if ring & goal), _FAR_STEPS)
