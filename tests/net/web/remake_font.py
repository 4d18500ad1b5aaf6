"""Turns the cabinet's pixel font into the web pages' two fonts. `make web-font` runs it after the font has changed."""

import io
from itertools import groupby

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from cabinet.net.web.edition import ASSETS
from cabinet.ui import font
from cabinet.ui.palette import WHITE

PIXEL = 100  # in the font's units, of which its size is ten times this
ABOVE, BELOW = font.ACCENT_HEIGHT + font.CAP_HEIGHT, 3
FONTS = {"plain": False, "bold": True}


def characters():
    blocks = (*range(0x20, 0x500), *range(0x2010, 0x2700))
    return [chr(code) for code in blocks if chr(code).isprintable() and font.has_glyph(chr(code))]


def outline(character, bold):
    """Return a glyph made of one rectangle for each run of pixels in a column, and its left edge."""
    picture, pen, left = font.lettering(character, WHITE, bold), TTGlyphPen(None), None
    for x in range(picture.get_width()):
        top = ABOVE
        for inked, run in groupby(picture.get_at((x, y))[:3] == WHITE for y in range(picture.get_height())):
            bottom = top - len(list(run))
            if inked:
                left = x if left is None else left
                pen.moveTo((x * PIXEL, bottom * PIXEL))
                for corner in ((x, top), (x + 1, top), (x + 1, bottom)):
                    pen.lineTo((corner[0] * PIXEL, corner[1] * PIXEL))
                pen.closePath()
            top = bottom
    return pen.glyph(), (left or 0) * PIXEL


def build(name):
    bold, names = FONTS[name], {character: f"u{ord(character):04X}" for character in characters()}
    glyphs, metrics = {".notdef": TTGlyphPen(None).glyph()}, {".notdef": (6 * PIXEL, 0)}
    for character, glyph_name in names.items():
        glyphs[glyph_name], left = outline(character, bold)
        metrics[glyph_name] = (font.measure(character, bold) + 1) * PIXEL, left
    builder = FontBuilder(10 * PIXEL, isTTF=True)
    builder.updateHead(created=0, modified=0)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(character): glyph_name for character, glyph_name in names.items()})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=ABOVE * PIXEL, descent=-BELOW * PIXEL)
    builder.setupNameTable({"familyName": f"Owl {name.title()}", "styleName": "Regular"})
    builder.setupOS2(usWinAscent=ABOVE * PIXEL, usWinDescent=BELOW * PIXEL, fsType=0)
    builder.setupPost(keepGlyphNames=False)
    builder.font.flavor = "woff"
    builder.save(file := io.BytesIO())
    return file.getvalue()


def glyphs_in(content):
    """Return what a font file draws, which does not depend on how it was compressed."""
    loaded = TTFont(io.BytesIO(content))
    return [loaded.getTableData(table) for table in ("cmap", "glyf", "hmtx")]


if __name__ == "__main__":
    for each in FONTS:
        (ASSETS / "files" / f"{each}.woff").write_bytes(build(each))
