"""The virtual cabinet: switches on a simulated GPIO chip, a coin acceptor, and the installed service."""

import re
import textwrap
import threading
from contextlib import contextmanager

import pytest

from tests.hardware.coins.cctalk_acceptor import CcTalkAcceptor
from tests.vm.debian import HAS_LGPIO
from tests.vm.pc import PcGuest
from tests.vm.watched import ONLY_MATCHING, WatchedCabinet

PINS = {"up": 17, "down": 27, "left": 22, "right": 23, "a": 24, "b": 25, "start": 5, "coin": 6, "service": 26}
PINS |= {"shutdown": 4, "meter": 12, "lockout": 13}
CHIP = "simulated" if HAS_LGPIO else "auto"
WIRING = f'[gpio]\nchip = "{CHIP}"\n[pins]\nshutdown = 4\n[outputs]\nmeter = 12\nlockout = 13\n'
ON_FBDEV = WIRING + '[display]\nkind = "fbdev"\n'
REST_SECONDS = 0.35  # longer than a frame of the emulated GPU, so that two presses are never read as one
SCRIPT_INSTEAD = """
[Service]
Type=oneshot
ExecStart=
ExecStart=/opt/cabinet/current/bin/python /run/script.py
"""

needs_pins = pytest.mark.skipif(not HAS_LGPIO, reason="this guest has no lgpio")


class Bartop(WatchedCabinet, PcGuest):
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
            self.write("/run/settings.toml", ONLY_MATCHING)
            self.run("cabinet settings import /run/settings.toml")
            self.run("cp -a /var/lib/cabinet /root/paid")
        self.start()

    def press(self, *controls, rest=REST_SECONDS):
        self.run("; ".join(f"tap {PINS[control]} {rest}" for control in controls))

    def output(self, name):
        return self.run(f'read -r level < "$CHIP/sim_gpio{PINS[name]}/value"; echo "$level"') == "1"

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
