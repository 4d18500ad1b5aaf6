"""The maze in play, drawn anywhere: on the whole screen, or through the select screen's window."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import sin, tau

from pygame import BLEND_RGB_ADD, Rect, Surface

from cabinet.games.contract import LEFT, RIGHT
from cabinet.games.maze.constants import CAUGHT_TICKS
from cabinet.games.maze.drawing import cast, effects
from cabinet.games.maze.drawing.effects import bob, draw_burst, draw_glow, hop
from cabinet.games.maze.drawing.ground import Ground
from cabinet.games.maze.ghost import Activity, Ghost
from cabinet.games.maze.grid import HEIGHT_PX, STEP, TILE_PX, WIDTH_PX, Point, TileSet, bit, centre, tiles
from cabinet.games.maze.hero import Hero
from cabinet.games.maze.level import Level
from cabinet.games.maze.modes.hunt import CATCH_POINTS, HuntRules
from cabinet.games.maze.modes.sprint import SprintLevel
from cabinet.games.maze.modes.together import DOWN_TICKS
from cabinet.games.maze.player import Player
from cabinet.games.maze.rule_sets import RED
from cabinet.games.maze.rules import MazeRules, Phase
from cabinet.games.maze.sight import Appearance, look_of
from cabinet.ui.palette import LIGHT_GREEN, LIGHT_PURPLE, LIGHT_RED, PURPLE, WHITE, Colour
from cabinet.ui.players import PLAYER_COLOURS, player_badge
from cabinet.ui.screen import Screen

_LANTERN_PX = 20
_SPOTLIGHT_PX = 34
_FRUIT_LEAVING_TICKS = 90
_STEP_UP_TICKS = 45
_REFILL_TICKS = 30
_AFTER_CLEARING = (Phase.CLEARED, Phase.INTERLUDE, Phase.ENDING)
_SHAKE_PX = (3, -3, 2, -2, 1, -1)


class Playfield:
    def __init__(self, rules: MazeRules) -> None:
        self._rules = rules
        self._grounds: defaultdict[Player, Ground] = defaultdict(Ground)
        self._left = self._top = 0

    @property
    def _ground(self) -> Ground:
        """The picture of the maze in play. Players who take turns have one each."""
        return self._grounds[self._rules.player]

    def draw(self, screen: Screen, area: Rect) -> None:
        """Draw the moment that the rules are in. The area is the whole maze's, and the caller clips to it."""
        rules = self._rules
        if rules.phase in _AFTER_CLEARING:
            self.draw_celebration(screen, area, rules.phase_ticks, rules.players)
        elif rules.phase is Phase.GAME_OVER:
            self.draw_sleep(screen, area, rules.phase_ticks)
        elif rules.level.catch:
            self._draw_death(screen, area, *rules.level.catch)
        else:
            self._draw_chase(screen, area, rules.level)

    def draw_celebration(self, screen: Screen, area: Rect, age: int, happy: Sequence[Player]) -> None:
        """Draw flowers spreading from the heroes, who jump for joy if their players are among the happy."""
        level = self._rules.level
        source = sum({bit(hero.tile) for hero in level.heroes})
        self._put_ground(screen, area, self._ground.in_bloom(level, source, age))
        for ghost in level.ghosts:
            if (pop_age := age - 8 * ghost.part) < 0:
                self._put(screen, cast.chaser(ghost.part, ghost.facing, 0, Appearance.SCARED), ghost.x, ghost.y)
            draw_burst(screen, self._at(ghost.x, ghost.y), pop_age)
        for hero in level.heroes:
            number, joyful = hero.player.number, hero.player in happy
            draw_glow(screen, self._at(hero.x, hero.y), PLAYER_COLOURS[number], _LANTERN_PX + 8 * joyful)
            image = cast.hedgehog_pose("joy" if joyful else "asleep", player=number)
            self._put(screen, image, hero.x, hero.y - hop(age, 7 * joyful))

    def draw_sleep(self, screen: Screen, area: Rect, age: int) -> None:
        """Draw the maze gone dark, with a hero asleep in the last of the light."""
        level = self._rules.level
        hero = level.catch[1] if level.catch else level.hero
        self._put_spotlight(screen, area, hero, max(16, _SPOTLIGHT_PX - age // 4))
        self._put(screen, cast.hedgehog_pose("asleep", player=hero.player.number), hero.x, hero.y)
        effects.draw_snores(screen, self._at(hero.x, hero.y), age)

    def _put_ground(self, screen: Screen, area: Rect, ground: Surface) -> None:
        self._left, self._top = area.left + 1, area.top + 1
        screen.canvas.blit(ground, area)

    def _put_spotlight(self, screen: Screen, area: Rect, hero: Hero, radius: int) -> None:
        ground = self._ground.with_seeds(self._rules.level)
        self._put_ground(screen, area, ground)
        effects.draw_spotlight(screen, ground, area, self._at(hero.x, hero.y), radius)
        draw_glow(screen, self._at(hero.x, hero.y), PLAYER_COLOURS[hero.player.number], _LANTERN_PX)

    def _at(self, x: int, y: int) -> Point:
        return self._left + x, self._top + y

    def _put(self, screen: Screen, image: Surface, x: int, y: int) -> None:
        """Draw an image centred on a point of the maze, and again on the far side if it crosses the edge."""
        left, top = self._left + x - image.width // 2, self._top + y - image.height // 2
        screen.canvas.blit(image, (left, top))
        if not TILE_PX <= x < WIDTH_PX - TILE_PX:
            screen.canvas.blit(image, (left + (WIDTH_PX if x < TILE_PX else -WIDTH_PX), top))

    def _put_badge(self, screen: Screen, player: Player, x: int, y: int) -> None:
        """Mark an actor as a player's: above its head, or below it on the top path."""
        self._put(screen, player_badge(player.number), x, y - 13 if y > 2 * TILE_PX else y + 13)

    def _draw_chase(self, screen: Screen, area: Rect, level: Level) -> None:
        rules = self._rules
        self._put_ground(screen, area, self._ground.with_seeds(level))
        for hero in level.running:
            colour = LIGHT_PURPLE if level.fright_ticks else PLAYER_COLOURS[hero.player.number]
            draw_glow(screen, self._at(hero.x, hero.y), colour, _LANTERN_PX)
        hunter = rules.other if isinstance(rules, HuntRules) else None
        if hunter:
            red = level.ghosts[RED]
            draw_glow(screen, self._at(red.x, red.y), PLAYER_COLOURS[hunter.number], _LANTERN_PX - 4)
        self._draw_treats(screen, level)
        frozen = level.eaten_ghost if rules.phase is Phase.FROZEN else None
        for ghost in reversed(level.ghosts):
            if not frozen or ghost is not frozen[0]:
                self._draw_chaser(screen, level, ghost, level.ticks if frozen else rules.ticks)
        for hero in level.heroes:
            if hero.caught_tick is None:
                self._draw_hero(screen, level, hero)
            else:
                self._draw_fallen(screen, hero, level.ticks - hero.caught_tick)
        if hunter:
            self._put_badge(screen, hunter, level.ghosts[RED].x, level.ghosts[RED].y)
        if frozen:
            self._draw_prize(screen, str(frozen[1]), (frozen[0].x, frozen[0].y), rules.phase_ticks)
        if rules.phase is Phase.PLAYING:
            for prize in level.prizes:
                self._draw_prize(screen, str(prize.points), prize.at, level.ticks - prize.tick)
            if isinstance(level, SprintLevel):
                self._draw_sprint(screen, level)

    def _draw_treats(self, screen: Screen, level: Level) -> None:
        tick = self._rules.ticks
        glows, stars = _pill_blits(level.food & level.plan.pills, self._left, self._top, cast.star(tick))
        screen.canvas.fblits(glows, BLEND_RGB_ADD)
        screen.canvas.fblits(stars)
        if 0 < level.fruit_ticks < _FRUIT_LEAVING_TICKS and tick % 20 >= 14:
            return
        for fruit in level.fruits():
            x, y = fruit.at
            draw_glow(screen, self._at(x, y), LIGHT_GREEN, 12 + tick // 10 % 3 * 2)
            self._put(screen, cast.fruit(fruit.kind), x, y + bob(tick // 6) // 2)

    def _draw_chaser(self, screen: Screen, level: Level, ghost: Ghost, tick: int) -> None:
        look, facing, y = look_of(level, ghost), ghost.facing, ghost.y
        if ghost.frightened and not level.flash_is_on:
            look = Appearance.SCARED
        if ghost.activity is Activity.WAITING:
            facing = RIGHT if (tick // 50 + ghost.part) % 2 else LEFT
            y += bob(tick // 6 + ghost.part * 3)
        stride_ticks = 4 if ghost.part == RED and level.rush_speed(ghost) else 8
        self._put(screen, cast.chaser(ghost.part, facing, tick // stride_ticks, look), ghost.x, y)

    def _draw_hero(self, screen: Screen, level: Level, hero: Hero) -> None:
        number, x, y = hero.player.number, hero.x, hero.y
        self._put(screen, cast.hedgehog(hero.facing, hero.walked_px // 5, player=number), x, y)
        if level.fright_ticks:  # a spark for each second that is left
            count = -(-level.fright_ticks // 60)
            effects.draw_ring(screen, cast.thing("spark_0"), self._at(x, y), 13, count, level.ticks)
        if level.ticks < hero.safe_until_tick:
            count = min(12, 2 + (hero.safe_until_tick - level.ticks) // 8)
            effects.draw_ring(screen, cast.thing("seed"), self._at(x, y), 12, count, level.ticks // 2)
        if len(level.heroes) > 1:
            self._put_badge(screen, hero.player, x, y)

    def _draw_death(self, screen: Screen, area: Rect, ghost: Ghost, hero: Hero) -> None:
        """Draw the maze shaking and going dark around the hero and the chaser that caught it."""
        rules = self._rules
        age, caught = rules.phase_ticks, rules.phase is Phase.CAUGHT
        if caught and age < 2 * len(_SHAKE_PX):
            screen.put(self._ground.with_seeds(rules.level), area.topleft)
            area = area.move(_SHAKE_PX[age // 2], 0)
        self._put_spotlight(screen, area, hero, _SPOTLIGHT_PX + (max(0, 12 - age) * 4 if caught else 0))
        dx, dy = STEP[ghost.facing]
        back = min(12, age) if caught else 12  # it steps back to gloat, so that the hero can be seen
        gloat = 0 if caught else hop(age, 3)
        image = cast.chaser(ghost.part, ghost.facing, age // 8)
        self._put(screen, image, ghost.x - dx * back, ghost.y - dy * back - gloat)
        if caught:
            self._draw_fright(screen, hero, age)
        else:
            self._draw_tumble(screen, hero, age, rules.phase_length)
        caption = (hero.x, hero.y - 34 if hero.y > 40 else hero.y + 20)
        if isinstance(rules.level, SprintLevel):
            self._draw_words(screen, screen.texts("maze.time_lost"), caption, LIGHT_RED)
        elif isinstance(rules, HuntRules) and rules.hunter_scored:
            self._draw_words(screen, f"+{CATCH_POINTS}", caption, PLAYER_COLOURS[rules.other.number])

    def _draw_fallen(self, screen: Screen, hero: Hero, age: int) -> None:
        """Draw a hero that was caught while the other plays on."""
        if age < CAUGHT_TICKS:
            self._draw_fright(screen, hero, age)
        elif age < DOWN_TICKS:
            self._draw_tumble(screen, hero, age - CAUGHT_TICKS, DOWN_TICKS - CAUGHT_TICKS)

    def _draw_fright(self, screen: Screen, hero: Hero, age: int) -> None:
        number = hero.player.number
        image = cast.portrait("ouch", player=number) if 2 <= age < 26 else cast.hedgehog_pose("ouch", player=number)
        effects.draw_quills(screen, self._at(hero.x, hero.y), age)
        self._put(screen, image, hero.x + age // 3 % 2, hero.y - min(age, 6))

    def _draw_tumble(self, screen: Screen, hero: Hero, age: int, length: int) -> None:
        bouncing = length - effects.BURST_TICKS
        if age < bouncing:
            height = abs(sin(age * tau * 1.5 / bouncing)) * (bouncing + 10 - age) / 4
            image = cast.hedgehog_pose("ball", player=hero.player.number, turn=age // 5)
            self._put(screen, image, hero.x, hero.y - round(height))
        draw_burst(screen, self._at(hero.x, hero.y), age - bouncing)

    def _draw_sprint(self, screen: Screen, level: SprintLevel) -> None:
        hero = level.hero
        if level.step_up_tick is not None and (age := level.ticks - level.step_up_tick) < _STEP_UP_TICKS:
            self._draw_words(screen, f"x{level.multiplier}", (hero.x, hero.y - 18 - age // 6), LIGHT_GREEN)
        if level.refill and (age := level.ticks - level.refill[1]) < _REFILL_TICKS:
            for x, y in _centres(level.food_of(level.refill[0])):  # a band of sparks sweeps down the new seeds
                if 0 <= age * (HEIGHT_PX + 32) // _REFILL_TICKS - y < 32:
                    self._put(screen, cast.thing("spark_0"), x, y)

    def _draw_prize(self, screen: Screen, points: str, at: Point, age: int) -> None:
        draw_burst(screen, self._at(*at), age)
        self._draw_words(screen, points, (at[0], at[1] - 12 - min(8, age // 3)), WHITE)

    def _draw_words(self, screen: Screen, words: str, at: Point, colour: Colour) -> None:
        """Draw a few characters near a point, unless a preview's window would cut them."""
        x, y = self._at(max(22, min(WIDTH_PX - 24, at[0])), max(1, at[1]))
        if screen.canvas.get_clip().inflate(-42, 0).collidepoint(x, y):
            screen.heading(words, (x, y), colour, scale=1)


@lru_cache(maxsize=4)
def _pill_blits(pills: TileSet, left: int, top: int, star: Surface) -> list[list[tuple[Surface, Rect]]]:
    """Return where the pills' glows go, and where their stars go."""
    places = [(left + x, top + y) for x, y in map(centre, tiles(pills))]
    return [[(image, image.get_rect(center=at)) for at in places] for image in (effects.glow(PURPLE, 12), star)]


@lru_cache(maxsize=2)
def _centres(these: TileSet) -> list[Point]:
    return [centre(tile) for tile in tiles(these)]
