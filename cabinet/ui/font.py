"""The pixel font. Letters are drawn in assets/font/, and accents are composed onto them when first needed.

A character that cannot be composed loses its marks, and one with no base letter becomes a box.
"""

import unicodedata
from functools import cache, lru_cache
from string import digits

from pygame import Surface

from cabinet.asset_files import asset_text
from cabinet.texts import Texts
from cabinet.ui.palette import INK, WHITE, Colour, darker, lighter
from cabinet.ui.pixels import blank, inked, stencil

CAP_HEIGHT = 7
ACCENT_HEIGHT = 3  # a text's image starts this far above its capitals
LINE_HEIGHT = 11
_ROWS = ACCENT_HEIGHT + CAP_HEIGHT + 3
_MISSING = "□"
_BELOW = "\u0326\u0327\u0328"
_SIDE_CARON = "ďľťĽ"  # Slovak writes these with a stroke beside the stem
_LOOKALIKES = {"‘": "'", "’": "'", "‚": ",", "“": '"', "”": '"', "„": '"', "«": '"', "»": '"', "–": "-", "—": "-"}
_LOOKALIKES |= {"❤": "♥", "♡": "♥"}
_UNSEEN = ("Mn", "Me", "Cf")  # marks left over, and the selectors and joiners that a phone puts into an emoji

Glyph = bytes  # column after column of _ROWS pixels; the last is the gap to the next letter
_INK = bytes.maketrans(b".X", b"\0\1")


@cache
def _shapes(sheet: str) -> dict[str, tuple[str, ...]]:
    shapes: dict[str, tuple[str, ...]] = {}
    for block in asset_text("font", f"{sheet}.txt").split("\n=")[1:]:
        names, *rows = (line.split() for line in block.splitlines() if line.strip())
        shapes.update(zip(names, zip(*rows, strict=True), strict=True))
    return shapes


def _shape(character: str, bold: bool) -> tuple[str, ...] | None:
    if character == " ":
        return ("..." if bold else "..",)
    character = _LOOKALIKES.get(character, character)
    return (_shapes("bold").get(character) if bold else None) or _shapes("plain").get(character)


def has_glyph(character: str) -> bool:
    """Whether it is drawn whole, marks and all."""
    base, *marks = list(unicodedata.normalize("NFD", character))
    return _shape(base, False) is not None and all(f"{ord(mark):04X}" in _shapes("accents") for mark in marks)


def _dots(shape: tuple[str, ...], left: int, top: int) -> set[tuple[int, int]]:
    return {(left + x, top + y) for y, row in enumerate(shape) for x, dot in enumerate(row) if dot == "X"}


@lru_cache(maxsize=1024)
def _glyph(character: str, bold: bool) -> Glyph:
    shape = _shape(character, bold) or _composed(character, bold)
    if len(shape) < _ROWS:
        nothing = "." * len(shape[0])
        shape = (nothing,) * ACCENT_HEIGHT + shape + (nothing,) * (_ROWS - ACCENT_HEIGHT - len(shape))
    return "".join([*map("".join, zip(*shape, strict=True)), "." * _ROWS]).encode().translate(_INK)


def _composed(character: str, bold: bool) -> tuple[str, ...]:
    base, *marks = list(unicodedata.normalize("NFKD", character))
    shape = _shape("ı" if base == "i" and marks else base, bold) or _shapes("plain")[_MISSING]
    width = len(shape[0])
    dots = _dots(shape, 0, ACCENT_HEIGHT)
    top = min((y for _, y in dots), default=ACCENT_HEIGHT)
    accent = _shapes("accents").get(f"{ord(marks[0]):04X}") if marks else None
    if character in _SIDE_CARON:
        stem = max(x for x, y in dots if y == top)
        dots |= _dots(("X", "X"), stem + 2, top - 1)
    elif accent:
        left = (width - len(accent[0]) + 1) // 2
        dots |= _dots(accent, left, _ROWS - 2 if marks[0] in _BELOW else top - ACCENT_HEIGHT)
    columns = range(min([0, *(x for x, _ in dots)]), max([width, *(x + 1 for x, _ in dots)]))
    return tuple("".join("X" if (x, y) in dots else "." for x in columns) for y in range(_ROWS))


def prepare(texts: Texts) -> None:
    """Shapes every letter of a language, so that no frame has to. For another thread than the frame's."""
    letters = texts.characters()
    for bold in (False, True):
        _columns(letters, bold)
    for key in texts("language.letters") + digits:
        _letter(key, WHITE, True)


def _columns(text: str, bold: bool) -> bytes:
    letters = unicodedata.normalize("NFC", text.upper() if bold else text)
    return b"".join([_glyph(letter, bold) for letter in letters if unicodedata.category(letter) not in _UNSEEN])


@lru_cache(maxsize=512)
def measure(text: str, bold: bool = False) -> int:
    """Its width in pixels, at scale 1."""
    return max(0, len(_columns(text, bold)) // _ROWS - 1)


def _stencil(text: str, bold: bool, scale: int) -> Surface:
    columns = _columns(text, bold) or _columns(" ", bold)
    rows = b"".join([columns[row::_ROWS] for row in range(_ROWS)])
    return stencil(rows, (len(rows) // _ROWS, _ROWS), scale)


@lru_cache(maxsize=128)
def lettering(text: str, colour: Colour, bold: bool = False, scale: int = 1) -> Surface:
    """Flat text. Bold is all capitals."""
    return (
        _letter(text, colour, bold) if len(text) == 1 and scale == 1 else inked(_stencil(text, bold, scale), [colour])
    )


@lru_cache(maxsize=256)
def _letter(letter: str, colour: Colour, bold: bool) -> Surface:
    """Kept apart, where passing words cannot push them out: a keyboard needs fifty at once."""
    return inked(_stencil(letter, bold, 1), [colour])


def heading(text: str, colour: Colour, scale: int = 2) -> Surface:
    """Bold capitals with a lit top and a deep edge. The image has one more pixel all round than `lettering`'s."""
    return (_heading_letters if len(text) == 1 else _heading_words)(text, colour, scale)


def _carve(text: str, colour: Colour, scale: int) -> Surface:
    shape = _stencil(text, True, scale)
    width, height = shape.get_size()
    depth = (scale + 1) // 2
    image = blank((width + 2, height + depth + 2))
    outline = inked(shape, [INK])
    image.fblits([(outline, (x, y)) for x in range(3) for y in (0, 1, depth + 2)])
    image.blit(inked(shape, [darker(colour)]), (1, 1 + depth))
    image.blit(inked(shape, [colour]), (1, 1))
    image.blit(inked(shape, [lighter(colour)]), (1, 1), (0, 0, width, (ACCENT_HEIGHT + 3) * scale))
    return image


# Kept apart, so that passing words do not push out the letters of the title.
_heading_letters, _heading_words = lru_cache(maxsize=32)(_carve), lru_cache(maxsize=16)(_carve)


@lru_cache(maxsize=256)
def shorten(text: str, width: int, bold: bool = False) -> str:
    """As much of it as fits, ending in an ellipsis if any was cut."""
    if measure(text, bold) <= width:
        return text
    return _longest_start(text, width - measure("…") - 1, bold).rstrip() + "…"


def _longest_start(text: str, width: int, bold: bool) -> str:
    used = -1
    for place, letter in enumerate(text):
        used += measure(letter, bold) + 1
        if used > width:
            return text[:place]
    return text


@lru_cache(maxsize=128)
def wrap(text: str, width: int, bold: bool = False) -> tuple[str, ...]:
    """Lines no wider than `width`, broken at spaces and line ends, and inside a word only if it is too long."""
    lines: list[str] = []
    gap = measure(" ", bold) + 2
    for paragraph in text.split("\n"):
        line, used = "", -gap
        for word in paragraph.split():
            if line and used + gap + measure(word, bold) > width:
                lines.append(line)
                line, used = "", -gap
            while len(word) > 1 and measure(word, bold) > width:
                lines.append(_longest_start(word, width, bold) or word[0])
                word = word[len(lines[-1]) :]
            line, used = f"{line} {word}".lstrip(), used + gap + measure(word, bold)
        lines.append(line)
    return tuple(lines)
