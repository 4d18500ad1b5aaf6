"""Pixel art from text files in a `sprites` asset folder.

A sheet holds many sprites. `@ name` starts one; its rows follow, a palette letter a pixel and `.` for none.
Blank lines and lines that start with `#` are skipped.
"""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Surface

from cabinet.asset_files import asset_path, decode_text, find_asset, on_folders_changed, read_text
from cabinet.errors import BadInput
from cabinet.ui.palette import BY_LETTER
from cabinet.ui.pixels import blank, paint

MAX_SIDE = 512
MOST_PIXELS_A_SIDE = MAX_SIDE  # its earlier name, which games may use
_LETTERS = "." + "".join(BY_LETTER)
_INDEX = bytes.maketrans(_LETTERS.encode(), bytes(range(len(_LETTERS))))
_COLOURS = list(BY_LETTER.values())


class Art(NamedTuple):
    letters: str
    size: tuple[int, int]


_Sheet = tuple[dict[str, Art], str | None]  # its sprites, and its first fault
_sheets: dict[str, _Sheet] = {}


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
    if len(row) > MAX_SIDE or len(above) >= MAX_SIDE:
        return f"a sprite has at most {MAX_SIDE} pixels a side"
    return None


def sheet(name: str) -> dict[str, Art]:
    """Return a sheet's sprites in the file's order. A sprite with a fault in it is left out."""
    return _load(name)[0]


def sheet_fault(name: str) -> str | None:
    """Return the first fault in a sheet, with its line."""
    return _load(name)[1]


def _load(name: str) -> _Sheet:
    if name not in _sheets:
        _sheets[name] = _read(name)
    return _sheets[name]


def _read(name: str) -> _Sheet:
    path, source = find_asset("sprites", f"{name}.txt"), f"sprites/{name}.txt"
    try:
        return parse_sheet(read_text(path, source), source), None
    except BadInput as fault:
        sprites: dict[str, Art] = {}
        for block in re.split(r"(?m)^(?=@)", decode_text(path.read_bytes())) if path.is_file() else ():
            with suppress(BadInput):
                sprites |= parse_sheet(block, source)
        return sprites, str(fault)


@lru_cache(maxsize=1024)
def sprite(
    sheet_name: str, name: str, scale: int = 1, *, swap: str = "", mirror: bool = False, turn: int = 0
) -> Surface:
    """Return a sprite's image, which is shared, so never draw on it.

    `swap="Rr1>Cc5"` recolours it. `turn` is quarter turns clockwise, after the mirror. A sprite that is missing from
    one of the cabinet's own sheets is blank, since no guard stands round the screens that draw those.
    """
    if name not in sheet(sheet_name) and (
        sheet_fault(sheet_name) or asset_path("sprites", f"{sheet_name}.txt").exists()
    ):
        return blank((scale, scale))
    letters, size = sheet(sheet_name)[name]
    if swap:
        old, new = swap.split(">")
        letters = letters.translate(str.maketrans(old, new))
    image = paint(letters.encode().translate(_INDEX), size, _COLOURS, scale)
    if mirror:
        image = pygame.transform.flip(image, True, False)
    return pygame.transform.rotate(image, -90 * turn) if turn else image


def _read_again() -> None:
    """Replace the sheets in one step, so that a frame drawn meanwhile never has to read one."""
    sheets = {name: _read(name) for name in list(_sheets)}
    if sheets != _sheets:
        _sheets.update(sheets)
        sprite.cache_clear()


on_folders_changed(_read_again)
