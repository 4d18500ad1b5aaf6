"""QR codes as pictures. They need segno, from the `net` extra; without it the cabinet shows none."""

from importlib.util import find_spec

import pygame
from pygame import Surface

from cabinet.ui.pixels import paint

_LIGHT, _DARK = (255, 255, 255), (0, 0, 0)
_BORDER_MODULES = 3
_MIN_MODULE_PIXELS = 2

CAN_MAKE_CODES = find_spec("segno") is not None


def make_code(*parts: str) -> Surface:
    """Return the code of the joined parts, at one pixel a module. Slow, so not for the frame thread.

    Each part is packed in the way that suits it, so a part in capitals and digits takes less room.
    """
    import segno  # here, since it costs memory that a cabinet with no network should not pay

    rows = segno.make_qr(list(parts), error="L").matrix  # type: ignore[arg-type]
    return paint(bytes(1 + dark for row in rows for dark in row), (len(rows), len(rows)), [_LIGHT, _DARK])


def on_card(code: Surface, side: int) -> Surface:
    """Return a code on a white square, in whole pixels. A long one gives up its border before its modules shrink."""
    modules = code.get_width()
    scale = max(_MIN_MODULE_PIXELS, side // (modules + 2 * _BORDER_MODULES))
    if modules * scale >= side:
        scale = 1
    card = Surface((side, side), 0, 32)
    card.fill(_LIGHT)
    border = (side - modules * scale) // 2
    card.blit(pygame.transform.scale_by(code, scale), (border, border))
    return card
