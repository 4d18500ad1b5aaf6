"""A walk through every page and state of the service menu, for the test that all of it fits and for a contact sheet."""

import os
from unittest.mock import patch

from cabinet.service.page import PATIENCE_TICKS
from cabinet.service.widgets.keyboard import COMMANDS
from hardware.ports import Health
from tests.service.at_the_menu import Operator, record_play
from tests.service.stick_pages import stick_pages
from tests.service.tour_steps import each_row, visit

DAY_SECONDS = 24 * 3600


def tour(visitor, folder):
    """From attract and back to it. `folder` is for the stand-in stick. Yields a name wherever there is more to see."""
    operator, stick = Operator(visitor), folder / "USB DISK"
    with patch.dict(os.environ, CABINET_STICK=str(stick)):
        for part in (_new_cabinet, _books, _settings, _pin, _scores, _tests, _controls, _status, _system):
            yield from part(operator)
        yield from stick_pages(operator, stick)
    operator.enter()
    visitor.supervisor.scene.idle_ticks = PATIENCE_TICKS - 60
    visitor.wait(1)
    yield "time-out"
    visitor.wait_for("attract")


def _new_cabinet(operator):
    operator.enter()
    yield "home"
    each_row(operator)
    yield from visit(operator, "status")
    operator.choose("scores")
    yield "no-scores"
    operator.enter("books", "audit")
    yield "no-audit"
    operator.tap("service")


def _books(operator):
    cabinet, store = operator.cabinet, operator.store
    cabinet.set(free_play=False)
    for day, coins in enumerate((31, 12, 0, 48, 120, 260, 75)):
        cabinet.switched_on_at += DAY_SECONDS
        store.ledger.insert(coins * 50, coins)
        for play in range(coins // 25 + bool(coins)):
            record_play(
                cabinet, ("maze", "matching", "logic")[play % 3], 10 + day * 9 + play, "OWLBOBEVAMAX"[play % 4 * 3 :]
            )
    store.wait_for(store.ledger.clear_credits)
    cabinet.tap("coin", "coin")
    cabinet.start("logic")
    operator.enter("books")
    yield "books"
    each_row(operator)
    yield from visit(operator, "period", "lifetime", "by_day", "by_game", "by_game_ever", "audit")
    operator.choose("week")
    cabinet.wait(15)
    yield "week"
    operator.tap("a", "left", "left")
    yield "week-plays"
    operator.tap("b")
    operator.choose("service_credit")
    yield "service-credit"
    operator.choose("close_period")
    yield "close-period"
    operator.agree().tap("a")
    yield "period-closed"
    each_row(operator)
    yield from visit(operator, "all_totals")
    operator.tap("b")
    yield from visit(operator, "periods")
    cabinet.set(free_play=True)


def _settings(operator):
    operator.enter("settings")
    yield "settings"
    each_row(operator)
    for name in visit(operator, *(group.id for group in operator.store.settings.groups)):
        yield f"settings-{name}"
    operator.choose("prices", "credit.cents")
    yield "price-dials"
    operator.tap("left", *["down"] * 5, "a")
    yield "price-refused"
    operator.tap("b", "b")
    operator.choose("games", "logic.enabled", "matching.enabled", "maze.enabled")
    yield "last-game"
    operator.choose("logic.enabled", "matching.enabled").tap("b")
    operator.choose("venue", "venue.message").type("Quiz at 8!")
    yield "keyboard"
    for key in COMMANDS:
        operator.cabinet.point_at(key)
        operator.sees()
    operator.cabinet.point_at("w")
    operator.tap(*["a"] * 51)
    yield "keyboard-full"
    operator.tap("start")
    yield "long-text"
    operator.cabinet.set(venue__message="")
    operator.tap("b")
    operator.choose("clock")
    yield "clock"
    operator.tap("a")
    yield "clock-refused"


def _pin(operator):
    operator.enter("settings", "pin", "set_pin").key_in("12")
    yield "pin-too-short"
    operator.key_in("34")
    yield "pin-again"
    operator.key_in("1111")
    yield "pin-differs"
    operator.key_in("1111").key_in("1111")
    yield "pin-set"
    operator.tap("down")
    each_row(operator)
    operator.enter().type("123")
    yield "pin-gate"
    operator.key_in("4")
    yield "pin-wrong"
    operator.key_in("2222").key_in("2222").tap("left")
    yield "pin-wait"
    operator.cabinet.wait(300)
    operator.key_in("1111").choose("settings", "pin", "clear_pin")
    yield "pin-remove"
    operator.agree().sees()


def _scores(operator):
    operator.enter("scores")
    yield "scores"
    each_row(operator)
    operator.tap("a")
    yield "board"
    each_row(operator)
    for row, name in (("place.1", "delete-score"), ("reset_board", "reset-board")):
        operator.choose(row)
        yield name
        operator.agree().sees()


def _tests(operator):
    cabinet = operator.cabinet
    operator.enter("tests")
    yield "tests"
    each_row(operator)
    operator.choose("switches").tap("up", "left", "a", "b", "service")
    cabinet.hold("right")
    cabinet.wait(20)
    yield "switches"
    cabinet.release("right")
    operator.hold("b", 125)
    operator.choose("coins").tap("coin")
    cabinet.hold("coin")
    cabinet.wait(90)
    yield "coin-jam"
    cabinet.release("coin")
    cabinet.wait(6)
    operator.tap("coin")
    yield "coins"
    each_row(operator)
    operator.tap("b")
    yield from visit(operator, "lamps", "sounds")
    operator.choose("patterns")
    for _ in range(5):
        yield f"pattern-{operator.cursor}"
        cabinet.wait(20)
        operator.tap("right")


def _controls(operator):
    controls = ("up", "down", "left", "right", "a", "b", "start")
    operator.enter("controls", "wizard").tap("up", "down")
    yield "remap"
    operator.tap("up")
    yield "remap-taken"
    operator.tap("service")
    yield "remap-given-up"
    operator.tap("a", "a", *controls)
    yield "remap-coin"
    operator.tap("b", "b", "b", *controls[:3])
    yield "remap-check"
    operator.tap(*controls[3:])
    yield "remap-keep"
    operator.tap("a")
    yield "controls"
    each_row(operator)
    operator.choose("forget_remap")
    yield "remap-forget"
    operator.agree().sees()


def _status(operator):
    cabinet, store = operator.cabinet, operator.store
    context, diagnostics = cabinet.supervisor.context, operator.menu.diagnostics
    operator.tap("service")
    cabinet.set(free_play=False, refund__limit=1)
    store.ledger.insert(100, 2)
    for _ in range(2):
        cabinet.wait(6)
        cabinet.start("maze")
        operator.tap("service", "service")
    cabinet.set(free_play=True)
    warned = diagnostics.wiring._replace(warnings=("pins.a is BCM 2, which I2C uses: keep I2C switched off",))
    with (
        patch.object(cabinet.rig.host, "health", lambda: Health(True, 83)),
        patch.object(diagnostics, "wiring", warned),
        patch.object(context, "wiring_fault", "pins.a and pins.b are both BCM 24: give each a pin of its own"),
        patch.multiple(context.game_faults, switched_off={"maze"}, faulted={"maze", "matching"}),
    ):
        cabinet.hold("start")
        operator.enter()
        cabinet.wait(6)
        cabinet.ticks += 16 * 60
        cabinet.wait(1)
        yield "home-alerts"
        operator.choose("status")
        yield "alerts"
        each_row(operator)
        for row in ("alert.wiring_fault", "alert.store.refunds_limited"):
            operator.choose(row)
            yield row.replace("_", "-").replace(".", "-")
            operator.tap("a")
        cabinet.release("start")


def _system(operator):
    operator.enter("system")
    yield "system"
    each_row(operator)
    yield from visit(operator, "restart", "reset_scores", "reset_credits", "reset_settings")
    operator.choose("shut_down").sees()
    operator.agree()
    yield "power-refused"
    operator.tap("a")
    with patch.object(operator.cabinet.rig.host, "power"):
        operator.enter("system", "shut_down").agree()
    yield "shutting-down"
