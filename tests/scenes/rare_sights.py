"""What a player sees too seldom for a tour to wait for. Each moment is set up by hand inside the real cabinet."""

from unittest.mock import patch

from cabinet.games.contract import START, B
from cabinet.games.logic.rules import PAID_TICKS, WARNING_TICKS
from cabinet.scenes.scene import SceneId
from cabinet.store.db.snapshot import BOARD_LENGTH
from tests.games.logic.table import Table, digits
from tests.installed import GAMES
from tests.service.at_the_menu import record_play

DAY_SECONDS = 24 * 3600
MISSES = ["11234", "55667", "12121", "88776"] * 4


def tour(visitor, folder):
    for part in (_options, _logic_alone, _logic_duel, _logic_paid, _boards, _mishaps):
        yield from part(visitor)


def begin(visitor, game, **options):
    """From any scene. Returns the rules of the game that has begun."""
    _open_intro(visitor, game, **options)
    visitor.press("start")
    visitor.wait(30)
    return visitor.supervisor.scene.match._rules


def _open_intro(visitor, game, **options):
    """The options are named without the game's id. One that players cannot choose is set, and stays set."""
    context = visitor.supervisor.context
    options = {f"{game}.{key}": value for key, value in options.items()}
    visitor.set(**{it.key: options[it.key] for it in GAMES[game].options if it.key in options and not it.player})
    context.choose(GAMES[game])
    context.session.options |= options
    visitor.supervisor._enter(SceneId.INTRO)


def _ending(visitor, ticks):
    visitor.wait_for("thanks")
    visitor.wait(ticks)


def _table(rules, secret=None):
    table = Table()
    table.rules = rules
    if secret:
        rules.round.secret = digits(secret)
    return table


def _options(visitor):
    visitor.press("start")
    for game in GAMES:
        visitor.point_at(game)
        visitor.status()
    for game in GAMES.values():
        _open_intro(visitor, game.id)
        for option in (option for option in game.options if option.player):
            visitor.press("down")
            for _ in option.choices or (False, True):
                visitor.press("right")
                visitor.status()
    for holes, repeats in ((False, False), (True, False), (True, True)):
        _open_intro(visitor, "logic", holes=holes, repeats=repeats)
        visitor.supervisor._enter(SceneId.LEADERBOARD)
        visitor.status()
    record_play(visitor, "logic", 14, "WWW")
    _open_intro(visitor, "logic")
    visitor.wait(30)
    yield "intro, a score to beat"
    with patch.object(visitor.store.ledger, "start_play"):
        visitor.press("start")
        yield "intro, a slow disk"


def _logic_alone(visitor):
    table = _table(begin(visitor, "logic", rows=12), "13526")
    table.pick("delete")
    yield "logic, nothing to delete"
    table.wait(200)
    yield "logic at delete"
    table.pick("ok")
    yield "logic unfinished"
    table.pick(*"123456")
    yield "logic full"
    visitor.point_at("ok")
    table.wait(200)
    yield "logic at ok"
    table.pick("ok")
    for guesses, name in ((MISSES[:9], "look back"), (MISSES[:1], "last row")):
        table.guess(*guesses)
        table.wait(200)
        yield f"logic {name}"
    visitor.guess((1, 1, 1, 1, 1))
    _ending(visitor, 560)
    yield "logic out of rows"
    visitor.wait(180)
    yield "logic long review"
    table = _table(begin(visitor, "logic", holes=True, repeats=False), "13526")
    visitor.point_at("hole")
    yield "logic at hole"
    table.guess("11234")
    visitor.point_at("end")
    visitor.tap("a", "right", "a")
    _ending(visitor, 120)
    yield "logic given up"


def _logic_duel(visitor):
    rules = begin(visitor, "logic", setter="duel", holes=True, rows=10)
    table = _table(rules)
    yield "logic setting with holes"
    table.set_code("13526")
    yield "logic duel begins"
    table.guess(*MISSES[:10])
    table.wait(200)
    yield "logic duel, out of rows"
    table = _table(begin(visitor, "logic", setter="duel", repeats=False, rows=0))
    table.enter("0")
    yield "logic setter, no holes"
    table.enter("11234")
    table.wait(200)
    yield "logic setter, full"
    table.press(START)
    yield "logic setter, no repeats"
    table.press(*[B] * 5)
    table.set_code("12345")
    table.guess("12345")
    table.swap()
    table.set_code("87654")
    yield "logic duel, to beat"
    visitor.guess((8, 7, 6, 5, 4))
    _ending(visitor, 300)
    yield "logic draw"


def _logic_paid(visitor):
    visitor.set(free_play=False).store.ledger.add_service_credits(1)
    rules = begin(visitor, "logic")
    _table(rules, "13526").guess(*MISSES)
    yield "logic, no limit"
    rules.tick = PAID_TICKS - WARNING_TICKS
    visitor.wait(30)
    yield "logic hurry"
    rules.tick = PAID_TICKS - 2
    _ending(visitor, 600)
    yield "logic out of time"
    visitor.set(free_play=True)


def _boards(visitor):
    """A score too low for the longer spans still ranks in the shorter ones."""
    for span, days, extra_life in (("today", 1, 0), ("week", 14, 20_000)):
        visitor.set(maze__lives=5, maze__extra_life=extra_life)
        for _ in range(BOARD_LENGTH):
            record_play(visitor, "maze", 3_000_000)
        visitor.switched_on_at += days * DAY_SECONDS
        rules = begin(visitor, "maze", players=2)
        rules.player.score, rules.player.ghosts_eaten = 1_234_560, 272
        visitor.supervisor.scene.match.give_up()
        _ending(visitor, 100)
        visitor.status()
        visitor.wait_for("name")
        visitor.wait(30)
        yield f"name, best of {span}"
        visitor.press("start")
        visitor.wait(40)
        yield f"board of {span}"
    with patch.object(visitor.store.scores, "is_saved", lambda entry: False):
        yield "board, unsaved"


def _mishaps(visitor):
    visitor.store.ledger.add_service_credits(1)
    for free_play in (True, False):
        rules = begin(visitor.set(free_play=free_play), "maze")
        with patch.object(rules, "step", side_effect=ZeroDivisionError):
            visitor.wait(30)
        yield f"apology, {'free' if free_play else 'paid'}"
    with patch.object(type(visitor.store), "takes_money", False):
        visitor.wait(30)
        yield "storage fault"
        visitor.set(free_play=True, overlay=True).wait(400)
        yield "no coins, and the overlay"
