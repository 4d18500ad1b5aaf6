"""Maze outside the game: how to play, and the attract page that introduces the cast and the points."""

from pygame import Rect, Surface
from pygame.transform import scale_by

from cabinet.games.contract import DOWN, LEFT, RIGHT, Options
from cabinet.games.maze import cast
from cabinet.games.maze.figures import DOT_POINTS, GHOST_POINTS, PILL_POINTS
from cabinet.games.maze.rule_sets import RULE_SETS
from cabinet.games.maze.sight import Look
from cabinet.ui import font
from cabinet.ui.palette import GREEN, INK, LIGHT_BROWN, LIGHT_CYAN, LIGHT_PINK, SILVER, WHITE
from cabinet.ui.screen import Screen

_ENTRANCE_TICKS = 50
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


def draw_poster(screen: Screen, area: Rect, options: Options, tick: int) -> None:
    """The cast comes on one by one, and then the points."""
    rule_set = RULE_SETS[str(options["maze.rules"])]
    frame = Rect(0, 0, min(area.width, 244), min(area.height, 250)).move_to(center=area.center)
    box = screen.panel(frame)
    pitch = min(32, (box.height - 66) // 5)
    for number, who in enumerate(("hedgehog", *cast.CREATURES)):
        row = Rect(box.left, box.top + 2 + number * pitch, box.width, pitch)
        _introduce(screen, row, who, rule_set.name, tick - number * _ENTRANCE_TICKS)
    tick -= 5 * _ENTRANCE_TICKS
    if tick >= 0:
        _draw_points(screen, Rect(box.left, box.bottom - 60, box.width, 60), rule_set.fruit_points, tick)
        if tick >= 120 and options["maze.extra_life"]:
            words = screen.texts("maze.extra_life_at", n=options["maze.extra_life"])
            screen.text(words, (box.centerx, box.bottom - 9), SILVER, "centre", width=box.width)


def _introduce(screen: Screen, row: Rect, who: str, rules: str, tick: int) -> None:
    if tick < 0:
        return
    scale, arrived = (2 if row.height >= 28 and row.width >= 230 else 1), tick >= 24
    facing = (RIGHT, DOWN, RIGHT, LEFT)[tick // 70 % 4]
    if who == "hedgehog":
        image, colour = cast.hedgehog(facing, tick // 10, scale), LIGHT_BROWN
    else:
        part = cast.CREATURES.index(who)
        image, colour = cast.chaser(part, facing, tick // 10, scale=scale), cast.COLOURS[part]
    with screen.clipped(row.inflate(0, 4)):
        screen.centre(image, (row.left + 4 + 8 * scale - 2 * max(0, 24 - tick), row.centery))
    if arrived:
        x = row.left + 10 + 16 * scale
        own = f"maze.cast.{who}.{rules}"
        trait = screen.texts(own if own in screen.texts else f"maze.cast.{who}.trait")
        screen.text(screen.texts(f"maze.cast.{who}.name"), (x, row.centery - 9), colour, bold=True)
        screen.text(trait, (x, row.centery + 1), SILVER, width=row.right - x)


def _draw_points(screen: Screen, area: Rect, fruit_points: tuple[int, ...], tick: int) -> None:
    prey = cast.chaser(tick // 60 % 4, RIGHT, tick // 10, Look.BLUE)
    worth = (
        (cast.thing("seed"), str(DOT_POINTS), -86),
        (cast.star(tick), str(PILL_POINTS), -36),
        (prey, f"{GHOST_POINTS[0]} - {GHOST_POINTS[-1]}", 22),
    )
    for image, points, x in worth:
        screen.centre(image, (area.centerx + x, area.top + 9))
        screen.text(points, (area.centerx + x + image.get_width() // 2 + 5, area.top + 6), WHITE)
    widths = [font.measure(str(value)) for value in fruit_points]
    gap = (area.width - sum(widths)) // len(widths)
    for place, value in enumerate(fruit_points[: tick // 12]):
        x = area.left + sum(widths[:place]) + place * gap + (widths[place] + gap) // 2 + 2
        screen.centre(cast.fruit(place), (x, area.top + 27))
        # Neighbours differ in colour, since on a narrow screen their figures almost touch.
        screen.text(str(value), (x, area.top + 36), WHITE if place % 2 else LIGHT_PINK, "centre")
