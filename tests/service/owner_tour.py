"""The owner's jobs: statements, the staff PIN, copying settings, and other cabinets' backups."""

import os
import shutil
from unittest.mock import patch

from tests.service.at_the_menu import Operator, record_play
from tests.service.tour import DAY_SECONDS
from tests.service.tour_steps import each_row
from tests.store.test_older_versions import FIXTURES
from tests.store.visit import Bar


def tour(visitor, folder):
    operator, stick = Operator(visitor), folder / "USB DISK"
    stick.mkdir(parents=True)
    visitor.set(free_play=False, venue__share=40, cabinet__name="The Old Wooden Watermill")
    with patch.dict(os.environ, CABINET_STICK=str(stick)):
        for part in (_statements, _settings, _restores, _staff):
            yield from part(operator, stick)


def _statements(operator, _):
    cabinet, store = operator.cabinet, operator.store
    for coins in (31, 12, 0, 48, 120, 260, 75, 9, 22):
        cabinet.switched_on_at += DAY_SECONDS
        store.ledger.insert(coins * 50, coins)
    operator.enter("books", "statement")
    each_row(operator)
    for game in ("maze", "maze", "matching"):
        record_play(cabinet, game, 10)
    operator.enter("books", "close_period").agree()
    yield "count-cash"
    operator.tap("left", "left", "down", "a")
    yield "statement"
    each_row(operator)
    for name in ("save_statement", "day_chart", "statement_games", "all_totals"):
        operator.choose(name).cabinet.wait(15)
        yield name
        if name == "all_totals":
            each_row(operator)
        operator.tap("b")
    operator.enter("books", "months").sees()
    operator.choose("2026-06", "day_chart").cabinet.wait(15)
    yield "month-chart"
    operator.enter("books", "audit").tap("down", "down")
    yield "audit"


def _settings(operator, stick):
    operator.enter("stick", "load_settings").sees()
    operator.tap("b")
    operator.choose("save_settings")
    yield "settings-saved"
    (good,) = stick.glob("*.toml")
    (stick / "typo.toml").write_text("volume = 30\ncredit.cent = 100\n")
    (stick / "dear.toml").write_text("volume = 30\ncredit.cents = 100\nmaze.credits = 2\n")
    operator.tap("b")
    operator.choose("load_settings", good.name).sees()
    operator.tap("b")
    operator.choose("typo.toml")
    yield "settings-fault"
    operator.tap("b")
    operator.choose("dear.toml")
    yield "settings-changes"
    operator.point("use_settings").sees()
    operator.choose("use_settings").sees()


def _restores(operator, stick):
    operator.store.wait_for(operator.store.ledger.add_service_credits, 2)
    operator.store.wait_for(operator.store.back_up, stick / "own.zip")
    shutil.copy(FIXTURES / "backup-1.zip", stick)
    with Bar(stick.parent / "other") as other:
        other.set({"cabinet.name": "Second Floor By The Door", "bonus.credits": 1, "bonus.cents": 50_000})
        other.coin(1_234_550)
        other.do(other.back_up, stick / "other.zip")
    operator.enter("stick", "restore", "own.zip")
    yield "restore-own"
    operator.tap("b")
    operator.choose("backup-1.zip").sees()
    operator.choose("other_cabinet").sees()
    operator.tap("b", "b")
    operator.choose("other.zip")
    yield "restore-whose"
    each_row(operator)
    for answer in ("other_cabinet", "same_cabinet"):
        operator.choose(answer)
        yield f"restore-{answer}"
        operator.tap("b")


def _staff(operator, _):
    operator.store.wait_for(operator.store.pin.set, "1111")
    operator.enter().key_in("1111").choose("settings", "pin", "set_staff_pin").key_in("1111").key_in("1111")
    yield "same-pins"
    operator.tap("b")
    operator.choose("set_staff_pin").key_in("2222").key_in("2222")
    each_row(operator)
    operator.enter().key_in("2222")
    yield "staff"
    operator.enter().key_in("1111").choose("settings", "pin", "clear_staff_pin").sees()
    operator.agree().sees()
