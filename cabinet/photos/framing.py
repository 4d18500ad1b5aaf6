"""Putting a picture on a card: a photo is cropped to fill it, and a logo is fitted whole.

A logo is a picture with transparency, one on a plain ground, or one that is called a logo.
"""

import io

from PIL import Image, ImageChops, ImageFilter, ImageOps, ImageStat

from cabinet.ui.palette import NIGHT, Colour

FACE_PIXELS = 384  # the largest card, on a 1080p panel
LOGO_PIXELS = (768, 384)
LOGO_MARGIN = 0.06  # of its size, on each side
JPEG_QUALITY = 92

PAPER: Colour = (255, 255, 255)
PALE_LEVEL = 215  # art that is lighter than this would vanish on paper
DARK_LEVEL = 70  # art that is darker than this would vanish on a backdrop, which is always dark
MAX_DARK_EDGE_SHARE = 0.1
OUTLINE_PIXELS = 6
OPAQUE_LEVEL = 250
PLAIN_LEVELS = 12  # how far a plain ground may stray, as it does in a JPEG


def as_face(picture: Image.Image, called_logo: bool) -> Image.Image:
    """Make a card's square face of a picture."""
    picture, ground = _flattened(picture)
    ground = ground or _plain_ground(picture) or (PAPER if called_logo else None)
    if ground is None:
        # A little above the middle, where the heads are.
        return ImageOps.fit(picture, (FACE_PIXELS, FACE_PIXELS), Image.Resampling.LANCZOS, centering=(0.5, 0.35))
    side = max(min(picture.size), _content_side(picture, ground) * (1 + 2 * LOGO_MARGIN))
    return _centred(picture, FACE_PIXELS / side, (FACE_PIXELS, FACE_PIXELS), ground)


def as_logo(picture: Image.Image) -> Image.Image:
    """Size a logo in its own proportions. Transparency is kept, and dark art gets a light outline."""
    if not _has_transparency(picture):
        scale = min(room / side for room, side in zip(LOGO_PIXELS, picture.size, strict=True))
        return picture.convert("RGB").resize(_scaled(*picture.size, scale), Image.Resampling.LANCZOS)
    picture = picture.crop(picture.getchannel("A").getbbox())
    margin = 2 * OUTLINE_PIXELS
    scale = min((room - 2 * margin) / side for room, side in zip(LOGO_PIXELS, picture.size, strict=True))
    art = ImageOps.expand(picture.resize(_scaled(*picture.size, scale), Image.Resampling.LANCZOS), margin)
    if not _has_dark_edge(art):
        return art
    outline = Image.new("RGBA", art.size, PAPER)
    spread = art.getchannel("A").filter(ImageFilter.GaussianBlur(OUTLINE_PIXELS / 2))
    outline.putalpha(spread.point(lambda level: min(255, max(0, level - 4) * 24)))
    return Image.alpha_composite(outline, art)


def encode(picture: Image.Image) -> bytes:
    """Encode the pixels alone as a JPEG, with no place, date, camera or comment. Transparency needs a PNG."""
    if picture.mode == "RGBA":
        return encode_png(picture)
    bare, file = Image.frombytes("RGB", picture.size, picture.tobytes()), io.BytesIO()
    bare.save(file, "JPEG", quality=JPEG_QUALITY, subsampling=0)
    return file.getvalue()


def encode_png(picture: Image.Image) -> bytes:
    """Encode the pixels alone as a PNG."""
    bare, file = Image.frombytes(picture.mode, picture.size, picture.tobytes()), io.BytesIO()
    bare.save(file, "PNG")
    return file.getvalue()


def _has_transparency(picture: Image.Image) -> bool:
    return picture.mode == "RGBA" and any(picture.getchannel("A").histogram()[:OPAQUE_LEVEL])


def _has_dark_edge(art: Image.Image) -> bool:
    """Say whether enough of the art's outline is so dark that it would vanish on a backdrop."""
    alpha = art.getchannel("A")
    edge = ImageChops.subtract(alpha, alpha.filter(ImageFilter.MinFilter(5)))
    dark = art.convert("L").point(lambda level: 255 * (level < DARK_LEVEL))
    return edge.getbbox() is not None and ImageStat.Stat(dark, edge).mean[0] > 255 * MAX_DARK_EDGE_SHARE


def _flattened(picture: Image.Image) -> tuple[Image.Image, Colour | None]:
    """Return the picture without transparency, and the colour that took its place if it had any."""
    if not _has_transparency(picture):
        return picture.convert("RGB"), None
    alpha = picture.getchannel("A")
    pale = alpha.getbbox() and ImageStat.Stat(picture.convert("L"), alpha).mean[0] > PALE_LEVEL
    ground = NIGHT if pale else PAPER
    flat = Image.new("RGB", picture.size, ground)
    flat.paste(picture, mask=alpha)
    return flat, ground


def _plain_ground(picture: Image.Image) -> Colour | None:
    """Return the colour of the picture's edge, if that is the same all the way round."""
    red, green, blue = picture.crop((0, 0, 1, 1)).tobytes()
    left, top, right, bottom = _content(picture, (red, green, blue)) or (1, 1, 0, 0)
    clear_of_edge = left > 0 and top > 0 and right < picture.width and bottom < picture.height
    return (red, green, blue) if clear_of_edge else None


def _content(picture: Image.Image, ground: Colour) -> tuple[int, int, int, int] | None:
    difference = ImageChops.difference(picture, Image.new("RGB", picture.size, ground))
    return difference.point(lambda level: 255 * (level > PLAIN_LEVELS)).getbbox()


def _content_side(picture: Image.Image, ground: Colour) -> int:
    """Return the side of the smallest centred square that holds all but the ground."""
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
