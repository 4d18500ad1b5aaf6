"""Where the maze, the scoreboard and the arrow pad lie on a canvas of any size. Nothing here draws."""

from functools import lru_cache
from typing import NamedTuple

from pygame import Rect

from cabinet.games.maze.grid import HEIGHT_PX, WIDTH_PX
from cabinet.ui.screen import HINT_BAR_HEIGHT
from cabinet.ui.targets import min_target_side

GAP_PX = 2
SLIM_HEADER_PX, HEADER_PX, FOOTER_PX = 21, 38, 16
_MIN_COLUMN_PX, _SINGLE_COLUMN_PX, _MAX_COLUMN_PX = 84, 92, 116
_MAX_BUTTON_PX = 40


class Layout(NamedTuple):
    """In landscape there are one or two columns beside the maze. In portrait there are a header and a footer."""

    maze: Rect
    pad: dict[str, Rect]  # the four arrows. They lie outside the maze, so that a swipe does not start on one
    columns: tuple[Rect, ...] = ()  # the last has the pad or the hints at its foot
    header: Rect | None = None
    footer: Rect | None = None

    @property
    def pad_area(self) -> Rect:
        return self.pad["up"].unionall(list(self.pad.values()))


@lru_cache(maxsize=4)
def layout_for(size: tuple[int, int]) -> Layout:
    canvas, finger = Rect((0, 0), size), min_target_side(size)
    return _portrait(canvas, finger) if canvas.height > canvas.width else _landscape(canvas, finger)


def _landscape(canvas: Rect, finger: int) -> Layout:
    maze = Rect(0, 0, WIDTH_PX, HEIGHT_PX).move_to(center=canvas.center)
    gap = GAP_PX if maze.left < _MAX_COLUMN_PX else 3 * GAP_PX
    width = min(max(_MAX_COLUMN_PX, 3 * finger), maze.left - gap - GAP_PX)
    both_sides = width >= max(_MIN_COLUMN_PX, 3 * finger)
    if not both_sides:
        width = max(_SINGLE_COLUMN_PX, 3 * finger)
        maze.left = (canvas.width - WIDTH_PX - width - 2 * gap) // 2
    right = Rect(maze.right + gap, maze.top + 1, width, maze.height - 2)
    side = max(finger, min(width // 3, 28 if not both_sides else 34))
    pad = _cross(Rect(0, 0, 3 * side, 3 * side).move_to(midbottom=right.midbottom))
    return Layout(maze, pad, (right.move_to(right=maze.left - gap), right) if both_sides else (right,))


def _portrait(canvas: Rect, finger: int) -> Layout:
    spare = canvas.height - HEIGHT_PX
    header = HEADER_PX if spare >= HEADER_PX + FOOTER_PX + finger + 2 * GAP_PX else SLIM_HEADER_PX
    below = spare - header - FOOTER_PX - 2 * GAP_PX
    if below >= 3 * finger:
        side = min(_MAX_BUTTON_PX, below // 3)
        top = (below - 3 * side) // 2
        pad = _cross(Rect(canvas.centerx - 3 * side // 2, top + canvas.height - below - GAP_PX, 3 * side, 3 * side))
    elif below >= finger:
        height = min(_MAX_BUTTON_PX, below)
        top = (below - height) // 2
        pad = _row(Rect(canvas.centerx - 104, top + canvas.height - below - GAP_PX, 208, height))
    else:  # the arrows share the footer
        top, height = 0, spare - header
        pad = _row(Rect(canvas.centerx - 56, canvas.height - height, 112, height))
    maze = Rect(canvas.centerx - WIDTH_PX // 2, top + header, WIDTH_PX, HEIGHT_PX)
    footer = Rect(maze.left, maze.bottom, WIDTH_PX, min(FOOTER_PX, canvas.height - HINT_BAR_HEIGHT - maze.bottom))
    return Layout(maze, pad, header=Rect(maze.left, top, WIDTH_PX, header), footer=footer)


def _cross(area: Rect) -> dict[str, Rect]:
    side = area.width // 3
    places = {"up": (1, 0), "down": (1, 2), "left": (0, 1), "right": (2, 1)}
    return {name: Rect(area.left + x * side, area.top + y * side, side, side) for name, (x, y) in places.items()}


def _row(area: Rect) -> dict[str, Rect]:
    width, names = area.width // 4, ("left", "up", "down", "right")
    return {name: Rect(area.left + place * width, area.top, width, area.height) for place, name in enumerate(names)}
