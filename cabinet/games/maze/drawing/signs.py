"""The signs that drop over the maze between chases."""

import pygame
from pygame import Rect, Surface

from cabinet.games.maze.drawing import cast
from cabinet.games.maze.drawing.effects import bob
from cabinet.games.maze.floor_plan import between
from cabinet.games.maze.grid import HEIGHT_PX, WIDTH_PX, Point
from cabinet.games.maze.modes.hunt import HuntRules
from cabinet.games.maze.options import MODE, SPRINT
from cabinet.games.maze.rules import MazeRules, Phase
from cabinet.ui import font
from cabinet.ui.hints import Icon
from cabinet.ui.palette import INK, LIGHT_GREEN, LIGHT_RED, SILVER, WHITE, YELLOW, Colour
from cabinet.ui.players import PLAYER_COLOURS
from cabinet.ui.screen import Screen

_DROP_TICKS = 16
_CLEARED_SIGN_TICK = 24  # the flowers get the first look
_TOUCH_HINTS = ((Icon.SWIPE, "maze.hint.swipe"),)


def draw_phase_sign(screen: Screen, maze: Rect, rules: MazeRules) -> None:
    """Draw the sign that belongs to the phase, if it has one."""
    texts, age, level = screen.texts, rules.phase_ticks, rules.level
    if rules.phase in (Phase.FIRST_READY, Phase.READY):
        _draw_ready(screen, maze, rules)
    elif rules.phase is Phase.CLEARED and age >= _CLEARED_SIGN_TICK:
        line, prize = texts("maze.level", n=level.number), cast.fruit(level.difficulty.fruit, 2)
        draw_sign(
            screen,
            clear_of_hero(maze, rules),
            age - _CLEARED_SIGN_TICK,
            texts("maze.cleared"),
            line,
            LIGHT_GREEN,
            prize,
        )
    elif rules.phase is Phase.TIME_UP:
        draw_sign(screen, clear_of_hero(maze, rules), age, texts("maze.time_up"), texts("maze.escaped"), YELLOW)
    elif rules.phase is Phase.GAME_OVER:
        draw_game_over(screen, maze, rules, age)


def draw_game_over(screen: Screen, maze: Rect, rules: MazeRules, age: int) -> None:
    texts, rivals = screen.texts, len(rules.players) > 1
    line = texts("maze.player", n=rules.player.number) if rivals else texts("maze.level", n=rules.level.number)
    draw_sign(screen, clear_of_hero(maze, rules), age, texts("maze.game_over"), line, LIGHT_RED)


def clear_of_hero(maze: Rect, rules: MazeRules) -> Rect:
    """Return the half of the maze, upper or lower, that the hero is not in."""
    hero = rules.level.catch[1] if rules.level.catch else rules.level.hero
    return Rect(maze.left, maze.centery if hero.y < HEIGHT_PX // 2 else maze.top, maze.width, maze.height // 2)


def _draw_ready(screen: Screen, maze: Rect, rules: MazeRules) -> None:
    texts, level, age = screen.texts, rules.level, rules.phase_ticks
    area, first = Rect(maze.left, maze.top, maze.width, 78), rules.phase is Phase.FIRST_READY
    place = texts(f"maze.theme.{level.plan.theme}")
    if isinstance(rules, HuntRules) and first:
        hero, hunter = rules.player.number, rules.other.number
        title, line = texts("maze.runs", n=hero), texts("maze.hunts", n=hunter)
        draw_sign(screen, area, age, title, line, PLAYER_COLOURS[hero], line_colour=PLAYER_COLOURS[hunter])
    elif len(rules.players) > 1 and not rules.mode.at_once:
        number = rules.player.number
        draw_sign(screen, area, age, texts("maze.player", n=number), place, PLAYER_COLOURS[number])
    elif rules.mode is not SPRINT:
        draw_sign(screen, area, age, texts("maze.level", n=level.number), place, WHITE)
    elif first:
        draw_sign(screen, area, age, MODE.word(texts, SPRINT.id), texts("maze.keep_eating"), WHITE)
    x, y = between(level.plan.start)
    _draw_bubble(
        screen, texts("maze.ready"), (maze.left + x + 1, maze.top + y - 10 * len(level.heroes) + bob(age // 6))
    )
    if first and screen.touch and screen.prompt is None and not rules.mode.at_once:
        box = screen.panel(Rect(0, 0, 170, 23).move_to(midbottom=(maze.centerx, maze.bottom - 8)))
        screen.hints(_TOUCH_HINTS, box.move(0, -1))


def _draw_bubble(screen: Screen, words: str, tip: Point) -> None:
    """Draw a speech bubble that points down at the hero, which shows a newcomer where to look."""
    bubble = Rect(0, 0, font.measure(words) + 10, 15).move_to(midbottom=(tip[0], tip[1] - 4))
    bubble.clamp_ip(screen.canvas.get_clip())
    screen.centre(cast.thing("pointer"), (tip[0], tip[1] - 3))
    pygame.draw.rect(screen.canvas, WHITE, bubble, border_radius=4)
    screen.text(words, (bubble.centerx, bubble.top + 4), INK, "centre")


def draw_sign(
    screen: Screen,
    area: Rect,
    age: int,
    title: str,
    line: str,
    colour: Colour,
    picture: Surface | None = None,
    line_colour: Colour = SILVER,
) -> None:
    """Draw a sign that drops into the middle of an area: a title over a line, under a picture if there is one."""
    picture_px = picture.height + 4 if picture else 0
    width = min(WIDTH_PX - 4, max(2 * font.measure(title, True), font.measure(line)) + 20)
    frame = Rect(0, 0, width, 44 + picture_px).move_to(center=area.center)
    box = screen.panel(frame.move(0, -(max(0, _DROP_TICKS - age) ** 2) // 16), colour)
    if picture:
        screen.centre(picture, (box.centerx, box.top + 2 + picture_px // 2))
    screen.heading(title, (box.centerx, box.top + picture_px + 5), colour, width=box.width)
    screen.text(line, (box.centerx, box.top + picture_px + 26), line_colour, "centre", width=box.width)
