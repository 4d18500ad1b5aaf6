"""Every game is made to raise in each place that the cabinet calls, at random moments of a paid visit."""

import io
import logging
import random
import signal
import traceback
from collections import Counter
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import partial
from itertools import product
from unittest.mock import patch

from cabinet.cli.main import main
from cabinet.errors import BadInput
from cabinet.replay.file import read_replay
from cabinet.store.replay_files import CRASHES_KEPT
from cabinet.store.store import Store
from tests.installed import GAMES
from tests.soak import audit
from tests.soak.hands import BOTH_SIDES, Hands, mashing
from tests.soak.sabotage import Bug, with_bug
from tests.visitor import Visitor

ROUNDS = 3
ERRORS = (ZeroDivisionError, KeyError, StopIteration, RecursionError, MemoryError, OSError, BadInput)
MAX_TICKS = 60 * 60 * 10
# Where a bug is planted, with the latest tick that it may start from.
IN_PLAY = {"rules.step": 600, "rules.result": 600, "rules.state": 600, "view.draw": 600, "rules.give_up": 0}
IN_PLAY |= {"targets": 600, "turn": 600, "urgent": 600}
AFTER_PLAY = {"view.outro": 0, "outro.step": 0, "outro.ticks": 0, "outro.draw": 0}
AFTER_PLAY |= {"finale": 0, "finale.ticks": 0, "finale.step": 0, "finale.draw": 0, "verdict": 0}
ELSEWHERE = {"rules": 0, "view": 0, "bot": 0, "bot.move": 600, "view.draw_preview": 600, "warm_up": 0, "poster": 200}
ELSEWHERE |= {"prepare": 0, "prepare tonight's": 0}
PLACES = {**IN_PLAY, **AFTER_PLAY, **ELSEWHERE, "draw_lesson": 100, "draw_lesson while paying": 100}


def run(folder, seed, scale):
    """All the trials share a store, so that the reports pile up against their bound."""
    chance, outcomes = random.Random(seed), Counter()
    for number, (_, game, place) in enumerate(product(range(max(1, round(ROUNDS * scale))), GAMES.values(), PLACES)):
        if place == "poster" and not game.poster:
            continue
        bug = Bug(
            place.removesuffix(" while paying"),
            chance.randint(10 * place.endswith("paying"), PLACES[place]),
            chance.choice(ERRORS),
        )
        try:
            outcomes[_trial(folder / "data", game, bug, chance, paying=place.endswith("paying"))] += 1
        except Exception as failure:
            outcomes["FAULTS"] += 1
            print(f"trial {number}: {game.id}, {bug}\n", *traceback.format_exception(failure, limit=-3))
    print(f"{outcomes.total()} crashes: {dict(outcomes)}")
    assert not outcomes["FAULTS"]
    assert len(list(folder.glob("data/crashes/*"))) == CRASHES_KEPT


class Crashed(Exception):
    pass


class Victim(Visitor):
    """While it is watching, frames are drawn, and a crash in the log stops whatever the visitor was doing."""

    log = None

    def watch(self, log):
        self.log, self.scenes, self.match = log, [self.scene], None

    def wait(self, ticks):
        if self.log is None:
            return super().wait(ticks)
        for tick in range(ticks):
            for step in (partial(Visitor.wait, self, 1), *[self.status] * (tick < 10 or tick % 13 == 0)):
                step()
                if self.log.tell():
                    self.log = None
                    raise Crashed
                self.match = self.supervisor.scene.match if self.scene == "play" else self.match
                self.scenes += [self.scene] * (self.scene != self.scenes[-1])
        return None


@contextmanager
def _supervisors_warnings():
    handler, logger = logging.StreamHandler(io.StringIO()), logging.getLogger("cabinet.app.supervisor")
    handler.setLevel(logging.WARNING)
    logger.addHandler(handler)
    try:
        yield handler.stream
    finally:
        logger.removeHandler(handler)


def _trial(data, game, bug, chance, paying):
    size = chance.choice(((640, 480), (800, 480), (768, 1024), (1920, 1080)))
    broken = patch(f"cabinet.games.{game.id}.game.GAME", with_bug(game, bug))
    with broken, redirect_stderr(io.StringIO()), _supervisors_warnings() as log:
        with Store(data, GAMES, threaded=False) as store:
            _set_up(store, game, chance, alone=bug.place != "view.draw_preview" and chance.random() < 0.5)
            if bug.place not in AFTER_PLAY:  # the game must last until its bug is due
                store.wait_for(store.settings.set, "maze.lives", 5)
                store.wait_for(store.settings.set, "matching.deck", "4x4")
        old_reports = set(data.glob("crashes/*"))
        with Victim(data, seed=chance.getrandbits(32), size=size) as cabinet:
            before = cabinet.store.books.lifetime
            cabinet.watch(log)
            with suppress(Crashed):
                _provoke(cabinet, game, bug, chance, paying)
                raise AssertionError("the bug was never met")
            assert cabinet.scene == "attract"
            refunded = _check_money(cabinet, before)
            _check_replay(min(set(data.glob("crashes/*")) - old_reports), bug)
            _goes_on(cabinet, game)
    return f"in {cabinet.scenes[-1]}{', refunded' * refunded}"


def _set_up(store, game, chance, alone):
    store.wait_for(store.settings.reset)
    store.wait_for(store.ledger.clear_credits)
    settings = {"free_play": False, "maze.lives": 1, "language": chance.choice(("en", "sk", "ro"))}
    settings |= {"maze.rules": chance.choice(("house", "arcade")), "matching.deck": chance.choice(("2x2", "4x4"))}
    settings |= {"panel.sticks": 2, f"{game.id}.mode": chance.choice(game.modes).id}
    settings |= {f"{other}.enabled": False for other in GAMES if alone and other != game.id}
    for setting in settings.items():
        store.wait_for(store.settings.set, *setting)


def _check_money(cabinet, before):
    """A game that reached its end keeps its price and its score. Any other that was paid for is given back."""
    for control in ("coin", *BOTH_SIDES):
        cabinet.release(control)
    cabinet.wait(3)
    store, finished = cabinet.store, bool(cabinet.match and cabinet.match.result)
    after = store.books.lifetime
    assert not audit.open_plays(store.folder), "a paid game was left open"
    assert after.refunds - before.refunds == after.plays - before.plays - finished
    price = len(cabinet.match.result) * store.settings.number("credit.cents") if finished else 0
    assert store.ledger.held_cents == after.cents - before.cents - price
    [(scores, ended)] = audit.query(
        store.folder, "SELECT (SELECT count() FROM scores), total(players) FROM plays WHERE outcome = 'finished'"
    )
    assert scores == ended
    audit.check_books(store)
    return after.refunds > before.refunds


def _provoke(cabinet, game, bug, chance, paying):
    if bug.place in ("warm_up", "poster", "bot.move") or (bug.place in ("bot", "prepare") and chance.random() < 0.5):
        cabinet.wait(MAX_TICKS)
    cabinet.tap(*["coin", "coin2"] * 2)  # a pair sees the outro only if they can pay for a rematch
    if cabinet.scene == "select":
        cabinet.point_at(game.id)
        cabinet.wait(1500 * (bug.place in ("view.draw_preview", "bot")))
        cabinet.press("start")
    if bug.place == "draw_lesson":
        cabinet.wait(bug.ticks - cabinet.supervisor.scene.age_ticks - 1 if paying else 1500)
    cabinet.press("start")
    if bug.place != "rules.give_up":
        hands, match = Hands(cabinet.rig.flip), cabinet.supervisor.scene.match
        by_bot = iter(game.bot(match._rules.real, 1).move, None)
        inputs = mashing(chance) if bug.place in IN_PLAY and chance.random() < 0.5 else by_bot
        for tick in range(chance.randrange(700, 1800)):
            if cabinet.scene == "play":
                hands.make(next(inputs))
                cabinet.wait(1)
                if bug.place == "targets" and tick % 20 == 0:
                    cabinet.tap_at(*map(chance.randrange, cabinet.rig.display.panel_size))
        hands.let_go()
    cabinet.wait(MAX_TICKS)


def _check_replay(report, bug):
    crash = read_replay(report.read_bytes(), GAMES).crash
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)}
    with redirect_stdout(io.StringIO()) as said:
        assert main(["replay", str(report), "--display", "headless"]) == 0
    for number, handler in handlers.items():
        signal.signal(number, handler)
    assert f"planted in {bug.place}" in crash.traceback
    assert said.getvalue().startswith("Reproduced") and crash.error in said.getvalue(), (said.getvalue(), crash.error)


def _goes_on(cabinet, broken):
    """Another game is paid for and played to its end. The broken one's window in select may raise once more first."""
    other = "maze" if broken.id == "matching" else "matching"
    cabinet.set(**{f"{other}.enabled": True, "matching.deck": "2x2", "maze.lives": 1})
    cabinet.press("coin")
    cabinet.wait_for("attract")
    cabinet.start(other)
    cabinet.finish()
    cabinet.wait(2)
    assert not audit.open_plays(cabinet.store.folder)
