"""Fits the canvas to a panel, enlarged by the largest whole number that leaves room to lay a scene out."""

from math import floor
from typing import NamedTuple

from pygame import Rect

Size = tuple[int, int]

MIN_LANDSCAPE = (320, 240)
MIN_PORTRAIT = (224, 288)
MAX_SIDE = 960  # of a canvas; a stranger shape gets black bars
MAX_OVERSCAN_PERCENT = 25
SHAPES = {"4:3": 4 / 3, "16:9": 16 / 9}
# Standard television modes fill a 4:3 screen, so their pixels are not square.
TELEVISION_MODES = {(width, height) for width in (704, 720, 1440) for height in (240, 288, 480, 576)}


class Fit(NamedTuple):
    panel: Size
    canvas: Size
    rotation: int  # clockwise
    scale: float
    pixel_aspect: float = 1  # the width of one of the panel's pixels over its height

    @property
    def area(self) -> Rect:
        """The part of the panel that the canvas covers."""
        return self.on_panel(Rect((0, 0), self.canvas))

    def on_panel(self, area: Rect) -> Rect:
        """Return where an area of the canvas lands. Edges are rounded, not sizes, so that neighbours still touch."""
        left, top, right, bottom = area.left, area.top, area.right, area.bottom
        width, height = self.canvas
        for _ in range(self.rotation // 90):
            left, top, right, bottom = height - bottom, left, height - top, right
            width, height = height, width
        left, right, width = (round(edge * self.scale / self.pixel_aspect) for edge in (left, right, width))
        top, bottom, height = (round(edge * self.scale) for edge in (top, bottom, height))
        margin = (self.panel[0] - width) // 2, (self.panel[1] - height) // 2
        return Rect(left, top, right - left, bottom - top).move(margin)

    def on_canvas(self, point: tuple[int, int]) -> tuple[int, int]:
        """Return the canvas pixel under a pixel of the panel. In the margins it lies outside the canvas."""
        area = self.area
        x, y = (point[0] + 0.5 - area.left) / max(area.width, 1), (point[1] + 0.5 - area.top) / max(area.height, 1)
        for _ in range(self.rotation // 90):
            x, y = y, 1 - x
        return floor(x * self.canvas[0]), floor(y * self.canvas[1])


def fit(panel: Size, rotation: int = 0, overscan_percent: int = 0, shape: str = "auto") -> Fit:
    """Fit a canvas to the panel. `shape` is the screen's: one of SHAPES, `square` for square pixels, or `auto`."""
    rotation = rotation // 90 % 4 * 90
    panel = max(panel[0], 1), max(panel[1], 1)
    if shape == "auto" and panel in TELEVISION_MODES:
        shape = "4:3"
    in_square_pixels = (round(panel[1] * SHAPES[shape]), panel[1]) if shape in SHAPES else panel
    width, height = in_square_pixels[::-1] if rotation % 180 else in_square_pixels
    least = MIN_LANDSCAPE if width >= height else MIN_PORTRAIT
    scale = min(width / least[0], height / least[1])
    if scale >= 1:
        scale = int(scale)
    canvas = (
        min(max(int(width / scale), least[0]), MAX_SIDE),
        min(max(int(height / scale), least[1]), MAX_SIDE),
    )
    # Overscan shrinks the same canvas by a fraction: the next whole number down would make everything tiny.
    margin_percent = min(max(overscan_percent, 0), MAX_OVERSCAN_PERCENT)
    return Fit(panel, canvas, rotation, scale * (100 - 2 * margin_percent) / 100, in_square_pixels[0] / panel[0])
