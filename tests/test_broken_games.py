"""A game made to raise, anywhere."""

import pytest

from cabinet.cli.main import main
from cabinet.scenes.game_faults import MAX_FAULTS_IN_A_ROW
from tests.installed import GAMES


def sabotage(monkeypatch, part, method, game="matching"):
    """`part` is rules, view or bot. Its method raises once the game is 40 ticks old."""
    whole = GAMES[game]

    def make_rules(seed, options):
        rules = whole.rules(seed, options)
        return Saboteur(rules, method if part == "rules" else None, [0])

    def make(maker, name):
        return lambda rules, *more: Saboteur(maker(rules.real, *more), method if part == name else None, rules.age)

    monkeypatch.setitem(
        GAMES, game, whole._replace(rules=make_rules, view=make(whole.view, "view"), bot=make(whole.bot, "bot"))
    )


class Saboteur:
    def __init__(self, real, method, age):
        self.real, self.method, self.age = real, method, age

    def __getattr__(self, name):
        self.age[0] += name == "step"
        if name == self.method and self.age[0] >= 40:
            raise ZeroDivisionError("sabotage")
        return getattr(self.real, name)


def run_drawn(cabinet, ticks):
    for _ in range(ticks):
        cabinet.wait(1)
        cabinet.status()


def reproduced(cabinet, capsys):
    [report] = (cabinet.store.folder / "crashes").iterdir()
    capsys.readouterr()
    assert main(["replay", str(report), "--display", "headless"]) == 0
    return capsys.readouterr().out


@pytest.mark.parametrize(("part", "method"), [("rules", "step"), ("rules", "state"), ("view", "draw")])
def test_a_paid_game_that_raises_is_refunded_reported_and_reproduced(switch_on, monkeypatch, capsys, part, method):
    sabotage(monkeypatch, part, method)
    cabinet = switch_on().set(free_play=False)
    cabinet.tap("coin", "right", "start", "start", "a", "right")
    run_drawn(cabinet, 40)
    assert (cabinet.scene, cabinet["credits"], cabinet.store.books.lifetime.refunds) == ("attract", 1, 1)
    assert reproduced(cabinet, capsys).startswith("Reproduced: matching failed in ")


@pytest.mark.parametrize(("part", "method"), [("bot", "move"), ("view", "draw_preview")])
def test_a_demo_that_raises_is_not_shown_again_and_the_game_stays_on(switch_on, monkeypatch, capsys, part, method):
    sabotage(monkeypatch, part, method)
    cabinet = switch_on()
    for _ in range(MAX_FAULTS_IN_A_ROW + 1):
        cabinet.wait_for("attract")
        cabinet.press("start")
        run_drawn(cabinet, 60)
    assert "ZeroDivisionError: sabotage" in reproduced(cabinet, capsys)
    cabinet.wait_for("attract")
    assert cabinet.play("matching") > 0


def test_an_outro_that_raises_loses_no_score(switch_on, monkeypatch, capsys):
    sabotage(monkeypatch, "view", "outro", game="maze")
    cabinet = switch_on().set(maze__lives=1)
    points = cabinet.play("maze")
    run_drawn(cabinet, 2)
    assert cabinet.scene == "attract"
    [board] = cabinet.store.scores.boards()
    assert [entry.points for entry in cabinet.store.scores.top(*board)] == [points]
    assert reproduced(cabinet, capsys).startswith("Reproduced")


@pytest.mark.parametrize("part", ["rules", "view", "draw_lesson", "warm_up"])
def test_a_game_that_cannot_even_begin_costs_nobody_a_credit(switch_on, monkeypatch, part):
    cabinet = switch_on().set(free_play=False, logic__enabled=False, maze__enabled=False)
    cabinet.tap("coin", "b")
    monkeypatch.setitem(GAMES, "matching", GAMES["matching"]._replace(**{part: lambda *_: 1 // 0}))
    cabinet = switch_on()
    for _ in range(70):
        cabinet.wait(30)
        cabinet.status()
    for _ in range(2):
        cabinet.press("start")
        run_drawn(cabinet, 2)
    assert cabinet.scene == "play" or cabinet["credits"] == 1
    assert any((cabinet.store.folder / "crashes").iterdir())


def test_a_game_that_raises_while_its_price_is_on_the_way_to_the_disk_is_refunded(switch_on, monkeypatch):
    lesson = GAMES["matching"]._replace(draw_lesson=lambda *_: 1 // 0)
    monkeypatch.setitem(GAMES, "matching", lesson)
    cabinet = switch_on().set(free_play=False, logic__enabled=False, maze__enabled=False)
    cabinet.press("coin")
    cabinet.hold("start")
    run_drawn(cabinet, 4)
    assert (cabinet.scene, cabinet["credits"], cabinet.store.books.lifetime.refunds) == ("attract", 1, 1)


def test_a_game_that_keeps_failing_is_switched_off(switch_on, monkeypatch):
    sabotage(monkeypatch, "view", "draw")
    cabinet = switch_on()
    for _ in range(MAX_FAULTS_IN_A_ROW):
        cabinet.start("matching")
        run_drawn(cabinet, 45)
    cabinet.tap("start", "right")
    assert cabinet["cursor"] == "maze"


def test_with_its_only_game_switched_off_the_cabinet_is_out_of_order(switch_on, monkeypatch):
    sabotage(monkeypatch, "view", "draw")
    cabinet = switch_on().set(logic__enabled=False, maze__enabled=False)
    for _ in range(MAX_FAULTS_IN_A_ROW):
        cabinet.start("matching")
        run_drawn(cabinet, 45)
    assert cabinet.status()["scene"] == "out_of_order"
    cabinet.press("service")
    assert cabinet.scene == "service"
