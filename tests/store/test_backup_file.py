import csv
import hashlib
import io
import random
import shutil
import zipfile
from pathlib import Path

import pytest

from cabinet.decks.shelf import deck_folder, deck_names
from cabinet.store import restore, schema
from cabinet.texts import Refusal
from tests.store.visit import Bar, contents, full_disk, run_sql, shelve_deck

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture
def backup(bar, tmp_path):
    shelve_deck(bar.folder, "Svadba/Ľ", b"first photo")
    bar.set({"matching.pictures": "Svadba/Ľ", "free_play": False})
    bar.coin(150)
    bar.play(10, "ANA", replay=b"best")
    bar.do(bar.back_up, tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def photo(bar):
    return (deck_folder(bar.folder, "Svadba/Ľ") / "face.jpg").read_bytes()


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


@pytest.mark.parametrize("threaded", [False, True])
def test_a_backup_brings_everything_to_a_new_cabinet(bar, backup, tmp_path, threaded):
    with Bar(tmp_path / "new", threaded) as new:
        new.do(new.restore, backup)
        assert (new.settings.own, new.books.lifetime, new.ledger.credits) == (bar.settings.own, bar.books.lifetime, 2)
        assert (new.scores.champion("matching", "4x4"), photo(new)) == (("ANA", 10, b"best"), b"first photo")
        assert (new.folder / "replays/matching-4x4.replay").read_bytes() == b"best"
        new.play(20, "BOB")
        new.power_cut()
        assert (new.names(), new.alert_names()) == (["BOB", "ANA"], [])


def test_an_old_backup_brings_back_scores_and_settings_but_never_winds_back_the_money(bar, backup):
    bar.play(20, "BOB")
    bar.coin(20)
    bar.set({"volume": 0})
    shelve_deck(bar.folder, "Svadba/Ľ", b"second photo")
    money = bar.books.lifetime, bar.books.period, bar.books.last_seven_days, bar.ledger.held_cents
    bar.do(bar.restore, backup)
    assert (bar.books.lifetime, bar.books.period, bar.books.last_seven_days, bar.ledger.held_cents) == money
    assert (bar.names(), bar.settings["volume"], photo(bar)) == (["ANA"], 70, b"first photo")


def test_another_cabinets_backup_lowers_no_lifetime_total(backup, tmp_path):
    with Bar(tmp_path / "other") as other:
        for _ in range(3):
            other.play(10)
        other.do(other.restore, backup)
        assert (other.books.lifetime.plays, other.books.lifetime.cents) == (3, 150)


class PowerCut(BaseException):
    pass


def cut_power_at(bar, monkeypatch, module, name):
    """Keeps the folder as it is at that call, and puts it back once the store has been got out of the way."""
    frozen = bar.folder.with_name("at the cut")

    def cut(*_):
        shutil.copytree(bar.folder, frozen)
        raise PowerCut

    monkeypatch.setattr(module, name, cut)
    with pytest.raises(PowerCut):
        bar.do(bar.restore, bar.folder.with_name("backup.zip"))
    monkeypatch.undo()
    bar.close()
    shutil.rmtree(bar.folder)
    frozen.rename(bar.folder)
    bar.open()


@pytest.mark.parametrize(
    ("step", "outcome"), [("_merge", (["BOB", "ANA"], b"second photo")), ("_finish", (["ANA"], b"first photo"))]
)
def test_a_restore_cut_short_leaves_the_old_store_or_the_new_and_never_a_mix(bar, backup, monkeypatch, step, outcome):
    bar.play(20, "BOB")
    shelve_deck(bar.folder, "Svadba/Ľ", b"second photo")
    cut_power_at(bar, monkeypatch, restore, step)
    assert (bar.names(), photo(bar)) == outcome
    assert not restore.is_unfinished(bar.folder)


def test_a_restore_onto_a_full_disk_is_refused_and_leaves_the_store_whole(bar, backup):
    bar.play(20, "BOB")
    with full_disk(8192), pytest.raises(Refusal, match="full"):
        bar.do(bar.restore, backup)
    assert (bar.names(), restore.is_unfinished(bar.folder)) == (["BOB", "ANA"], False)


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


@pytest.mark.parametrize("name", ["cabinet.db", "cabinet.db-wal", "backups/auto-000001.db", "."])
def test_a_backup_never_overwrites_the_store(bar, name):
    with pytest.raises(Refusal, match="cannot replace"):
        bar.do(bar.back_up, bar.folder / name)


def test_a_link_that_leads_nowhere_is_replaced_by_the_backup(bar, tmp_path):
    link = tmp_path / "circle.zip"
    link.symlink_to(link.name)
    bar.do(bar.back_up, link)
    assert link.read_bytes().startswith(b"PK")


def check_version_1_data(bar):
    assert (bar.settings["language"], bar.settings["free_play"], bar.settings.remap) == ("ro", False, {"a": "key q"})
    assert (bar.books.lifetime.cents, bar.books.period.cents, bar.ledger.held_cents) == (220, 20, 120)
    assert (bar.names(), bar.scores.champion("matching", "4x4").replay) == (["ȘTE", "ANA"], b"best")
    assert (bar.answer(bar.pin.check, "1234"), bar.events.all[0].name, bar.alert_names()) == (True, "Nuntă", [])


def test_a_store_made_by_version_1_opens(tmp_path):
    shutil.copy(FIXTURES / "store-1.db", tmp_path / "cabinet.db")
    with Bar(tmp_path) as bar:
        bar.wait(11)
        check_version_1_data(bar)


def test_a_backup_made_by_version_1_restores(bar):
    bar.do(bar.restore, FIXTURES / "backup-1.zip")
    check_version_1_data(bar)
    assert deck_names(bar.folder) == ["Nuntă"]


def read_sheet(path, separator=","):
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream, delimiter=separator))


def test_the_export_has_every_play_and_the_books(bar, backup, tmp_path):
    bar.answer(bar.ledger.refund, bar.start("maze", "house", players=2), "crash")
    bar.do(bar.books.close_period)
    plays, books, days, audit = map(read_sheet, bar.do(bar.export, tmp_path))
    assert [(row["outcome"], row["cents"], row["name"], row["score"]) for row in plays] == [
        ("finished", "50", "ANA", "10"),
        ("refunded", "100", "", ""),
    ]
    assert [(row["period"], row["cents"]) for row in books] == [("lifetime", "150"), ("2", "0"), ("1", "150")]
    assert [(row["day"], row["game"], row["spent_cents"]) for row in days][1] == ("2026-06-10", "matching", "50")
    assert [row["kind"] for row in audit] == ["period_closed", "refund"]


def test_exported_names_keep_their_accents_and_are_never_formulas(bar, tmp_path):
    bar.set({"language": "sk"})
    bar.do(bar.events.start, bar.do(bar.events.create, "=Expo"))
    for name in ("=1+1", "+A", "-B", "@C", 'Ľ;"Ș",Ô'):
        bar.play(10, name)
    plays = read_sheet(bar.do(bar.export, tmp_path)[0], ";")
    assert [row["name"] for row in plays] == ["'=1+1", "'+A", "'-B", "'@C", 'Ľ;"Ș",Ô']
    assert plays[0]["event"] == "'=Expo"


def test_an_export_to_a_full_stick_is_refused_and_leaves_earlier_ones(bar, tmp_path):
    stick = tmp_path / "stick"
    stick.mkdir()
    bar.do(bar.export, stick)
    with full_disk(200), pytest.raises(Refusal, match="full"):
        bar.do(bar.export, stick)
    assert [path.name for path in stick.iterdir()] == ["cabinet-2026-06-10-01"]


@pytest.mark.parametrize("figure", ["cents", "ticks"])
@pytest.mark.parametrize("huge", [2**63 - 1, -(2**63)])
def test_a_backup_whose_books_cannot_be_added_up_is_refused(bar, backup, tmp_path, figure, huge):
    with zipfile.ZipFile(backup) as archive:
        database = Path(archive.extract("cabinet.db", tmp_path / "unpacked"))
    run_sql(database, f"UPDATE days SET {figure} = {huge}")
    assert refusal_of(bar, backup, repacked(backup, {"cabinet.db": database.read_bytes()})) == "backup_damaged"
