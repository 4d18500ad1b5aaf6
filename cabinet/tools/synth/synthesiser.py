"""A small chip synthesiser, which turns a score into samples.

Every voice reads a table that holds one cycle of its wave, with no overtone high enough to alias. Every note rises
from silence and returns to it within its own length, so nothing clicks and a loop's seam is silent.
"""

import math
import struct
import wave
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from operator import add
from pathlib import Path

from cabinet.errors import BadInput
from cabinet.games.dice import Dice
from cabinet.tools.synth.notation import LOUDNESS_DB, Instrument, SoundScore
from hardware.audio.speaker import CEILING_DB, LOUDEST, RATE_HZ

FULL_SCALE = 32_767
WINDOW_MS = 100  # about as long as the ear takes to judge loudness

_CYCLE = 512
_NOISE_CYCLE = 8192
_NOISE_VALUES_A_CYCLE = 8  # so that noise at c7 is a hiss and at c4 a rumble
_HIGHEST_HZ = 9_973
_MAX_OVERTONES = 40
_CHIME = {1: 1.0, 2: 0.3, 3: 0.12, 4: 0.25, 7: 0.08}
_VIBRATO_HZ = 6.0
_VIBRATO_ONSET_MS = 200
ECHO_LEVEL = 0.25
_FADE_MS = 30  # for an echo that outlasts the score
_SPEAKER_HZ = 200  # a cabinet's small speaker gives little below this, so loudness discounts it


def render(score: SoundScore) -> list[int]:
    """Return sixteen-bit samples at the loudness of the score's kind."""
    mix = [0.0] * sample_count(score.steps * score.step_ms)
    for note in score.notes:
        start, end = (sample_count(step * score.step_ms) for step in (note.step, note.step + note.steps))
        mix[start:end] = map(add, mix[start:end], play_note(note.instrument, note.pitch, note.glide_to, end - start))
    if delay := sample_count(score.echo_ms):
        _echo(mix, delay)
    gain = 10 ** (LOUDNESS_DB[score.kind] / 20) / max(loudness(mix), 1e-6)
    if gain * max(map(abs, mix)) > LOUDEST:
        raise BadInput(f"it would peak above {CEILING_DB:g} dB: make it longer, higher or less spiky")
    return [round(sample * gain * FULL_SCALE) for sample in mix]


def sample_count(ms: float) -> int:
    return round(ms * RATE_HZ / 1000)


def _hz(pitch: float) -> float:
    return 440 * math.pow(2, (pitch - 69) / 12)


@lru_cache(maxsize=64)
def play_note(instrument: Instrument, pitch: float, glide_to: float, count: int) -> list[float]:
    pitches = _pitches(instrument, pitch, glide_to, count)
    if instrument.wave == "noise":
        table, per_cycle = _noise(), _NOISE_VALUES_A_CYCLE
    else:
        overtones = max(1, min(_MAX_OVERTONES, int(_HIGHEST_HZ / _hz(max(pitches)))))
        table, per_cycle = _cycle(instrument.wave, instrument.duty, overtones, instrument.tone_hz / _hz(pitch)), _CYCLE
    size, speed = len(table), per_cycle / RATE_HZ
    samples = []
    for phase, level in zip(accumulate(map(_hz, pitches)), _envelope(instrument, count), strict=True):
        place, between = divmod(phase * speed, 1)
        value, rise = table[int(place) % size]
        samples.append((value + rise * between) * level)
    return samples


def _pitches(instrument: Instrument, pitch: float, glide_to: float, count: int) -> list[float]:
    pitches = [pitch + (glide_to - pitch) * at / count for at in range(count)]
    if instrument.bend:
        settling = sample_count(instrument.bend_ms)
        pitches = [each + instrument.bend * math.exp(-at / settling) for at, each in enumerate(pitches)]
    if instrument.vibrato:
        turn, onset = math.tau * _VIBRATO_HZ / RATE_HZ, sample_count(_VIBRATO_ONSET_MS)
        pitches = [
            each + instrument.vibrato * min(1, at / onset) * math.sin(at * turn) for at, each in enumerate(pitches)
        ]
    return pitches


@lru_cache(maxsize=64)
def _envelope(instrument: Instrument, count: int) -> list[float]:
    decay, held = sample_count(instrument.decay_ms), instrument.sustain
    levels = [instrument.level * (held + (1 - held) * math.exp(-at / decay)) for at in range(count)]
    _ramp(levels, min(count // 2, sample_count(instrument.attack_ms)), at_end=False)
    _ramp(levels, min(count // 2, sample_count(instrument.release_ms)), at_end=True)
    return levels


def _ramp(samples: list[float], count: int, *, at_end: bool) -> None:
    for at in range(count):
        samples[-1 - at if at_end else at] *= math.sin(math.pi / 2 * at / count) ** 2


def _strength(shape: str, duty: float, overtone: int) -> float:
    if shape == "pulse":
        return math.sin(math.pi * overtone * duty) / overtone
    if shape == "triangle":
        return overtone % 2 / overtone**2
    return _CHIME.get(overtone, 0.0) if shape == "chime" else float(overtone == 1)


@cache
def _cycle(shape: str, duty: float, overtones: int, brightness: float) -> list[tuple[float, float]]:
    """Return one cycle, of the same power whatever its shape. Overtones fade from number `brightness` up."""
    strengths = {n: _strength(shape, duty, n) / math.hypot(1, (n / brightness) ** 2) for n in range(1, overtones + 1)}
    power = math.hypot(*strengths.values())
    cosine = [math.cos(math.tau * at / _CYCLE) / power for at in range(_CYCLE)]
    heard = [(n, strength) for n, strength in strengths.items() if strength]
    return _table([sum(strength * cosine[n * at % _CYCLE] for n, strength in heard) for at in range(_CYCLE)])


@cache
def _noise() -> list[tuple[float, float]]:
    dice = Dice(0)
    return _table([dice.below(2001) / 1000 - 1 for _ in range(_NOISE_CYCLE)])


def _table(values: list[float]) -> list[tuple[float, float]]:
    """Pair each value with the rise to the next, for reading between them."""
    return [(value, following - value) for value, following in pairwise([*values, values[0]])]


def _echo(mix: list[float], delay: int) -> None:
    for at in range(delay, len(mix)):
        mix[at] += mix[at - delay] * ECHO_LEVEL
    _ramp(mix, min(len(mix) // 2, sample_count(_FADE_MS)), at_end=True)


def loudness(samples: Sequence[float]) -> float:
    """Return the RMS of the loudest window, after a one-pole high-pass."""
    keep, window = math.exp(-math.tau * _SPEAKER_HZ / RATE_HZ), sample_count(WINDOW_MS)
    changes = (after - before for before, after in pairwise([0.0, *samples]))
    heard = accumulate(changes, lambda last, change: keep * (last + change))
    energy = [0.0] * window + list(accumulate(value * value for value in heard))
    return math.sqrt(max(after - before for before, after in zip(energy, energy[window:], strict=False)) / window)


def record_sound(path: Path, score: SoundScore) -> None:
    samples = render(score)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE_HZ, len(samples), "NONE", ""))
        file.writeframes(struct.pack(f"={len(samples)}h", *samples))
