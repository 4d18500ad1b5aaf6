"""One picture at a time, as people really bring them."""

import random
import struct
import zlib

import pytest
from PIL import ExifTags, Image, ImageCms, PngImagePlugin

from cabinet.photos import decoding, framing, source
from cabinet.photos.importer import import_deck
from cabinet.photos.loader import load_photos
from cabinet.photos.report import SkipReason, Unusable
from cabinet.ui.palette import NIGHT
from tests.photos.pictures import (
    BLUE,
    GREEN,
    RED,
    WHITE,
    YELLOW,
    colour_at,
    corners,
    everything_in,
    photo,
    quarters,
    save,
    stored_faces,
)

UPRIGHT = [RED, GREEN, BLUE, YELLOW]
# How a camera stores the upright picture under each orientation, written out from the EXIF standard's table.
AS_STORED = {1: "0123", 2: "1032", 3: "3210", 4: "2301", 5: "0213", 6: "1302", 7: "3120", 8: "2031"}


def only_face(data, stick):
    assert import_deck(data, stick, "party").skipped == ()
    [face] = stored_faces(data)
    return face


def decode(path):
    with path.open("rb") as file:
        return decoding.decode(file)


def reason_for(path):
    with pytest.raises(Unusable) as caught:
        decode(path)
    return caught.value.reason


def claim_jpeg_size(path, width, height):
    content = bytearray(path.read_bytes())
    frame = max(content.find(b"\xff\xc0\x00\x11"), content.find(b"\xff\xc2\x00\x11"))
    struct.pack_into(">HH", content, frame + 5, height, width)
    path.write_bytes(content)
    return path


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "tif", "avif", "heic"])
@pytest.mark.parametrize("orientation", AS_STORED)
def test_all_eight_exif_orientations_come_out_upright(data, stick, orientation, suffix):
    stored = Image.new("RGB", (2, 2))
    stored.putdata([UPRIGHT[int(corner)] for corner in AS_STORED[orientation]])
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    path = save(stored.resize((60, 40), Image.Resampling.NEAREST), stick / f"a.{suffix}", exif=exif.tobytes())
    assert corners(decode(path)) == UPRIGHT


@pytest.mark.parametrize(
    ("name", "mode", "options"),
    [
        ("print.jpg", "CMYK", {}),
        ("slow.jpeg", "RGB", {"progressive": True}),
        ("palette.png", "P", {}),
        ("opaque.png", "RGBA", {}),
        ("web.webp", "RGB", {}),
        ("old.gif", "P", {}),
        ("older.bmp", "RGB", {}),
        ("scan.tiff", "CMYK", {}),
        ("Svadba/Ľubica și Ștefan.JPG", "RGB", {}),
        ("misnamed.jpg", "RGB", {"format": "PNG"}),
        ("no suffix", "RGB", {"format": "JPEG"}),
        ("scrambled exif.jpg", "RGB", {"exif": b"Exif\0\0MM\0*\xff\xff\xff\xff"}),
        ("scrambled profile.jpg", "RGB", {"icc_profile": b"nonsense"}),
        ("profile.png", "RGBA", {"icc_profile": ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_kind_of_picture_keeps_its_colours(data, stick, name, mode, options):
    save(quarters().convert(mode, palette=Image.Palette.ADAPTIVE), stick / name, **options)
    assert corners(only_face(data, stick)) == UPRIGHT


def test_sixteen_bit_grey_is_not_burnt_white(data, stick):
    save(Image.new("I;16", (40, 40), 0x4000), stick / "grey.png")
    assert only_face(data, stick).getpixel((9, 9)) == pytest.approx((64, 64, 64), abs=2)


def test_a_photo_is_cropped_to_fill_and_not_squeezed(data, stick):
    wide = Image.new("RGB", (300, 100), RED)
    wide.paste(quarters((100, 100)), (100, 0))
    save(wide, stick / "wide.png")
    face = only_face(data, stick)
    assert face.size == (384, 384) and corners(face) == UPRIGHT


@pytest.mark.parametrize(
    ("name", "ground"),
    [
        ("acme.png", (0, 0, 0, 0)),
        ("acme.webp", (0, 0, 0, 0)),
        ("acme.bmp", (*WHITE, 255)),
        ("Logos/acme.png", (*RED, 255)),
    ],
)
def test_a_logo_on_a_card_is_fitted_whole(data, stick, name, ground):
    logo = Image.new("RGBA", (400, 100), ground)
    logo.paste(BLUE, (0 if "Logos" in name else 5, 5, 60, 95))
    logo.paste(GREEN, (340, 5, 395, 95))
    save(logo, stick / name)
    face = only_face(data, stick)
    assert (colour_at(face, 0.12, 0.5), colour_at(face, 0.88, 0.5)) == (BLUE, GREEN)
    assert corners(face) == [WHITE] * 4


def test_a_white_logo_on_transparency_gets_a_dark_ground(data, stick):
    logo = Image.new("P", (90, 90), 0)
    logo.putpalette([0, 0, 0, *WHITE])
    logo.paste(1, (30, 30, 60, 60))
    save(logo, stick / "white.png", transparency=0)
    face = only_face(data, stick)
    assert colour_at(face, 0.5, 0.5) == WHITE
    assert face.getpixel((5, 5)) == pytest.approx(NIGHT, abs=3)


def test_files_named_back_and_logo_are_the_card_back_and_the_logo(data, stick):
    save(quarters(), stick / "Back.JPG")
    save(quarters((400, 100)), stick / "LOGO.png")
    save(photo(1), stick / "old" / "logo.png")
    save(photo(2), stick / "back garden.jpg")
    assert import_deck(data, stick, "party") == (1, True, True, (("old/logo.png", SkipReason.SECOND_LOGO),))
    photos = load_photos(data, "party")
    assert (len(photos.faces), photos.back.size, photos.logo.size) == (1, (384, 384), (768, 192))


@pytest.mark.parametrize("size", [(1, 1), (1, 9000), (9000, 1)])
@pytest.mark.parametrize("colour", [(*RED, 255), (*RED, 100), (0, 0, 0, 0)])
def test_the_oddest_shapes_still_make_a_face_and_a_logo(stick, size, colour):
    picture = decode(save(Image.new("RGBA", size, colour), stick / "odd.png"))
    assert framing.as_face(picture, called_logo=False).size == (384, 384)
    assert max(framing.as_logo(picture).size) <= 768


def test_location_and_comments_are_not_copied(data, stick):
    exif = Image.Exif()
    exif[ExifTags.Base.ImageDescription] = "SECRET"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "SECRET"
    notes = PngImagePlugin.PngInfo()
    notes.add_text("comment", "SECRET")
    save(photo(1), stick / "SECRET.jpg", exif=exif, comment="SECRET", xmp=b"SECRET")
    save(photo(2), stick / "logo.png", exif=exif, pnginfo=notes)
    assert import_deck(data, stick, "party")[:3] == (1, False, True)
    assert all(content.count(b"SECRET") >= 3 for content in everything_in(stick).values())
    assert not any(b"SECRET" in content or b"Exif" in content for content in everything_in(data).values())


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "avif", "heic"])
def test_a_cut_off_picture_is_damaged(stick, suffix):
    path = save(photo(1, (300, 200)), stick / f"cut.{suffix}")
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    assert reason_for(path) == SkipReason.DAMAGED


@pytest.mark.parametrize("side", [5200, 60_000])
def test_too_many_pixels_are_refused_from_the_header_alone(stick, side):
    path = save(photo(1), stick / "bomb.png")
    content = bytearray(path.read_bytes())
    struct.pack_into(">II", content, 16, side, side)
    struct.pack_into(">I", content, 29, zlib.crc32(content[12:29]))
    path.write_bytes(content)
    assert reason_for(path) == SkipReason.TOO_MANY_PIXELS
    assert reason_for(claim_jpeg_size(save(photo(1), stick / "bomb.jpg"), 14600, 14600)) == SkipReason.TOO_MANY_PIXELS


@pytest.mark.parametrize(("mode", "lossless"), [("RGB", False), ("RGB", True), ("RGBA", False)])
def test_a_webp_with_too_many_pixels_is_never_opened(stick, monkeypatch, mode, lossless):
    path = save(Image.new(mode, (300, 200)), stick / "a.webp", lossless=lossless)
    monkeypatch.setattr(decoding, "MAX_OTHER_PIXELS", 300 * 200)
    assert decode(path).size == (300, 200)
    monkeypatch.setattr(decoding, "MAX_OTHER_PIXELS", 300 * 200 - 1)
    monkeypatch.delattr(Image, "open")
    assert reason_for(path) == SkipReason.TOO_MANY_PIXELS


def test_a_progressive_jpeg_that_would_not_fit_in_memory_is_refused_from_its_header(stick):
    path = save(photo(1), stick / "print.jpg", progressive=True, subsampling=0)
    assert reason_for(claim_jpeg_size(path, 8160, 6144)) == SkipReason.TOO_MUCH_MEMORY


def test_a_file_past_the_limit_on_bytes_is_refused_unread(data, stick):
    with save(photo(1), stick / "huge.jpg").open("r+b") as file:
        file.truncate(source.MAX_FILE_BYTES + 1)
    assert import_deck(data, stick, "party").skipped == (("huge.jpg", SkipReason.TOO_MANY_BYTES),)


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "gif", "bmp", "tif", "avif", "heic"])
def test_a_scrambled_file_gives_a_picture_or_a_reason(stick, suffix):
    path = save(photo(1, (24, 18)), stick / f"a.{suffix}")
    whole, chance, outcomes = path.read_bytes(), random.Random(6), set()
    for _ in range(60):
        content = bytearray(whole)
        for _ in range(3):
            content[chance.randrange(min(len(content), chance.choice([40, 200, 9999])))] = chance.randrange(256)
        path.write_bytes(content)
        try:
            assert decode(path).mode in ("RGB", "RGBA")
        except Unusable as unusable:
            outcomes.add(unusable.reason)
    assert SkipReason.DAMAGED in outcomes
