import shutil
from pathlib import Path

from cabinet.photos.shelf import deck_names
from tests.store.visit import Bar, set_aside

FIXTURES = Path(__file__).parent / "fixtures"


def check_version_1_data(bar, alerts=()):
    assert (bar.settings["language"], bar.settings["free_play"], bar.settings.remap) == ("ro", False, {"a": "key q"})
    assert (bar.books.lifetime.cents, bar.books.period.cents, bar.ledger.held_cents) == (220, 20, 120)
    assert (bar.names(), bar.scores.champion("matching", "4x4").replay) == (["ȘTE", "ANA"], b"best")
    assert (bar.answer(bar.pin.check, "1234"), bar.events.all[0].name, bar.alert_names()) == (True, "Nuntă", [*alerts])


def test_a_store_made_by_version_1_opens(tmp_path):
    shutil.copy(FIXTURES / "store-1.db", tmp_path / "cabinet.db")
    with Bar(tmp_path) as bar:
        bar.wait(11)
        check_version_1_data(bar)


def test_a_backup_made_by_version_1_restores(bar):
    bar.do(bar.restore, FIXTURES / "backup-1.zip")
    check_version_1_data(bar)
    assert deck_names(bar.folder) == ["Nuntă"]


def test_a_store_and_a_backup_made_by_version_1_after_a_restore_keep_what_was_set_aside(bar, tmp_path):
    (tmp_path / "card").mkdir()
    shutil.copy(FIXTURES / "store-1-restored.db", tmp_path / "card/cabinet.db")
    bar.do(bar.restore, FIXTURES / "backup-1-restored.zip")
    with Bar(tmp_path / "card") as card:
        for opened in (card, bar):
            check_version_1_data(opened, ["takings_set_aside"])
            assert set_aside(opened) == [("credits_set_aside", 30, 0), ("takings_set_aside", 30, 0)]


def test_a_store_made_by_version_2_opens_and_is_brought_up_to_date_by_its_journal(tmp_path):
    shutil.copy(FIXTURES / "store-2.db", tmp_path / "cabinet.db")
    with Bar(tmp_path) as bar:
        bar.wait(11)
        check_version_1_data(bar)
    card = tmp_path / "card"
    (card / "backups").mkdir(parents=True)
    for name in ("cabinet.db", "backups/auto-000001.db"):
        shutil.copy(FIXTURES / "store-2.db", card / name)
    shutil.copy(FIXTURES / "store-2.journal", card / "cabinet.db.journal")
    with Bar(card) as bar:
        assert (bar.names(), bar.alert_names()) == (["ȘTE", "ANA", "EVA"], ["restored"])
        assert (bar.books.lifetime.cents, bar.do(bar.books.closed_periods)[0].totals.cents) == (270, 70)
