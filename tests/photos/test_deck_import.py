"""Whole folders: what is taken, what is left, and what happens when it goes wrong midway."""

import errno
import os
import shutil

import pytest
from PIL import ImageDraw

from cabinet.photos import importer, source
from cabinet.photos.draft import open_draft
from cabinet.photos.importer import import_deck
from cabinet.photos.loader import load_photos
from cabinet.photos.report import SkipReason
from cabinet.photos.shelf import deck_folder, deck_names
from cabinet.photos.source import picture_sources, suggested_name
from cabinet.texts import Refusal, catalogue, languages
from tests.photos.pictures import album, everything_in, photo, save


def refusal_of(*arguments):
    with pytest.raises(Refusal) as caught:
        import_deck(*arguments)
    return caught.value.key.removeprefix("decks.refused.")


@pytest.fixture
def old_deck(data, tmp_path):
    import_deck(data, album(tmp_path / "old", [1, 2]), "party")
    return everything_in(data)


def test_clutter_is_passed_over_and_bad_files_sink_nothing(data, stick):
    album(stick / "DCIM" / "100CANON", [1, 2])
    for clutter in ("._001.jpg", "Thumbs.db", ".DS_Store", "__MACOSX/a.jpg", ".Trashes/b.jpg", "$RECYCLE.BIN/c.jpg"):
        save(photo(9), stick / clutter, format="JPEG")
    (stick / "empty.jpg").touch()
    (stick / "guests.txt").write_text("Anna")
    (stick / os.fsdecode(b"caf\xe9\n.doc")).write_text("menu")
    (stick / "gone.jpg").symlink_to("nowhere")
    (stick / "loop").symlink_to(stick)
    os.mkfifo(stick / "pipe.jpg")
    report = import_deck(data, stick, "party")
    assert (report.faces, report.missing(8), report.missing(2)) == (2, 6, 0)
    assert dict(report.skipped) == {
        "empty.jpg": SkipReason.DAMAGED,
        "guests.txt": SkipReason.UNSUPPORTED,
        "caf? .doc": SkipReason.UNSUPPORTED,
        "gone.jpg": SkipReason.UNREADABLE,
        "loop": SkipReason.UNREADABLE,
        "pipe.jpg": SkipReason.UNSUPPORTED,
    }


def test_copies_are_dropped_even_when_resized_or_saved_again(data, stick):
    original = photo(1, (1200, 900))
    shutil.copy(save(original, stick / "cake.jpg"), stick / "cake (1).jpg")
    save(original.resize((320, 240)), stick / "chat" / "small.jpg", quality=50)
    save(original, stick / "chat" / "web.webp")
    ImageDraw.Draw(original).ellipse((550, 400, 650, 500), "white")
    save(original, stick / "cake with a candle.jpg")
    report = import_deck(data, stick, "party")
    assert report.faces == 2
    assert dict(report.skipped) == dict.fromkeys(
        ["cake (1).jpg", "chat/small.jpg", "chat/web.webp"], SkipReason.DUPLICATE
    )


def test_a_full_deck_takes_no_more_faces_but_still_its_logo(data, stick, monkeypatch):
    monkeypatch.setattr(importer, "MAX_FACES", 2)
    save(photo(9), album(stick, [1, 2, 3]) / "logo.png")
    assert import_deck(data, stick, "party") == (2, False, True, (("003.jpg", SkipReason.DECK_FULL),))


def test_too_many_files_are_refused_before_anything_is_written(data, stick):
    for number in range(source.MAX_FILES + 1):
        (stick / f"{number}.jpg").touch()
    assert refusal_of(data, stick, "party") == "too_many_files"
    assert not data.exists()


def test_an_endless_tree_of_folders_is_refused_too(data, stick, monkeypatch):
    monkeypatch.setattr(source, "MAX_ENTRIES", 5)
    stick.joinpath(*"abcdefg").mkdir(parents=True)
    assert refusal_of(data, stick, "party") == "too_many_files"


def test_the_cabinets_own_copies_are_not_imported_again(stick):
    for _ in range(2):
        assert import_deck(stick / "data", album(stick, [1]), "party") == (1, False, False, ())


def test_a_new_deck_replaces_the_old_one_and_leaves_nothing_of_it(data, stick, old_deck):
    import_deck(data, album(stick, [2, 3, 4]), "party")
    assert len(load_photos(data, "party").faces) == 3
    assert len(everything_in(data)) == 4


def test_a_folder_with_nothing_usable_leaves_the_old_deck(data, stick, old_deck):
    (stick / "notes.txt").write_text("oops")
    assert import_deck(data, stick, "party").empty
    assert import_deck(data, stick, "other").empty
    assert everything_in(data) == old_deck
    assert [path.name for path in (data / "decks").glob("[!.]*")] == ["party"]


@pytest.mark.parametrize("mount_point_stays", [False, True])
def test_pulling_the_stick_midway_leaves_the_old_deck_whole(data, stick, old_deck, mount_point_stays):
    def pull(progress):
        if progress.done == 2:
            shutil.rmtree(stick)
            if mount_point_stays:
                stick.mkdir()

    assert refusal_of(data, album(stick, [2, 3, 4, 5]), "party", pull) == "pulled"
    assert everything_in(data) == old_deck


@pytest.mark.parametrize("pulled", [False, True])
def test_a_read_error_is_one_bad_file_unless_the_stick_then_goes(data, stick, old_deck, monkeypatch, pulled):
    def decode(file, named_as_picture, real=importer.decode):
        if file.name.endswith("005.jpg"):
            raise OSError(errno.EIO, "Input/output error")
        return real(file)

    monkeypatch.setattr(importer, "decode", decode)
    monkeypatch.setattr(importer.time, "sleep", lambda seconds: pulled and shutil.rmtree(stick))
    album(stick, [4, 5])
    if pulled:
        assert refusal_of(data, stick, "party") == "pulled"
        assert everything_in(data) == old_deck
    else:
        assert import_deck(data, stick, "party").skipped == (("005.jpg", SkipReason.UNREADABLE),)


def test_a_power_cut_at_any_write_leaves_the_old_deck_or_the_new_one(data, stick, old_deck, tmp_path, monkeypatch):
    cuts = []
    monkeypatch.setattr(os, "fsync", lambda handle: cuts.append(shutil.copytree(data, tmp_path / f"cut{len(cuts)}")))
    import_deck(data, album(stick, [2, 3, 4]), "party")
    assert [len(load_photos(cut, "party").faces) for cut in cuts] == [2] * 7 + [3] * 3


@pytest.mark.parametrize("left", [".deck.json.unfinished", "unfinished"])
def test_what_a_power_cut_left_is_no_deck_and_goes_with_the_next_import(data, stick, left):
    album(stick, [1])
    import_deck(data, stick, "cut short")
    (deck_folder(data, "cut short") / "deck.json").rename(deck_folder(data, "cut short") / left)
    assert deck_names(data) == []
    import_deck(data, stick, "party")
    assert not deck_folder(data, "cut short").exists()


@pytest.mark.parametrize("good_writes", range(7))
def test_a_full_disk_is_named_and_leaves_the_old_deck(data, stick, old_deck, monkeypatch, good_writes):
    writes = iter(range(good_writes))

    def fsync(handle):
        if next(writes, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(Refusal, match="No space left"):
        import_deck(data, album(stick, [2, 3, 4]), "party")
    assert everything_in(data) == old_deck


def test_a_sync_that_fails_after_the_swap_leaves_the_new_deck_whole(data, stick, old_deck, monkeypatch):
    def fsync(handle):
        if len(load_photos(data, "party").faces) == 3:
            raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(os, "fsync", fsync)
    assert refusal_of(data, album(stick, [2, 3, 4]), "party") == "cannot_store"
    assert len(load_photos(data, "party").faces) == 3


def test_only_one_import_runs_at_a_time(data, stick):
    with open_draft(data, "first"):
        assert refusal_of(data, album(stick, [1]), "second") == "busy"


def test_a_menu_is_offered_the_folders_that_hold_pictures(stick):
    album(stick / "Svadba" / "Obrad" / "deep", [1, 2])
    album(stick / "Zoo", [3])
    save(photo(4), stick / "Papers" / "._scan.jpg")
    offered = [(suggested_name(folder), pictures) for folder, pictures in picture_sources(stick)]
    assert offered == [("stick", 3), ("Svadba", 2), ("Obrad", 2), ("Zoo", 1)]
    assert suggested_name(stick / "Builtin") == "USB"


@pytest.mark.parametrize("language", languages())
def test_every_reason_is_worded_in_every_language(language):
    assert set(SkipReason) == {key for key in catalogue(language) if key.startswith("decks.skipped.")}
