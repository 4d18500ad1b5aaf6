"""A visit in real time, with the store on its own thread, while every disk sync takes two seconds.

A frame has waited if the frame thread made a sync itself, or if it was held up for long: its time on the clock,
less its time in the queue for a processor, which is the machine's doing.
"""

import random
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.tools.simulator import Simulator
from tests.soak import audit, slow_sync
from tests.soak.hands import Hands, mashing
from tests.visitor import Visitor

STALL_MS = 2000
MAX_FRAME_MS = 250
PATIENCE_TICKS = 180 * TICKS_PER_SECOND
MENU_SECONDS = 30


def run(folder, seed, scale):
    command = [sys.executable, "-m", __name__, folder, str(seed), str(scale)]
    subprocess.run(command, env=slow_sync.environment(folder), check=True)


def _unqueued_ms():
    return (time.monotonic_ns() - int(Path("/proc/thread-self/schedstat").read_text().split()[1])) / 1e6


class Timed(Visitor):
    slowest_ms = 0.0

    def wait(self, ticks):
        for _ in range(ticks):
            began_ms = _unqueued_ms()
            Simulator.wait(self, 1)
            self.supervisor.frame()
            self.slowest_ms = max(self.slowest_ms, _unqueued_ms() - began_ms)
            time.sleep(1 / TICKS_PER_SECOND)

    def until(self, condition):
        for _ in range(PATIENCE_TICKS):
            if condition():
                return
            self.wait(1)
        raise AssertionError(f"it never happened, in {self.scene}")

    def ask(self, method, *arguments):
        answers = []
        method(*arguments, done=answers.append, failed=answers.append)
        self.until(lambda: answers)
        assert not isinstance(answers[0], Exception), answers[0]
        return answers[0]

    @contextmanager
    def doing(self, what):
        syncs, ours = slow_sync.variable("syncs"), slow_sync.variable("syncs_on_main_thread")
        syncs.value = ours.value = self.slowest_ms = 0
        began = self.ticks
        yield
        print(f"{what}: {syncs.value} syncs, {self.ticks - began} frames, the slowest {self.slowest_ms:.1f} ms")
        assert syncs.value, "nothing was synced, so nothing was shown"
        assert not ours.value and self.slowest_ms <= MAX_FRAME_MS


def _the_measure_sees_a_wait(folder):
    with Timed(folder / "unthreaded") as cabinet, _stalling():
        cabinet.press("coin")
    assert cabinet.slowest_ms > STALL_MS * 0.9 and slow_sync.variable("syncs_on_main_thread").value
    print(f"to compare, a coin with no store thread: {cabinet.slowest_ms:.0f} ms")


@contextmanager
def _stalling():
    slow_sync.variable("stall_ms").value = STALL_MS
    try:
        yield
    finally:
        slow_sync.variable("stall_ms").value = 0


def _play(cabinet):
    store = cabinet.store
    with cabinet.doing("three coins"):
        cabinet.tap("coin", "coin", "coin")
        assert cabinet["credits"] == 0, "a credit was shown before it was stored"
        cabinet.until(lambda: cabinet["credits"] == 3)
    with cabinet.doing("the automatic backup"):
        cabinet.until(lambda: any(store.folder.glob("backups/auto-*")))
    with cabinet.doing("starting a game"):
        while cabinet.scene != "attract":
            cabinet.press("b")
        cabinet.open_intro("matching")
        cabinet.press("start")
        cabinet.until(lambda: cabinet.scene == "play")
    with cabinet.doing("finishing it"):
        points = cabinet.finish()
        cabinet.until(lambda: cabinet.scene == "name")
    with cabinet.doing("signing"):
        cabinet.sign("ABE")
        cabinet.until(lambda: [(e.name, e.points) for e in store.scores.top("matching", "2x2")] == [("ABE", points)])
    with cabinet.doing("a coin, then the service button, while a game is paid for"):
        cabinet.until(lambda: cabinet.scene == "attract")
        cabinet.open_intro("matching")
        cabinet.tap("start", "coin", "service")
        cabinet.until(lambda: (cabinet.scene, store.books.lifetime.refunds, cabinet["credits"]) == ("service", 1, 3))


def _operate(cabinet, folder, chance, scale):
    store = cabinet.store
    with cabinet.doing("settings"):
        for setting in (("language", "sk"), ("rotation", 90), ("volume", 30)):
            cabinet.ask(store.settings.set, *setting)
    with cabinet.doing("a backup, an export and a restore"):
        cabinet.ask(store.back_up, folder / "stick" / "backup")
        cabinet.ask(store.export, folder / "stick")
        cabinet.ask(store.restore, folder / "stick" / "backup")
    with cabinet.doing("an event, and its wiping"):
        event = cabinet.ask(store.events.create, "Party")
        cabinet.ask(store.events.start, event)
        cabinet.ask(store.events.wipe, event)
    with cabinet.doing("the service menu, at random"):
        hands, inputs = Hands(cabinet.rig.flip), mashing(chance, ("down", "down", "a", "a", "right", "b"), 8)
        cabinet.press("coin")
        for _ in range(round(MENU_SECONDS * TICKS_PER_SECOND * scale)):
            if cabinet.scene != "service":
                cabinet.press("service")
            hands.make(next(inputs))
            cabinet.wait(1)
        cabinet.ask(store.settings.set, "volume", 40)


def _visit(folder, seed, scale):
    (folder / "stick").mkdir()
    _the_measure_sees_a_wait(folder)
    with Timed(folder / "data", seed=seed, threaded=True) as cabinet:
        cabinet.set(free_play=False, matching__deck="2x2")
        with _stalling():
            _play(cabinet)
            _operate(cabinet, folder, random.Random(seed), scale)
        cabinet.store.settle()
        audit.check_books(cabinet.store)
        assert cabinet.store.books.lifetime.coins + cabinet.store.books.lifetime.test_coins == 5


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    _visit(Path(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3]))
