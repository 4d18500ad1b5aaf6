"""Every text of Logic, on the cabinet's screen."""

from cabinet.games.contract import PAID, RIGHT, START, UP, A, B
from cabinet.games.logic import reveal
from cabinet.games.logic.time_limit import PAID_TICKS, WARNING_TICKS
from tests.game_stage import GameStage
from tests.games.logic.table import MISSES, Table

MARKED = reveal.COVER_TICKS + 4
TOLD = reveal.OPEN_TICKS + 30


def tour(visitor, folder):
    for part in (_classic, _keys, _endings, _touch, _duel, _puzzle, _race, _lessons):
        yield from part(visitor)


def begin(visitor, secret=None, *, touch=False, best=None, paid=False, **options):
    options = {f"logic.{key}": value for key, value in options.items()}
    stage = GameStage(visitor, "logic", {**options, PAID: paid}, touch=touch, best=best)
    return stage, Table(secret, rules=stage.rules)


def _finale(stage, name):
    for _ in range(TOLD):
        stage.match.result = stage.rules.result
        stage.match.step_finale()
    yield name


def _outro(stage, name, ticks=200):
    stage.show_outro().play(ticks)
    yield name


def _classic(visitor):
    stage, table = begin(visitor, "13526", best=4)
    yield "begins"
    for guess, name in (("12344", "first"), ("77888", "blank"), ("31265", "all colours"), ("11111", "colder")):
        table.guess(guess)
        table.wait(MARKED)
        yield name
    table.point_at("7")
    table.press(START, RIGHT, START, B)
    yield "brought back"
    table.press(RIGHT, UP, UP)
    yield "editing"
    table.press(B)
    table.guess("13524")
    table.wait(MARKED)
    yield "close"
    stage.show_preview(150, 130)
    yield "large preview"
    stage.show_preview(92, 56)
    yield "small preview"
    stage.show(stage.match.draw)
    table.guess("13526")
    yield from _finale(stage, "over par")
    yield from _outro(stage, "review")
    stage, table = begin(visitor, "13526")
    table.guess(*MISSES[:4], "13526")
    yield from _finale(stage, "on par")


def _keys(visitor):
    _, table = begin(visitor, "13526", holes=True, rows=12)
    for item in ("hole", "delete", "end"):
        table.point_at(item)
        yield f"at {item}"
    table.press(A)
    yield "end asks"
    table.press(B, B)
    yield "nothing to delete"
    table.pick("ok")
    yield "unfinished"
    table.pick(*"12344")
    yield "ready"
    table.pick("6")
    yield "full"


def _endings(visitor):
    stage, table = begin(visitor, "13526", rows=12, repeats=False)
    table.guess("12344", "13544")
    table.wait(MARKED)
    yield "warmer"
    for guesses, name in ((MISSES[:8], "look back"), (MISSES[:1], "last row")):
        table.guess(*guesses)
        table.wait(220)
        yield name
    table.guess("11111")
    yield from _finale(stage, "out of rows")
    yield from _outro(stage, "long review", 100)
    yield from _outro(stage, "long review, later")
    stage, table = begin(visitor, "13526", holes=True, repeats=False)
    table.guess("11234", "13526")
    yield from _finale(stage, "under par")
    yield from _outro(stage, "short review")
    stage, table = begin(visitor, "13526", paid=True)
    stage.rules.tick = PAID_TICKS - WARNING_TICKS
    yield "hurry"
    stage.rules.tick = PAID_TICKS - 1
    table.wait(1)
    yield from _finale(stage, "out of time")


def _touch(visitor):
    stage, table = begin(visitor, "13526", touch=True)
    table.guess(*MISSES[:10])
    table.wait(220)
    yield "touch, look back"
    table.touch("cross", "7", "8")
    yield "touch, crossing out"
    table.touch("again", "place_2")
    yield "touch, a gap"
    table.touch("3")
    yield "touch, ready"
    table.touch("ok", *"13526", "ok")
    yield from _finale(stage, "cracked")
    stage, table = begin(visitor, touch=True, setter="player", holes=True)
    yield "touch, setting"
    table.touch(*"13526")
    yield "touch, set"
    stage.rules.give_up()
    yield from _finale(stage, "given up")


def _duel(visitor):
    _, table = begin(visitor, setter="duel", holes=True, rows=10)
    yield "setting"
    table.enter("13526")
    table.press(START)
    yield "hand-over"
    table.press(START)
    yield "duel begins"
    table.guess(*MISSES[:10])
    table.wait(TOLD)
    yield "duel, out of rows"
    stage, table = begin(visitor, setter="duel", repeats=False)
    table.enter("0")
    yield "no holes"
    table.enter("11234")
    yield "set"
    table.press(START)
    yield "no repeats"
    table.press(*[B] * 5)
    table.set_code("12345")
    table.guess("12345")
    table.wait(TOLD)
    yield "swap"
    table.swap()
    table.set_code("87654")
    yield "to beat"
    table.guess("87654")
    yield from _finale(stage, "draw")
    yield from _outro(stage, "duel review")


def _puzzle(visitor):
    stage, table = begin(visitor, mode="puzzle", best=83)
    yield "puzzle"
    table.wait(320)
    yield "puzzle, tip"
    table.guess("12345")
    table.wait(MARKED)
    yield "puzzle, wrong"
    table.guess(table.secret)
    yield from _finale(stage, "puzzle, solved")
    yield from _outro(stage, "puzzle review")
    stage, table = begin(visitor, mode="puzzle")
    table.guess(table.secret)
    yield from _finale(stage, "puzzle, first try")


def _race(visitor):
    stage, table = begin(visitor, mode="race")
    table.as_player(1).guess(*MISSES[:3])
    table.pick(*MISSES[1])
    table.as_player(2).guess(*MISSES[:2])
    table.wait(MARKED)
    yield "race"
    table.pick("end")
    table.as_player(1).pick("1")
    yield "race, give up?"
    table.as_player(2).press(B, B, UP)
    yield "race, editing"
    table.press(B)
    table.guess(table.secret)
    yield from _finale(stage, "race won")
    yield from _outro(stage, "race review")


def _lessons(visitor):
    for mode, tick in (("classic", 200), ("puzzle", 230), ("race", 400), ("race", 600)):
        begin(visitor, mode=mode)[0].show_lesson(tick)
        yield f"lesson, {mode}"
