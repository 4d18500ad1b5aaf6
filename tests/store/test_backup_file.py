import hashlib
import io
import json
import os
import random
import shutil
import subprocess
import sys
import unicodedata
import zipfile
from pathlib import Path

import pytest

from cabinet.store.backup import auto_backups
from cabinet.store.db import schema
from cabinet.texts import Refusal
from cabinet.tools.bench.filler import fill_with_plays
from tests.store.visit import Bar, contents, full_disk, photo, run_sql


def resealed(content):
    return bytes(content[:-64]) + hashlib.sha256(content[:-64]).hexdigest().encode()


def repacked(backup, members, version=b"0002"):
    with zipfile.ZipFile(backup) as old, io.BytesIO() as stream:
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as new:
            members = {name: old.read(name) for name in old.namelist() if name != "manifest.json"} | members
            digests = {name: hashlib.sha256(content).hexdigest() for name, content in members.items()}
            for name, content in (members | {"manifest.json": json.dumps({"format": 2, "sha256": digests})}).items():
                new.writestr(name, content)
            new.comment = old.comment.replace(b" 0002 ", b" %s " % version)
        return resealed(stream.getvalue())


def refusal_of(bar, file, content):
    file.write_bytes(content)
    before = contents(bar.folder)
    with pytest.raises(Refusal) as refusal:
        bar.do(bar.restore, file)
    assert contents(bar.folder) == before
    return refusal.value.key.removeprefix("store.")


def test_a_backup_changed_or_cut_off_anywhere_is_refused_before_anything_changes(bar, backup):
    whole, dice = backup.read_bytes(), random.Random(3)
    for place in (0, 10, len(whole) - 1, len(whole) - 70, *(dice.randrange(len(whole)) for _ in range(30))):
        flipped = whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :]
        assert refusal_of(bar, backup, flipped) == "backup_damaged"
        assert refusal_of(bar, backup, whole[:place]) in ("backup_damaged", "not_a_backup")


@pytest.mark.parametrize("rounds", [40, pytest.param(2000, marks=pytest.mark.long)])
def test_fuzzed_backups_with_a_good_seal_are_restored_or_refused_and_never_raise(bar, backup, rounds):
    whole, dice, refused = backup.read_bytes(), random.Random(4), 0
    with zipfile.ZipFile(backup) as archive:
        database = archive.read("cabinet.db")
    fuzzed = backup.with_name("fuzzed.zip")
    for turn in range(rounds):
        content = bytearray(database if turn % 2 else whole)
        for _ in range(dice.randint(1, 4)):
            page_end = dice.randrange(1, len(database) // schema.PAGE_BYTES + 1) * schema.PAGE_BYTES
            content[(page_end if turn % 2 else 0) - dice.randrange(-20, 400) - 21] ^= dice.randrange(1, 256)
        fuzzed.write_bytes(repacked(backup, {"cabinet.db": bytes(content)}) if turn % 2 else resealed(content))
        try:
            bar.do(bar.restore, fuzzed)
        except Refusal:
            refused += 1
        assert (bar.books.lifetime.cents, bar.takes_money, bar.alert_names()) == (150, True, [])
    assert refused > rounds // 4


@pytest.mark.parametrize(
    "name",
    ["../outside", "packs/../../outside", "packs/a\\..\\..\\b", "/outside", "decks/x", "packs", "backups/auto-9.db"],
)
def test_a_backup_cannot_put_a_file_anywhere_but_where_backups_hold_them(bar, backup, name):
    assert refusal_of(bar, backup, repacked(backup, {name: b"x"})) == "backup_damaged"
    assert not (bar.folder.parent / "outside").exists()


def test_a_backup_that_unpacks_past_the_limit_is_refused_unread(bar, backup, monkeypatch):
    monkeypatch.setattr("cabinet.store.backup.contents.MAX_BYTES", 1 << 20)
    assert refusal_of(bar, backup, repacked(backup, {"decks/a/b": bytes(2 << 20)})) == "backup_damaged"


@pytest.mark.parametrize(
    ("statement", "key"),
    [
        ("PRAGMA user_version = 99", "backup_newer"),
        ("CREATE TRIGGER x AFTER UPDATE ON state BEGIN DELETE FROM days; END", "backup_damaged"),
    ],
)
def test_a_backup_whose_database_is_not_this_versions_is_refused(bar, backup, tmp_path, statement, key):
    with zipfile.ZipFile(backup) as archive:
        database = Path(archive.extract("cabinet.db", tmp_path))
    run_sql(database, statement)
    assert refusal_of(bar, backup, repacked(backup, {"cabinet.db": database.read_bytes()})) == key


def test_a_backup_in_a_later_format_is_refused_as_newer(bar, backup):
    assert refusal_of(bar, backup, repacked(backup, {}, version=b"0003")) == "backup_newer"


def test_a_full_stick_is_refused_and_keeps_its_older_backup(bar, backup):
    before = backup.read_bytes()
    with full_disk(500), pytest.raises(Refusal, match="full"):
        bar.do(bar.back_up, backup)
    assert backup.read_bytes() == before
    assert sorted(path.name for path in backup.parent.iterdir()) == ["backup.zip", "data"]


def test_a_cabinet_that_cannot_write_its_card_can_still_be_backed_up(bar, backup, tmp_path):
    with full_disk():
        bar.set({"free_play": True})
        bar.play(20, "BOB")
    bar.do(bar.back_up, backup)
    with Bar(tmp_path / "new") as new:
        new.do(new.restore, backup)
        assert (bar.takes_money, new.names()) == (False, ["BOB", "ANA"])


@pytest.mark.parametrize("name", ["cabinet.db", "cabinet.db-wal", "backups/auto-000001.db", "undo/x.zip", "."])
def test_a_backup_never_overwrites_the_store(bar, name):
    with pytest.raises(Refusal, match="cannot replace"):
        bar.do(bar.back_up, bar.folder / name)


def test_a_link_that_leads_nowhere_is_replaced_by_the_backup(bar, tmp_path):
    link = tmp_path / "circle.zip"
    link.symlink_to(link.name)
    bar.do(bar.back_up, link)
    assert link.read_bytes().startswith(b"PK")


@pytest.mark.parametrize("figure", ["cents", "ticks"])
@pytest.mark.parametrize("huge", [2**63 - 1, -(2**63)])
def test_a_backup_whose_books_cannot_be_added_up_is_refused(bar, backup, tmp_path, figure, huge):
    with zipfile.ZipFile(backup) as archive:
        database = Path(archive.extract("cabinet.db", tmp_path / "unpacked"))
    run_sql(database, f"UPDATE days SET {figure} = {huge}")
    assert refusal_of(bar, backup, repacked(backup, {"cabinet.db": database.read_bytes()})) == "backup_damaged"


EXTRAS = {"packs/Neon/mazes/á.txt": b"maze", "events/3/logo.png": b"logo", "events/list": b"", "wiring.toml": b"# a"}


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def test_packs_events_and_wiring_are_replaced_item_by_item_and_come_back_with_an_undo(bar, backup, tmp_path):
    put(bar.folder, EXTRAS)
    bar.do(bar.back_up, backup)
    own = {"packs/Neon/old.txt": b"old", "packs/Other/pack.toml": b"stays", "wiring.toml": b"# b"}
    with Bar(tmp_path / "new") as new:
        put(new.folder, own)
        new.do(new.restore, backup)
        assert contents(new.folder).items() >= (EXTRAS | {"packs/Other/pack.toml": b"stays"}).items()
        assert not (new.folder / "packs/Neon/old.txt").exists()
        new.do(new.restore, auto_backups.undo_copies(new.folder)[0])
        assert contents(new.folder).items() >= own.items()


def test_a_file_that_no_restore_would_take_is_named_when_the_backup_is_made(bar, backup):
    put(bar.folder, {os.fsdecode(b"packs/a/caf\xe9"): b""})
    with pytest.raises(Refusal, match="packs/a/caf"):
        bar.do(bar.back_up, backup)


def unpacked(backup, tmp_path):
    shutil.unpack_archive(backup, tmp_path / "Downloads" / "backup", "zip")
    return tmp_path / "Downloads" / "backup"


def zipped_with_unmarked_names(path, members, encoding):
    """As Windows and macOS do it: nothing in the zip says how the names are encoded."""
    names = {f"{number:@>{len(name.encode(encoding))}}": name for number, name in enumerate(members)}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for stand_in, name in names.items():
            archive.writestr(stand_in, members[name])
    content = path.read_bytes()
    for stand_in in sorted(names, key=len, reverse=True):
        content = content.replace(stand_in.encode(), names[stand_in].encode(encoding))
    path.write_bytes(content)
    return path


def by_windows(folder):
    return zipped_with_unmarked_names(folder.with_suffix(".zip"), contents(folder) | {"Thumbs.db": b"x"}, "cp852")


def by_macos(folder):
    members = {unicodedata.normalize("NFD", f"záloha/{name}"): content for name, content in contents(folder).items()}
    members |= {"__MACOSX/záloha/._cabinet.db": b"x", "za\u0301loha/decks/.DS_Store": b"x"}
    return zipped_with_unmarked_names(folder.with_suffix(".zip"), members, "utf-8")


WAYS_TO_REPACK = pytest.mark.parametrize("repack", [by_windows, by_macos, Path], ids=["Windows", "macOS", "folder"])


@WAYS_TO_REPACK
def test_a_backup_that_was_unpacked_restores(backup, tmp_path, repack):
    with Bar(tmp_path / "new") as new:
        new.do(new.restore, repack(unpacked(backup, tmp_path)))
        assert (new.books.lifetime.cents, new.names(), photo(new)) == (150, ["ANA"], b"first photo")


@WAYS_TO_REPACK
def test_a_backup_of_format_1_that_was_unpacked_restores(bar, tmp_path, repack):
    release = next(Path(__file__).with_name("fixtures").glob("*1.zip"))
    bar.do(bar.restore, release)
    with Bar(tmp_path / "new") as new:
        new.do(new.restore, repack(unpacked(release, tmp_path)))
        assert new.books.lifetime == bar.books.lifetime
        assert new.books.lifetime.cents > 0


def test_a_picture_changed_in_an_unpacked_backup_of_format_1_is_noticed(bar, tmp_path):
    folder = unpacked(next(Path(__file__).with_name("fixtures").glob("*1.zip")), tmp_path)
    picture = f"decks/a/{hashlib.sha256(b'photo').hexdigest()[:24]}.jpg"
    put(folder, {picture: b"photo", "decks/a/deck.json": b"{}"})
    bar.do(bar.restore, folder)
    put(folder, {picture: b"phot0"})
    with pytest.raises(Refusal, match="damaged"):
        bar.do(bar.restore, folder)


@WAYS_TO_REPACK
@pytest.mark.parametrize("edit", ["score", "photo changed", "photo lost"])
def test_a_backup_edited_while_it_was_unpacked_is_refused(bar, backup, tmp_path, repack, edit):
    folder = unpacked(backup, tmp_path)
    face = next(folder.rglob("face.jpg"))
    if edit == "score":
        run_sql(folder / "cabinet.db", "UPDATE scores SET points = 99")
    else:
        face.unlink() if edit == "photo lost" else face.write_bytes(b"another")
    with pytest.raises(Refusal, match="damaged"):
        bar.do(bar.restore, repack(folder))


def test_a_data_folder_is_not_taken_for_an_unpacked_backup(bar, backup, tmp_path):
    with Bar(tmp_path / "new") as new, pytest.raises(Refusal, match="Not a cabinet's backup"):
        new.do(new.restore, bar.folder)


@pytest.mark.parametrize("deed", ["back_up", "restore"])
@pytest.mark.parametrize("step", ["verify", "copy"])
def test_lack_of_memory_is_called_that_and_changes_nothing(bar, backup, monkeypatch, deed, step):
    def no_memory(*_):
        raise MemoryError

    bar.play(20, "BOB")
    before = backup.read_bytes()
    with monkeypatch.context() as patch, pytest.raises(Refusal, match="not enough memory"):
        patch.setattr(schema, step, no_memory)
        bar.do(getattr(bar, deed), backup)
    assert (backup.read_bytes(), bar.names(), bar.takes_money) == (before, ["BOB", "ANA"], True)


MEASURE = """
import sys
from cabinet.tools.bench.footprint import peak_kilobytes
from cabinet.cli.main import main
assert main(sys.argv[1:]) == 0
print(peak_kilobytes())
"""


@pytest.mark.long
def test_a_million_plays_are_backed_up_and_restored_in_little_more_memory_than_none(tmp_path):
    def peaks(plays):
        data, file = tmp_path / f"data{plays}", tmp_path / f"{plays}.zip"
        with Bar(data) as bar:
            bar.coin()
        fill_with_plays(data, plays, [("matching", "4x4")], int(bar.now))
        commands = ([sys.executable, "-c", MEASURE, verb, file, "--data", data] for verb in ("backup", "restore"))
        return [int(subprocess.check_output(command).split()[-1]) for command in commands]

    empty, full = peaks(0), peaks(1_000_000)
    print(f"peak KB of backup and restore: {empty} empty, {full} with a million plays")
    assert all(large <= 1.5 * small for small, large in zip(empty, full, strict=True))
