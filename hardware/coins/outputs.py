"""The coin meter and the button lamps. Each is a pin that drives a transistor; docs/wiring.md has the circuits."""

import threading
from collections.abc import Mapping
from typing import Protocol

from hardware.coins.source import MS
from hardware.ports import BIT

OVERRUN_MS = 100  # how late the game loop may be in ending a meter pulse


class SwitchedOutput(Protocol):
    """An output pin: the part of gpiozero's OutputDevice that is used here."""

    def on(self) -> None: ...

    def off(self) -> None: ...

    def close(self) -> None: ...


class CoinMeter:
    """A mechanical counter, pulsed by the game loop. Its coil burns if left on, so a thread cuts any late pulse."""

    def __init__(self, coil: SwitchedOutput, pulse_ms: int) -> None:
        self._coil = coil
        self._pulse_ns = pulse_ms * MS  # and an equal rest
        self._limit_seconds = (pulse_ms + OVERRUN_MS) / 1000
        self._queued_steps = 0
        self._due_ns: int | None = None
        self._pulses_started = 0
        self._pulse: int | None = None  # the number of the one under way
        self._closed = False
        self._changed = threading.Condition()
        threading.Thread(target=self._cut_long_pulses, name="coin meter", daemon=True).start()

    def count(self, steps: int) -> None:
        self._queued_steps += max(0, steps)

    def step(self, now_ns: int) -> None:
        if self._closed or (self._due_ns is not None and now_ns < self._due_ns):
            return
        if self._pulse is not None:
            self._switch(None)
        elif self._queued_steps:
            self._queued_steps -= 1
            self._pulses_started += 1
            self._switch(self._pulses_started)
        else:
            return
        self._due_ns = now_ns + self._pulse_ns

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._switch(None)
            self._coil.close()

    def _switch(self, pulse: int | None) -> None:
        with self._changed:
            self._pulse = pulse
            if pulse is None:
                self._coil.off()
            else:
                self._coil.on()
            self._changed.notify()

    def _cut_long_pulses(self) -> None:
        with self._changed:
            while not self._closed:
                watched = self._pulse
                woken = self._changed.wait(None if watched is None else self._limit_seconds)
                if not woken and self._pulse == watched:
                    self._coil.off()


class MeterAndLamps:
    def __init__(self, meter: CoinMeter | None, lamps: Mapping[str, SwitchedOutput]) -> None:
        self._meter = meter
        self._lamps = {BIT[control]: lamp for control, lamp in lamps.items()}
        self._lit = 0

    def light(self, lamps: int) -> None:
        changed, self._lit = lamps ^ self._lit, lamps
        for bit, lamp in self._lamps.items():
            if changed & bit & lamps:
                lamp.on()
            elif changed & bit:
                lamp.off()

    def count(self, steps: int) -> None:
        if self._meter:
            self._meter.count(steps)

    def step(self, now_ns: int) -> None:
        if self._meter:
            self._meter.step(now_ns)

    def close(self) -> None:
        if self._meter:
            self._meter.close()
        self.light(0)
        for lamp in self._lamps.values():
            lamp.close()
        self._lamps = {}
