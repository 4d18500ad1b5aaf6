"""SDL's `disk` audio driver writes what would be heard to a file."""

import time
import wave
from array import array

import pygame
import pytest

from hardware import speaker as speaker_module
from hardware.speaker import EFFECT_VOICES, LOUDEST, RATE_HZ, MixerSpeaker
from tests.hardware.bench import PROFILES

FULL_SCALE = 32767
PEAK = int(FULL_SCALE * LOUDEST)


def write_level(path, level, seconds):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE_HZ, 0, "NONE", ""))
        file.writeframes(array("h", [level] * int(RATE_HZ * seconds)).tobytes())


@pytest.fixture
def speaker(tmp_path, monkeypatch):
    for number in range(8):
        write_level(tmp_path / f"blip{number}.wav", PEAK, 0.3)
    write_level(tmp_path / "tune.wav", PEAK, 5)
    write_level(tmp_path / "high.wav", PEAK, 0.05)
    write_level(tmp_path / "low.wav", -PEAK, 0.05)
    (tmp_path / "broken.wav").write_text("not a sound")
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "heard.raw"))
    monkeypatch.setattr(speaker_module, "FIRST_TRY_SECONDS", 0.01)
    monkeypatch.setattr(speaker_module, "_alsa_answers", lambda: False)
    pygame.mixer.quit()
    speaker = MixerSpeaker([tmp_path])
    yield speaker
    speaker.close()


def is_ready(speaker, seconds=5):
    speaker._loader.join(seconds)
    return not speaker._loader.is_alive() and pygame.mixer.get_init() is not None


def listen(tmp_path, seconds=0.25):
    """Everything heard so far, once this much more has been played."""
    path = tmp_path / "heard.raw"
    wanted, deadline = path.stat().st_size + 2 * RATE_HZ * seconds, time.monotonic() + 10
    while path.stat().st_size < wanted and time.monotonic() < deadline:
        time.sleep(0.01)
    return array("h", path.read_bytes())


def test_everything_at_once_does_not_clip_and_blips_do_not_cut_a_tune(speaker, tmp_path):
    speaker.loop("high")  # asked for before the card is open
    assert is_ready(speaker)
    speaker.play("tune")
    for number in range(8):
        speaker.play(f"blip{number}")
    assert 0.9 * FULL_SCALE < max(listen(tmp_path, 0.4)) < FULL_SCALE
    playing = [pygame.mixer.Channel(voice).get_sound() for voice in range(EFFECT_VOICES)]
    assert [round(sound.get_length()) for sound in playing if sound].count(5) == 1


def test_the_cabinets_own_sounds_stay_within_the_headroom():
    peaks = []
    for path in (PROFILES.parent / "sounds").glob("*.wav"):
        with wave.open(str(path)) as file:
            samples = array("h", file.readframes(file.getnframes()))
        peaks += [max(samples), -min(samples)]
    assert 0 < max(peaks) <= PEAK


def test_one_loop_fades_into_the_next_and_then_out(speaker, tmp_path):
    assert is_ready(speaker)
    for name in ("high", "low", None):
        speaker.loop(name)
        heard = listen(tmp_path, 0.4)
    assert max(heard) > 0 > min(heard)
    assert heard[-1] == 0
    assert set(heard) > {max(heard), 0, min(heard)}  # cut in and out, there would be no level in between


def test_missing_and_broken_files_and_volume_zero_are_silence(speaker, tmp_path):
    assert is_ready(speaker)
    speaker.play("missing")
    speaker.play("broken")
    speaker.loop("missing")
    speaker.set_volume(0)
    speaker.play("tune")
    speaker.loop("high")
    assert set(listen(tmp_path)) == {0}
    speaker.set_volume(1)
    assert 0 < max(listen(tmp_path)) < FULL_SCALE / 50


def test_with_no_card_there_is_no_complaint_and_a_late_one_is_found(tmp_path, monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", "nothing")
    monkeypatch.setattr(speaker_module, "FIRST_TRY_SECONDS", 0)
    monkeypatch.setattr(speaker_module, "RETRY_SECONDS", (0.01,))
    monkeypatch.setattr(speaker_module, "_alsa_answers", (tmp_path / "card").exists)
    pygame.mixer.quit()
    speaker = MixerSpeaker([tmp_path])
    assert not is_ready(speaker, 0.1)
    speaker.play("tune")
    speaker.loop("tune")
    speaker.set_volume(50)
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    (tmp_path / "card").touch()
    assert is_ready(speaker)
    speaker.close()
    assert capfd.readouterr() == ("", "")
