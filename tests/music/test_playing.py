"""The real speaker playing music into a file. A tune of one steady level shows its volume in every sample."""

import threading
from array import array

import pygame
import pytest

from hardware.audio import mixer
from hardware.audio import music as music_module
from hardware.audio.music import MUSIC_LOUDEST, read_metre
from hardware.audio.speaker import EFFECT_VOICES, RATE_HZ
from hardware.ports import Tune
from tests.hardware.test_speaker import FULL_SCALE, is_ready, listen, soon, write_level
from tests.hardware.test_speaker import speaker as speaker
from tests.music.tunes import FILES

FULL_MUSIC = FULL_SCALE * MUSIC_LOUDEST


@pytest.fixture
def steady(tmp_path):
    (tmp_path / "music").mkdir()
    write_level(tmp_path / "music" / "steady.wav", FULL_SCALE, 1)
    return Tune("steady", tmp_path / "music" / "steady.wav")


def settles_at(tmp_path, share):
    return soon(lambda: listen(tmp_path, 0.05)[-1] == pytest.approx(share * FULL_MUSIC, abs=FULL_SCALE / 128 - 1))


def test_music_has_its_own_volume_under_the_masters_and_fades_out(speaker, steady, tmp_path):
    speaker.play_music(steady, 100)  # asked for before the card is open
    assert is_ready(speaker) and settles_at(tmp_path, 1)
    speaker.play_music(steady, 70)
    assert settles_at(tmp_path, 0.7**1.5)
    speaker.set_volume(70)
    assert settles_at(tmp_path, 0.7**3)
    before = len(listen(tmp_path, 0.05))
    speaker.play_music(None, 70)
    assert settles_at(tmp_path, 0)
    assert len(set(listen(tmp_path, 0)[before - 1 :])) > 2


@pytest.mark.long
def test_music_ducks_under_loops_effects_and_jingles_but_not_under_blips(speaker, steady, tmp_path):
    for name, seconds in (("blip", 0.05), ("effect", 0.7), ("jingle", 2)):
        write_level(tmp_path / f"{name}.wav", 0, seconds)
    speaker.set_folders([tmp_path])
    speaker.play_music(steady, 100)
    assert is_ready(speaker) and settles_at(tmp_path, 1)
    for name, share, seconds in (("blip", 1, 0.3), ("effect", 0.45, 0.7), ("jingle", 0.1, 2)):
        before = len(listen(tmp_path, 0))
        speaker.play(name)
        assert min(listen(tmp_path, seconds)[before:]) == pytest.approx(share * FULL_MUSIC, abs=FULL_SCALE / 128)
        assert settles_at(tmp_path, 1)
    speaker.loop("blip")
    assert settles_at(tmp_path, 0.6)
    speaker.loop(None)
    assert settles_at(tmp_path, 1)


def test_music_and_every_voice_at_their_peaks_do_not_clip_even_before_it_ducks(speaker, steady, tmp_path, monkeypatch):
    monkeypatch.setattr(music_module, "DUCK_SECONDS", 1e6)
    speaker.play_music(steady, 100)
    assert is_ready(speaker) and settles_at(tmp_path, 1)
    speaker.loop("high")
    assert soon(lambda: listen(tmp_path, 0.05)[-1] > 0.27 * FULL_SCALE)
    for number in range(EFFECT_VOICES):
        speaker.play(f"blip{number}")
    assert 0.95 * FULL_SCALE < max(listen(tmp_path, 0.4)) < FULL_SCALE


@pytest.mark.parametrize("keep_bytes", [None, 0, 200, 4000])
def test_a_missing_or_cut_file_is_silence_and_the_next_tune_plays(speaker, steady, tmp_path, keep_bytes):
    spoilt = Tune("spoilt", tmp_path / "spoilt.ogg")
    if keep_bytes is not None:
        spoilt.path.write_bytes(FILES["menus"].read_bytes()[:keep_bytes])
    speaker.play_music(spoilt, 100)
    assert soon(lambda: speaker._music._tune == spoilt)
    assert set(listen(tmp_path, 0.1)) == {0}
    speaker.play_music(steady, 100)
    assert settles_at(tmp_path, 1)


def test_music_comes_back_with_the_sound_card(speaker, steady, tmp_path, monkeypatch):
    speaker.play_music(steady, 100)
    assert is_ready(speaker) and settles_at(tmp_path, 1)
    (tmp_path / "heard.raw").unlink()
    answers = iter([False])
    monkeypatch.setattr(mixer, "is_playing", lambda: next(answers, True))
    assert soon((tmp_path / "heard.raw").exists)
    assert settles_at(tmp_path, 1)


def test_effects_play_on_while_a_tune_waits_for_the_disk(speaker, steady, tmp_path, monkeypatch):
    reading, disk = threading.Event(), threading.Event()
    monkeypatch.setattr(music_module, "read_metre", lambda path: reading.set() or (disk.wait(30) and None))
    speaker.play_music(steady, 100)
    assert reading.wait(20)
    speaker.play_music(steady, 50)
    speaker.play("tune")
    assert soon(lambda: any(listen(tmp_path, 0.05)))
    assert speaker._music._tune is None
    disk.set()


@pytest.mark.long
def test_the_urgent_version_takes_over_on_a_beat_at_the_same_place_in_the_tune(speaker, tmp_path):
    assert is_ready(speaker)
    names = ("logic", "logic_urgent")
    calm, urgent = (array("h", pygame.mixer.Sound(FILES[name]).get_raw()).tobytes() for name in names)
    calm_beat, urgent_beat = (read_metre(FILES[name]).beat_ms * RATE_HZ / 1000 for name in names)
    speaker.play_music(Tune("logic", FILES["logic"]), 100)
    listen(tmp_path, 2)
    speaker.play_music(Tune("logic", FILES["logic_urgent"]), 100)
    heard = listen(tmp_path, 2).tobytes()
    # Where each file's first sample lies, or would lie, in what was heard.
    calm_start = (heard.index(calm[20_000:20_400]) - 20_000) / 2
    urgent_start = (len(heard) - 400 - urgent.index(heard[-400:])) / 2
    beat = speaker._music._first_beat
    late_ms = (urgent_start + beat * urgent_beat - calm_start - beat * calm_beat) * 1000 / RATE_HZ
    print(f"took over at beat {beat}, {late_ms:.0f} ms late")
    assert beat >= 3
    assert abs(late_ms) < 200
