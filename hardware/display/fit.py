"""Where the canvas goes on a panel: enlarged by the largest whole number that leaves room to lay a scene out."""

from typing import NamedTuple

from pygame import Rect

Size = tuple[int, int]

LEAST_LANDSCAPE = (320, 240)
LEAST_PORTRAIT = (224, 288)
LONGEST_SIDE = 960  # of a canvas; a stranger shape gets black bars
MAX_OVERSCAN_PERCENT = 25


class Fit(NamedTuple):
    panel: Size
    canvas: Size
    rotation: int  # clockwise
    scale: float

    @property
    def area(self) -> Rect:
        """The part of the panel that the canvas covers."""
        return self.on_panel(Rect((0, 0), self.canvas))

    def on_panel(self, area: Rect) -> Rect:
        """Where an area of the canvas lands. Edges are rounded, not sizes, so that neighbours still touch."""
        left, top, right, bottom = area.left, area.top, area.right, area.bottom
        width, height = self.canvas
        for _ in range(self.rotation // 90):
            left, top, right, bottom = height - bottom, left, height - top, right
            width, height = height, width
        left, top, right, bottom, width, height = (
            round(edge * self.scale) for edge in (left, top, right, bottom, width, height)
        )
        margin = (self.panel[0] - width) // 2, (self.panel[1] - height) // 2
        return Rect(left, top, right - left, bottom - top).move(margin)


def fit(panel: Size, rotation: int = 0, overscan_percent: int = 0) -> Fit:
    rotation = rotation // 90 % 4 * 90
    panel = max(panel[0], 1), max(panel[1], 1)
    width, height = panel[::-1] if rotation % 180 else panel
    least = LEAST_LANDSCAPE if width >= height else LEAST_PORTRAIT
    scale = min(width / least[0], height / least[1])
    if scale >= 1:
        scale = int(scale)
    canvas = (
        min(max(int(width / scale), least[0]), LONGEST_SIDE),
        min(max(int(height / scale), least[1]), LONGEST_SIDE),
    )
    # Overscan shrinks the same canvas by a fraction: the next whole number down would make everything tiny.
    margin_percent = min(max(overscan_percent, 0), MAX_OVERSCAN_PERCENT)
    return Fit(panel, canvas, rotation, scale * (100 - 2 * margin_percent) / 100)
