"""Reading the font's sheets in assets/font/. A typo costs a glyph or a block of them, and never stops the cabinet."""

import re
from functools import cache
from typing import NamedTuple

from cabinet.asset_files import asset_path, decode_text, on_folders_changed

SHEETS = ("plain", "bold", "accents")
MAX_ROWS = 9
MAX_COLUMNS = 12

Shape = tuple[str, ...]  # rows of "X" and "."
_Line = tuple[int, list[str]]  # its number and its words


class Sheet(NamedTuple):
    shapes: dict[str, Shape]
    faults: list[str]


def font_fault() -> str | None:
    """Describe the first mistake in the font's files, with its file and line, if there is one."""
    return next((fault for name in SHEETS for fault in read_sheet(name).faults), None)


@cache
def read_sheet(name: str) -> Sheet:
    try:
        text = decode_text(asset_path("font", f"{name}.txt").read_bytes())
    except OSError as fault:
        return Sheet({}, [f"font/{name}.txt: {fault.strerror}"])
    return parse_sheet(text, f"font/{name}.txt")


on_folders_changed(read_sheet.cache_clear)


def parse_sheet(text: str, file_name: str) -> Sheet:
    """Parse blocks: each is a line of names after "=", then rows of their shapes side by side."""
    sheet = Sheet({}, [])
    blocks: list[list[_Line]] = []
    for number, line in enumerate(text.splitlines(), 1):
        if line.startswith("="):
            blocks.append([(number, line[1:].split())])
        elif blocks and line.strip() and not line.startswith("#"):
            blocks[-1].append((number, line.split()))
    for (start, names), *rows in blocks:
        uneven = [number for number, cells in rows if len(cells) != len(names)]
        if uneven or not 0 < len(rows) <= MAX_ROWS:
            wanted = f"1 to {MAX_ROWS} rows of {len(names)} shapes"
            sheet.faults.append(f"{file_name} line {(*uneven, start)[0]}: this block needs {wanted}")
            continue
        for place, name in enumerate(names):
            shape = tuple(cells[place] for _, cells in rows)
            pattern = f"[X.]{{{min(len(shape[0]), MAX_COLUMNS)}}}"
            if bad := [number for number, cells in rows if not re.fullmatch(pattern, cells[place])]:
                sheet.faults.append(f"{file_name} line {bad[0]}: {name} needs rows of X and . of one width")
            else:
                sheet.shapes[name] = shape
    if not blocks:
        sheet.faults.append(f"{file_name}: it has no glyphs")
    return sheet
