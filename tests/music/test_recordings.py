"""Measures the music files as SDL decodes, loops and mixes them. Run with `-s` to see the figures."""

import time

import pygame
import pytest

from cabinet.tools.synth.__main__ import built_in_folders, main
from hardware.audio.music import MUSIC_LOUDEST, read_metre
from hardware.audio.speaker import EFFECT_VOICES, GAIN, RATE_HZ
from tests.music.tunes import FILES, TUNES, pitched_notes

np = pytest.importorskip("numpy")
pytestmark = pytest.mark.long
FFT_SAMPLES = 2**16


@pytest.fixture
def heard(tmp_path, monkeypatch):
    """Opens the mixer on SDL's `disk` driver, faster than real time. Gives the file of what it plays."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "heard.raw"))
    monkeypatch.setenv("SDL_DISKAUDIODELAY", "1")
    pygame.mixer.quit()
    pygame.mixer.init(RATE_HZ, -16, 1, 512, allowedchanges=0)
    yield tmp_path / "heard.raw"
    pygame.mixer.quit()


def decoded(path):
    return np.frombuffer(pygame.mixer.Sound(path).get_raw(), np.int16) / 32768


def decibels(level):
    return 20 * np.log10(level)


def cents_off(sound, tune, note):
    """Return how far the strongest frequency within a semitone of a note is from it."""
    start, end = (round(step * tune.step_ms * RATE_HZ / 1000) for step in (note.step, note.step + note.steps))
    spectrum = np.abs(np.fft.rfft(sound[start:end] * np.hanning(end - start), FFT_SAMPLES))
    place = 440 * 2 ** ((note.pitch - 69) / 12) * FFT_SAMPLES / RATE_HZ
    low, high = round(place / 2 ** (1 / 12)), round(place * 2 ** (1 / 12))
    return abs(1200 * np.log2((low + spectrum[low : high + 1].argmax()) / place))


@pytest.mark.parametrize("name", TUNES)
def test_every_note_is_heard_at_its_pitch(heard, name):
    tune, sound = TUNES[name], decoded(FILES[name])
    notes = [note for note in pitched_notes(tune) if note.glide_to == note.pitch]
    errors = np.array([cents_off(sound, tune, note) for note in notes])
    sharp = np.array([cents_off(sound, tune, note._replace(pitch=note.pitch + 1)) for note in notes])
    print(f"{name}: {len(notes)} notes, median {np.median(errors):.1f} cents, {sum(errors >= 50)} off by 50 or more")
    assert np.median(errors) < 5
    assert np.mean(errors < 50) >= 0.98
    assert np.mean(sharp < 50) < 0.2  # so the measure can tell a wrong note


@pytest.mark.parametrize("name", TUNES)
def test_a_tune_is_as_loud_as_the_others_and_stays_under_the_ceiling(heard, name):
    sound = decoded(FILES[name])
    print(f"{name}: mean {decibels(sound.std()):.1f} dB, peak {decibels(np.abs(sound).max()):.1f} dB")
    assert np.abs(sound).max() <= MUSIC_LOUDEST
    assert -36 < decibels(sound.std()) < -34


@pytest.mark.parametrize("name", TUNES)
def test_the_loop_comes_round_on_the_sample_and_without_a_click(heard, name):
    sound, metre = decoded(FILES[name]), read_metre(FILES[name])
    assert len(sound) == round(metre.beats * metre.beat_ms * RATE_HZ / 1000)
    pygame.mixer.music.set_volume(1)
    pygame.mixer.music.load(FILES[name])
    pygame.mixer.music.play(loops=-1)
    wanted, deadline = heard.stat().st_size + 2 * (len(sound) + 2 * RATE_HZ), time.monotonic() + 120
    while heard.stat().st_size < wanted and time.monotonic() < deadline:
        time.sleep(0.05)
    pygame.mixer.quit()
    played = np.fromfile(heard, np.int16) / 32768
    start = np.flatnonzero(played)[0] - np.flatnonzero(sound)[0]
    twice = np.concatenate([sound, sound[:RATE_HZ]])
    assert np.abs(played[start : start + len(twice)] - twice).max() <= 1 / 32768
    jump, usual = abs(sound[0] - sound[-1]), np.percentile(np.abs(np.diff(sound)), 90)
    print(f"{name}: the seam jumps {jump * 32768:.0f} of 32768; a tenth of all steps exceed {usual * 32768:.0f}")
    assert jump < usual


def test_the_loudest_tune_and_the_loudest_effect_on_every_voice_do_not_clip(heard):
    effect = max(np.abs(decoded(path)).max() for folder in built_in_folders("sounds") for path in folder.glob("*.wav"))
    peak = max(np.abs(decoded(path)).max() for path in FILES.values()) + (EFFECT_VOICES + 1) * GAIN * effect
    print(f"everything at once: {decibels(peak):.1f} dB")
    assert peak < 1


def test_the_command_makes_a_file_that_sounds_like_the_one_shipped(heard, tmp_path):
    (tmp_path / "boards.toml").write_bytes(FILES["boards"].with_suffix(".toml").read_bytes())
    assert main(["--music", "--folder", str(tmp_path)]) == 0
    made, shipped = decoded(tmp_path / "boards.ogg"), decoded(FILES["boards"])
    assert (made - shipped).std() < 0.1 * shipped.std()
