"""The menu's pages that use a USB stick: transfers, events and decks."""

import time
from unittest.mock import patch

from tests.service.at_the_menu import messy_folder, record_play
from tests.service.tour_steps import each_row, slow_jobs, visit

WEDDING = "Svadba Ľubice a Jána"


def stick_pages(operator, stick):
    for part in (_transfers, _events, _decks):
        yield from part(operator, stick)


def _transfers(operator, stick):
    operator.enter("stick")
    yield "stick"
    each_row(operator)
    operator.choose("export")
    yield "no-stick"
    stick.mkdir(parents=True)
    with slow_jobs(operator.menu.jobs):
        operator.tap("a")
        yield "stick-busy"
    operator.cabinet.wait(2)
    yield "exported"
    operator.tap("a")
    operator.choose("restore")
    yield "no-backup"
    operator.tap("b")
    yield from visit(operator, "backup", "eject")
    good = next(stick.glob("*.zip"))
    (stick / "old backup.zip").write_bytes(good.read_bytes()[:-200])
    operator.choose("restore")
    yield "backups"
    operator.choose("old backup.zip")
    yield "backup-damaged"
    operator.tap("a")
    operator.choose(good.name)
    yield "restore"
    operator.agree()
    yield "restored"


def _events(operator, stick):
    cabinet = operator.cabinet
    operator.enter("events")
    yield "events"
    each_row(operator)
    operator.choose("quick_event")
    yield "no-pictures"
    messy_folder(stick / WEDDING)
    operator.tap("a")
    yield "folders"
    operator.choose(WEDDING)
    yield "imported"
    each_row(operator)
    yield from visit(operator, "skipped")
    operator.choose("imported")
    yield "preview"
    operator.tap("right")
    yield "preview-back-and-logo"
    operator.tap("b")
    operator.choose("start_event")
    yield "event-started"
    operator.tap("b")
    yield "event"
    each_row(operator)
    for place, name in enumerate(("ĽUBICA", "STRÝKO JOŽKO", "ȘTEFĂNIȚĂ", "MAX")):
        record_play(cabinet, "matching", 300 - 40 * place, name)
    operator.choose("freeze")
    yield from visit(operator, "end_event", "matching.pictures")
    operator.tap("b")
    operator.choose("new_event")
    yield "new-event"
    operator.key_in("Expo")
    yield "event-not-running"
    operator.choose("start_event")
    yield "other-event-running"
    operator.tap("b", "b")
    yield "event-list"
    operator.enter("settings", "prices")
    yield "overlaid-setting"
    operator.enter("system").point("reset_event_scores").sees()
    yield from visit(operator, "reset_event_scores")


def _decks(operator, stick):
    operator.enter("decks")
    yield "decks"
    each_row(operator)
    operator.choose("import", WEDDING)
    yield "name-taken"
    each_row(operator)
    operator.tap("b", "b")
    (stick / "Broken").mkdir()
    (stick / "Broken" / "cut.jpg").write_bytes(b"\xff\xd8\xff\xe0 cut")
    operator.choose("import", "Broken")
    yield "nothing-usable"
    operator.tap("b", "b")
    operator.choose(f"deck.{WEDDING}")
    yield "deck"
    each_row(operator)
    yield from visit(operator, "remove_deck")
    operator.enter("events").tap("a")
    operator.choose("wipe_event")
    yield "wipe"
    operator.agree()
    yield "wiped"
    operator.enter("decks", "import")
    yield from _slow_import(operator)
    operator.choose("imported").tap("b", "b")
    operator.choose(f"deck.{WEDDING}", "remove_deck").agree().sees()


def _slow_import(operator):
    cabinet = operator.cabinet
    with slow_jobs(operator.menu.jobs) as waiting:
        operator.choose(WEDDING)
        while operator.menu.pages[-1]._import is None:
            waiting.pop(0)()
            cabinet.wait(1)
        deadline = time.monotonic() + 60
        while not operator.menu.pages[-1].progress()[1] and time.monotonic() < deadline:
            time.sleep(0.01)  # the import is a process of its own, and keeps real time
        yield "importing"
        with patch.object(operator.menu.pages[-1]._import, "cancel"):
            operator.tap("b")
        assert operator.menu.text("say.cancelling") in operator.sees()
    cabinet.wait(2)
    assert operator.menu.text("say.cancelling") not in operator.sees(), "the cancel came too late, and is over"
