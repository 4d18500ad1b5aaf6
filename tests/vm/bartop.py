"""The guest as a visitor meets it: switches, coins and a screen. What it has shown is read from its log."""

import itertools
import json
import re
import textwrap
import threading
from contextlib import contextmanager

import pytest
from PIL import ImageChops

from tests.hardware.coins.cctalk_acceptor import CcTalkAcceptor
from tests.vm.debian import HAS_LGPIO
from tests.vm.guest import Guest, PowerIsOff, wait_for

PINS = {"up": 17, "down": 27, "left": 22, "right": 23, "a": 24, "b": 25, "start": 5, "coin": 6, "service": 26}
PINS |= {"shutdown": 4, "meter": 12, "lockout": 13}
CHIP = "simulated" if HAS_LGPIO else "auto"
WIRING = f'[gpio]\nchip = "{CHIP}"\n[pins]\nshutdown = 4\n[outputs]\nmeter = 12\nlockout = 13\n'
ON_FBDEV = WIRING + '[display]\nkind = "fbdev"\n'
COIN_CENTS = 50
REST_SECONDS = 0.35  # longer than a frame of the emulated GPU, so that two presses are never read as one
MISMATCH_SECONDS = 1.2

# Four cards pair up in three ways. Each way is tried in turn, and begins and ends on the first card.
PAIRINGS = (
    ("a right a", "down a left a up"),
    ("a down a", "right a up a left"),
    ("a right down a", "up a down left a up"),
)
ONLY_MATCHING = {"free_play": "false", "matching.deck": "2x2", "logic.enabled": "false", "maze.enabled": "false"}
SCRIPT_INSTEAD = """
[Service]
Type=oneshot
ExecStart=
ExecStart=/opt/cabinet/current/bin/python /run/script.py
"""

needs_pins = pytest.mark.skipif(not HAS_LGPIO, reason="this guest has no lgpio")


class Bartop(Guest):
    _since = 0

    def power_on(self):
        self._since = 0
        super().power_on()

    def stop(self):
        self.run("systemctl stop cabinet")

    def start(self):
        self.forget()
        self.run("systemctl start --no-block cabinet")

    def set_up(self, wiring=WIRING, paid=True):
        """A new cabinet with empty books: as it comes, or with one quick game to pay for."""
        self.stop()
        self.write("/etc/cabinet/wiring.toml", wiring)
        self.run("find /var/lib/cabinet -mindepth 1 -delete")
        if paid and self.attempt("cp -a /root/paid/. /var/lib/cabinet")[0]:  # each command takes seconds here
            for key, value in ONLY_MATCHING.items():
                self.run(f"cabinet settings set {key} {value}")
            self.run("cp -a /var/lib/cabinet /root/paid")
        self.start()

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

    def press(self, *controls, rest=REST_SECONDS):
        self.run("; ".join(f"tap {PINS[control]} {rest}" for control in controls))

    def press_until(self, scene, press):
        """Press again only when the last press has had time to show."""

        def arrived():
            if self.scene != scene:
                press()
                self.run("rest 1")
            return self.scene == scene

        self.wait(f"the scene {scene}", arrived)

    def output(self, name):
        return self.run(f'read -r level < "$CHIP/sim_gpio{PINS[name]}/value"; echo "$level"') == "1"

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

    def in_the_unit(self, program):
        """Run a script in the game's place: same user, same sandbox. It is for what no switch can reach."""
        self.stop()
        self.write("/run/script.py", textwrap.dedent(program))
        unit = re.sub(r"(?m)^(Restart|WatchdogSec|WantedBy)=.*", "", self.run("systemctl cat cabinet"))
        self.write("/run/systemd/system/script.service", unit + SCRIPT_INSTEAD)
        self.forget()
        self.run("systemctl daemon-reload && systemctl start script")

    @contextmanager
    def cctalk_acceptor(self):
        acceptor, stop = CcTalkAcceptor(self.coin_port.fileno()), threading.Event()
        thread = threading.Thread(target=acceptor.run, args=(stop,))
        thread.start()
        try:
            yield acceptor
        finally:
            stop.set()
            thread.join()
