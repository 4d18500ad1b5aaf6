import csv

import pytest

from cabinet.texts import Refusal
from tests.store.visit import full_disk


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
    assert [row["kind"] for row in audit] == ["period_closed", "refund", "free_play_changed"]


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
