"""Maze's attract page, which introduces the cast and the points."""

from pygame import Rect

from cabinet.games.contract import DOWN, LEFT, RIGHT, Options
from cabinet.games.maze.constants import DOT_POINTS, GHOST_POINTS, PILL_POINTS
from cabinet.games.maze.drawing import cast
from cabinet.games.maze.rule_sets import RULE_SETS
from cabinet.games.maze.sight import Appearance
from cabinet.ui import font
from cabinet.ui.palette import LIGHT_PINK, SILVER, WHITE, YELLOW
from cabinet.ui.screen import Screen

_ENTRANCE_TICKS = 50


def draw_poster(screen: Screen, area: Rect, options: Options, tick: int) -> None:
    """Draw the cast coming on one by one, and then the points."""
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
        image, colour = cast.hedgehog(facing, tick // 10, scale), YELLOW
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
    prey = cast.chaser(tick // 60 % 4, RIGHT, tick // 10, Appearance.SCARED)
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
