"""Pixel art from text files in assets/sprites/.

A sheet holds many sprites. `@ name` starts one; its rows follow, a palette letter a pixel and `.` for none.
Blank lines and lines that start with `#` are skipped.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import pygame
from pygame import Surface

from cabinet.asset_files import asset_text
from cabinet.errors import BadInput
from cabinet.ui.palette import BY_LETTER
from cabinet.ui.pixels import paint

MOST_PIXELS_A_SIDE = 512
_LETTERS = "." + "".join(BY_LETTER)
_INDEX = bytes.maketrans(_LETTERS.encode(), bytes(range(len(_LETTERS))))
_COLOURS = list(BY_LETTER.values())


class Art(NamedTuple):
    letters: str
    size: tuple[int, int]


def parse_sheet(text: str, source: str) -> dict[str, Art]:
    sprites: dict[str, list[str]] = {}
    rows: list[str] | None = None
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if not line or line[0] == "#":
            continue
        if line[0] == "@":
            name = line[1:].strip()
            fault = f"there is already a sprite named {name!r}" if name in sprites else None
            rows = sprites[name] = []
        elif rows is None:
            fault = "a sprite starts with '@ name'"
        else:
            fault = _row_fault(line, rows)
            rows.append(line)
        if fault:
            raise BadInput(f"{source} line {number}: {fault}")
    for name, found in sprites.items():
        if not found:
            raise BadInput(f"{source}: the sprite {name!r} has no rows")
    return {name: Art("".join(found), (len(found[0]), len(found))) for name, found in sprites.items()}


def _row_fault(row: str, above: list[str]) -> str | None:
    if stray := row.strip(_LETTERS):
        return f"{stray[0]!r} is not a colour of the palette"
    if above and len(row) != len(above[0]):
        return f"this row has {len(row)} pixels and the first has {len(above[0])}"
    if len(row) > MOST_PIXELS_A_SIDE or len(above) >= MOST_PIXELS_A_SIDE:
        return f"a sprite has at most {MOST_PIXELS_A_SIDE} pixels a side"
    return None


@cache
def sheet(name: str) -> dict[str, Art]:
    """A sheet's sprites in the file's order. Reading takes about a microsecond a row: do it in a warm-up step."""
    return parse_sheet(asset_text("sprites", f"{name}.txt"), f"sprites/{name}.txt")


@lru_cache(maxsize=1024)
def sprite(
    sheet_name: str, name: str, scale: int = 1, *, swap: str = "", mirror: bool = False, turn: int = 0
) -> Surface:
    """Shared, so never draw on it. `swap="Rr1>Cc5"` recolours; `turn` is quarter turns clockwise, after the mirror."""
    letters, size = sheet(sheet_name)[name]
    if swap:
        old, new = swap.split(">")
        letters = letters.translate(str.maketrans(old, new))
    image = paint(letters.encode().translate(_INDEX), size, _COLOURS, scale)
    if mirror:
        image = pygame.transform.flip(image, True, False)
    return pygame.transform.rotate(image, -90 * turn) if turn else image
