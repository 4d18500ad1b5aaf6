"""Scores, lives, the row of fruit and the hints: beside the maze in landscape, above and below it in portrait."""

from pygame import Rect

from cabinet.games.contract import RIGHT
from cabinet.games.maze.drawing import cast
from cabinet.games.maze.figures import figures_for
from cabinet.games.maze.grid import HEIGHT_PX, WIDTH_PX, Point
from cabinet.games.maze.rules import MazeRules, Player
from cabinet.ui import font
from cabinet.ui.hints import Icon
from cabinet.ui.palette import GREY, INK, LIGHT_GREEN, SILVER, SLATE, WHITE, YELLOW
from cabinet.ui.screen import HINT_BAR_HEIGHT, Screen

HINTS = ((Icon.STICK, "maze.hint.move"),)
_COLUMN_PX = 96
_NARROWEST_COLUMN_PX = 88
_ABOVE_PX, _BELOW_PX = 21, 14
_NEW_LIFE_TICKS = 150


def maze_area(screen: Screen) -> Rect:
    area = Rect(0, 0, WIDTH_PX, HEIGHT_PX).move_to(center=screen.rect.center)
    if screen.portrait:
        area.top = _ABOVE_PX + (screen.rect.height - HEIGHT_PX - _ABOVE_PX - _BELOW_PX - HINT_BAR_HEIGHT) // 2
    elif area.left < _NARROWEST_COLUMN_PX:
        area.left = (screen.rect.width - WIDTH_PX - _COLUMN_PX) // 2
    return area


def draw_scoreboard(screen: Screen, rules: MazeRules, maze: Rect) -> None:
    if screen.portrait:
        _draw_strips(screen, rules, maze)
        return
    width = min(_COLUMN_PX, screen.rect.right - maze.right) - 4
    right = Rect(maze.right + 2, maze.top + 1, width, maze.height - 2)
    both_sides = maze.left >= _NARROWEST_COLUMN_PX
    left = right.move_to(right=maze.left - 2) if both_sides else right
    bottom = _draw_scores(screen, rules, left)
    _draw_progress(screen, rules, right.move_to(top=right.top if both_sides else bottom))
    screen.hints(HINTS, right)


def _label(screen: Screen, rules: MazeRules, number: int) -> str:
    return screen.texts("maze.player", n=number + 1) if len(rules.players) > 1 else screen.texts("maze.score")


def _best(screen: Screen, rules: MazeRules) -> int:
    return max(screen.best or 0, *(player.score for player in rules.players))


def _draw_scores(screen: Screen, rules: MazeRules, column: Rect) -> int:
    """Returns where the column is free again."""
    top = column.top
    for number, player in enumerate(rules.players):
        active = player is rules.player
        box = screen.panel(Rect(column.left, top, column.width, 53), YELLOW if active else SLATE)
        screen.text(_label(screen, rules, number), (box.centerx, box.top + 2), YELLOW if active else GREY, "centre")
        digits = str(player.score)
        scale = 2 if active and 2 * font.measure(digits, True) <= box.width else 1
        at = (box.centerx, box.top + 20 - font.CAP_HEIGHT * scale // 2)
        screen.text(digits, at, WHITE if active else SILVER, "centre", bold=True, scale=scale)
        _draw_lives(screen, rules, player, (box.centerx - min(player.lives, 4) * 17 // 2, box.top + 30))
        top += 55
    box = screen.panel(Rect(column.left, top, column.width, 30))
    screen.text(screen.texts("maze.best"), (box.centerx, box.top + 2), GREY, "centre", width=box.width)
    screen.text(str(_best(screen, rules)), (box.centerx, box.top + 13), SILVER, "centre", bold=True)
    return top + 32


def _draw_progress(screen: Screen, rules: MazeRules, column: Rect) -> None:
    box = screen.panel(Rect(column.topleft, (column.width, 36)))
    screen.text(screen.texts("maze.level", n=rules.level.number), (box.centerx, box.top + 2), LIGHT_GREEN, "centre")
    shown = min(rules.level.number, box.width // 13)
    draw_fruit_row(screen, rules.level.number, shown, (box.centerx - shown * 13 // 2, box.top + 14))


def _draw_strips(screen: Screen, rules: MazeRules, maze: Rect) -> None:
    top = maze.top - _ABOVE_PX + 2
    screen.fill(INK, Rect(maze.left, maze.top - _ABOVE_PX, maze.width, _ABOVE_PX))
    screen.fill(INK, Rect(maze.left, maze.bottom, maze.width, _BELOW_PX))
    for number, player in enumerate(rules.players):
        x, active = (maze.right - 36 if number else maze.left + 36), player is rules.player
        label = screen.text(_label(screen, rules, number), (x, top), YELLOW if active else GREY, "centre")
        screen.text(str(player.score), (x, top + 10), WHITE if active else GREY, "centre", bold=True)
        if active and len(rules.players) > 1:
            screen.centre(cast.thing("spark_0"), (label.left - 6, label.centery))
    screen.text(screen.texts("maze.best"), (maze.centerx, top), GREY, "centre")
    screen.text(str(_best(screen, rules)), (maze.centerx, top + 10), SILVER, "centre", bold=True)
    _draw_lives(screen, rules, rules.player, (maze.left + 2, maze.bottom))
    level = screen.texts("maze.level", n=rules.level.number)
    at = (maze.centerx, maze.bottom + 4) if len(rules.players) > 1 else (maze.right - 36, top + 5)
    screen.text(level, at, LIGHT_GREEN, "centre")
    shown = min(rules.level.number, 6)
    draw_fruit_row(screen, rules.level.number, shown, (maze.right - 13 * shown - 1, maze.bottom + 1))
    screen.hints(HINTS)


def _draw_lives(screen: Screen, rules: MazeRules, player: Player, at: Point) -> None:
    """A hedgehog for each, or one and a number. They jump for joy at an extra life."""
    number, won = rules.players.index(player), player.extra_life_tick
    cheering = won is not None and rules.ticks - won < _NEW_LIFE_TICKS and (rules.ticks - won) % 30 < 20
    image = cast.hedgehog_pose("joy", player=number) if cheering else cast.hedgehog(RIGHT, player=number)
    if player.lives > 4:
        screen.put(image, (at[0] + 16, at[1]))
        screen.text(f"x {player.lives}", (at[0] + 36, at[1] + 4), WHITE)
        return
    for life in range(player.lives):
        screen.put(image, (at[0] + life * 17, at[1]))


def draw_fruit_row(screen: Screen, level: int, shown: int, at: Point) -> None:
    """The fruit of the latest levels, this one's last."""
    for place, number in enumerate(range(level - shown + 1, level + 1)):
        screen.put(cast.fruit(figures_for(number).fruit), (at[0] + place * 13, at[1]))
