"""How to play Maze, as the intro shows it."""

from pygame import Rect, Surface
from pygame.transform import scale_by

from cabinet.games.contract import LEFT, RIGHT, Options
from cabinet.games.maze.drawing import cast
from cabinet.games.maze.figures import GHOST_POINTS
from cabinet.games.maze.sight import Look
from cabinet.ui.palette import GREEN, INK, LIGHT_CYAN, WHITE
from cabinet.ui.screen import Screen

_LANE_PX = 76
_LESSON_TICKS = 200


def draw_lesson(screen: Screen, area: Rect, options: Options, tick: int) -> None:
    """Three little scenes with a sentence each, twice life size where there is room."""
    pitch = min(66, area.height // 3)
    stacked = area.width < 270 and pitch >= 53
    scale = 2 if stacked or (area.width >= 270 and pitch >= 41) else 1
    width = min(area.width - 4, 170 + _LANE_PX * scale)
    for number, (key, draw) in enumerate((("eat", _eat), ("flee", _flee), ("star", _turn_tables))):
        row = Rect(area.centerx - width // 2, area.centery - pitch * 3 // 2 + number * pitch, width, pitch)
        lane = Screen(Surface((_LANE_PX, 20), 0, 32), screen.texts)
        lane.fill(GREEN)
        lane.fill(INK, lane.rect.inflate(0, -2))
        draw(lane, lane.rect, tick % _LESSON_TICKS)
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
        screen.centre(cast.chaser(2, RIGHT, tick // 8, Look.BLUE), (lane.right - 29 + (tick - star_tick) // 6, y))
    else:
        screen.text(str(GHOST_POINTS[0]), (lane.left + 30, y - 3), LIGHT_CYAN, "centre")
    screen.centre(cast.hedgehog(RIGHT, min(tick, caught_tick) // 6, golden=tick >= star_tick), (x, y))
