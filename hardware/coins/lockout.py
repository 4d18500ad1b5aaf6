"""The lockout's pin, which lets coins in only while the game loop keeps asking it to.

A hung cabinet is restarted only after many seconds, and would forget every coin that it took meanwhile.
"""

import threading

from hardware.coins.outputs import SwitchedOutput

STALL_SECONDS = 1.0  # it locks after between one and two of these


class Lockout:
    def __init__(self, pin: SwitchedOutput, stall_seconds: float | None) -> None:
        """With no `stall_seconds` the lockout never closes by itself, since a simulated clock may stand still."""
        self._pin = pin
        self._unlocked = self._asked = False
        self._switching = threading.Lock()
        self._closed = threading.Event()
        if stall_seconds is not None:
            threading.Thread(
                target=self._close_on_stall, args=(stall_seconds,), name="coin lockout", daemon=True
            ).start()

    def hold(self, unlocked: bool) -> None:
        """Keep the lockout open or closed. Called every tick."""
        self._asked = True
        if unlocked != self._unlocked:
            self._switch(unlocked)

    def close(self) -> None:
        self._closed.set()
        self._switch(False)
        self._pin.close()

    def _switch(self, unlocked: bool) -> None:
        with self._switching:
            if unlocked != self._unlocked:
                self._unlocked = unlocked
                (self._pin.on if unlocked else self._pin.off)()

    def _close_on_stall(self, stall_seconds: float) -> None:
        while not self._closed.wait(stall_seconds):
            if not self._asked:
                self._switch(False)
            self._asked = False
