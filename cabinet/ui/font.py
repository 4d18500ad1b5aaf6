"""The pixel font: Latin, Cyrillic and Greek. Letters are drawn in assets/font/, and accents are composed onto them.

A character that cannot be composed loses its marks, and one with no base letter becomes a box.
"""

import unicodedata
from functools import lru_cache
from string import digits

from pygame import Surface

from cabinet.texts import Texts
from cabinet.ui.font_sheets import Shape, read_sheet
from cabinet.ui.palette import INK, WHITE, Colour, darker, lighter
from cabinet.ui.pixels import blank, inked, stencil

CAP_HEIGHT = 7
ACCENT_HEIGHT = 3  # a text's image starts this far above its capitals
LINE_HEIGHT = 11
_ROWS = ACCENT_HEIGHT + CAP_HEIGHT + 3
_BOX = (".....", "XXXXX", "X...X", "X...X", "X...X", "X...X", "XXXXX")  # for a character that the font lacks
_BELOW = "\u0326\u0327\u0328"
_SIDE_CARON = "ďľťĽ"  # Slovak writes these with a stroke beside the stem
_LOOKALIKES = {"‘": "'", "’": "'", "‚": ",", "“": '"', "”": '"', "„": '"', "«": '"', "»": '"', "–": "-", "—": "-"}
_LOOKALIKES |= {"❤": "♥", "♡": "♥"}
# Cyrillic and Greek letters that share a shape with another letter.
_LOOKALIKES |= dict(zip("АВЕКМНОРСТХІЈЅаеорсухіјѕ", "ABEKMHOPCTXIJSaeopcyxijs", strict=True))
_LOOKALIKES |= dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧΓΠΦκνο", "ABEZHIKMNOPTYXГПФкvo", strict=True))
_PLAIN_GREEK_CAPITALS = str.maketrans("ΆΈΉΊΌΎΏ", "ΑΕΗΙΟΥΩ")  # a word in capitals has no stress mark
_UNSEEN = ("Mn", "Me", "Cf")  # marks left over, and the selectors and joiners that a phone puts into an emoji

Glyph = bytes  # column after column of _ROWS pixels; the last is the gap to the next letter
_INK = bytes.maketrans(b".X", b"\0\1")


def _shapes(sheet: str) -> dict[str, Shape]:
    return read_sheet(sheet).shapes


def _shape(character: str, bold: bool) -> Shape | None:
    if character == " ":
        return ("..." if bold else "..",)
    character = _LOOKALIKES.get(character, character)
    return (_shapes("bold").get(character) if bold else None) or _shapes("plain").get(character)


def has_glyph(character: str) -> bool:
    """Say whether a character is drawn whole, with all its marks."""
    base, *marks = list(unicodedata.normalize("NFD", character))
    return _shape(base, False) is not None and all(f"{ord(mark):04X}" in _shapes("accents") for mark in marks)


def undrawable(text: str) -> str:
    """Return the characters of a text that would be shown as boxes or as other letters, each once.

    A letter that only loses a rare accent is not among them, and nor is a line break.
    """
    letters = dict.fromkeys(unicodedata.normalize("NFC", text).replace("\n", ""))
    return "".join(letter for letter in letters if not all(map(_is_legible, letter + letter.upper())))


def _is_legible(character: str) -> bool:
    if unicodedata.category(character) in _UNSEEN or _shape(character, False):
        return True
    base, *marks = list(unicodedata.normalize("NFKD", character))
    return _shape(base, False) is not None and all(map(unicodedata.combining, marks))


def _dots(shape: Shape, left: int, top: int) -> set[tuple[int, int]]:
    return {(left + x, top + y) for y, row in enumerate(shape) for x, dot in enumerate(row) if dot == "X"}


@lru_cache(maxsize=1024)
def _glyph(character: str, bold: bool) -> Glyph:
    shape = _shape(character, bold) or _composed(character, bold)
    if len(shape) < _ROWS:
        nothing = "." * len(shape[0])
        shape = (nothing,) * ACCENT_HEIGHT + shape + (nothing,) * (_ROWS - ACCENT_HEIGHT - len(shape))
    return "".join([*map("".join, zip(*shape, strict=True)), "." * _ROWS]).encode().translate(_INK)


def _composed(character: str, bold: bool) -> Shape:
    base, *marks = list(unicodedata.normalize("NFKD", character))
    shape = _shape("ı" if _LOOKALIKES.get(base, base) == "i" and marks else base, bold) or _BOX
    width = len(shape[0])
    dots = _dots(shape, 0, ACCENT_HEIGHT)
    top = min((y for _, y in dots), default=ACCENT_HEIGHT)
    accent = _shapes("accents").get(f"{ord(marks[0]):04X}") if marks else None
    if character in _SIDE_CARON and dots:
        stem = max(x for x, y in dots if y == top)
        dots |= _dots(("X", "X"), stem + 2, top - 1)
    elif accent:
        left = (width - len(accent[0]) + 1) // 2
        dots |= _dots(accent, left, _ROWS - 2 if marks[0] in _BELOW else top - ACCENT_HEIGHT)
    columns = range(min([0, *(x for x, _ in dots)]), max([width, *(x + 1 for x, _ in dots)]))
    return tuple("".join("X" if (x, y) in dots else "." for x in columns) for y in range(_ROWS))


def prepare(texts: Texts) -> None:
    """Build every glyph of a language ahead of time, so that no frame has to. Call it off the frame thread."""
    letters = texts.characters()
    for bold in (False, True):
        _columns(letters, bold)
    for key in texts("language.letters") + digits:
        _letter(key, WHITE, True)


def _columns(text: str, bold: bool) -> bytes:
    letters = unicodedata.normalize("NFC", text.upper() if bold else text)
    letters = letters.translate(_PLAIN_GREEK_CAPITALS) if bold else letters
    return b"".join([_glyph(letter, bold) for letter in letters if unicodedata.category(letter) not in _UNSEEN])


@lru_cache(maxsize=512)
def measure(text: str, bold: bool = False) -> int:
    """Return a text's width in pixels, at scale 1."""
    return max(0, len(_columns(text, bold)) // _ROWS - 1)


def _stencil(text: str, bold: bool, scale: int) -> Surface:
    columns = _columns(text, bold) or _columns(" ", bold)
    rows = b"".join([columns[row::_ROWS] for row in range(_ROWS)])
    return stencil(rows, (len(rows) // _ROWS, _ROWS), scale)


@lru_cache(maxsize=128)
def lettering(text: str, colour: Colour, bold: bool = False, scale: int = 1) -> Surface:
    """Render a text in one colour. Bold is all capitals."""
    return (
        _letter(text, colour, bold) if len(text) == 1 and scale == 1 else inked(_stencil(text, bold, scale), [colour])
    )


@lru_cache(maxsize=256)
def _letter(letter: str, colour: Colour, bold: bool) -> Surface:
    """Render one letter. It has its own cache, since an on-screen keyboard needs fifty at once."""
    return inked(_stencil(letter, bold, 1), [colour])


def heading(text: str, colour: Colour, scale: int = 2) -> Surface:
    """Render bold capitals with a lit top and a deep edge, one pixel larger all round than `lettering`."""
    return (_heading_letters if len(text) == 1 else _heading_words)(text, colour, scale)


def _render_heading(text: str, colour: Colour, scale: int) -> Surface:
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


# Two caches, so that passing words do not push out the letters of the title.
_heading_letters, _heading_words = lru_cache(maxsize=32)(_render_heading), lru_cache(maxsize=16)(_render_heading)


@lru_cache(maxsize=256)
def shorten(text: str, width: int, bold: bool = False) -> str:
    """Return as much of a text as fits, ending in an ellipsis if any was cut."""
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
    """Break a text into lines no wider than `width`: at spaces and line ends, and inside a word that is too long."""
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
