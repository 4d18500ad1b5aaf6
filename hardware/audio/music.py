"""Streams one tune at a time through `pygame.mixer.music`, and turns it down under other sounds.

The frame thread only notes what it wants. The music thread opens the files and moves the volume, so a slow disk
delays the music and never the picture.
"""

import logging
import math
import re
import threading
import time
from pathlib import Path
from typing import NamedTuple

import pygame

from hardware.ports import Tune

MUSIC_CEILING_DB = -19.0  # our tunes are stored this quiet, so that all of the mixer's 128 volume steps are of use
MUSIC_LOUDEST = 10 ** (MUSIC_CEILING_DB / 20)
QUIETEST = 1 / 128  # the mixer's smallest step
STEP_SECONDS = 0.015

# What is left of the music's level under other sounds.
UNDER_LOOP, UNDER_EFFECT, UNDER_JINGLE = 0.6, 0.45, 0.1
MIN_EFFECT_SECONDS = 0.15  # shorter blips come many times a second, and would make the music flutter
MIN_JINGLE_SECONDS = 0.75  # a sound this long has a tune of its own

# How long a change over the whole range takes.
DUCK_SECONDS, RECOVER_SECONDS, FADE_OUT_SECONDS = 0.06, 0.6, 0.3

_METRE = re.compile(rb"beats=([1-9]\d{0,5}) beat_ms=([1-9]\d{0,4})")
_HEADER_BYTES = 1024

logger = logging.getLogger(__name__)


class Metre(NamedTuple):
    """A tune's length in beats. The synthesiser writes it into the file's comment."""

    beats: int
    beat_ms: int

    def comment(self) -> str:
        return f"beats={self.beats} beat_ms={self.beat_ms}"


def read_metre(path: Path) -> Metre | None:
    """Return a file's metre, or None if the synthesiser did not make it.

    The whole file is read, which puts it in the system's cache. SDL streams it while holding a lock that starting an
    effect needs, so it must not meet a slow disk then.
    """
    found = _METRE.search(path.read_bytes(), 0, _HEADER_BYTES)
    return Metre(int(found[1]), int(found[2])) if found else None


class MusicPlayer:
    def __init__(self) -> None:
        self._wanted: Tune | None = None
        self._volume = 0.0
        self._under_loop = False
        self._effect_ends = self._jingle_ends = 0.0
        self._tune: Tune | None = None  # what was last started, even if its file would not play
        self._metre: Metre | None = None
        self._first_beat = 0
        self._takeover_beat: int | None = None
        self._share = 0.0  # of the volume, after ducking and fading
        self._mixer_is_open = self._closing = False
        self._lock = threading.Lock()  # keeps the mixer open while it is used; the frame thread never takes it
        self._wake = threading.Event()
        threading.Thread(target=self._run, name="music", daemon=True).start()

    def play(self, tune: Tune | None) -> None:
        if tune != self._wanted:
            self._wanted = tune
            self._wake.set()

    def set_volume(self, volume: float) -> None:
        """Set the volume, from 0 to 1."""
        self._volume = volume
        self._wake.set()

    def duck_under_effect(self, seconds: float) -> None:
        if seconds < MIN_EFFECT_SECONDS:
            return
        ends = time.monotonic() + seconds
        self._effect_ends = max(self._effect_ends, ends)
        if seconds >= MIN_JINGLE_SECONDS:
            self._jingle_ends = max(self._jingle_ends, ends)
        self._wake.set()

    def duck_under_loop(self, looping: bool) -> None:
        self._under_loop = looping
        self._wake.set()

    def resume(self) -> None:
        """Start the wanted tune on a mixer that has been opened. Called by the sound thread."""
        self._mixer_is_open = True
        self._wake.set()

    def suspend(self) -> None:
        """Let go of the mixer before it is closed. Called by the sound thread."""
        with self._lock:
            self._mixer_is_open = False
            self._stop()

    def close(self) -> None:
        self._closing = True
        self._wake.set()

    def _run(self) -> None:
        last = time.monotonic()
        while not self._closing:
            self._wake.clear()
            with self._lock:
                now = time.monotonic()
                changing = self._mixer_is_open and self._step(now, min(now - last, 2 * STEP_SECONDS))
            last = now
            self._wake.wait(STEP_SECONDS if changing else None)

    def _step(self, now: float, seconds: float) -> bool:
        """Move towards the wanted tune and level. Returns whether more steps are needed."""
        wanted, tune, goal = self._wanted, self._tune, self._ducked_share(now)
        if tune is None:
            if wanted and now >= self._jingle_ends:  # a theme follows its opening jingle
                self._share = goal
                self._start(wanted, 0)
            return wanted is not None
        if wanted == tune:
            self._takeover_beat = None
        elif wanted and wanted.theme == tune.theme and self._metre:
            self._take_over_on_the_beat(wanted, self._metre)
        else:
            self._move_share(0, seconds / FADE_OUT_SECONDS)
            if self._share == 0:
                self._stop()
            return True
        self._move_share(goal, seconds / (DUCK_SECONDS if goal < self._share else RECOVER_SECONDS))
        return wanted != self._tune or self._share != goal or now < self._effect_ends

    def _ducked_share(self, now: float) -> float:
        if now < self._effect_ends:
            return UNDER_JINGLE if now < self._jingle_ends else UNDER_EFFECT
        return UNDER_LOOP if self._under_loop else 1.0

    def _move_share(self, goal: float, max_change: float) -> None:
        self._share = min(max(goal, self._share - max_change), self._share + max_change)
        self._apply_volume()

    def _apply_volume(self) -> None:
        # A file from elsewhere may reach full scale, so it is turned down to the ceiling of ours.
        level = self._volume * self._share * (1 if self._metre else MUSIC_LOUDEST)
        pygame.mixer.music.set_volume(max(level, QUIETEST) if level else 0)

    def _take_over_on_the_beat(self, version: Tune, metre: Metre) -> None:
        """Change to another version of the theme at the next beat, and go on from the same place in it."""
        beat = self._first_beat + pygame.mixer.music.get_pos() / metre.beat_ms
        if self._takeover_beat is None:
            self._takeover_beat = math.floor(beat) + 1
        if beat >= self._takeover_beat:
            self._start(version, math.floor(beat))

    def _start(self, tune: Tune, beat: int) -> None:
        try:
            metre = read_metre(tune.path)
            pygame.mixer.music.load(tune.path)
            self._metre, self._first_beat = metre, beat % metre.beats if metre else 0
            self._apply_volume()
            pygame.mixer.music.play(loops=-1, start=self._first_beat * metre.beat_ms / 1000 if metre else 0)
        except (pygame.error, OSError) as error:
            logger.warning("cannot play the music %s: %s", tune.path, error)
            self._stop()
        self._tune, self._takeover_beat = tune, None

    def _stop(self) -> None:
        self._tune = self._metre = None
        pygame.mixer.music.unload()
