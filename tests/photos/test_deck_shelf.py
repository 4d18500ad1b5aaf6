"""Names, and decks read back from the shelf."""

import json
import random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from cabinet.photos import loader
from cabinet.photos.importer import import_deck
from cabinet.photos.index import read_index
from cabinet.photos.loader import load_photos
from cabinet.photos.shelf import checked_name, deck_folder, deck_names, remove_deck
from cabinet.texts import Refusal
from cabinet.ui.photos import Photos
from tests.photos.pictures import album, everything_in, photo, save

AWKWARD_NAMES = ["..", ".", "../../out", "/etc/x", "a\\b", "100%", "%2E", "-rf", "Anna / Ľubo", "🎉" * 40]


@given(name=st.text(st.sampled_from("./\\%\0\n\udc80aľ🎉 ") | st.characters(), max_size=300))
@example(name="")
@example(name="..")
def test_no_name_becomes_a_path_outside_the_shelf(tmp_path_factory, name):
    data = tmp_path_factory.getbasetemp().resolve()
    folder = deck_folder(data, name)
    assert folder.resolve().parent == data / "decks"
    assert len(folder.name.encode()) <= 255


def test_awkward_names_are_kept_apart_and_listed_as_given(data, stick):
    album(stick, [1])
    for name in AWKWARD_NAMES:
        import_deck(data, stick, name)
    assert sorted(deck_names(data)) == sorted(AWKWARD_NAMES)
    assert sorted(path.name for path in data.parent.iterdir()) == ["data", "stick"]


def test_a_name_is_the_same_however_its_accents_were_typed(data):
    assert deck_folder(data, "Nunta\u0306") == deck_folder(data, "Nuntă")
    assert checked_name(" Nunta\u0306 ") == "Nuntă"


@pytest.mark.parametrize("name", ["", "  ", "builtin", "BuiltIn", "x" * 41, "two\nlines", "nul\0"])
def test_an_empty_long_or_reserved_name_is_refused(name):
    with pytest.raises(Refusal):
        checked_name(name)


def test_removing_a_deck_takes_its_pictures_and_nothing_else(data, stick):
    import_deck(data, album(stick, [1]), "keep")
    kept = everything_in(data)
    import_deck(data, album(stick, [2]), "party")
    (data / "decks" / "link").symlink_to(stick)
    for name in ("party", "never there", "", "..", ".", "link"):
        remove_deck(data, name)
    assert everything_in(data) == kept
    assert len(everything_in(stick)) == 2


@pytest.mark.parametrize("name", ["builtin", "never there", "../..", "\0"])
def test_a_missing_deck_has_no_photos(data, name):
    assert load_photos(data, name) == Photos()


def test_a_damaged_deck_gives_what_is_left(data, stick):
    save(photo(9), album(stick, [1, 2, 3]) / "back.png")
    import_deck(data, stick, "party")
    folder = deck_folder(data, "party")
    gone, cut, _ = (folder / face for face in read_index(folder).faces)
    gone.unlink()
    cut.write_bytes(cut.read_bytes()[:-500])
    photos = load_photos(data, "party")
    assert len(photos.faces) == 1 and photos.back


def test_a_scrambled_index_never_raises_or_reaches_outside_its_folder(data, stick):
    import_deck(data, album(stick, [1]), "party")
    index = deck_folder(data, "party") / "deck.json"
    whole, chance = index.read_bytes(), random.Random(2)
    outside = json.dumps({"version": 1, "faces": [str(stick / "001.jpg"), 7, [], None], "logo": {}}).encode()
    for content in (b"", b"[" * 60_000, b"null", outside, whole.replace(b'"version": 1', b'"version": 2')):
        index.write_bytes(content)
        assert load_photos(data, "party") == Photos()
    for _ in range(100):
        at = chance.randrange(len(whole))
        index.write_bytes(whole[:at] + chance.randbytes(1) + whole[at + 1 :])
        assert len(load_photos(data, "party").faces) <= 1


def test_the_faces_of_a_very_large_deck_are_loaded_smaller(data, stick, monkeypatch):
    import_deck(data, album(stick, [1, 2]), "party")
    monkeypatch.setattr(loader, "MAX_FACE_PIXELS", 2 * 100 * 100)
    assert [face.size for face in load_photos(data, "party").faces] == [(100, 100)] * 2
