"""The maze in play, drawn anywhere: on the whole screen, or through the select screen's window."""

from functools import lru_cache
from itertools import repeat
from math import cos, sin, tau

from pygame import Rect, Surface

from cabinet.games.contract import LEFT, RIGHT
from cabinet.games.maze.drawing import cast
from cabinet.games.maze.floor_plan import FloorPlan, between
from cabinet.games.maze.ghost import Doing, Ghost
from cabinet.games.maze.grid import HEIGHT_PX, TILE_PX, WIDTH_PX, Point, TileSet, centre, tiles
from cabinet.games.maze.level import Level
from cabinet.games.maze.rules import MazeRules, Phase
from cabinet.games.maze.sight import Look, look_of
from cabinet.games.maze.drawing.walls import FLOOR, walls
from cabinet.ui.palette import LIGHT_CYAN, LIGHT_PINK, Colour
from cabinet.ui.screen import Screen
from cabinet.ui.sprites import sprite

GLOW_TICKS = 32  # on and off: under two flashes a second
_BOB_PX = (0, -1, -2, -1, 0, 1, 2, 1)
_TUMBLE_TICKS = 76
_FRUIT_LEAVING_TICKS = 90
_WITH_CHASERS = (Phase.FIRST_READY, Phase.READY, Phase.PLAYING, Phase.FROZEN, Phase.CAUGHT)


class Playfield:
    def __init__(self, rules: MazeRules) -> None:
        self._rules = rules
        self._ground = Surface((0, 0))  # walls and dots: only what is eaten gets redrawn
        self._plan: FloorPlan | None = None
        self._dots = 0
        self._origin = (0, 0)

    def draw(self, screen: Screen, origin: Point) -> None:
        rules, level = self._rules, self._rules.level
        self._origin = origin
        with screen.clipped(Rect(origin, (WIDTH_PX, HEIGHT_PX))):
            glowing = rules.phase is Phase.CLEARED and rules.phase_ticks % GLOW_TICKS >= GLOW_TICKS // 2
            screen.put(walls(level.plan, True) if glowing else self._fresh_ground(level), origin)
            self._draw_treats(screen, level)
            self._draw_hero(screen, level)
            if rules.phase in _WITH_CHASERS:
                for ghost in reversed(level.ghosts):
                    self._draw_chaser(screen, level, ghost)
            self._draw_prizes(screen, level)

    def _fresh_ground(self, level: Level) -> Surface:
        plan = level.plan
        dots = level.food & plan.dots
        if plan is not self._plan:
            if self._plan:
                self._ground.blit(walls(plan, False), (0, 0))
            else:
                self._ground = walls(plan, False).copy()
            self._plan, self._dots = plan, 0
            if level.rule_set.private_tunnel:
                _draw_arrows(self._ground, plan)
        ground = self._ground
        if dots != self._dots:
            seed = cast.thing("seed")
            if dots & ~self._dots:
                ground.fblits(zip(repeat(seed), seed_places(dots & ~self._dots)))
            for tile in tiles(self._dots & ~dots):
                ground.fill(FLOOR, (centre(tile), seed.get_size()))
            self._dots = dots
        return ground

    def _on_screen(self, x: int, y: int) -> Point:
        return self._origin[0] + x + 1, self._origin[1] + y + 1

    def _put(self, screen: Screen, image: Surface, x: int, y: int) -> None:
        """Twice if it is half way round the back of the maze."""
        screen.centre(image, self._on_screen(x, y))
        if not TILE_PX <= x < WIDTH_PX - TILE_PX:
            screen.centre(image, self._on_screen(x + (WIDTH_PX if x < TILE_PX else -WIDTH_PX), y))

    def _draw_treats(self, screen: Screen, level: Level) -> None:
        tick = self._rules.ticks
        star = cast.star(tick)
        for tile in tiles(level.food & level.plan.pills):
            self._put(screen, star, *centre(tile))
        leaving = level.fruit_ticks < _FRUIT_LEAVING_TICKS and tick % 20 >= 14
        if level.fruit_ticks and not leaving and self._rules.phase in _WITH_CHASERS:
            x, y = between(level.plan.fruit)
            self._put(screen, cast.fruit(level.figures.fruit), x, y + _BOB_PX[tick // 6 % 8] // 2)

    def _draw_hero(self, screen: Screen, level: Level) -> None:
        rules, hero = self._rules, level.hero
        phase, since, player = rules.phase, rules.phase_ticks, rules.players.index(rules.player)
        x, y = hero.x, hero.y
        if phase is Phase.CAUGHT:
            self._put(screen, cast.hedgehog_pose("ouch", player=player), x + since // 3 % 2, y - min(since, 6))
        elif phase is Phase.DYING and since < _TUMBLE_TICKS:
            hop = abs(sin(since * tau * 1.5 / _TUMBLE_TICKS)) * (_TUMBLE_TICKS + 10 - since) / 4
            self._put(screen, cast.hedgehog_pose("ball", player=player, turn=since // 5), x, y - round(hop))
        elif phase is Phase.DYING:
            draw_burst(screen, self._on_screen(x, y), since - _TUMBLE_TICKS)
        elif phase in (Phase.CLEARED, Phase.INTERLUDE):
            self._put(screen, cast.hedgehog_pose("joy", player=player), x, y - round(abs(sin(since / 7)) * 5))
        elif phase is not Phase.GAME_OVER:
            image = cast.hedgehog(hero.facing, hero.walked_px // 5, player=player, golden=level.fright_ticks > 0)
            self._put(screen, image, x, y)
            if phase in (Phase.FIRST_READY, Phase.READY):
                self._put(screen, cast.thing("pointer"), x, y - 13 + _BOB_PX[since // 5 % 8])

    def _draw_chaser(self, screen: Screen, level: Level, ghost: Ghost) -> None:
        rules = self._rules
        if rules.phase is Phase.FROZEN and level.last_meal and level.last_meal[0] is ghost:
            return
        tick = level.ticks if rules.phase is Phase.FROZEN else rules.ticks
        look, facing, y = look_of(level, ghost), ghost.facing, ghost.y
        if look is Look.FLASHING and not level.flash_is_on:
            look = Look.BLUE
        if ghost.doing is Doing.WAITING:
            facing = RIGHT if (tick // 50 + ghost.part) % 2 else LEFT
            y += _BOB_PX[(tick // 6 + ghost.part * 3) % 8]
        stride_ticks = 4 if level.rush_speed(ghost) else 8
        self._put(screen, cast.chaser(ghost.part, facing, tick // stride_ticks, look), ghost.x, y)

    def _draw_prizes(self, screen: Screen, level: Level) -> None:
        rules = self._rules
        if rules.phase is Phase.FROZEN and level.last_meal:
            ghost, points = level.last_meal
            draw_burst(screen, self._on_screen(ghost.x, ghost.y), rules.phase_ticks)
            self._draw_points(screen, points, (ghost.x, ghost.y - 8), rules.phase_ticks, LIGHT_CYAN)
        if (prize := level.fruit_prize) and rules.phase is Phase.PLAYING:
            self._draw_points(screen, prize.points, prize.at, level.ticks - prize.tick, LIGHT_PINK)

    def _draw_points(self, screen: Screen, points: int, at: Point, age_ticks: int, colour: Colour) -> None:
        x, y = self._on_screen(max(18, min(WIDTH_PX - 20, at[0])), max(1, at[1] - 4 - min(8, age_ticks // 3)))
        if screen.canvas.get_clip().inflate(-32, 0).collidepoint(x, y):
            screen.heading(str(points), (x, y), colour, scale=1)


@lru_cache(maxsize=16)
def seed_places(dots: TileSet) -> list[Point]:
    return [centre(tile) for tile in tiles(dots)]


def _draw_arrows(ground: Surface, plan: FloorPlan) -> None:
    """They mark a tunnel that carries the player through."""
    for mouth, side in zip(plan.mouths, (-1, 1), strict=True):
        arrow, (x, y) = sprite("maze_things", "arrow", mirror=side < 0), centre(mouth)
        for distance in (11, 17, 23):
            ground.blit(arrow, arrow.get_rect(center=(x + 1 + side * distance, y + 1)))


def draw_burst(screen: Screen, at: Point, age_ticks: int) -> None:
    """A ring of sparks that flies apart and is gone."""
    if age_ticks < 28:
        spark, radius = cast.thing(f"spark_{age_ticks // 16}"), 4 + 3.5 * age_ticks**0.5
        for eighth in range(8):
            angle = eighth * tau / 8
            screen.centre(spark, (at[0] + round(radius * cos(angle)), at[1] + round(radius * sin(angle))))
