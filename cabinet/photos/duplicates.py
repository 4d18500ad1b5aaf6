"""Finding copies of a picture, since two faces that look the same but do not match seem a fault of the game.

Faces are compared as thumbnails. Any picture may have been resized or saved again. A photo may also have had its light
or colour adjusted, or its edges trimmed. Flat art gets no such allowance: its colour may be all that tells it apart.
"""

import re
from bisect import bisect_left
from itertools import accumulate
from pathlib import PurePosixPath
from typing import NamedTuple

from PIL import Image, ImageChops, ImageStat

THUMBNAIL_PIXELS = 32
TRIMS = (0, 0.015, 0.03, 0.045)  # of the side, off each edge
# How far two thumbnails may differ, in levels of 255: on average, and at the worst pixel.
RESAVED_LEVELS = (2.5, 20)
EDITED_LIGHT_LEVELS = (4.0, 26)  # after matching their tones
EDITED_COLOUR_LEVELS = (12.0, 40)
MAX_EXPOSURE_LEVELS = 45
MIN_PHOTO_TONES = 40  # different levels of light in the thumbnail
MAX_PHOTO_GROUND = 0.4  # the share of it that may have one level
MAX_LAYOUT_CHANGES = 14  # of 64 bits

# What Google Photos and iPhones call the edited copy of IMG_1234.
_EDITED_NAME = re.compile(r"-(edited|upravené|editat[ăe]?)$|(?<=^img_)e(?=\d+$)")


class _Thumbnail(NamedTuple):
    image: Image.Image  # in RGB
    bands: tuple[Image.Image, ...]  # light, then two of colour
    darker_pixels: list[int]  # for each level of light, how many are at most that
    mean_light: float
    layout: int  # a bit for each cell of an 8 x 8 grid: whether it is in the lighter half
    is_photo: bool


class SeenFaces:
    """The faces that a deck has taken so far."""

    def __init__(self) -> None:
        self._thumbnails: list[list[_Thumbnail]] = []
        self._edited_by_name: dict[tuple[PurePosixPath, str], bool] = {}

    def add(self, face: Image.Image, name: PurePosixPath) -> bool:
        """Remember a face and return True, unless it is a copy of one already here."""
        stem, marks = _EDITED_NAME.subn("", name.stem.casefold())
        if self._edited_by_name.get((name.parent, stem)) == (not marks):  # however much it was edited
            return False
        trimmed = [_thumbnail(face, trim) for trim in TRIMS]
        if any(_is_copy(trimmed, other) for other in self._thumbnails):
            return False
        self._thumbnails.append(trimmed)
        self._edited_by_name[name.parent, stem] = bool(marks)
        return True


def _thumbnail(face: Image.Image, trim: float) -> _Thumbnail:
    near, far = face.width * trim, face.width * (1 - trim)
    image = face.resize((THUMBNAIL_PIXELS, THUMBNAIL_PIXELS), Image.Resampling.BILINEAR, (near, near, far, far))
    bands = image.convert("YCbCr").split()
    tones, cells = bands[0].histogram(), bands[0].resize((8, 8), Image.Resampling.BOX).tobytes()
    median = sorted(cells)[len(cells) // 2]
    layout = sum(1 << place for place, cell in enumerate(cells) if cell > median)
    is_photo = sum(map(bool, tones)) >= MIN_PHOTO_TONES and max(tones) <= MAX_PHOTO_GROUND * sum(tones)
    return _Thumbnail(image, bands, list(accumulate(tones)), ImageStat.Stat(bands[0]).mean[0], layout, is_photo)


def _is_copy(ones: list[_Thumbnail], others: list[_Thumbnail]) -> bool:
    one, other = ones[0], others[0]
    if abs(one.mean_light - other.mean_light) <= RESAVED_LEVELS[0] and _close(one.image, other.image, RESAVED_LEVELS):
        return True
    pairs = [*((one, trimmed) for trimmed in others), *((trimmed, other) for trimmed in ones[1:])]
    return one.is_photo and other.is_photo and any(_is_edit(*pair) for pair in pairs)


def _is_edit(one: _Thumbnail, other: _Thumbnail) -> bool:
    darker, lighter = (one, other) if one.mean_light < other.mean_light else (other, one)  # highlights burn out
    return (
        (one.layout ^ other.layout).bit_count() <= MAX_LAYOUT_CHANGES
        and lighter.mean_light - darker.mean_light <= MAX_EXPOSURE_LEVELS
        and all(_close(one.bands[band], other.bands[band], EDITED_COLOUR_LEVELS) for band in (1, 2))
        and _close(_with_tones_of(darker, lighter), lighter.bands[0], EDITED_LIGHT_LEVELS)
    )


def _with_tones_of(one: _Thumbnail, other: _Thumbnail) -> Image.Image:
    """Return the light of one thumbnail, adjusted to have the other's histogram."""
    return one.bands[0].point([bisect_left(other.darker_pixels, count) for count in one.darker_pixels])


def _close(one: Image.Image, other: Image.Image, levels: tuple[float, int]) -> bool:
    difference = ImageChops.difference(one, other)
    return max(difference.tobytes()) <= levels[1] and max(ImageStat.Stat(difference).mean) <= levels[0]
