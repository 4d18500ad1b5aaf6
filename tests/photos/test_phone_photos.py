"""Photos as phones and cloud albums give them."""

import shutil
import subprocess
import sys
import zipfile

import pillow_heif
import pytest
from PIL import Image, ImageDraw, ImageEnhance, ImageOps

from cabinet.photos import framing, source, worker
from cabinet.photos.importer import import_deck
from cabinet.photos.job import ImportJob
from cabinet.photos.loader import load_photos
from cabinet.photos.report import SkipReason
from cabinet.photos.source import picture_sources, suggested_name
from cabinet.texts import Refusal
from tests.photos.pictures import BLUE, GREEN, RED, YELLOW, album, corners, photo, quarters, save, stored_faces
from tests.photos.test_deck_job import MEASURE

QUICKLY = {"enc_params": {"preset": "ultrafast"}}


def save_ten_bit_heic(image, path):
    samples = bytearray(image.width * image.height * 6)
    samples[1::2] = image.tobytes()
    pillow_heif.from_bytes("RGB;16", image.size, bytes(samples)).save(path, **QUICKLY)


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def test_a_ten_bit_heic_keeps_its_colours(data, stick):
    save_ten_bit_heic(quarters(), stick / "IMG_1.HEIC")
    assert pillow_heif.open_heif(stick / "IMG_1.HEIC").info["bit_depth"] == 10
    import_deck(data, stick, "party")
    assert corners(stored_faces(data)[0]) == [RED, GREEN, BLUE, YELLOW]


def test_an_album_that_is_one_zip_is_imported_like_its_folder(data, stick, tmp_path):
    pictures = [path.read_bytes() for path in sorted(album(tmp_path / "album", range(4)).iterdir())]
    members = {"Oslava/ľ.jpg": pictures[0], "Oslava\\logo.jpg": pictures[1], "../out.jpg": pictures[2]}
    members |= {"__MACOSX/._a.jpg": b"", "Oslava/event.toml": b"", "Oslava/a.MOV": b"", "Oslava/cut.jpg": b"\xff\xd8"}
    report = ImportJob(data, zipped(stick / "album.ZIP", members), "party").result()
    assert report == (
        1,
        False,
        True,
        (("Oslava/a.MOV", SkipReason.SIDECAR_OR_VIDEO), ("Oslava/cut.jpg", SkipReason.DAMAGED)),
    )
    assert list(tmp_path.rglob("out.jpg")) == []


def test_one_spoilt_file_in_a_zip_is_skipped_and_a_cut_off_zip_is_refused(data, stick):
    path = zipped(stick / "a.zip", {file.name: file.read_bytes() for file in sorted(album(stick, [1, 2]).iterdir())})
    whole = path.read_bytes()
    path.write_bytes(whole[:500] + bytes(20) + whole[520:])
    assert import_deck(data, path, "party") == (1, False, False, (("001.jpg", SkipReason.DAMAGED),))
    path.write_bytes(whole[:-100])
    with pytest.raises(Refusal, match="zip is damaged"):
        import_deck(data, path, "party")


def test_a_zip_that_would_swell_is_refused_before_anything_is_unpacked(data, stick, monkeypatch):
    path = zipped(stick / "bomb.zip", {f"{n}.jpg": bytes(1 << 20) for n in range(3)})
    monkeypatch.setattr(source, "HARMLESS_BYTES", 2 << 20)
    with pytest.raises(Refusal, match="would swell"):
        import_deck(data, path, "party")
    assert not data.exists()


def test_a_zip_with_an_endless_list_of_files_is_refused_unlisted(data, stick, monkeypatch):
    path = zipped(stick / "many.zip", {f"{n}.json": b"" for n in range(100)})
    monkeypatch.setattr("cabinet.archives.MAX_DIRECTORY_BYTES", 1000)
    with pytest.raises(Refusal, match="More than 10000 files"):
        import_deck(data, path, "party")


def test_a_menu_is_offered_albums_but_no_other_zips(stick):
    zipped(stick / "Garden party.zip", {"a/1.HEIC": b"", "a/2.avif": b"", "a/2.json": b""})
    zipped(stick / "papers.zip", {"a.pdf": b""})
    zipped(stick / "saved.zip", {"cabinet.db": b"", "decks/a/1.jpg": b""})
    (stick / "cut.zip").write_bytes(b"PK")
    assert [(suggested_name(path), count) for path, count in picture_sources(stick)] == [("Garden party", 2)]


def test_sidecars_and_videos_do_not_count_against_the_limit(data, stick, monkeypatch):
    monkeypatch.setattr(source, "MAX_FILES", 2)
    for name in ("001.jpg.json", "001.AAE", "001.MOV", "logo.xmp"):
        (album(stick, [1, 2]) / name).touch()
    report = import_deck(data, stick, "party")
    assert (report.faces, [reason for _, reason in report.skipped]) == (2, [SkipReason.SIDECAR_OR_VIDEO] * 4)


LIGHT_EDITS = {
    "brighter": lambda image: ImageEnhance.Brightness(image).enhance(1.15),
    "darker": lambda image: ImageEnhance.Brightness(image).enhance(0.8),
    "contrast": lambda image: ImageEnhance.Contrast(image).enhance(1.2),
    "colour": lambda image: ImageEnhance.Color(image).enhance(1.2),
    "shadows": lambda image: image.point(lambda level: 255 * (level / 255) ** 0.8),
    "warmer": lambda image: image.convert("RGB", (1.05, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0.93, 0)),
    "trimmed": lambda image: ImageOps.crop(image, (12, 9)),
}


@pytest.mark.parametrize("edit", LIGHT_EDITS)
def test_a_lightly_edited_copy_is_a_duplicate(data, stick, edit):
    for seed in range(3):
        save(photo(seed, (400, 300)), stick / f"{seed}a.jpg")
        save(LIGHT_EDITS[edit](photo(seed, (400, 300))), stick / f"{seed}b.jpg")
    assert import_deck(data, stick, "party").skipped == tuple((f"{n}b.jpg", SkipReason.DUPLICATE) for n in range(3))


@pytest.mark.parametrize("name", ["IMG_E0001.JPG", "IMG_0001-edited.jpg"])
def test_a_copy_that_the_phone_names_as_edited_is_a_duplicate_however_it_looks(data, stick, name):
    save(photo(1), stick / "IMG_0001.HEIC", **QUICKLY)
    save(photo(1).rotate(90).convert("L"), stick / name)
    save(photo(2), stick / "IMG_0002-edited.jpg")
    assert import_deck(data, stick, "party").skipped == ((name, SkipReason.DUPLICATE),)


def test_flat_art_that_differs_only_in_colour_is_kept_apart(data, stick):
    for shade in (60, 90, 120):
        art = Image.new("RGB", (90, 90), "white")
        ImageDraw.Draw(art).ellipse((10, 10, 80, 80), (shade, shade, 200))
        save(art, stick / f"{shade}.png")
    assert import_deck(data, stick, "party").faces == 3


@pytest.mark.parametrize(("ink", "beside_it"), [((10, 10, 40), (*framing.PAPER, 255)), (YELLOW, (0, 0, 0, 0))])
def test_a_transparent_logo_stays_so_and_is_outlined_if_it_is_dark(ink, beside_it):
    art = Image.new("RGBA", (744, 200))
    for left in (0, 644):
        art.paste((*ink, 255), (left, 0, left + 100, 200))
    logo = framing.as_logo(art)
    assert [logo.getpixel((x, 112)) for x in (60, 114)] == [(*ink, 255), beside_it]
    assert [logo.getpixel(place)[3] for place in ((0, 0), (384, 112))] == [0, 0]


@pytest.mark.parametrize(("free_mib", "limit_mib"), [(250, 250), (3000, 336), (10, 96)])
def test_an_import_asks_for_no_more_memory_than_is_free(tmp_path, monkeypatch, free_mib, limit_mib):
    (tmp_path / "meminfo").write_text(f"MemFree:  1000 kB\nMemAvailable:   {free_mib << 10} kB\n")
    monkeypatch.setattr(worker, "MEMORY_INFO", tmp_path / "meminfo")
    assert worker.heap_limit_bytes() == limit_mib << 20


SHORT_OF_MEMORY = """
import re, resource, sys
from pathlib import Path
from cabinet.photos.importer import import_deck
room = int(re.search(r"VmData:\\s*(\\d+)", Path("/proc/self/status").read_text())[1]) * 1024 + (int(sys.argv[3]) << 20)
resource.setrlimit(resource.RLIMIT_DATA, (room, room))
print(*{reason.name for _, reason in import_deck(Path(sys.argv[1]), Path(sys.argv[2]), "party").skipped})
"""


@pytest.mark.long
def test_lack_of_memory_is_never_called_damage(data, stick):
    large = photo(1, (4000, 3000))
    for name, options in {"a.jpg": {"progressive": True}, "b.heic": QUICKLY, "c.avif": {"speed": 10}}.items():
        save(large, stick / name, **options)
    save(large, stick / "d.webp", method=0)
    save_ten_bit_heic(large, stick / "e.heic")
    reasons = set()
    for room_mib in range(20, 140, 8):
        command = [sys.executable, "-c", SHORT_OF_MEMORY, data, stick, str(room_mib)]
        reasons.update(subprocess.check_output(command, text=True).split())
    assert reasons - {"DUPLICATE"} == {"TOO_MUCH_MEMORY"}


@pytest.mark.long
def test_a_zip_of_the_largest_phone_photos_imports_in_under_320_mib(data, stick, tmp_path):
    save(photo(1, (16320, 12240)), stick / "200 MP.jpg")
    save(photo(2, (16382, 3628)), stick / "panorama.jpg")
    save(photo(3, (16382, 3628)), stick / "panorama.heic", tile_size=512, **QUICKLY)
    save(photo(4, (5712, 4284)), stick / "24 MP.heic", tile_size=512, **QUICKLY)
    save_ten_bit_heic(photo(5, (5712, 4284)), stick / "24 MP in 10 bits.heic")
    save(photo(6, (5712, 4284)), stick / "24 MP.avif", speed=10)
    save(photo(7, (5712, 4284)), stick / "24 MP.png", compress_level=1)
    packed = shutil.make_archive(tmp_path / "album", "zip", stick)
    peak_mib = int(subprocess.check_output([sys.executable, "-c", MEASURE, data, packed, "party"]))
    print(f"peak {peak_mib} MiB")
    assert len(load_photos(data, "party").faces) == 7
    assert peak_mib < 320
