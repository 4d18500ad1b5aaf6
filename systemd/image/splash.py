"""The owl that shows while the system starts, as text for the Linux console.

The console suits any size of screen, and redraws itself when the GPU's driver takes over. Each character is two
pixels, one above the other. The console has eight background colours, so rarer ones borrow a neighbour's.
"""

from itertools import zip_longest

from cabinet.ui.palette import BY_LETTER
from cabinet.ui.sprites import sheet

COLOURS = "kUu7w3yo"  # the first is also the background
NEIGHBOURS = str.maketrans(".82O", "k7oo")
PUPILS_AT = ((8, 13), (27, 13))


def splash_lines() -> tuple[list[str], int]:
    """Return the picture's lines and their width in characters. The first line also prepares the screen."""
    pixels = _pixels("owl")
    for left, top in PUPILS_AT:
        for y, row in enumerate(_pixels("pupil"), top):
            for x, letter in enumerate(row, left):
                if letter != ".":
                    pixels[y][x] = letter
    rows = [[COLOURS.index(letter) for letter in "".join(row).translate(NEIGHBOURS)] for row in pixels]
    lines = [
        "".join(f"\x1b[3{upper};4{lower}m▀" for upper, lower in zip(*pair, strict=True)) + "\x1b[30;40m"
        for pair in zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows[0]))
    ]
    palette = "".join(f"\x1b]P{number}{bytes(BY_LETTER[letter]).hex()}" for number, letter in enumerate(COLOURS))
    lines[0] = f"{palette}\x1b[?25l\x1b[40m\x1b[2J{lines[0]}"
    return lines, len(rows[0])


def _pixels(name: str) -> list[list[str]]:
    letters, (width, _) = sheet("owl")[name]
    return [list(letters[start : start + width]) for start in range(0, len(letters), width)]
