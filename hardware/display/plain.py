"""The headless display, which holds the canvas and enlarges it in software. The other displays build on it."""

from collections.abc import Sequence

from pygame import Rect, Surface, transform

from hardware.display.fit import Fit, Size, fit
from hardware.display.picture_cache import PictureCache, smooth_copy
from hardware.ports import SEE_THROUGH, Picture, Point

BLACK = (0, 0, 0)
Placed = Sequence[tuple[Surface, Rect]]  # pictures, already scaled and turned, and where they go on the panel


class PlainDisplay:
    in_cabinet = False
    has_system_pointer = False

    def __init__(self, panel: Size) -> None:
        self.fault: str | None = None
        self.pointer: Point | None = None
        self._adjustment = (0, 0, "auto")
        self._upside_down = False
        self._fit = fit(panel)
        self._copies: PictureCache[Surface] = PictureCache()
        self.canvas = Surface(self._fit.canvas, 0, 32)

    def adjust(self, rotation: int, overscan_percent: int, shape: str = "auto") -> None:
        if (rotation, overscan_percent, shape) != self._adjustment:
            self._adjustment = (rotation, overscan_percent, shape)
            self._refit(self._fit.panel)

    def turn_over(self, upside_down: bool) -> None:
        if upside_down != self._upside_down:
            self._upside_down = upside_down
            self._refit(self._fit.panel)

    @property
    def panel_size(self) -> Size:
        return self._fit.panel

    @property
    def mouse_area(self) -> Size:
        return self.panel_size

    def to_canvas(self, point: Point) -> Point:
        return self._fit.on_canvas(point)

    def to_panel(self, area: Rect) -> Rect:
        return self._fit.on_panel(area)

    def present(self, pictures: Sequence[Picture] = ()) -> None:
        """Do nothing: a headless display is drawn only for `snapshot`."""

    def snapshot(self, pictures: Sequence[Picture] = ()) -> Surface:
        panel = Surface(self._fit.panel, 0, 32)
        enlarge(self.canvas, self._place(pictures), self._fit, panel)
        return panel

    def close(self) -> None:
        """Do nothing: a headless display holds no device."""

    def _refit(self, panel: Size) -> None:
        rotation, overscan_percent, shape = self._adjustment
        self._fit = fit(panel, rotation + 180 * self._upside_down, overscan_percent, shape)
        self._copies = PictureCache()
        if self.canvas.size != self._fit.canvas:
            self.canvas = Surface(self._fit.canvas, 0, 32)

    def _place(self, pictures: Sequence[Picture]) -> Placed:
        self._copies.begin_frame()
        areas = ((image, self._fit.on_panel(area)) for image, area in pictures)
        return [(self._copies.get(image, area.size, self._turned_copy), area) for image, area in areas if area]

    def _turned_copy(self, image: Surface, size: Size) -> Surface:
        rotation = self._fit.rotation
        return _turned(smooth_copy(image, size[::-1] if rotation % 180 else size), rotation)


def enlarge(canvas: Surface, pictures: Placed, where: Fit, panel: Surface) -> None:
    """Draw the canvas on a panel of any depth, leaving the margins alone. It is rotated and converted while small."""
    area = where.area
    if not area:
        return
    small = _turned(canvas, where.rotation)
    if (
        area.width < small.width or area.height < small.height
    ) and not pictures:  # dropping whole rows would break the letters
        small = transform.smoothscale(small, area.size)
    if small.get_masks() != panel.get_masks():
        converted = Surface(small.size, 0, panel)
        converted.blit(small)
        small = converted
    if not pictures:
        transform.scale(small, area.size, panel.subsurface(area))
        return
    cover = transform.scale(small, area.size)
    cover.set_colorkey(SEE_THROUGH)
    panel.set_clip(area)
    panel.fill(BLACK)
    panel.blits([*pictures, (cover, area)], False)
    panel.set_clip(None)


def _turned(surface: Surface, rotation: int) -> Surface:
    return transform.rotate(surface, -rotation) if rotation else surface
