"""The player's character: how the stick becomes turns, and how turns cut corners."""

from cabinet.games.contract import DOWN, LEFT, RIGHT, STICK, UP, Inputs
from cabinet.games.maze.floor_plan import FloorPlan, between
from cabinet.games.maze.grid import (
    CENTRE_PX,
    EFFORT_PER_PX,
    OPPOSITE,
    STEP,
    TILE_PX,
    WIDTH_PX,
    Tile,
    beside,
    bit,
    tile_at,
)
from cabinet.games.maze.player import Player

TAP_MEMORY_TICKS = 15  # about two tiles
_TURNS = {UP: (LEFT, RIGHT), DOWN: (LEFT, RIGHT), LEFT: (UP, DOWN), RIGHT: (UP, DOWN)}


class Hero:
    """One player's hedgehog, for one life."""

    def __init__(self, player: Player, plan: FloorPlan, private_tunnel: bool) -> None:
        self.player = player
        self._floor = plan.floor
        self._carried_through = plan.tunnel if private_tunnel else 0
        self.x, self.y = between(plan.start)
        self.tile = tile_at(self.x, self.y)
        self.facing = LEFT
        self.walked_px = 0
        self.pause_ticks = 0
        self.caught_tick: int | None = None  # the level's tick at which a ghost caught it
        self.safe_until_tick = 0  # hunting ghosts pass through it until then
        self._effort = 0
        self._held = 0
        self._tapped = 0
        self._tap_ticks = 0
        self._turned_at: Tile | None = None

    def listen(self, inputs: Inputs) -> None:
        """Read the stick. Its latest push is kept for a moment after it is let go."""
        self._held = inputs.held
        if inputs.pressed & STICK:
            self._tapped, self._tap_ticks = inputs.pressed & STICK, TAP_MEMORY_TICKS
        elif not inputs.held & self._tapped:
            self._tap_ticks -= 1
            if self._tap_ticks <= 0:
                self._tapped = 0

    def steer(self) -> None:
        held = self._held
        if not (held or self._tapped) or bit(self.tile) & self._carried_through:
            return
        # A held diagonal turns once in a tile, or it would swing between its two directions for ever.
        fresh_tile = self.tile != self._turned_at or self._blocked()
        for wanted in (self._tapped, held if fresh_tile else 0):
            for turn in _TURNS[self.facing]:
                if wanted & turn and self._open(turn):
                    self.facing, self._tapped, self._turned_at = turn, 0, self.tile
                    return
        back = OPPOSITE[self.facing]
        if (self._tapped & back or (held & back and not held & self.facing)) and self._room_px(back):
            self.facing, self._tapped = back, 0
        self._tapped &= ~self.facing

    def walk(self, speed: int) -> None:
        if self.pause_ticks:
            self.pause_ticks -= 1
            return
        pixels, self._effort = divmod(self._effort + speed, EFFORT_PER_PX)
        for _ in range(pixels):
            self._advance()

    def _advance(self) -> None:
        # Drifting to the middle of the path while going along it is what cuts a corner.
        dx, dy = STEP[self.facing] if self._room_px(self.facing) else (0, 0)
        if self.facing & (LEFT | RIGHT):
            dy = _towards_centre(self.y)
        else:
            dx = _towards_centre(self.x)
        if dx or dy:
            self.x, self.y = (self.x + dx) % WIDTH_PX, self.y + dy
            self.walked_px += 1
            if (tile := tile_at(self.x, self.y)) != self.tile:
                self.tile, self._turned_at = tile, None

    def _open(self, direction: int) -> bool:
        return bool(bit(beside(self.tile, direction)) & self._floor)

    def _blocked(self) -> bool:
        return not self._room_px(self.facing)

    def _room_px(self, direction: int) -> int:
        """Return how far the hero can go that way, up to a tile. Facing a wall, it stops at the centre."""
        if self._open(direction):
            return TILE_PX
        dx, dy = STEP[direction]
        return max(0, dx * (CENTRE_PX - self.x % TILE_PX) + dy * (CENTRE_PX - self.y % TILE_PX))


def _towards_centre(pixel: int) -> int:
    offset = pixel % TILE_PX
    return (offset < CENTRE_PX) - (offset > CENTRE_PX)
