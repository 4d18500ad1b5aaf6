"""Where the parts of Matching's screen lie, worked out without drawing, and the targets that follow from it."""

from functools import lru_cache
from typing import NamedTuple

from pygame import Rect

from cabinet.games.matching.ladder import Ladder
from cabinet.games.matching.rules import Matching
from cabinet.games.matching.sizes import Size
from cabinet.games.matching.versus import Versus
from cabinet.ui.screen import HINT_BAR_HEIGHT, Point, Screen
from cabinet.ui.targets import Targets

HEADER_HEIGHT = 22
MAX_PITCH_PIXELS = 80
EASY_PITCH_PIXELS = 24  # a table with larger cards than this can spare a margin
MIN_PITCH_WITH_WINGS_PIXELS = 30  # a table that would be more cramped takes the wings' room
WING_WIDTHS = {Ladder.mode: 48, Versus.mode: 38}  # kept free on each side; classic's table takes all it can
WING_HEIGHT = 22


class Grid(NamedTuple):
    area: Rect
    pitch: int  # from one card to the next
    side: int  # of a card
    boxes: tuple[Rect, ...]


class Layout(NamedTuple):
    header: Rect
    room: Rect  # between the header and the hints
    grid: Grid
    wings: tuple[Rect, Rect]  # what the table leaves free: left and right, or below and above
    wings_beside: bool


def pitch_for(size: Size, width: int, height: int) -> int:
    """Return the distance from one card to the next when the table fills this much room."""
    return min(width // size.columns, height // size.rows, MAX_PITCH_PIXELS)


@lru_cache(maxsize=8)
def grid_for(size: Size, pitch: int, centre: Point) -> Grid:
    gap = 1 if pitch < 21 else 2 if pitch < 42 else 4
    side = pitch - gap
    area = Rect(0, 0, size.columns * pitch - gap, size.rows * pitch - gap)
    area.center = centre
    lefts, tops = range(area.left, area.right, pitch), range(area.top, area.bottom, pitch)
    return Grid(area, pitch, side, tuple(Rect(left, top, side, side) for top in tops for left in lefts))


def layout_of(rules: Matching, screen: Screen) -> Layout:
    return _layout(rules.table.size, screen.size, WING_WIDTHS.get(rules.mode, 0))


@lru_cache(maxsize=4)
def _layout(size: Size, canvas: Point, wing_width: int) -> Layout:
    width, height = canvas
    room = Rect(0, HEADER_HEIGHT, width, height - HEADER_HEIGHT - HINT_BAR_HEIGHT)
    pitch = pitch_for(size, room.width - 4, room.height)
    if pitch > EASY_PITCH_PIXELS:
        pitch = pitch_for(size, room.width - 8, room.height - 6)
    inner = room.inflate((-2 * wing_width, 0) if width >= height else (0, -2 * WING_HEIGHT))
    between_wings = pitch_for(size, inner.width - 8, inner.height - 6)
    with_wings = wing_width > 0 and between_wings >= MIN_PITCH_WITH_WINGS_PIXELS
    grid = grid_for(size, between_wings if with_wings else pitch, room.center)
    table = grid.area
    beside = width >= height if with_wings else table.left - room.left >= table.top - room.top
    if beside:
        first = Rect(room.topleft, (table.left - room.left, room.height))
        second = Rect(table.right, room.top, room.right - table.right, room.height)
    else:
        first = Rect(room.left, table.bottom, room.width, room.bottom - table.bottom)
        second = Rect(room.topleft, (room.width, table.top - room.top))
    return Layout(Rect(0, 0, width, HEADER_HEIGHT), room, grid, (first, second), beside)


def targets(rules: Matching, screen: Screen) -> Targets:
    """Return each card with its share of the gaps, so that no touch falls between two cards."""
    if not rules.takes_touch:
        return {}
    grid = layout_of(rules, screen).grid
    gap = grid.pitch - grid.side
    return {name: grid.boxes[place].inflate(gap, gap) for name, place in rules.table.places.items()}
