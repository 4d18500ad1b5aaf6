"""Enlarges the canvas on the GPU: it is uploaded as a texture, which the renderer scales and rotates.

Only this file uses pygame._sdl2, whose interface pygame calls experimental. Its errors are RuntimeErrors.
"""

from collections.abc import Sequence

import pygame
from pygame import Rect, Surface
from pygame._sdl2 import video

from hardware.display.fit import Fit, Size
from hardware.display.picture_cache import PictureCache, smooth_copy
from hardware.ports import SEE_THROUGH, Picture

OPAQUE_BLACK = (0, 0, 0, 255)
CLEAR = (0, 0, 0, 0)


class GpuPainter:
    def __init__(self, window: pygame.Window, renderer_name: str | None = None) -> None:
        names = [driver.name for driver in video.get_drivers()]
        if renderer_name and renderer_name not in names:
            raise pygame.error(f"SDL has no {renderer_name} renderer")
        self._renderer = video.Renderer(window, names.index(renderer_name) if renderer_name else -1, vsync=True)
        self._renderer.draw_color = OPAQUE_BLACK
        self._pictures: PictureCache[video.Texture] = PictureCache()
        self._fit: Fit | None = None

    def paint(self, canvas: Surface, pictures: Sequence[Picture], where: Fit) -> None:
        if where != self._fit:
            self._prepare(where)
        self._renderer.clear()
        self._pictures.begin_frame()
        for image, area in pictures:
            if on_panel := where.on_panel(area):
                size = _texture_size(image.size, area.height * where.scale)
                self._draw(self._pictures.get(image, size, self._upload), on_panel, where.rotation)
        self._texture.blend_mode = pygame.BLENDMODE_BLEND if pictures else pygame.BLENDMODE_NONE
        if pictures:
            self._staging.fill(CLEAR)
            canvas.set_colorkey(SEE_THROUGH)
        self._staging.blit(canvas)
        canvas.set_colorkey(None)
        self._texture.update(self._staging)
        self._draw(self._texture, self._area, where.rotation)
        if pictures:  # one that slides off the canvas must not show in the margins
            for margin in _margins(self._area, where.panel):
                self._renderer.fill_rect(margin)

    def show(self) -> None:
        self._renderer.present()

    def _prepare(self, where: Fit) -> None:
        quality = video.SCALEQUALITY_NEAREST if where.scale >= 1 else video.SCALEQUALITY_LINEAR
        self._texture = video.Texture(self._renderer, where.canvas, 32, streaming=True, scale_quality=quality)
        self._staging = Surface(where.canvas, pygame.SRCALPHA, 32)
        self._fit, self._area = where, where.area

    def _upload(self, image: Surface, size: Size) -> video.Texture:
        texture = video.Texture(self._renderer, size, 32, static=True, scale_quality=video.SCALEQUALITY_LINEAR)
        pixels = Surface(size, pygame.SRCALPHA, 32)
        pixels.blit(image if size == image.size else smooth_copy(image, size))
        texture.update(pixels)
        texture.blend_mode = pygame.BLENDMODE_BLEND
        return texture

    @staticmethod
    def _draw(texture: video.Texture, area: Rect, rotation: int) -> None:
        # Turned about a corner, not the middle, which may fall between two pixels.
        corner = (area.topleft, area.topright, area.bottomright, area.bottomleft)[rotation // 90]
        size = area.size[::-1] if rotation % 180 else area.size
        texture.draw(dstrect=Rect(corner, size), angle=rotation, origin=(0, 0))


def _texture_size(size: Size, shown_height: float) -> Size:
    """Halve a picture until the GPU's filter, which looks at four pixels, misses none.

    Width is left out of it so that a card turning over keeps one texture.
    """
    width, height = size
    while height >= 2 * max(shown_height, 1):
        width, height = max(width // 2, 1), height // 2
    return width, height


def _margins(area: Rect, panel: Size) -> list[Rect]:
    width, height = panel
    sides = (
        Rect(0, 0, width, area.top),
        Rect(0, area.bottom, width, height - area.bottom),
        Rect(0, 0, area.left, height),
        Rect(area.right, 0, width - area.right, height),
    )
    return [side for side in sides if side]
