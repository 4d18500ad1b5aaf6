"""A trade stand's day, from the organiser's folder to the wipe."""

import csv
from html import escape

import pytest

from cabinet.cli.main import main
from cabinet.service.pages.prize_acts import LONG_ROLL
from cabinet.service.pages.prize_giving import LINGER_TICKS
from cabinet.texts import Texts, catalogue
from tests.events.folders import event_folder, save_logo
from tests.photos.pictures import everything_in
from tests.scenes.signing import end_game, start_event, store_score
from tests.service.at_the_menu import Operator

TITLE = "<b>Expo</b> & Co"
EVENT_FILE = f"""
name = "../Expo 26"
title = "{TITLE}"
consent = "May we write to you?"
fields = ["E-mail", "Company"]
"""
FORMULA = '=HYPERLINK("http://example.org")'


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as sheet:
        return list(csv.DictReader(sheet))


def export(cabinet, name, folder):
    return main(["event", "export", name, str(folder), "--data", str(cabinet.store.folder)])


def through_the_store(store, number):
    """Every third guest consents, and every tenth has played a worse game before."""
    name, consents = f"GUEST {number}", number % 3 == 0
    if number % 10 == 0:
        store_score(store, 1, name)
    details = {"E-mail": f"guest{number}@example.org", "Company": FORMULA}
    store.scores.sign(store_score(store, 1000 + number), name, details=details, consent=consents)
    store.settle()


@pytest.mark.long
def test_two_hundred_guests_from_folder_to_wipe(cabinet, tmp_path, monkeypatch):
    store, operator, stick = cabinet.store, Operator(cabinet), tmp_path / "stick"
    monkeypatch.setenv("CABINET_STICK", str(stick))
    cabinet.tap("coin")
    store_score(store, 5000, "BAR")
    books = store.books.lifetime
    save_logo(event_folder(stick / "Stand", EVENT_FILE, photos=8) / "logo.png")
    operator.enter("events", "quick_event", "Stand", "start_event").tap("a")
    cabinet.wait(30)
    assert (cabinet.supervisor.screen.mascot, TITLE in operator.sees()) == (False, True)

    cabinet.play("matching")
    cabinet.wait_for("name")
    cabinet.wait(1)
    cabinet.type_keys("Yoshito\n")
    cabinet.wait(20)
    cabinet.tap("right", "a")
    cabinet.type_keys("yoshito@example.org\nOwl, Ltd\n")
    assert "YOSHITO" in operator.sees()
    for number in range(198):
        through_the_store(store, number)
    end_game(cabinet, 2)
    cabinet.type_keys("Zoe\n")
    cabinet.wait(20)
    cabinet.tap("a")
    assert "200th place" in operator.sees()

    operator.enter("events", "event.1", "freeze", "prizes").tap("left")
    assert "Names in the hat: 200" in operator.sees()
    cabinet.wait(LINGER_TICKS)
    cabinet.tap("a")
    cabinet.wait(LONG_ROLL[-1])
    cabinet.tap("b")
    (winner,) = store.events.running.raffle_winners

    operator.enter("events", "event.1", "export_event").tap("a")
    folder = stick / "event-expo-26_1"
    ranking, participants = rows_of(folder / "ranking.csv"), rows_of(folder / "participants.csv")
    assert [int(row["place"]) for row in ranking] == list(range(1, 201))
    assert {row["name"] for row in ranking} == {"YOSHITO", "ZOE", *(f"GUEST {number}" for number in range(198))}
    assert [row["name"] for row in participants] == ["YOSHITO", *(f"GUEST {number}" for number in range(0, 198, 3))]
    assert [row["Company"] for row in participants[:2]] == ["Owl, Ltd", f"'{FORMULA}"]
    report = (folder / "report.html").read_text(encoding="utf-8")
    assert all(words in report for words in (escape(TITLE), "<b>200</b>", "<b>220</b>", "<b>67</b>", winner))
    assert not any(words in report for words in (TITLE, "example.org", "BAR"))
    assert export(cabinet, "../Expo 26", tmp_path / "out") == 0
    assert everything_in(tmp_path / "out") == everything_in(folder)
    for file in store.wait_for(store.export, tmp_path):
        assert b"example.org" not in file.read_bytes()

    damaged = store.folder / "damaged" / "store-000001"
    damaged.mkdir(parents=True)
    (damaged / "cabinet.db").write_bytes(b"guest3@example.org")
    operator.choose("wipe_event").agree().tap("a", "service")
    for content in everything_in(store.folder).values():
        assert not any(trace in content for trace in (b"example.org", b"GUEST", b"YOSHITO", b"Expo"))
    assert [*store.folder.glob("events/*"), *store.folder.glob("decks/[!.]*")] == []
    assert (store.books.lifetime, cabinet.supervisor.screen.mascot) == (books, True)
    assert [entry.name for entry in store.scores.top("matching", "4x4")] == ["BAR"]


def test_an_export_replaces_its_own_but_not_another_events(cabinet, tmp_path, capsys):
    store, out = cabinet.store, tmp_path / "out"
    start_event(store)
    store_score(store, 10, "007")
    store.wait_for(store.events.create, "Other")
    assert [export(cabinet, name, out) for name in ("party", "Party", "Other", "Nobody")] == [0, 0, 2, 2]
    assert [row["name"] for row in rows_of(out / "ranking.csv")] == ["'007"]
    assert "the events are Party, Other" in capsys.readouterr().err


@pytest.mark.long
def test_the_report_is_in_the_events_language_and_charts_a_long_event_by_the_day(cabinet, tmp_path):
    start_event(cabinet.store, language="sk", consent="Môžeme?")
    reports = ""
    for days_ago in (0, 3):
        store_score(cabinet.store, 10, "ANNA", days_ago=days_ago)
        export(cabinet, "Party", tmp_path / "out")
        reports += (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    keys = [key for key in catalogue("en") if key.startswith("events.report.")]
    assert [key for key in keys if Texts("sk")(key, n=1) not in reports] == []


@pytest.mark.long
def test_a_backup_carries_an_events_look_to_another_cabinet(tmp_path):
    save_logo(event_folder(tmp_path / "Expo") / "logo.png")
    first, second, backup = tmp_path / "first", tmp_path / "second", str(tmp_path / "backup.zip")
    assert main(["event", "create", str(tmp_path / "Expo"), "--data", str(first)]) == 0
    assert main(["backup", backup, "--data", str(first)]) == 0
    assert main(["restore", backup, "--data", str(second)]) == 0
    (logo,) = first.glob("events/*/logo.png")
    assert (second / logo.relative_to(first)).read_bytes() == logo.read_bytes()
