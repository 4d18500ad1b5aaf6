"""`cabinet run`, with a player at its mock pins and a log as on a real cabinet. `kills` starts it and kills it.

Its clock moves only while the loop sleeps, and the sleeps are cut short, so that a life of seconds holds whole games.
"""

import logging
import os
import random
import sys
import time
from itertools import chain, repeat
from unittest.mock import patch

from cabinet.app import startup
from cabinet.app.supervisor import Supervisor
from cabinet.cli import running
from cabinet.cli.main import main
from cabinet.games.contract import RIGHT, START, TICKS_PER_SECOND, A, Inputs
from hardware import rig
from hardware.mock_pins import MockPins
from hardware.ports import NS_PER_SECOND
from tests.soak import slow_sync
from tests.soak.hands import Hands, mashing

SPEED = 20
SYNC_MS = 15  # about an SD card's, so that many kills land inside a commit


class Clock:
    def __init__(self):
        self._now_ns = 0

    def monotonic_ns(self):
        return self._now_ns

    def sleep(self, seconds):
        self._now_ns += round(seconds * NS_PER_SECOND) + 1
        time.sleep(seconds / SPEED)

    time = staticmethod(time.time)


class Played(Supervisor):
    """It also logs what the real one does not: the names on the board that is shown, and the lockout opening."""

    pins = None
    chance = random.Random(os.environ.get("PLAYER_SEED"))

    def __init__(self, rig, wiring, *rest):
        super().__init__(rig, wiring, *rest)
        self._hands = Hands(lambda control, closed: self.pins.flip(wiring.pins[control], closed))
        self._lockout = self.pins.pin(wiring.outputs.lockout.pin)
        self._seen, self._moves, self._said = None, None, set()

    def tick(self):
        if self.scene is not self._seen:
            self._seen, self._moves = self.scene, self._way_to_play()
        self._hands.make(next(self._moves))
        super().tick()

    def _way_to_play(self):
        if self.scene.id == "play":
            return iter(self.scene.match.new_bot(self.chance.getrandbits(32)).move, None)
        if self.scene.id == "name":
            return self._presses([self.chance.choice((RIGHT, A)) for _ in range(5)])
        if self.scene.id == "select":
            return mashing(self.chance, ("right", "start"))
        if self.scene.id == "thanks":  # hammering start here would skip the name
            return chain(repeat(Inputs(), 4 * TICKS_PER_SECOND), self._presses([]))
        return self._presses([])

    def _presses(self, first):
        for bit in (*first, *repeat(START, 1000)):
            yield from repeat(Inputs(), 20)
            yield Inputs(bit, bit)

    def frame(self, skipped_ticks=0):
        super().frame(skipped_ticks)
        if self._lockout.state:
            self._say_once("coins are let in")
        if self.scene.id == "leaderboard":
            for entry in self._store.scores.top(self.context.session.game.id, self.context.session.match.board()):
                if entry.name != "---":
                    self._say_once(f"shown name id={entry.id} name={entry.name}")

    def _say_once(self, line):
        if line not in self._said:
            self._said.add(line)
            logging.warning("%s", line)


def _open_pins(wiring, clock):
    Played.pins = MockPins(wiring, clock)
    return Played.pins


if __name__ == "__main__":
    slow_sync.variable("stall_ms").value = SYNC_MS
    clock = Clock()
    logging.basicConfig(format="%(message)s", level=logging.INFO)
    with (
        patch.object(rig, "open_pins", _open_pins),
        patch.multiple(startup, Supervisor=Played, time=clock),
        patch.object(running, "time", clock),
    ):
        sys.exit(main(["run", "--display", "headless", *sys.argv[1:]]))
