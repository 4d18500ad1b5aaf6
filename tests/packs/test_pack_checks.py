"""What a pack may hold, and how one is refused."""

import json
import os
import stat
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from cabinet.errors import BadInput
from cabinet.packs import shelf
from cabinet.packs.shelf import add_pack, read_packs
from cabinet.packs.text_checks import built_in_english, built_in_languages, check_texts
from cabinet.texts import catalogue
from tests.installed import GAMES
from tests.packs.making import CZECH, MAZE, TITLE, folder_of, silence, tree, zip_of

FACES = "sprites/matching_faces.txt"


def refusal(tmp_path, source):
    """Add a pack that must be refused, and check that nothing was written anywhere."""
    before = tree(tmp_path)
    with pytest.raises(BadInput) as refused:
        add_pack(tmp_path / "data", source, GAMES)
    assert tree(tmp_path) == before
    return str(refused.value)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("pack.toml", "# mine\ntitle = Anchor\n", "line 2: Invalid value"),
        ("pack.toml", '\n\ntitel = "Anchor"\n', "line 3: 'titel' is not known here; did you mean title?"),
        ("pack.toml", "format = 2\nnovelty = 1\n", "line 1: this cabinet reads format 1"),
        ("pack.toml", '[colours]\n# edge = "red"\npanel = "navy"\nedge = "#12"\n', "line 4: edge must be a colour"),
        ("pack.toml", 'title = "錨"', "line 1: title has characters that the font lacks"),
        ("pack.toml", '\nname = "builtin"', "line 2: the pack needs another name"),
        ("pack.toml", '\ntitle = "Kotva č"'.encode("cp1250"), "line 2: this is not UTF-8"),
        ("hook.py", "print()", "a pack cannot hold this file"),
        ("sprites/controls.txt", "@ a\nw", f"only {FACES}"),
        (FACES, "@ one\nww\nw?\n", "line 3: '?' is not a colour"),
        ("mazes/one.txt", MAZE.replace("#o", "#x", 1), "line 8, column 2: 'x' is not a sign"),
        ("sounds/coins.wav", silence(), "did you mean coin.wav?"),
        ("sounds/coin.wav", silence()[:-9], "it is damaged"),
        ("sounds/coin.wav", b"ID3", "16-bit PCM"),
        ("sounds/coin.wav", silence(31), "may last 30 seconds"),
        ("logo.png", b"\x89PNG\r\n\x1a\n cut", "amaged"),
        ("texts/cs.toml", '[select]\nheading = "Hra"', "a new language needs name"),
        ("texts/en.toml", '[title]\nname = "\u200d"', "line 2: title.name is empty"),
        ("texts/en.toml", '[intro]\nwait = "x"\n[select]\nheading = 3', "line 4: heading must be a text"),
        ("texts/en.toml", f'select.heading = "{"a" * 49}"', "at most 48 characters"),
        ("texts/en.toml", '[language]\nletters = "abc"', "capital letters"),
        ("texts/en.toml", '[store]\ncsv_separator = "ab"', 'must be "," or ";"'),
        ("texts/en.toml", "#" * 300_000, "256 kB each"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_fault_is_named_with_its_file_line_and_cause(tmp_path, name, content, cause):
    words = refusal(tmp_path, folder_of(tmp_path / "pack", {name: content}))
    assert words.startswith(name) and cause in words


@pytest.mark.parametrize("field", ["{n.__class__}", "{n:999999999}", "{n[0]}", "{n!r}", "{n:{n}}", "{}", "{m}", "{n"])
def test_only_the_english_texts_plain_fields_may_stand_in_braces(tmp_path, field):
    pack = folder_of(tmp_path / "pack", {"texts/cs.toml": CZECH.replace("{n}", field)})
    assert refusal(tmp_path, pack).startswith("texts/cs.toml line 6: credits.held has")


@pytest.mark.long
def test_the_cabinets_own_translations_would_pass_as_a_pack(tmp_path):
    english = built_in_english()
    for language in built_in_languages():
        lines = (f'"{key}" = {json.dumps(text, ensure_ascii=False)}' for key, text in catalogue(language).items())
        (path := tmp_path / "texts.toml").write_text("\n".join(lines), encoding="utf-8")
        assert len(check_texts(path, language, english)) == len(catalogue(language))


@pytest.mark.parametrize("name", ["../out.txt", "texts/../../out.txt", "/tmp/out.txt", "C:\\out.txt", "..\\out.txt"])
def test_a_zips_path_cannot_lead_out_of_the_pack(tmp_path, name):
    assert "leads out of the pack" in refusal(tmp_path, zip_of(tmp_path / "a.zip", {"pack.toml": TITLE, name: "x"}))


@pytest.mark.parametrize("name", ["mazes/con.txt", "mazes/a:b.txt", "mazes/a\nb.txt"])
def test_a_name_that_windows_would_misread_is_refused(tmp_path, name):
    assert "plain name" in refusal(tmp_path, zip_of(tmp_path / "a.zip", {"pack.toml": TITLE, name: MAZE}))


def test_links_and_pipes_are_refused(tmp_path):
    link = zipfile.ZipInfo("readme.txt")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    assert "no links" in refusal(tmp_path, zip_of(tmp_path / "a.zip", {"pack.toml": TITLE, link: "../secret"}))
    (folder_of(tmp_path / "linked", {}) / "texts").symlink_to(tmp_path / "elsewhere")
    os.mkfifo(folder_of(tmp_path / "piped", {}) / "readme.txt")
    assert all("no links" in refusal(tmp_path, tmp_path / name) for name in ("linked", "piped"))


def test_a_swelling_zip_is_refused_before_anything_is_unpacked(tmp_path):
    pack = zip_of(tmp_path / "a.zip", {"pack.toml": TITLE, "sounds/coin.wav": bytes(33 << 20)})
    assert "limit of 32 MB" in refusal(tmp_path, pack)
    assert not (tmp_path / "data").exists()


def test_a_zip_that_lies_about_a_size_or_is_cut_off_is_refused(tmp_path):
    with zipfile.ZipFile(pack := tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("pack.toml", TITLE + " " * 1_000_000)
        archive.getinfo("pack.toml").file_size = 40
    assert refusal(tmp_path, pack).startswith("pack.toml: it is damaged")
    pack.write_bytes(pack.read_bytes()[:-30])
    assert refusal(tmp_path, pack) == "a.zip: it is not a zip, or it is damaged"


def test_too_many_files_two_of_one_name_and_no_manifest_are_refused(tmp_path):
    many = {f"mazes/{number}.txt": "" for number in range(401)}
    assert "at most 400 files" in refusal(tmp_path, zip_of(tmp_path / "a.zip", many))
    twice = {"pack.toml": TITLE, "mazes/A.txt": MAZE, "mazes/a.txt": MAZE}
    assert "keep only one" in refusal(tmp_path, zip_of(tmp_path / "a.zip", twice))
    assert "every pack needs this file" in refusal(tmp_path, zip_of(tmp_path / "a.zip", {"mazes/a.txt": MAZE}))


def test_a_pack_may_not_fill_the_card(tmp_path, monkeypatch):
    monkeypatch.setattr("cabinet.files.free_bytes", lambda folder: shelf.SPARE_BYTES)
    assert "too little room" in refusal(tmp_path, folder_of(tmp_path / "pack", {}))


def test_a_pack_is_read_as_windows_and_a_mac_save_it(tmp_path):
    def notepad(text):
        return text.replace("\n", "\r\n").encode("utf-8-sig")

    members = {
        "Kotva č. 2/Pack.TOML": notepad('Title = "The Anchor"\n[Colors]\nHeading = "#F80"\n'),
        "Kotva č. 2\\Mazes\\Quay.TXT": notepad(MAZE),
        "Kotva č. 2/Texts/CS.toml": CZECH.encode("utf-16"),
        "Kotva č. 2/Sounds/Coin.WAV": silence(),
        "Kotva č. 2/.DS_Store": "",
        "Kotva č. 2/Sounds/Thumbs.db": "",
        "__MACOSX/Kotva č. 2/._Pack.TOML": "",
    }
    pack = add_pack(tmp_path, zip_of(tmp_path / "download (1).zip", members), GAMES)
    assert (pack.name, pack.look.name, pack.look.colours.heading) == ("kotva-c-2", "The Anchor", (255, 136, 0))
    assert sorted(pack.files) == ["mazes/quay.txt", "pack.toml", "sounds/coin.wav", "texts/cs.toml"]
    assert [(stored.fault, stored.languages) for stored in read_packs(tmp_path, GAMES)] == [(None, ("cs",))]


@pytest.mark.long
def test_a_phones_photo_becomes_a_small_upright_backdrop(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (2000, 1000), "white").save(folder_of(tmp_path / "pack", {}) / "Background.JPG", exif=exif)
    assert add_pack(tmp_path / "data", tmp_path / "pack", GAMES).look.backdrop.size == (480, 960)


def test_a_language_written_for_the_first_release_is_taken():
    """So a key must keep its fields: a text that needs other fields gets a new key."""
    released = Path(__file__).with_name("fixtures") / "language-1.0.0.toml"
    assert "name.player" in check_texts(released, released.name, built_in_english())
