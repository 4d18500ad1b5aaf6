"""From a file of any kind to a small upright picture in sRGB, without ever holding a large one twice."""

import errno
import io
import stat
import warnings
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import BinaryIO

from PIL import ExifTags, Image, JpegImagePlugin, UnidentifiedImageError

from cabinet.decks.report import Reason, Unusable
from cabinet.decks.source import HEIC_SUFFIXES, PICTURE_SUFFIXES

MOST_BYTES = 80 << 20
# A little over 50 and 12 million, since a camera sold as either has a little more.
MOST_JPEG_PIXELS = 52_000_000
MOST_OTHER_PIXELS = 12_600_000
MOST_PROGRESSIVE_BYTES = 200 << 20
WORKING_PIXELS = 768  # along the short side: twice a face, which leaves the last, careful resize something to do
MOST_WORKING_PIXELS = 2048  # along the long side
WEBP_HEADER_BYTES = 30
STRIP_ROWS = 64  # of the reduced picture

_HEIC_BRANDS = {b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1"}
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def decode(path: Path) -> Image.Image:
    """RGB or RGBA. Raises Unusable for the file's own faults, and OSError for those of the disk that it is on."""
    facts = path.stat()
    if stat.S_ISDIR(facts.st_mode):
        raise Unusable(Reason.UNREADABLE)
    if not stat.S_ISREG(facts.st_mode):
        raise Unusable(Reason.UNSUPPORTED)
    suffix = path.suffix.lower()
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        if facts.st_size > MOST_BYTES:
            raise Unusable(Reason.TOO_MANY_BYTES if suffix in PICTURE_SUFFIXES else Reason.UNSUPPORTED)
        try:
            return _decode(file, suffix)
        except Unusable:
            raise
        except Exception as fault:  # a damaged file can make a decoder raise nearly anything
            if isinstance(fault, OSError) and fault.errno not in (None, errno.EINVAL):
                raise
            reason = _reason_for(fault, file, suffix)
    raise Unusable(reason)  # out here, so that no traceback keeps the large picture alive


def _reason_for(fault: Exception, file: BinaryIO, suffix: str) -> Reason:
    if isinstance(fault, Image.DecompressionBombError):
        return Reason.TOO_MANY_PIXELS
    if isinstance(fault, MemoryError):
        return Reason.TOO_MUCH_MEMORY
    if not isinstance(fault, UnidentifiedImageError):
        return Reason.DAMAGED
    file.seek(8)
    if (suffix in HEIC_SUFFIXES or file.read(4) in _HEIC_BRANDS) and not _heic_formats():
        return Reason.HEIC
    return Reason.DAMAGED if suffix in PICTURE_SUFFIXES | HEIC_SUFFIXES else Reason.UNSUPPORTED


@cache
def _heic_formats() -> tuple[str, ...]:
    try:
        import pillow_heif
    except ImportError:
        return ()
    pillow_heif.register_heif_opener()
    return ("HEIF",)


def _decode(file: BinaryIO, suffix: str) -> Image.Image:
    # The content decides, since files are often misnamed. But a camera's raw file passes for a TIFF of its thumbnail.
    formats = ("JPEG", "PNG", "WEBP", "GIF", "BMP", *(("TIFF",) if suffix in PICTURE_SUFFIXES else ()))
    if _webp_pixels(file.read(WEBP_HEADER_BYTES)) > MOST_OTHER_PIXELS:
        raise Unusable(Reason.TOO_MANY_PIXELS)
    with Image.open(file, formats=(*formats, *_heic_formats())) as image:
        _check_size(image)
        image.draft(None, (WORKING_PIXELS, WORKING_PIXELS))  # a JPEG is then decoded at down to an eighth
        small = _in_srgb(_reduced(_loaded(image)), image.info.get("icc_profile"))
        turn = _turn_for(image)
    return small if turn is None else small.transpose(turn)


def _webp_pixels(header: bytes) -> int:
    """0 for any other format. Merely to open a WebP, Pillow sets aside memory for all of it, twice."""

    def bits(byte: int, skip: int, count: int) -> int:
        return int.from_bytes(header[byte:], "little") >> skip & (1 << count) - 1

    return {
        b"WEBPVP8 ": bits(26, 0, 14) * bits(28, 0, 14),
        b"WEBPVP8L": (bits(21, 0, 14) + 1) * (bits(21, 14, 14) + 1),
        b"WEBPVP8X": (bits(24, 0, 24) + 1) * (bits(27, 0, 24) + 1),
    }.get(header[8:16], 0)


def _check_size(image: Image.Image) -> None:
    pixels = image.width * image.height
    if not isinstance(image, JpegImagePlugin.JpegImageFile):
        if pixels > MOST_OTHER_PIXELS:
            raise Unusable(Reason.TOO_MANY_PIXELS)
    elif pixels > MOST_JPEG_PIXELS:
        raise Unusable(Reason.TOO_MANY_PIXELS)
    elif image.info.get("progressive"):
        # Its decoder keeps two bytes for every sample of the whole picture, however small the result.
        samples = [across * down for _, across, down, _ in image.layer]
        if 2 * pixels * sum(samples) // max(samples) > MOST_PROGRESSIVE_BYTES:
            raise Unusable(Reason.TOO_MUCH_MEMORY)


def _loaded(image: Image.Image) -> Image.Image:
    # `load` holds a WebP four times over, and its decoder alone three. Should Pillow hide that, `load` still works.
    if image.format == "WEBP" and (decoder := getattr(image, "_decoder", None)):
        layout = "RGBA" if image.mode == "RGBA" else "RGBX"
        return Image.frombuffer(layout, image.size, decoder.get_next()[0], "raw", layout, 0, 1)
    image.load()
    return image


def _reduced(image: Image.Image) -> Image.Image:
    """A strip at a time, since converting the whole would take as much memory again."""
    width, height = image.size
    factor = max(1, min(width, height) // WORKING_PIXELS, -(-max(width, height) // MOST_WORKING_PIXELS))
    mode = "CMYK" if image.mode == "CMYK" else "RGBA" if image.has_transparency_data else "RGB"
    small = Image.new(mode, (-(-width // factor), -(-height // factor)))
    for row in range(0, small.height, STRIP_ROWS):
        strip = image.crop((0, row * factor, width, min(height, (row + STRIP_ROWS) * factor)))
        if strip.mode.startswith("I"):  # sixteen-bit grey, which `convert` alone would clip to white
            strip = strip.convert("I").point(lambda level: level / 257).convert("L")
        small.paste(strip.convert(mode).reduce(factor), (0, row))
    return small


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        with suppress(Exception):  # a profile that cannot be used is no reason to lose the picture
            from PIL import ImageCms

            own, srgb = ImageCms.ImageCmsProfile(io.BytesIO(profile)), ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(image, own, srgb, outputMode=mode) or image
    return image if image.mode == mode else image.convert(mode)


def _turn_for(image: Image.Image) -> Image.Transpose | None:
    with suppress(Exception):  # nor is scrambled EXIF
        return _UPRIGHT.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    return None
