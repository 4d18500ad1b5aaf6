"""A cabinet in a guest, as a visitor meets it. What it has shown is read from its log, which the host keeps."""

import itertools
import json
import re

from PIL import ImageChops

from tests.vm.guest import Guest, PowerIsOff, wait_for

COIN_CENTS = 50
MISMATCH_SECONDS = 1.2

# Four cards pair up in three ways. Each way is tried in turn, and begins and ends on the first card.
PAIRINGS = (
    ("a right a", "down a left a up"),
    ("a down a", "right a up a left"),
    ("a right down a", "up a down left a up"),
)
ONLY_MATCHING = 'free_play = false\nmatching.deck = "2x2"\nlogic.enabled = false\nmaze.enabled = false\n'
# `cabinet scores` lists only each board's best ten.
EVERY_SCORE = (
    "python3 -Ic \"import sqlite3; db = sqlite3.connect('file:/var/lib/cabinet/cabinet.db?mode=ro', uri=True); "
    "print(*(points for [points] in db.execute('SELECT points FROM scores')))\""
)


class WatchedCabinet(Guest):
    """Subclasses add `press(*controls, rest=SECONDS)`."""

    _since = 0

    def power_on(self):
        self._since = 0
        super().power_on()

    def forget(self):
        """From now on, look only at what is logged from now on."""
        mark = f"mark {len(self.log())}"
        self.run(f"echo {mark} | systemd-cat")
        wait_for("the journal to catch up", lambda: mark in self.log())
        self._since = self.log().index(mark)

    def news(self):
        return self.log()[self._since :]

    def shown(self, pattern):
        return re.findall(rf"cabinet\[\d+\]: shown {pattern}", self.news())

    @property
    def scene(self):
        return (self.shown(r"scene=(\w+)") or [None])[-1]

    @property
    def coins_shown(self):
        """(cents, lifetime cents, credits) for each."""
        return [tuple(map(int, coin)) for coin in self.shown(r"coin cents=(\d+) lifetime_cents=(\d+) credits=(\d+)")]

    @property
    def scores_shown(self):
        return [int(points) for points in self.shown(r"score game=\w+ points=(\d+)")]

    def wait(self, what, condition, **limits):
        def powered_condition():
            if not self.is_on:
                raise PowerIsOff
            return condition()

        return wait_for(what, powered_condition, **limits)

    def reach(self, scene):
        self.wait(f"the scene {scene}", lambda: self.scene == scene)

    def see(self, name):
        """A picture, not a black screen or a console's grey text."""

        def colourful():
            picture = self.screenshot(name)
            return len(picture.getcolors(1 << 24)) >= 4 and picture

        return self.wait("a picture in colour", colourful, every=0.5)

    def see_change(self, name, before):
        def changed():
            picture = self.see(name)
            return ImageChops.difference(before, picture).getbbox() and picture

        return self.wait("the picture to change", changed, every=0.5, seconds=60)

    def see_motion(self, name):
        """Three different frames: a stale one passes one screenshot, and the first that replaces it passes two."""
        return self.see_change(name, self.see_change(name, self.see(name)))

    def press_until(self, scene, press):
        """Press again only when the last press has had time to show."""

        def arrived():
            if self.scene != scene:
                press()
                self.run("rest 1")
            return self.scene == scene

        self.wait(f"the scene {scene}", arrived)

    def drop_coin(self):
        before = len(self.coins_shown)
        self.press("coin", rest=0.1)
        self.wait("the coin to show", lambda: len(self.coins_shown) > before)

    def begin_game(self):
        self.press_until("play", lambda: self.press("start"))

    def clear_the_table(self):
        for presses in itertools.cycle(itertools.chain(*PAIRINGS)):
            if self.scene != "play":
                return
            self.press(*presses.split())
            self.run(f"rest {MISMATCH_SECONDS}")

    def sign(self):
        self.press_until("leaderboard", lambda: self.press("start"))

    def books(self):
        return json.loads(self.run("cabinet books --json"))["lifetime"]

    def scores(self):
        return json.loads(self.run("cabinet scores --json"))

    def unit(self, key):
        return self.run(f"systemctl show cabinet --value --property {key}")

    def open_files(self):
        return self.run(f"readlink /proc/{self.unit('MainPID')}/fd/* || :").splitlines()

    def every_score(self):
        return [int(points) for points in self.run(EVERY_SCORE).split()]
