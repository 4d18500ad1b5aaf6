"""The little plays between levels, and the ending. A play is data: each actor has marks to reach by certain ticks."""

from itertools import pairwise
from math import pi, sin
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from cabinet.games.contract import LEFT, RIGHT
from cabinet.games.maze.constants import ENDING_LEVEL
from cabinet.games.maze.drawing import cast
from cabinet.games.maze.drawing.effects import draw_burst
from cabinet.games.maze.drawing.walls import pattern
from cabinet.games.maze.sight import Appearance
from cabinet.ui import palette
from cabinet.ui.owl import draw_owl
from cabinet.ui.screen import Screen
from cabinet.ui.sprites import sprite

_SCALE = 2
_OFF = 150  # from the middle of the stage to the wings
_DAWN = (palette.NIGHT, palette.DUSK, palette.DARK_PURPLE, palette.DARK_PINK, palette.LIGHT_RED, palette.LIGHT_BLUE)
_DAWN_STEP_TICKS = 70
_CURTAIN_TICKS = 20


class Mark(NamedTuple):
    tick: int
    x: int
    pose: str = "run"  # on the way here
    height: int = 0
    leap: int = 0  # how far it rises above the straight line


Role = tuple[str, tuple[Mark, ...]]


def _role(actor: str, *marks: tuple[int, int] | tuple[int, int, str] | Mark) -> Role:
    return actor, tuple(Mark(*mark) for mark in marks)


# fmt: off
PLAYS: dict[int, tuple[str, tuple[Role, ...]]] = {
    2: ("prickly", (
        _role("hedgehog", (0, -_OFF), (110, 20), (135, 20, "ouch"), (270, 20, "ball"),
              Mark(300, 20, "joy", leap=14), Mark(330, 20, "joy", leap=14), (410, _OFF)),
        _role("fox", (40, -_OFF), (130, -50), (160, -50), Mark(195, 20, height=22, leap=36),
              Mark(255, -40, "scared", leap=70), (300, -_OFF, "scared")),
        _role("burst", Mark(195, 20, height=14), Mark(223, 20, height=14)))),
    5: ("slow", (
        _role("hedgehog", (0, -_OFF), (85, _OFF), (170, _OFF), (205, 70), Mark(240, 0, height=22, leap=36),
              Mark(420, 60, "joy", 22)),
        _role("snail", (0, -125), (240, 6), (420, 66)),
        _role("fox", (25, -_OFF), (110, _OFF), (235, _OFF), (320, -_OFF)),
        _role("toad", (60, -_OFF), Mark(100, 0, leap=30), Mark(140, _OFF, leap=30), (275, _OFF), (360, -_OFF)),
        _role("bat", Mark(45, -_OFF, height=50), Mark(125, _OFF, height=60), Mark(255, _OFF, height=70),
              Mark(335, -_OFF, height=60)))),
    9: ("windfall", (
        _role("toad", (0, _OFF), Mark(40, 70, leap=24), Mark(80, 10, leap=24), (150, 10),
              Mark(185, 60, "scared", leap=44), (300, 60), Mark(340, 70, leap=20), (380, 70), Mark(420, _OFF, leap=24)),
        _role("hedgehog", (70, -_OFF), (165, 4), (200, 4), (225, 4, "ouch"), Mark(260, 4, "joy"), (400, -_OFF)),
        _role("apple", Mark(0, 4, height=64), Mark(175, 4, height=64), Mark(200, 4, height=22),
              Mark(260, 4, height=22), Mark(400, -_OFF, height=22)),
        _role("owl", Mark(0, 4, height=85), Mark(420, 4, height=85)))),
    13: ("skittles", (
        _role("fox", (0, _OFF), (70, 0), (200, 0), Mark(290, -_OFF, "scared", 60, 50)),
        _role("bat", (15, _OFF), (80, 30), (208, 30), Mark(290, 60, "scared", 190)),
        _role("toad", (30, _OFF), (90, 60), (216, 60), Mark(300, _OFF, "scared", 50, 60)),
        _role("snail", (0, _OFF), (150, 90), (235, 90), (420, 96, "scared")),
        _role("hedgehog", (60, -_OFF), (110, -80), (140, -80, "ball"), (170, -95, "ball"), (222, 62, "ball"),
              Mark(270, 0, "ball", leap=30), Mark(320, 0, "joy", leap=16), Mark(370, 0, "joy", leap=16),
              (420, 0, "joy")),
        _role("burst", (200, 0), (228, 0)))),
    17: ("airmail", (
        _role("star", Mark(0, 70, height=84), Mark(290, 70, height=84)),
        _role("toad", (0, _OFF), Mark(60, 70, leap=20), Mark(120, 10, leap=20), (230, 10), (330, 10, "scared"),
              (400, -_OFF, "scared")),
        _role("hedgehog", Mark(0, -_OFF, height=50), Mark(180, -20, "ouch", 50), Mark(230, 10, "ball", 20, 12),
              Mark(290, 70, "ball", 84, 24), Mark(335, 84, "joy"), Mark(375, 84, "joy", leap=14), (420, 84, "joy")),
        _role("bat", Mark(0, -_OFF, height=72), Mark(180, -20, height=72), Mark(260, -_OFF, "scared", 110)),
        _role("burst", Mark(290, 70, height=84), Mark(318, 70, height=84)))),
    ENDING_LEVEL: ("sunrise", (
        _role("fox", (120, -_OFF), (300, -42), *(Mark(tick, -42, leap=10) for tick in range(440, 960, 40))),
        _role("toad", (150, _OFF), (330, 42), *(Mark(tick, 42, leap=16) for tick in range(460, 960, 40))),
        _role("bat", Mark(180, -_OFF, height=70), Mark(380, -80, height=30), Mark(900, -80, height=30)),
        _role("snail", (60, _OFF), (520, 80), (900, 80)),
        _role("hedgehog", (0, -_OFF), (160, 0), (400, 0),
              *(Mark(tick, 0, "joy", leap=18) for tick in range(450, 960, 40))),
        _role("heart", Mark(520, 0, height=40), Mark(640, 0, height=64), Mark(900, 0, height=64)))),
}
# fmt: on


def draw_play(screen: Screen, area: Rect, level: int, tick: int, player: int = 1) -> None:
    """Draw the play that follows a level, in the place of the maze."""
    name, roles = PLAYS[level]
    screen.panel(area, inside=palette.INK)
    stage = Rect(area.left + 4, area.top + 42, area.width - 8, 150)
    ground = stage.bottom - 14
    with screen.clipped(stage.inflate(min(0, (tick - _CURTAIN_TICKS) * stage.width // _CURTAIN_TICKS), 0)):
        _draw_scenery(screen, stage, ground, tick if level == ENDING_LEVEL else 0)
        for actor, marks in roles:
            _draw_actor(screen, actor, marks, (stage.centerx, ground), tick, player)
    screen.heading(screen.texts(f"maze.play.{name}"), (area.centerx, area.top + 16), width=area.width - 12)
    words = screen.texts("maze.ending") if level == ENDING_LEVEL else screen.texts("maze.next", n=level + 1)
    screen.paragraph(words, Rect(stage.left + 6, stage.bottom + 4, stage.width - 12, 38), middle=True)


def _draw_scenery(screen: Screen, stage: Rect, ground: int, dawn_ticks: int) -> None:
    light = min(len(_DAWN) - 1, dawn_ticks // _DAWN_STEP_TICKS)
    screen.fill(_DAWN[light], stage)
    if light < 3:
        screen.centre(sprite("owl", "moon"), (stage.left + 38, stage.top + 36))
        for star in range(14):
            screen.fill(palette.GREY, Rect(stage.left + star * 83 % stage.width, stage.top + star * 37 % 90, 1, 1))
    sun = (stage.centerx, ground + 20 - min(110, dawn_ticks // 5))
    if dawn_ticks:
        pygame.draw.circle(screen.canvas, palette.LIGHT_YELLOW, sun, 31)
        pygame.draw.circle(screen.canvas, palette.YELLOW, sun, 27)
    for bush in range(8):
        at = (stage.left + bush * 31, ground + bush * 5 % 9)
        pygame.draw.circle(screen.canvas, palette.DARK_GREEN if light >= 3 else palette.DUSK, at, 24)
    grass = pattern("hedge")
    for x in range(stage.left, stage.right, grass.get_width()):
        screen.put(grass, (x, ground))
    screen.fill(palette.GREEN, Rect(stage.left, ground, stage.width, 1))


def _draw_actor(
    screen: Screen, actor: str, marks: tuple[Mark, ...], foot: tuple[int, int], tick: int, player: int
) -> None:
    facing = RIGHT
    for last, mark in pairwise(marks):
        if mark.x != last.x:
            facing = RIGHT if mark.x > last.x else LEFT
        if last.tick <= tick < mark.tick:
            done = (tick - last.tick) / (mark.tick - last.tick)
            x = foot[0] + round(last.x + (mark.x - last.x) * done)
            y = foot[1] - round(last.height + (mark.height - last.height) * done + mark.leap * sin(done * pi))
            if actor == "burst":
                draw_burst(screen, (x, y - 12), tick - last.tick)
            elif actor == "owl" and screen.mascot:
                draw_owl(screen, (x, y), look=(0, 2))
            elif actor != "owl":
                image = _image(actor, mark.pose, facing, tick if mark.x != last.x or actor == "bat" else 0, player)
                screen.put(image, (x - image.get_width() // 2, y - image.get_height()))
            return


def _image(actor: str, pose: str, facing: int, tick: int, player: int) -> Surface:
    if actor in cast.CREATURES:
        look = Appearance.SCARED if pose == "scared" else Appearance.HUNTING
        return cast.chaser(cast.CREATURES.index(actor), facing, tick // 8, look, _SCALE)
    if actor != "hedgehog":
        return cast.star(tick, _SCALE) if actor == "star" else cast.thing(actor, _SCALE)
    if pose == "run":
        return cast.hedgehog(facing, tick // 6, _SCALE, player=player)
    return cast.hedgehog_pose(pose, _SCALE, player=player, turn=tick // 5 if pose == "ball" else 0)
