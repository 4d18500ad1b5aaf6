"""SDL's `disk` audio driver writes what would be heard to a file."""

import time
import wave
from array import array

import pygame
import pytest

from hardware.audio import speaker as speaker_module
from hardware.audio.speaker import EFFECT_VOICES, LOUDEST, RATE_HZ, MixerSpeaker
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
    pygame.mixer.quit()
    speaker = MixerSpeaker([tmp_path])
    yield speaker
    speaker.close()


def soon(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.005)
    return condition()


def is_ready(speaker):
    return soon(lambda: speaker._loaded_folders is speaker._folders)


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
    assert 0.85 * FULL_SCALE < max(listen(tmp_path, 0.4)) < FULL_SCALE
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


def test_a_later_folder_replaces_a_sound_while_it_plays_but_a_broken_file_does_not(speaker, tmp_path):
    pack = tmp_path / "pack"
    pack.mkdir()
    write_level(pack / "high.wav", -PEAK, 0.05)
    (pack / "tune.wav").write_text("not a sound")
    speaker.loop("high")
    assert is_ready(speaker)
    assert listen(tmp_path)[-1] > 0
    speaker.set_folders([tmp_path, pack])
    assert soon(lambda: listen(tmp_path, 0.05)[-1] < 0)
    speaker.loop("tune")
    assert soon(lambda: listen(tmp_path, 0.05)[-1] > 0)
