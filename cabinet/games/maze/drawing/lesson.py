"""How to play each mode, as the intro shows it: three little scenes with a sentence each."""

from collections.abc import Callable

from pygame import Rect, Surface
from pygame.draw import line
from pygame.transform import scale_by

from cabinet.games.contract import LEFT, RIGHT, Options
from cabinet.games.maze.constants import GHOST_POINTS
from cabinet.games.maze.drawing import cast
from cabinet.games.maze.drawing.effects import draw_burst, draw_ring
from cabinet.games.maze.options import mode_of
from cabinet.games.maze.rule_sets import RED
from cabinet.games.maze.sight import Appearance
from cabinet.ui.hints import Icon, icon
from cabinet.ui.palette import GREEN, INK, LIGHT_GREEN, LIGHT_RED, WHITE
from cabinet.ui.players import player_badge
from cabinet.ui.screen import Screen

_LANE_PX = 76
_LESSON_TICKS = 200


def draw_lesson(screen: Screen, area: Rect, options: Options, tick: int) -> None:
    """Draw the mode's three scenes, twice life size where there is room."""
    pitch = min(66, area.height // 3)
    stacked = area.width < 270 and pitch >= 53
    scale = 2 if stacked or (area.width >= 270 and pitch >= 34) else 1
    lane_height = min(20, (pitch - 2) // scale)
    width = min(area.width - 4, 170 + _LANE_PX * scale)
    for number, (key, draw) in enumerate(_LESSONS[mode_of(options).id]):
        row = Rect(area.centerx - width // 2, area.centery - pitch * 3 // 2 + number * pitch, width, pitch)
        lane = Screen(Surface((_LANE_PX, lane_height), 0, 32), screen.texts)
        lane.fill(GREEN)
        lane.fill(INK, lane.rect.inflate(0, -2))
        draw(lane, lane.rect, tick % _LESSON_TICKS)
        key = "swipe" if key == "eat" and screen.touch else key
        image, words = scale_by(lane.canvas, scale), screen.texts(f"maze.lesson.{key}")
        if stacked:
            screen.centre(image, (row.centerx, row.centery - 6))
            screen.text(words, (row.centerx, row.centery + 18), WHITE, "centre", width=row.width)
        else:
            screen.put(image, (row.left, row.centery - image.get_height() // 2))
            taken = image.get_width() + 7
            screen.paragraph(words, Rect(row.left + taken, row.top, width - taken, pitch), WHITE, "left", middle=True)


def _eat(screen: Screen, lane: Rect, tick: int) -> None:
    x = lane.left + tick % 88 - 6
    for seed in range(lane.left + 6, lane.right, 8):
        if seed > x:
            screen.centre(cast.thing("seed"), (seed, lane.centery))
    screen.centre(cast.hedgehog(RIGHT, tick // 6), (x, lane.centery))


def _flee(screen: Screen, lane: Rect, tick: int) -> None:
    # They run on the spot, the fox now gaining and now falling back.
    lunge = abs(tick % 100 - 50) // 6
    screen.centre(cast.hedgehog(RIGHT, tick // 5), (lane.right - 11, lane.centery))
    screen.centre(cast.chaser(0, RIGHT, tick // 8), (lane.left + 30 + lunge, lane.centery))
    screen.centre(cast.chaser(1, RIGHT, tick // 8), (lane.left + 10 + lunge // 2, lane.centery))


def _turn_tables(screen: Screen, lane: Rect, tick: int) -> None:
    star_tick, caught_tick = 50, 150
    x, y = lane.left + min(tick, caught_tick) * 2 // 5 - 4, lane.centery
    if tick < star_tick:
        screen.centre(cast.star(tick), (lane.left + 22, y))
        screen.centre(cast.chaser(2, LEFT, tick // 8), (lane.right - 4 - tick // 2, y))
    elif tick < caught_tick:
        screen.centre(
            cast.chaser(2, RIGHT, tick // 8, Appearance.SCARED), (lane.right - 29 + (tick - star_tick) // 6, y)
        )
    else:
        screen.text(str(GHOST_POINTS[0]), (lane.left + 30, y - 3), WHITE, "centre")
    screen.centre(cast.hedgehog(RIGHT, min(tick, caught_tick) // 6), (x, y))
    if tick >= star_tick:
        draw_ring(screen, cast.thing("spark_0"), (x, y), 10, 3, tick)


def _chain(screen: Screen, lane: Rect, tick: int) -> None:
    for seed in range(lane.left + 22 - tick % 8, lane.right - 24, 8):
        screen.centre(cast.thing("seed"), (seed, lane.centery))
    screen.centre(cast.hedgehog(RIGHT, tick // 4), (lane.left + 11, lane.centery))
    screen.text(f"x{1 + tick // 25}", (lane.right - 3, lane.centery - 3), LIGHT_GREEN, "right", bold=True)


def _refill(screen: Screen, lane: Rect, tick: int) -> None:
    fruit_tick, y = 70, lane.centery
    if tick < fruit_tick:
        screen.centre(cast.fruit(0), (lane.left + 26, y))
    for number, seed in enumerate(range(lane.left + 38, lane.right, 8)):
        if (age := tick - fruit_tick - 6 * number) >= 0:
            screen.centre(cast.thing("spark_0" if age < 12 else "seed"), (seed, y))
    screen.centre(cast.hedgehog(RIGHT, min(tick, fruit_tick) // 6), (lane.left + min(tick, fruit_tick) // 3, y))


def _lose_time(screen: Screen, lane: Rect, tick: int) -> None:
    caught_tick, y = 80, lane.centery
    screen.centre(cast.chaser(RED, RIGHT, tick // 8), (lane.left - 8 + min(tick, caught_tick) // 4, y))
    if tick < caught_tick:
        screen.centre(cast.hedgehog(RIGHT, tick // 5), (lane.left + 28, y))
        return
    screen.centre(cast.hedgehog_pose("ouch"), (lane.left + 28, y))
    screen.text(screen.texts("maze.time_lost"), (lane.right - 3, y - 3), LIGHT_RED, "right", bold=True)


def _race(screen: Screen, lane: Rect, tick: int) -> None:
    gap = max(9, 46 - tick // 3)
    for seed in range(lane.left + 6, lane.right, 8):
        if abs(seed - lane.centerx) < gap - 4:
            screen.centre(cast.thing("seed"), (seed, lane.centery))
    for player, facing, side in ((1, RIGHT, -1), (2, LEFT, 1)):
        image = cast.hedgehog(facing, gap // 2, player=player)
        screen.centre(image, (lane.centerx + side * gap, lane.centery))


def _nearer(screen: Screen, lane: Rect, tick: int) -> None:
    sway = abs(tick - _LESSON_TICKS // 2) // 4 - 12
    screen.centre(cast.hedgehog(LEFT, tick // 5), (lane.left + 9, lane.centery))
    screen.centre(cast.hedgehog(RIGHT, tick // 5, player=2), (lane.right - 9, lane.centery))
    screen.centre(cast.chaser(RED, LEFT if sway < 0 else RIGHT, tick // 8), (lane.centerx + sway, lane.centery))


def _come_back(screen: Screen, lane: Rect, tick: int) -> None:
    cleared_tick, y = 100, lane.centery
    x = lane.left + 2 + min(tick, cleared_tick) // 3
    for seed in range(lane.left + 14, lane.left + 39, 8):
        if seed > x + 4:
            screen.centre(cast.thing("seed"), (seed, y))
    cleared = tick >= cleared_tick
    screen.centre(cast.hedgehog_pose("joy") if cleared else cast.hedgehog(RIGHT, tick // 6), (x, y))
    screen.centre(cast.hedgehog_pose("joy" if cleared else "asleep", player=2), (lane.right - 14, y))
    draw_burst(screen, (lane.right - 14, y), tick - cleared_tick)


def _hunt(screen: Screen, lane: Rect, tick: int, hero: int = 1) -> None:
    x = lane.left + 24 + abs(tick % 100 - 50) // 4
    screen.centre(player_badge(3 - hero), (x - 15, lane.centery))
    screen.centre(cast.chaser(RED, RIGHT, tick // 8), (x, lane.centery))
    screen.centre(cast.hedgehog(RIGHT, tick // 5, player=hero), (lane.right - 11, lane.centery))


def _no_way_back(screen: Screen, lane: Rect, tick: int) -> None:
    screen.centre(icon(Icon.LEFT), (lane.left + 12, lane.centery))
    if tick % 50 < 35:
        line(screen.canvas, LIGHT_RED, (lane.left + 6, lane.centery + 6), (lane.left + 18, lane.centery - 6), 2)
    screen.centre(cast.chaser(RED, RIGHT, tick // 8), (lane.left + 32 + tick % 100 // 2, lane.centery))


def _swap(screen: Screen, lane: Rect, tick: int) -> None:
    _hunt(screen, lane, tick, hero=2 - tick * 2 // _LESSON_TICKS)


_LESSONS: dict[str, tuple[tuple[str, Callable[[Screen, Rect, int], None]], ...]] = {
    "classic": (("eat", _eat), ("flee", _flee), ("star", _turn_tables)),
    "sprint": (("chain", _chain), ("refill", _refill), ("lose_time", _lose_time)),
    "together": (("race", _race), ("nearer", _nearer), ("come_back", _come_back)),
    "hunt": (("hunt", _hunt), ("no_way_back", _no_way_back), ("swap", _swap)),
}
