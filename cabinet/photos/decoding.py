"""Decoding a picture file of any kind to a small upright picture in sRGB, within a small Pi's memory.

A picture's header is checked against the limits before any pixel is decoded. The large picture is then shrunk a strip
at a time, straight from the decoder's own buffer where there is one, since a copy would take as much memory again.
"""

import errno
import io
import os
import re
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

import pillow_heif
from PIL import AvifImagePlugin, ExifTags, Image, ImageCms, JpegImagePlugin, UnidentifiedImageError

from cabinet.photos.report import SkipReason, Unusable

# Each is a little over a round number, since a camera sold as 12 or 200 megapixels has a little more.
MAX_PIXELS = {"JPEG": 210_000_000, "HEIF": 64_000_000, "AVIF": 26_000_000, "PNG": 26_000_000}
MAX_OTHER_PIXELS = 12_600_000
MAX_DECODER_BYTES = 280 << 20
WORKING_PIXELS = 768  # along the short side: twice a face, which leaves the last, careful resize something to do
MAX_WORKING_PIXELS = 2048  # along the long side
STRIP_PIXELS = 1 << 19
_HEADER_BYTES = 32
# The peak of each decoder, by measurement. Those not named hold the picture once, at four bytes a pixel.
_BYTES_PER_PIXEL = {"AVIF": 7.5, "WEBP": 12, "TIFF": 8}
_HEIF_BYTES_PER_PIXEL, _DEEP_HEIF_BYTES_PER_PIXEL = 4.5, 7.5  # at 8 bits; at 10 or 12
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

Image.MAX_IMAGE_PIXELS = MAX_PIXELS["JPEG"] // 2  # Pillow refuses twice this
pillow_heif.options.DECODE_THREADS = AvifImagePlugin.DEFAULT_MAX_THREADS = 1  # the other cores are the cabinet's

_Strips = Callable[[int, int], Image.Image]  # gives the rows from one up to another


def decode(file: IO[bytes], named_as_picture: bool = True) -> Image.Image:
    """Return an RGB or RGBA picture. Raises Unusable for the file's own faults, and OSError for those of its disk."""
    with warnings.catch_warnings(action="ignore"):
        try:
            return _decode(file, named_as_picture)
        except Unusable:
            raise
        except Exception as fault:  # a damaged file can make a decoder raise nearly anything
            if isinstance(fault, OSError) and fault.errno not in (None, errno.EINVAL, errno.ENOMEM):
                raise
            reason = _reason_for(fault, named_as_picture)
    raise Unusable(reason)  # out here, so that no traceback keeps the large picture alive


def _reason_for(fault: Exception, named_as_picture: bool) -> SkipReason:
    if isinstance(fault, Image.DecompressionBombError):
        return SkipReason.TOO_MANY_PIXELS
    if isinstance(fault, UnidentifiedImageError):
        return SkipReason.DAMAGED if named_as_picture else SkipReason.UNSUPPORTED
    if isinstance(fault, MemoryError) or re.search("memory|alloc", str(fault), re.IGNORECASE):
        return SkipReason.TOO_MUCH_MEMORY
    return SkipReason.DAMAGED


def _decode(file: IO[bytes], named_as_picture: bool) -> Image.Image:
    header, file_bytes = file.read(_HEADER_BYTES), file.seek(0, os.SEEK_END)
    file.seek(0)
    if b"avi" not in header and pillow_heif.is_supported(header):
        return _decode_heif(file, file_bytes)
    if pixels := _webp_pixels(header):
        _check("WEBP", pixels, pixels * _BYTES_PER_PIXEL["WEBP"])
    # The content decides, since files are often misnamed. But a camera's raw file passes for a TIFF of its thumbnail.
    formats = ("JPEG", "PNG", "WEBP", "AVIF", "GIF", "BMP", *(("TIFF",) if named_as_picture else ()))
    with Image.open(file, formats=formats) as image:
        kind, pixels = str(image.format), image.width * image.height
        if isinstance(image, JpegImagePlugin.JpegImageFile):
            _prepare_jpeg(image)
        elif kind != "WEBP":
            _check(kind, pixels, pixels * _BYTES_PER_PIXEL.get(kind, 4))
        strips = _strips_of(image)
        small = _in_srgb(_reduced(image.size, strips), image.info.get("icc_profile"))
        turn = _turn_for(image)
    return small if turn is None else small.transpose(turn)


def _decode_heif(file: IO[bytes], file_bytes: int) -> Image.Image:
    """Decode an iPhone's photo. libheif turns it upright by itself, so its EXIF orientation must not be applied."""
    heif = pillow_heif.open_heif(file, convert_hdr_to_8bit=True, remove_stride=False)
    pixels = heif.size[0] * heif.size[1]
    per_pixel = _DEEP_HEIF_BYTES_PER_PIXEL if heif.info["bit_depth"] > 8 else _HEIF_BYTES_PER_PIXEL
    _check("HEIF", pixels, pixels * per_pixel + file_bytes)
    data = heif.data  # decoding can change the size
    small = _reduced(heif.size, _strips_of_buffer(data, heif.mode, heif.size[0], heif.stride))
    return _in_srgb(small, heif.info.get("icc_profile"))


def _prepare_jpeg(image: JpegImagePlugin.JpegImageFile) -> None:
    """Check a JPEG's size, and have it decoded at down to an eighth."""
    pixels, factor = image.width * image.height, _factor_for(image.size)
    image.draft(None, (max(1, image.width // factor), max(1, image.height // factor)))
    needed_bytes = 4 * image.width * image.height
    if image.info.get("progressive"):  # its decoder keeps two bytes for every sample, however small the result
        samples = [across * down for _, across, down, _ in image.layer]
        needed_bytes += 2 * pixels * sum(samples) // max(samples)
    _check("JPEG", pixels, needed_bytes)


def _check(kind: str, pixels: int, needed_bytes: float) -> None:
    if pixels > MAX_PIXELS.get(kind, MAX_OTHER_PIXELS):
        raise Unusable(SkipReason.TOO_MANY_PIXELS)
    if needed_bytes > MAX_DECODER_BYTES:
        raise Unusable(SkipReason.TOO_MUCH_MEMORY)
    # Decoders report a lack of memory as broken data, or crash. Asking for it first raises a plain MemoryError.
    bytes(int(needed_bytes))


def _webp_pixels(header: bytes) -> int:
    """Read a WebP's size, or 0 for another format. Merely to open a WebP, Pillow sets aside memory for it twice."""

    def bits(byte: int, skip: int, count: int) -> int:
        return int.from_bytes(header[byte:], "little") >> skip & (1 << count) - 1

    return {
        b"WEBPVP8 ": bits(26, 0, 14) * bits(28, 0, 14),
        b"WEBPVP8L": (bits(21, 0, 14) + 1) * (bits(21, 14, 14) + 1),
        b"WEBPVP8X": (bits(24, 0, 24) + 1) * (bits(27, 0, 24) + 1),
    }.get(header[8:16], 0)


def _strips_of(image: Image.Image) -> _Strips:
    # For these two formats `load` copies the decoder's buffer. Should Pillow hide the decoder, `load` still works.
    decoder: Any = getattr(image, "_decoder", None)
    if decoder and image.format == "WEBP":
        layout = "RGBA" if image.mode == "RGBA" else "RGBX"
        return _strips_of_buffer(decoder.get_next()[0], layout, image.width, 4 * image.width)
    if decoder and image.format == "AVIF":
        return _strips_of_buffer(decoder.get_frame(0)[0], image.mode, image.width, len(image.mode) * image.width)
    image.load()
    return lambda top, bottom: image.crop((0, top, image.width, bottom))


def _strips_of_buffer(data: bytes, mode: str, width: int, stride: int) -> _Strips:
    def strip(top: int, bottom: int) -> Image.Image:
        rows = bytes(memoryview(data)[top * stride : bottom * stride])
        return Image.frombytes(mode, (width, bottom - top), rows, "raw", mode, stride)

    return strip


def _factor_for(size: tuple[int, int]) -> int:
    return max(1, min(size) // WORKING_PIXELS, -(-max(size) // MAX_WORKING_PIXELS))


def _reduced(size: tuple[int, int], strips: _Strips) -> Image.Image:
    """Shrink a picture to about the working size, a strip at a time."""
    (width, height), factor, sample = size, _factor_for(size), strips(0, 1)
    mode = "CMYK" if sample.mode == "CMYK" else "RGBA" if sample.has_transparency_data else "RGB"
    small = Image.new(mode, (-(-width // factor), -(-height // factor)))
    rows = max(1, STRIP_PIXELS // (width * factor))  # of the small picture
    for row in range(0, small.height, rows):
        strip = strips(row * factor, min(height, (row + rows) * factor))
        if strip.mode.startswith("I"):  # sixteen-bit grey, which `convert` alone would clip to white
            strip = strip.convert("I").point(lambda level: level / 257).convert("L")
        small.paste(strip.convert(mode).reduce(factor), (0, row))
    return small


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        with suppress(Exception):  # a profile that cannot be used is no reason to lose the picture
            own, srgb = ImageCms.ImageCmsProfile(io.BytesIO(profile)), ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(image, own, srgb, outputMode=mode) or image
    return image if image.mode == mode else image.convert(mode)


def _turn_for(image: Image.Image) -> Image.Transpose | None:
    with suppress(Exception):  # scrambled EXIF is no reason to lose the picture
        return _UPRIGHT.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    return None
