"""Plays a tune's score on the synthesiser and saves it as Ogg Vorbis. It needs soundfile, from the `dev` extra."""

from functools import cache
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray

from cabinet.errors import BadInput
from cabinet.tools.synth.synthesiser import ECHO_LEVEL, loudness, play_note, sample_count
from cabinet.tools.synth.tune_notation import TuneScore, fingerprint
from hardware.audio.mixer import RATE_HZ
from hardware.audio.music import MUSIC_CEILING_DB, Metre

LOUDNESS_DB = -32.0  # of the loudest 100 ms: just under an effect as the speaker plays it
ENCODER_ROOM_DB = 1.0  # encoding moves the peaks a little
COMPRESSION = 0.3  # Vorbis quality 7
_ECHOES = 3
_BLOCK_SAMPLES = 16_384  # libvorbis puts a whole block on the stack


def render_tune(tune: TuneScore) -> NDArray[np.float64]:
    """Return one turn of the loop, at the music's loudness. The echo of its end falls on its start."""
    play = cache(lambda *note: np.array(play_note(*note)))
    dry = np.zeros(sample_count(tune.steps * tune.step_ms))
    for note in tune.notes:
        start, count = sample_count(note.step * tune.step_ms), sample_count(note.steps * tune.step_ms) - 1
        dry[start : start + count] += play(note.instrument, note.pitch, note.glide_to, count)
    mix = dry.copy()
    for echo in range(1, _ECHOES + 1) if tune.echo_ms else ():
        mix += np.roll(dry, echo * sample_count(tune.echo_ms)) * ECHO_LEVEL**echo
    mix *= 10 ** (LOUDNESS_DB / 20) / max(loudness(mix.tolist()), 1e-6)
    if np.abs(mix).max() > 10 ** ((MUSIC_CEILING_DB - ENCODER_ROOM_DB) / 20):
        raise BadInput(f"it would peak above {MUSIC_CEILING_DB:g} dB: make it higher or less spiky")
    return mix


def record_tune(path: Path, tune: TuneScore) -> None:
    mix = render_tune(tune)
    metre = Metre(tune.steps // tune.beat_steps, tune.step_ms * tune.beat_steps)
    with (
        path.open("wb") as raw,
        soundfile.SoundFile(raw, "w", RATE_HZ, 1, "VORBIS", format="OGG", compression_level=COMPRESSION) as file,
    ):
        file.comment = f"{metre.comment()} score={fingerprint(tune)}"
        for start in range(0, len(mix), _BLOCK_SAMPLES):
            file.write(mix[start : start + _BLOCK_SAMPLES])
