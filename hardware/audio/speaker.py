"""Plays sound effects, a background loop and music.

The sound thread opens the output and reads the files, and does both again after the output has failed or changed.
The frame thread only starts sounds that are loaded. Until then, and for a file that is missing, there is silence.
"""

import logging
import math
import threading
import time
from collections.abc import Sequence
from pathlib import Path

import pygame

from hardware.audio.cards import AUTO
from hardware.audio.mixer import RATE_HZ as RATE_HZ
from hardware.audio.music import MUSIC_LOUDEST, QUIETEST, MusicPlayer
from hardware.audio.output_chooser import OutputChooser
from hardware.ports import SoundStatus, Tune

EFFECT_VOICES = 4
LOOP_VOICES = 3  # one plays while those before it fade
CEILING_DB = -4.0  # no sound of ours peaks above it
LOUDEST = 10 ** (CEILING_DB / 20)  # of full scale
GAIN = (1 - MUSIC_LOUDEST) / ((EFFECT_VOICES + 1) * LOUDEST)  # so music and every voice at their peaks cannot clip
FADE_MS = 120
SAME_MOMENT_SECONDS = 0.01
FIRST_TRY_SECONDS = 0.2  # time for the stored choice of output to arrive
CHECK_SECONDS = 1.0
CLOSE_SECONDS = 2.0  # a device that hangs must not hold up the shutdown

logger = logging.getLogger(__name__)


def _level(percent: int) -> float:
    """Turn a volume setting into a level from 0 to 1. The ear hears a straight line as all at the top."""
    return math.pow(min(max(percent, 0), 100) / 100, 1.5)


class MixerSpeaker:
    def __init__(self, folders: Sequence[Path], root: Path = Path("/")) -> None:
        """`root` is where /proc and /etc are found."""
        self.status = SoundStatus()
        self._folders = tuple(folders)
        self._loaded_folders: tuple[Path, ...] | None = None  # None while the mixer must not be used
        self._wanted = AUTO
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._effects = [("", 0.0)] * EFFECT_VOICES  # what each voice last played, and when that ends
        self._loop: str | None = None
        self._loop_voice = 0
        self.volume_percent = self._music_percent = 100
        self._music = MusicPlayer()
        self._lock = threading.Lock()  # held to use the mixer, and never while waiting for a device or a file
        self._wake = threading.Event()
        self._closing = threading.Event()
        self._chooser = OutputChooser(EFFECT_VOICES + LOOP_VOICES, self._unload, root)
        self._thread = threading.Thread(target=self._run, name="sound", daemon=True)
        self._thread.start()

    def play(self, name: str) -> None:
        with self._lock:
            sound = self._sounds.get(name)
            if sound is None or self.volume_percent <= 0:
                return
            ends = time.monotonic() + sound.get_length()
            if any(other == name and ends - other_ends < SAME_MOMENT_SECONDS for other, other_ends in self._effects):
                return  # twice at once is only louder
            # A free voice, or else the one that ends soonest: a run of blips never cuts a tune short.
            voice = min(range(EFFECT_VOICES), key=lambda voice: self._effects[voice][1])
            self._effects[voice] = name, ends
            pygame.mixer.Channel(voice).play(sound)
            self._music.duck_under_effect(sound.get_length())

    def loop(self, name: str | None) -> None:
        if name != self._loop:
            with self._lock:
                self._loop = name
                self._change_loop()

    def play_music(self, tune: Tune | None, percent: int) -> None:
        if percent != self._music_percent:
            with self._lock:
                self._music_percent = percent
                self._apply_volume()
        self._music.play(tune)

    def set_volume(self, percent: int) -> None:
        if percent != self.volume_percent:
            with self._lock:
                self.volume_percent = percent
                self._apply_volume()

    def set_output(self, name: str) -> None:
        if name != self._wanted:
            self._wanted = name
            self._wake.set()

    def set_folders(self, folders: Sequence[Path]) -> None:
        """Read the sounds afresh from these folders. Where two have the same name, the later folder wins."""
        self._folders = (*folders,)  # a new tuple, so that files which changed in the same folders are read too
        self._wake.set()

    def close(self) -> None:
        self._music.close()
        self._closing.set()
        self._wake.set()
        self._thread.join(CLOSE_SECONDS)

    def _change_loop(self) -> None:
        if self._loaded_folders is None:
            return
        pygame.mixer.Channel(EFFECT_VOICES + self._loop_voice).fadeout(FADE_MS)
        sound = self._sounds.get(self._loop or "")
        self._music.duck_under_loop(sound is not None)
        if sound:
            self._loop_voice = (self._loop_voice + 1) % LOOP_VOICES
            pygame.mixer.Channel(EFFECT_VOICES + self._loop_voice).play(sound, loops=-1, fade_ms=FADE_MS)

    def _apply_volume(self) -> None:
        level = _level(self.volume_percent)
        self._music.set_volume(level * _level(self._music_percent))
        for sound in self._sounds.values():
            sound.set_volume(max(GAIN * level, QUIETEST) if level else 0)

    def _run(self) -> None:
        self._closing.wait(FIRST_TRY_SECONDS)
        while not self._closing.is_set():
            status = self._chooser.update(self._wanted)
            if self._chooser.output and self._loaded_folders is not self._folders:
                self._load(self._folders)
            self.status = status  # only now, so that a test sound which waits for it is heard
            self._wake.wait(CHECK_SECONDS)
            self._wake.clear()
        self._chooser.close()

    def _load(self, folders: tuple[Path, ...]) -> None:
        """Read the files and resume whatever should be playing. This follows every opening of an output."""
        sounds = {}
        for path in (path for folder in folders for path in folder.glob("*.wav")):
            try:
                sounds[path.stem] = pygame.mixer.Sound(path)
            except (pygame.error, OSError) as error:
                logger.warning("cannot read the sound %s: %s", path, error)
        with self._lock:
            self._sounds, self._loaded_folders = sounds, folders
            self._apply_volume()
            self._change_loop()
        self._music.resume()

    def _unload(self) -> None:
        self._music.suspend()
        with self._lock:
            self._sounds, self._loaded_folders = {}, None
            self._effects = [("", 0.0)] * EFFECT_VOICES
