"""Opens, checks and closes the device behind `pygame.mixer`. These calls are slow, so the sound thread makes them."""

import ctypes
import os
import time
from functools import cache

import pygame

from hardware.sdl import library_behind

RATE_HZ = 22050
BUFFER_SAMPLES = 512
FIRST_WRITE_SECONDS = 0.05  # some devices open, and fail only when they are written to

_SDL_INIT_AUDIO = 0x10
_SDL_SIGNED_16_BITS = 0x8010
_SDL_AUDIO_PLAYING = 1
_SDL_DEVICE_IDS = range(1, 17)
_ALSA_PLAYBACK, _ALSA_NONBLOCK = 0, 1


def uses_alsa() -> bool:
    """Return True if sound goes straight to a card, as on a cabinet, and False if a desktop routes it."""
    return os.environ.get("SDL_AUDIODRIVER") == "alsa"


def can_open(device: str) -> bool:
    """Return whether an ALSA device opens, without disturbing the one that is playing."""
    alsa, handle = _alsa(), ctypes.c_void_p()
    if alsa is None or alsa.snd_pcm_open(ctypes.byref(handle), device.encode(), _ALSA_PLAYBACK, _ALSA_NONBLOCK) < 0:
        return False
    alsa.snd_pcm_close(handle)
    return True


def open_device(device: str, voices: int) -> bool:
    """Open the mixer on an ALSA device, or on the desktop's output. Returns whether it plays."""
    os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
    if uses_alsa():
        os.environ["AUDIODEV"] = device
    _alsa()  # quietens it before SDL tries it
    # `pygame.mixer.init` keeps the interpreter lock while the card opens, which would stop the picture. Opened
    # through ctypes it does not, and pygame then takes over the open mixer.
    sdl = _sdl()
    if sdl and sdl.Mix_OpenAudioDevice(RATE_HZ, _SDL_SIGNED_16_BITS, 1, BUFFER_SAMPLES, None, 0) < 0:
        sdl.SDL_QuitSubSystem(_SDL_INIT_AUDIO)
        return False
    try:
        pygame.mixer.init(RATE_HZ, -16, 1, BUFFER_SAMPLES, allowedchanges=0)
        pygame.mixer.set_num_channels(voices)
    except pygame.error:
        close_device()
        return False
    time.sleep(FIRST_WRITE_SECONDS)
    if not is_playing():
        close_device()
        return False
    return True


def is_playing() -> bool:
    """Return False once the device has failed. SDL then stops it for good, though the mixer still looks open."""
    sdl = _sdl()
    return sdl is None or any(sdl.SDL_GetAudioDeviceStatus(number) == _SDL_AUDIO_PLAYING for number in _SDL_DEVICE_IDS)


def close_device() -> None:
    pygame.mixer.quit()


@cache
def _sdl() -> ctypes.CDLL | None:
    return library_behind(pygame.mixer)


@cache
def _alsa() -> ctypes.CDLL | None:
    try:
        alsa = ctypes.CDLL("libasound.so.2")
    except OSError:
        return None
    # ALSA prints a page of complaints when there is no card. Its handler becomes a harmless C function, since one
    # in Python would make SDL's audio thread wait for the interpreter.
    alsa.snd_lib_error_set_handler(ctypes.CDLL(None).getpid)
    return alsa
