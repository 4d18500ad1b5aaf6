"""A keyboard on the screen, worked by the stick or by touch. It is ten keys wide, and ends in delete and OK."""

from collections.abc import Sequence
from functools import lru_cache

from pygame import Rect, Surface

from cabinet.games.contract import DOWN, LEFT, RIGHT, UP, Inputs
from cabinet.games.repeat import StickRepeat
from cabinet.ui.palette import DARK_GREEN, DUSK, INK, LIGHT_RED, NIGHT, WHITE, YELLOW, Colour, darker
from cabinet.ui.screen import Point, Screen, solid
from cabinet.ui.targets import min_target_side

DELETE, OK, SHIFT = "delete", "ok", "shift"
COLUMNS = 10
_FACES = {DELETE: "←", OK: "✓", SHIFT: "Aa", " ": "_"}


class Keyboard:
    def __init__(self, keys: Sequence[str], fillers: str) -> None:
        """Make a keyboard of these keys, with as many of `fillers` as make the last row whole."""
        self.keys = [*keys, *fillers[: -(len(keys) + 2) % COLUMNS], DELETE, OK]
        self.rows = -(-len(self.keys) // COLUMNS)
        self._place = 0
        self._repeat = StickRepeat()

    @property
    def cursor(self) -> str:
        return self.keys[self._place]

    def point_at(self, key: str) -> None:
        self._place = self.keys.index(key)

    def step(self, inputs: Inputs) -> bool:
        """Move the cursor by the stick, round every edge. Returns whether it moved."""
        pushed = self._repeat.step(inputs)
        across = bool(pushed & RIGHT) - bool(pushed & LEFT)
        down = bool(pushed & DOWN) - bool(pushed & UP)
        self._place = (self._place + across + down * COLUMNS) % len(self.keys)
        return bool(pushed)

    def targets(self, screen: Screen, area: Rect) -> dict[str, Rect]:
        """Return each key's area. Where ten fingers do not fit across, neighbours overlap by a pixel or two."""
        side = min_target_side(screen.size)
        return {
            key: Rect(cell.topleft, (max(side, cell.width), cell.height)).clamp(screen.rect)
            for key, cell in zip(self.keys, self._cells(area), strict=True)
        }

    def draw(self, screen: Screen, area: Rect, *, lit: bool = True, capitals: bool = False) -> None:
        """Draw the keys, with the cursor if `lit`."""
        for key, cell in zip(self.keys, self._cells(area), strict=True):
            here = lit and key == self.cursor
            colour = YELLOW if here else DARK_GREEN if key == OK else screen.themed(DUSK)
            screen.put(_cap(cell.size, colour, darker(colour) if here else screen.themed(NIGHT)), cell.topleft)
            face = key.upper() if capitals and len(key) == 1 else _FACES.get(key, key)
            face = "[ ]" if key == " " and "_" in self.keys else face
            ink = INK if here else LIGHT_RED if key == DELETE else WHITE
            screen.text(
                face, (cell.centerx, cell.centery - 4), ink, "centre", bold=face == face.upper()
            )  # bold has no small letters

    def _cells(self, area: Rect) -> list[Rect]:
        width, height = area.width // COLUMNS, area.height // self.rows
        places = (divmod(place, COLUMNS) for place in range(len(self.keys)))
        return [Rect(area.left + column * width, area.top + row * height, width, height) for row, column in places]


@lru_cache(maxsize=6)
def _cap(size: Point, colour: Colour, lip: Colour) -> Surface:
    cap, face = solid(size, INK), Rect(1, 1, size[0] - 1, size[1] - 4)
    cap.fill(lip, face.move(0, 2))
    cap.fill(colour, face)
    return cap
