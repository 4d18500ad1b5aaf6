"""SIGKILL, again and again, for a real cabinet process on one data folder, while coins arrive and games are played.

Coins of five values go down a serial cable. So the takings must grow by exactly the first so many that were sent:
no fewer than the cabinet had shown, and none twice. Between lives only a copy of the folder is opened, so that it
is the next life that finds what the kill left.
"""

import os
import random
import re
import select
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from itertools import accumulate

from cabinet.store.store import Store
from tests.hardware.coins.bench import Cable
from tests.installed import GAMES
from tests.soak import audit, slow_sync

KILLS = 200
CENTS = {1: 7, 2: 19, 3: 43, 4: 101, 5: 211}  # by the value that the acceptor sends
SECONDS_BETWEEN_COINS = 0.4
MAX_LIFE_SECONDS = 4
PATIENCE_SECONDS = 120
SETTINGS = {"free_play": False, "credit.cents": 200, "credit.cap": 999, "matching.deck": "2x2", "maze.lives": 1}
# A kill comes at any moment, or within a commit's time of one of these in the log.
MOMENTS = ("start-up", "any", "any", "any", "coin", "scene=intro", "scene=play", "scene=thanks", "scene=leaderboard")
WIRING = """
[coins]
acceptor = "serial"
[coins.serial]
port = "{port}"
parity = "none"
values = {{ {values} }}
[outputs]
lockout = 13
"""


def run(folder, seed, scale):
    chance, data, cable = random.Random(seed), folder / "data", Cable(folder / "acceptor")
    values = ", ".join(f"{value} = {cents}" for value, cents in CENTS.items())
    (folder / "wiring.toml").write_text(WIRING.format(port=cable.path, values=values))
    with Store(data, GAMES, threaded=False) as store:
        for setting in SETTINGS.items():
            store.wait_for(store.settings.set, *setting)
    environment, record = slow_sync.environment(folder), Record(folder)
    for _ in range(round(KILLS * scale)):
        cable.plug_in()
        life = Life(folder, cable, {**environment, "PLAYER_SEED": str(chance.random())}, chance)
        life.end_at(chance.choice(MOMENTS))
        cable.unplug()
        record.check(life)
    print(dict(record.seen))
    print(f"books: {record.totals}")
    assert all(record.seen[thing] for thing in ("coins shown", "scores shown", "names shown")), "too little was played"


class Life:
    def __init__(self, folder, cable, environment, chance):
        self.log, self.sent = "", []
        self._cable, self._chance = cable, chance
        paths = ["--data", folder / "data", "--config", folder / "wiring.toml"]
        command = [sys.executable, "-m", "tests.soak.live_cabinet", *paths]
        self._process = subprocess.Popen(command, env=environment, stderr=subprocess.PIPE)

    def end_at(self, moment):
        try:
            self._live_until(moment)
        finally:
            self._process.kill()
            self.log += self._process.communicate()[1].decode()
        assert self._process.returncode == -signal.SIGKILL and "Traceback" not in self.log, self.log

    def _live_until(self, moment):
        chance = self._chance
        if moment == "start-up":  # from the store being opened, which is before the refunds and the first frame
            self._run(PATIENCE_SECONDS, self._has_the_store_open)
            self._run(chance.uniform(0, 0.1))
            return
        assert self._run(PATIENCE_SECONDS, lambda: "coins are let in" in self.log), f"it never came up: {self.log}"
        self._run(chance.uniform(0, MAX_LIFE_SECONDS))
        if moment == "coin":
            self._send_coin()
        elif moment != "any":
            so_far = len(self.log)
            self._run(2 * MAX_LIFE_SECONDS, lambda: moment in self.log[so_far:])
        self._run(chance.uniform(0, 0.04))

    def _has_the_store_open(self):
        with open(f"/proc/{self._process.pid}/maps") as maps:  # noqa: PTH123
            return "cabinet.db" in maps.read()

    def _run(self, seconds, done=lambda: False):
        ends, pipe, step = time.monotonic() + seconds, self._process.stderr.fileno(), 0.004
        while time.monotonic() < ends and self._process.poll() is None and not done():
            if select.select([pipe], [], [], step)[0]:
                self.log += os.read(pipe, 1 << 16).decode()
            if "coins are let in" in self.log and self._chance.random() < step / SECONDS_BETWEEN_COINS:
                for _ in range(self._chance.choice((1, 1, 1, 3))):
                    self._send_coin()
        return done()

    def _send_coin(self):
        value = self._chance.choice(list(CENTS))
        os.write(self._cable.fd, bytes([0xAA, value, 0xAA ^ value]))
        self.sent.append(CENTS[value])


class Record:
    """All that every life has shown, to hold the store against."""

    def __init__(self, folder):
        self.seen = Counter()
        self.totals = None
        self._data, self._copy = folder / "data", folder / "copy"
        self._coins = self._cents = self._plays = 0
        self._scores, self._names = Counter(), {}

    def check(self, life):
        self.seen["kills"] += 1
        self.seen[f"killed in {(re.findall(r'scene=([a-z_]+)', life.log) or ['start-up'])[-1]}"] += 1
        shutil.copytree(self._data, self._copy)
        with Store(self._copy, GAMES, threaded=False) as store:
            self.totals = store.books.lifetime
            assert store.takes_money and not (self._copy / "damaged").exists() and not (self._copy / "crashes").exists()
            assert audit.query(self._copy, "PRAGMA integrity_check") == [("ok",)]
            audit.check_books(store)
            self._check_coins(life)
            self._check_plays(life)
            self._check_scores(life)
        assert len(list(self._copy.glob("backups/*auto-*"))) <= 5, "what the kills left half written is piling up"
        shutil.rmtree(self._copy)

    def _check_coins(self, life):
        shown = [int(cents) for cents in re.findall(r"shown coin cents=(\d+)", life.log)]
        coins, cents = self.totals.coins - self._coins, self.totals.cents - self._cents
        assert shown == life.sent[: len(shown)] and len(shown) <= coins <= len(life.sent), (shown, coins, life.sent)
        assert cents == [0, *accumulate(life.sent)][coins], (cents, coins, life.sent)
        self._coins, self._cents = self.totals.coins, self.totals.cents
        self.seen.update({"coins sent": len(life.sent), "coins shown": len(shown), "coins stored": coins})

    def _check_plays(self, life):
        """Each was paid for once, and has since been finished, refunded or, past the limit, kept."""
        shown, totals = life.log.count("shown scene=play"), self.totals
        assert totals.plays - self._plays in (shown, shown + 1), (totals, self._plays, life.log)
        self._plays = totals.plays
        outcomes = Counter(dict(audit.query(self._copy, "SELECT outcome, count() FROM plays GROUP BY outcome")))
        assert outcomes.total() == totals.plays and not outcomes["open"], outcomes
        assert (outcomes["refunded"], outcomes["cut_short"]) == (totals.refunds, totals.refunds_withheld)
        price = SETTINGS["credit.cents"]
        assert (totals.spent_cents, totals.refunded_cents) == (totals.plays * price, totals.refunds * price)
        assert audit.query(self._copy, "SELECT count() FROM scores") == [(outcomes["finished"],)]

    def _check_scores(self, life):
        shown = re.findall(r"shown score game=(\w+) points=(\d+)", life.log)
        self._scores.update((game, int(points)) for game, points in shown)
        self._names |= {int(id_): name for id_, name in re.findall(r"shown name id=(\d+) name=(.+)\n", life.log)}
        sql = "SELECT game, points FROM scores JOIN boards ON boards.id = scores.board"
        assert not self._scores - Counter(audit.query(self._copy, sql)), "a score that was shown is gone"
        assert self._names.items() <= dict(audit.query(self._copy, "SELECT id, name FROM scores")).items()
        self.seen["scores shown"], self.seen["names shown"] = self._scores.total(), len(self._names)
