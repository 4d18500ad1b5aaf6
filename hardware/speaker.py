"""Sound. A thread opens the card and reads the files. Until then, and where either is missing, there is silence."""

import os
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import pygame

RATE_HZ = 22050
BUFFER_SAMPLES = 512
EFFECT_VOICES = 4
LOOP_VOICES = 3  # one plays while those before it fade
CEILING_DB = -4.0  # no sound of ours peaks above it
LOUDEST = 10 ** (CEILING_DB / 20)  # of full scale
GAIN = 1 / ((EFFECT_VOICES + 1) * LOUDEST)  # so every voice at its peak at once still cannot clip
QUIETEST = 1 / 128  # the mixer's smallest step
FADE_MS = 120
SAME_MOMENT_SECONDS = 0.01
FIRST_TRY_SECONDS = 0.2  # opening a card holds the interpreter, so the first picture goes first
RETRY_SECONDS = (2, 5, 10, 20, 30, 60)  # HDMI has no sound until its monitor is on; the last repeats
ALSA_PLAYBACK, ALSA_NONBLOCK = 0, 1


class MixerSpeaker:
    def __init__(self, folders: Sequence[Path]) -> None:
        self._folders = tuple(folders)
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._effects = [("", 0.0)] * EFFECT_VOICES  # what each voice last played, and when that ends
        self._loop: str | None = None
        self._loop_voice = 0
        self._percent = 100
        self._handover = threading.Lock()
        self._closing = threading.Event()
        self._loader = threading.Thread(target=self._load, name="sounds", daemon=True)
        self._loader.start()

    def play(self, name: str) -> None:
        sound = self._sounds.get(name)
        if sound is None or self._percent <= 0:
            return
        ends = time.monotonic() + sound.get_length()
        if any(other == name and ends - other_ends < SAME_MOMENT_SECONDS for other, other_ends in self._effects):
            return  # twice at once is only louder
        # A free voice, or else the one with least left to lose: a run of blips never cuts a tune short.
        voice = min(range(EFFECT_VOICES), key=lambda voice: self._effects[voice][1])
        self._effects[voice] = name, ends
        pygame.mixer.Channel(voice).play(sound)

    def loop(self, name: str | None) -> None:
        if name != self._loop:
            with self._handover:
                self._loop = name
                self._change_loop()

    def set_volume(self, percent: int) -> None:
        if percent != self._percent:
            with self._handover:
                self._percent = percent
                self._apply_volume(self._sounds)

    def set_folders(self, folders: Sequence[Path]) -> None:
        """Take the sounds from these folders. Where two have the same name, the later folder wins."""
        self._folders = tuple(folders)
        self._loader = threading.Thread(target=self._reload, args=[self._loader], name="sounds", daemon=True)
        self._loader.start()

    def _reload(self, earlier: threading.Thread) -> None:
        earlier.join()
        self._load()

    def close(self) -> None:
        self._closing.set()
        self._loader.join()
        self._sounds = {}
        pygame.mixer.quit()

    def _change_loop(self) -> None:
        if not self._sounds:
            return
        pygame.mixer.Channel(EFFECT_VOICES + self._loop_voice).fadeout(FADE_MS)
        if sound := self._sounds.get(self._loop or ""):
            self._loop_voice = (self._loop_voice + 1) % LOOP_VOICES
            pygame.mixer.Channel(EFFECT_VOICES + self._loop_voice).play(sound, loops=-1, fade_ms=FADE_MS)

    def _apply_volume(self, sounds: dict[str, pygame.mixer.Sound]) -> None:
        share = min(max(self._percent, 0), 100) / 100
        level = max(GAIN * share**1.5, QUIETEST) if share else 0  # the ear hears a straight line as all at the top
        for sound in sounds.values():
            sound.set_volume(level)

    def _load(self) -> None:
        if not self._wait_for_card():
            return
        sounds = {}
        for path in (path for folder in self._folders for path in folder.glob("*.wav")):
            if self._closing.is_set():
                return
            with suppress(pygame.error, OSError):
                sounds[path.stem] = pygame.mixer.Sound(path)
        with self._handover:
            self._apply_volume(sounds)
            self._sounds = sounds
            self._change_loop()

    def _wait_for_card(self) -> bool:
        pause_seconds, tries = FIRST_TRY_SECONDS, 0
        while not self._closing.wait(pause_seconds):
            # A desktop may have a sound server and no ALSA device, so it gets one try regardless.
            worth_trying = _alsa_answers() or (tries == 0 and os.environ.get("SDL_AUDIODRIVER") != "alsa")
            if worth_trying and _open_mixer():
                return True
            pause_seconds = RETRY_SECONDS[min(tries, len(RETRY_SECONDS) - 1)]
            tries += 1
        return False


def _open_mixer() -> bool:
    os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
    try:
        pygame.mixer.init(RATE_HZ, -16, 1, BUFFER_SAMPLES, allowedchanges=0)
        pygame.mixer.set_num_channels(EFFECT_VOICES + LOOP_VOICES)
    except (pygame.error, NotImplementedError):
        return False
    return True


def _alsa_answers() -> bool:
    """Whether the default card opens. Unlike a try by the mixer, this lets the game run meanwhile."""
    import ctypes

    try:
        alsa = ctypes.CDLL("libasound.so.2")
    except OSError:
        return False
    # ALSA prints a page of complaints when there is no card. Its handler becomes a harmless C function, since one
    # in Python would make the audio thread wait for the interpreter.
    alsa.snd_lib_error_set_handler(ctypes.CDLL(None).getpid)
    card = ctypes.c_void_p()
    if alsa.snd_pcm_open(ctypes.byref(card), b"default", ALSA_PLAYBACK, ALSA_NONBLOCK) < 0:
        return False
    alsa.snd_pcm_close(card)
    return True
