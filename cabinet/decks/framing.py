"""Putting a picture on a card: a photo is cropped to fill it, and a logo is fitted whole.

A logo is a picture with transparency, one on a plain ground, or one that is called a logo.
"""

import io

from PIL import Image, ImageChops, ImageOps, ImageStat

from cabinet.ui.palette import NIGHT, Colour

FACE_PIXELS = 384  # the largest card, on a 1080p panel
LOGO_PIXELS = (768, 384)
LOGO_MARGIN = 0.06  # of its size, on each side
JPEG_QUALITY = 92

PAPER: Colour = (255, 255, 255)
PALE_LEVEL = 215  # art that is lighter than this would vanish on paper
OPAQUE_LEVEL = 250
PLAIN_LEVELS = 12  # how far a plain ground may stray, as it does in a JPEG

LIKENESS_PIXELS = 32
ALIKE_MOST_LEVELS = 20
ALIKE_MEAN_LEVELS = 2.5


def as_face(picture: Image.Image, called_logo: bool) -> Image.Image:
    picture, ground = _flattened(picture)
    ground = ground or _plain_ground(picture) or (PAPER if called_logo else None)
    if ground is None:
        # A little above the middle, where the heads are.
        return ImageOps.fit(picture, (FACE_PIXELS, FACE_PIXELS), Image.Resampling.LANCZOS, centering=(0.5, 0.35))
    side = max(min(picture.size), _reach(picture, ground) * (1 + 2 * LOGO_MARGIN))
    return _centred(picture, FACE_PIXELS / side, (FACE_PIXELS, FACE_PIXELS), ground)


def as_logo(picture: Image.Image) -> Image.Image:
    """In its own proportions. One with transparency gets a margin, since its ground will show as a plate."""
    picture, ground = _flattened(picture)
    margin = 2 * LOGO_MARGIN * min(picture.size) if ground else 0
    width, height = picture.width + margin, picture.height + margin
    scale = min(LOGO_PIXELS[0] / width, LOGO_PIXELS[1] / height)
    return _centred(picture, scale, _scaled(width, height, scale), ground or PAPER)


def encode(picture: Image.Image) -> bytes:
    """Pixels alone: no place, date, camera or comment goes with them."""
    bare, file = Image.frombytes("RGB", picture.size, picture.tobytes()), io.BytesIO()
    bare.save(file, "JPEG", quality=JPEG_QUALITY, subsampling=0)
    return file.getvalue()


def likeness(face: Image.Image) -> Image.Image:
    """What is left of a face at a glance, which a resized or re-saved copy shares."""
    return face.resize((LIKENESS_PIXELS, LIKENESS_PIXELS), Image.Resampling.BILINEAR)


def alike(one: Image.Image, other: Image.Image) -> bool:
    difference = ImageChops.difference(one, other)
    if max(difference.tobytes()) > ALIKE_MOST_LEVELS:
        return False
    return max(ImageStat.Stat(difference).mean) <= ALIKE_MEAN_LEVELS


def _flattened(picture: Image.Image) -> tuple[Image.Image, Colour | None]:
    """Without transparency, and the ground that took its place if it had any."""
    if picture.mode != "RGBA":
        return picture, None
    alpha = picture.getchannel("A")
    if not any(alpha.histogram()[:OPAQUE_LEVEL]):
        return picture.convert("RGB"), None
    pale = alpha.getbbox() and ImageStat.Stat(picture.convert("L"), alpha).mean[0] > PALE_LEVEL
    ground = NIGHT if pale else PAPER
    flat = Image.new("RGB", picture.size, ground)
    flat.paste(picture, mask=alpha)
    return flat, ground


def _plain_ground(picture: Image.Image) -> Colour | None:
    """The colour of its edge, if that is the same all the way round."""
    red, green, blue = picture.crop((0, 0, 1, 1)).tobytes()
    left, top, right, bottom = _content(picture, (red, green, blue)) or (1, 1, 0, 0)
    clear_of_edge = left > 0 and top > 0 and right < picture.width and bottom < picture.height
    return (red, green, blue) if clear_of_edge else None


def _content(picture: Image.Image, ground: Colour) -> tuple[int, int, int, int] | None:
    difference = ImageChops.difference(picture, Image.new("RGB", picture.size, ground))
    return difference.point(lambda level: 255 * (level > PLAIN_LEVELS)).getbbox()


def _reach(picture: Image.Image, ground: Colour) -> int:
    """The side of the smallest square about its middle that holds all but the ground."""
    content = _content(picture, ground)
    if content is None:
        return 0
    return max(abs(2 * edge - size) for edge, size in zip(content, picture.size * 2, strict=True))


def _scaled(width: float, height: float, scale: float) -> tuple[int, int]:
    return max(1, round(width * scale)), max(1, round(height * scale))


def _centred(picture: Image.Image, scale: float, size: tuple[int, int], ground: Colour) -> Image.Image:
    # Only what will show is resized: a thin strip enlarged whole would be enormous.
    width, height = min(picture.width, size[0] / scale), min(picture.height, size[1] / scale)
    left, top = (picture.width - width) / 2, (picture.height - height) / 2
    shown = (left, top, picture.width - left, picture.height - top)
    part = picture.resize(_scaled(width, height, scale), Image.Resampling.LANCZOS, shown)
    framed = Image.new("RGB", size, ground)
    framed.paste(part, ((size[0] - part.width) // 2, (size[1] - part.height) // 2))
    return framed
