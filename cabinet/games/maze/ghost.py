"""One ghost's way of moving: along the paths, home as a pair of eyes, and in and out of the pen."""

from collections.abc import Callable
from enum import Enum, auto

from cabinet.games.contract import DOWN, LEFT, RIGHT, UP
from cabinet.games.dice import Dice
from cabinet.games.maze.floor_plan import FloorPlan, between
from cabinet.games.maze.grid import (
    CENTRE_PX,
    DIRECTIONS,
    EFFORT_PER_PX,
    OPPOSITE,
    STEP,
    TILE_PX,
    WIDTH_PX,
    Point,
    Tile,
    beside,
    bit,
    rings,
    squared_distance,
    tile_at,
)
from cabinet.games.maze.rule_sets import RED, RuleSet

_SEATS_PX = (0, 0, -2 * TILE_PX, 2 * TILE_PX)  # from the middle of the pen


class Activity(Enum):
    WAITING = auto()
    LEAVING = auto()
    ROAMING = auto()
    RETURNING = auto()  # as eyes, along the paths
    ENTERING = auto()  # as eyes, from the doorstep to its seat


_AS_EYES = (Activity.RETURNING, Activity.ENTERING)


class Ghost:
    """One chaser. Its `part` is RED, PINK, CYAN or ORANGE."""

    def __init__(self, part: int, plan: FloorPlan, rule_set: RuleSet, dice: Dice) -> None:
        self.part = part
        self.personality = rule_set.personalities[part]
        self._plan = plan
        self._floor = plan.floor & ~plan.tunnel if rule_set.private_tunnel else plan.floor
        self._dice = dice
        self._doorstep = between(plan.doorstep)
        self._seat = (plan.pen_middle[0] + _SEATS_PX[part], plan.pen_middle[1])
        self.activity = Activity.ROAMING if part == RED else Activity.WAITING
        self.x, self.y = self._doorstep if part == RED else self._seat
        self.tile = tile_at(self.x, self.y)
        self.facing = LEFT if part == RED else DOWN
        self.frightened = False
        self._effort = 0
        self._told_to_reverse_at: Tile | None = None
        self._rings_from_pen: tuple[int, ...] = ()

    @property
    def is_eyes(self) -> bool:
        return self.activity in _AS_EYES

    @property
    def in_pen(self) -> bool:
        return self.activity is Activity.WAITING or self.activity is Activity.LEAVING

    def reverse_at_next_tile(self) -> None:
        if self.activity is Activity.ROAMING and self._told_to_reverse_at is None:
            self._told_to_reverse_at = self.tile

    def be_eaten(self) -> None:
        self.activity, self.frightened, self._told_to_reverse_at = Activity.RETURNING, False, None
        if self.x == self._doorstep[0] and self.tile == self._plan.doorstep:
            self.activity = Activity.ENTERING  # caught in the doorway
        self._rings_from_pen = tuple(rings(bit(self._plan.doorstep), self._floor))

    def move(self, speed: int, target: Callable[["Ghost"], Tile]) -> None:
        pixels, self._effort = divmod(self._effort + speed, EFFORT_PER_PX)
        for _ in range(pixels):
            if self.activity is Activity.ROAMING:
                if self.x % TILE_PX == CENTRE_PX == self.y % TILE_PX:
                    self.facing = self._choose_exit(target)
                self._advance()
            elif self.activity is Activity.RETURNING:
                self._head_home()
            elif self.activity is Activity.ENTERING:
                self._enter()
            elif self.activity is Activity.LEAVING:
                self._leave()

    def _advance(self) -> None:
        dx, dy = STEP[self.facing]
        self.x, self.y = (self.x + dx) % WIDTH_PX, self.y + dy
        self.tile = tile_at(self.x, self.y)

    def _choose_exit(self, target: Callable[["Ghost"], Tile]) -> int:
        back = OPPOSITE[self.facing]
        if self._told_to_reverse_at not in (None, self.tile):
            self._told_to_reverse_at = None
            return back
        exits = [way for way in DIRECTIONS if way != back and bit(beside(self.tile, way)) & self._floor]
        if UP in exits and not self.frightened and bit(self.tile) & self._plan.no_up:
            exits.remove(UP)
        if len(exits) == 1:
            return exits[0]
        return self._pick(exits, target)

    def _pick(self, exits: list[int], target: Callable[["Ghost"], Tile]) -> int:
        """Choose among the two or three exits of a junction."""
        percent = self.personality.random_turn_percent
        if self.frightened or (percent and self._dice.chance(percent)):
            return self._dice.pick(exits)
        goal = target(self)
        return min(exits, key=lambda way: squared_distance(beside(self.tile, way), goal))

    def _head_home(self) -> None:
        if self.x % TILE_PX == CENTRE_PX == self.y % TILE_PX:
            self.facing = RIGHT if self.tile == self._plan.doorstep else self._way_to_pen()
        self._advance()
        if (self.x, self.y) == self._doorstep:
            self.activity = Activity.ENTERING

    def _way_to_pen(self) -> int:
        here = bit(self.tile)
        distance = next(steps for steps, ring in enumerate(self._rings_from_pen) if ring & here)
        return next(way for way in DIRECTIONS if bit(beside(self.tile, way)) & self._rings_from_pen[distance - 1])

    def _enter(self) -> None:
        if self._approach(self._seat if self.y == self._seat[1] else self._plan.pen_middle):
            return
        self.activity, self.facing = (Activity.LEAVING if self.part == RED else Activity.WAITING), DOWN

    def _leave(self) -> None:
        self._approach(self._doorstep)
        if (self.x, self.y) == self._doorstep:
            self.activity, self.facing = Activity.ROAMING, LEFT

    def _approach(self, point: Point) -> bool:
        """Move one pixel towards a point, sideways first. Returns False if the ghost is there already."""
        if self.x != point[0]:
            self.facing = RIGHT if self.x < point[0] else LEFT
        elif self.y != point[1]:
            self.facing = DOWN if self.y < point[1] else UP
        else:
            return False
        self._advance()
        return True
