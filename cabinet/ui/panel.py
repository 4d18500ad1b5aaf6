"""The cabinet's one style of frame, as pieces to copy to the canvas.

A panel is its top, a band that is repeated down its height, and its bottom. So only a short picture is kept of each.
"""

from functools import lru_cache

from pygame import Rect, Surface

from cabinet.ui.palette import INK, Colour, darker, lighter
from cabinet.ui.pixels import blank

_RIM = 3
_BAND_HEIGHT = 24


@lru_cache(maxsize=64)
def panel_pieces(box: tuple[int, ...], edge: Colour, inside: Colour) -> list[tuple[Surface, Rect, Rect]]:
    """Return what `Surface.blits` needs to draw a panel."""
    whole = Rect(box[:2], (max(2 * _RIM, box[2]), max(2 * _RIM, box[3])))
    image, bands_end = _short_panel(whole.width, edge, inside), whole.bottom - _RIM
    rows = [(whole.top, 0, _RIM), (bands_end, _RIM + _BAND_HEIGHT, _RIM)]
    rows += [(y, _RIM, min(_BAND_HEIGHT, bands_end - y)) for y in range(whole.top + _RIM, bands_end, _BAND_HEIGHT)]
    return [(image, whole.move_to(top=y), Rect(0, source_y, whole.width, height)) for y, source_y, height in rows]


@lru_cache(maxsize=24)
def _short_panel(width: int, edge: Colour, inside: Colour) -> Surface:
    image = blank((width, _BAND_HEIGHT + 2 * _RIM))
    whole = image.get_rect()
    for y, inward, lip in ((0, 1, lighter(edge)), (whole.bottom - 1, -1, darker(edge))):
        for inset, colour, depth in ((2, INK, 0), (1, INK, 1), (2, edge, 1), (3, lip, 1)):
            image.fill(colour, (inset, y + depth * inward, width - 2 * inset, 1))
    for left, colour, thickness in ((0, INK, 1), (1, edge, 2)):
        for x in (left, width - left - thickness):
            image.fill(colour, (x, 2, thickness, whole.height - 4))
    image.fill(inside, whole.inflate(-4, -6))
    image.fill(inside, whole.inflate(-6, -4))
    return image
