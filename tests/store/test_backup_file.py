import hashlib
import io
import random
import zipfile
from pathlib import Path

import pytest

from cabinet.store import schema
from cabinet.texts import Refusal
from tests.store.visit import Bar, contents, full_disk, run_sql


def resealed(content):
    return bytes(content[:-64]) + hashlib.sha256(content[:-64]).hexdigest().encode()


def repacked(backup, members, version=b"0001"):
    with zipfile.ZipFile(backup) as old, io.BytesIO() as stream:
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as new:
            for name, content in ({name: old.read(name) for name in old.namelist()} | members).items():
                new.writestr(name, content)
            new.comment = old.comment.replace(b" 0001 ", b" %s " % version)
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


@pytest.mark.parametrize("name", ["../outside", "decks/../../outside", "/outside", "decks/x", "backups/auto-9.db"])
def test_a_backup_cannot_put_a_file_anywhere_but_in_a_deck(bar, backup, name):
    assert refusal_of(bar, backup, repacked(backup, {name: b"x"})) == "backup_damaged"
    assert not (bar.folder.parent / "outside").exists()


def test_a_backup_that_unpacks_past_the_limit_is_refused_unread(bar, backup, monkeypatch):
    monkeypatch.setattr("cabinet.store.backup_file.MOST_BYTES", 1 << 20)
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
    assert refusal_of(bar, backup, repacked(backup, {}, version=b"0002")) == "backup_newer"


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
