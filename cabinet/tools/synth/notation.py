"""Reads the scores of the sounds, `sounds/*.toml`. docs/making-sounds.md describes the notation."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from cabinet.asset_files import asset_path
from cabinet.errors import BadInput

INSTRUMENTS_FILE = "instruments.toml"
MAX_SOUND_MS = 20_000
MAX_NOTES = 2_000
# Each kind's loudness, in decibels below full scale. The room above is for several sounds at once.
LOUDNESS_DB = {"tune": -20.0, "effect": -20.0, "faint": -26.0, "loop": -28.0}
WAVES = ("pulse", "triangle", "sine", "chime", "noise")

_PITCH = re.compile(r"([a-g])([#b]?)([1-8])")
_WORD = re.compile(r"([^*]+)(?:\*([1-9][0-9]{0,2}))?")
_SEMITONES = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}


class Instrument(NamedTuple):
    wave: str = "pulse"
    duty: float = 0.5  # of a pulse
    level: float = 1.0
    tone_hz: float = 4000  # overtones fade above this
    attack_ms: float = 3
    decay_ms: float = 150  # to come two thirds of the way down to `sustain`
    sustain: float = 0.0
    release_ms: float = 15  # taken from the note's own end
    vibrato: float = 0.0  # semitones each way
    bend: float = 0.0  # semitones off at the start
    bend_ms: float = 25
    pitch: float = 60  # of an `x`, as a MIDI note


_RANGES = {
    "duty": (0.05, 0.95),
    "level": (0.01, 10),
    "tone_hz": (100, 10_000),
    "attack_ms": (1, 1000),
    "decay_ms": (1, 10_000),
    "sustain": (0, 1),
    "release_ms": (3, 1000),
    "vibrato": (0, 3),
    "bend": (-24, 24),
    "bend_ms": (1, 1000),
    "pitch": (24, 119),
    "step_ms": (10, 2000),
    "echo_ms": (0, 1000),
    "beat_steps": (1, 12),
    "bar_steps": (1, 48),
}


class Note(NamedTuple):
    instrument: Instrument
    step: int
    steps: int
    pitch: float  # a MIDI note
    glide_to: float


class SoundScore(NamedTuple):
    kind: str
    step_ms: float
    steps: int
    echo_ms: float
    notes: tuple[Note, ...]


def read_scores(folder: Path) -> dict[str, SoundScore]:
    """Read a folder's scores. They are played on the cabinet's instruments and on any that the folder adds."""
    instruments = read_instruments(asset_path("sounds"), folder)
    scores: dict[str, SoundScore] = {}
    for path in sorted(folder.glob("*.toml")):
        for name, table in _tables(path) if path.name != INSTRUMENTS_FILE else ():
            if name in scores:
                raise BadInput(f"{path.name} [{name}]: another file has a score of this name")
            scores[name] = _score(table, instruments, f"{path.name} [{name}]")
    return scores


def read_instruments(*folders: Path) -> dict[str, Instrument]:
    """Read the instruments of these folders. Where two have the same name, the later folder wins."""
    bands = [folder / INSTRUMENTS_FILE for folder in folders if (folder / INSTRUMENTS_FILE).exists()]
    return {name: _instrument(table, f"{INSTRUMENTS_FILE} [{name}]") for band in bands for name, table in _tables(band)}


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig").lower())
    except (ValueError, RecursionError) as fault:
        raise BadInput(f"{path.name}: {fault}") from None


def _tables(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    for name, table in read_toml(path).items():
        if not isinstance(table, dict) or not re.fullmatch(r"[a-z0-9_]+", name):
            raise BadInput(f"{path.name}: {name!r} must be a table, named with letters, digits and _")
        yield name, table


def read_number(key: str, value: object, where: str) -> float:
    low, high = _RANGES[key]
    if not isinstance(value, int | float) or not low <= value <= high:
        raise BadInput(f"{where}: {key} must be a number from {low} to {high}")
    return value


def _instrument(table: dict[str, Any], where: str) -> Instrument:
    wave = table.pop("wave", None)
    if wave not in WAVES:
        raise BadInput(f"{where}: wave must be one of {', '.join(WAVES)}")
    for key in table:
        if key not in Instrument._fields:
            raise BadInput(f"{where}: {key!r} is not one of {', '.join(Instrument._fields)}")
    return Instrument(wave, **{key: read_number(key, value, where) for key, value in table.items()})


def _score(table: dict[str, Any], instruments: Mapping[str, Instrument], where: str) -> SoundScore:
    kind = table.pop("kind", None)
    if not isinstance(kind, str) or kind not in LOUDNESS_DB:
        raise BadInput(f"{where}: kind must be one of {', '.join(LOUDNESS_DB)}")
    step_ms = read_number("step_ms", table.pop("step_ms", None), where)
    echo_ms = read_number("echo_ms", table.pop("echo_ms", 0), where)
    notes: list[Note] = []
    lengths = {}
    for name, line in table.items():
        if name not in instruments or not isinstance(line, str):
            raise BadInput(f"{where}: {name!r} must be an instrument of {INSTRUMENTS_FILE}, with its notes in quotes")
        words = read_words(line, f"{where} {name}", int(MAX_SOUND_MS / step_ms))
        notes += read_notes(words, instruments[name], f"{where} {name}")
        lengths[name] = len(words)
    if not 0 < len(notes) <= MAX_NOTES:
        raise BadInput(f"{where}: a score has from 1 to {MAX_NOTES} notes")
    if len(set(lengths.values())) > 1:
        found = ", ".join(f"{name} has {steps}" for name, steps in lengths.items())
        raise BadInput(f"{where}: every voice needs the same number of steps, but {found}")
    return SoundScore(kind, step_ms, max(lengths.values()), echo_ms, tuple(notes))


def read_words(line: str, where: str, max_steps: int | None = None) -> list[str]:
    """Split a voice into one word for each step, with its repeats written out."""
    words: list[str] = []
    for written in line.replace("|", " ").split():
        found = _WORD.fullmatch(written)
        if not found:
            raise BadInput(f"{where}: {written[:20]!r} is not a repeat such as c5*4")
        words += [found[1]] * int(found[2] or 1)
        if max_steps and len(words) > max_steps:
            raise BadInput(f"{where}: a sound lasts at most {MAX_SOUND_MS // 1000} seconds")
    return words


def read_notes(words: list[str], instrument: Instrument, where: str) -> Iterator[Note]:
    for step, word in enumerate(words):
        if word in (".", "-"):
            continue
        end = next((later for later in range(step + 1, len(words)) if words[later] != "-"), len(words))
        for part in word.split("+"):
            first, _, last = part.partition(">")
            pitches = (instrument.pitch if name == "x" else _pitch(name, where) for name in (first, last or first))
            yield Note(instrument, step, end - step, *pitches)


def _pitch(name: str, where: str) -> int:
    found = _PITCH.fullmatch(name)
    if not found:
        raise BadInput(f"{where}: {name[:20]!r} is not a note such as c5, f#4 or bb3")
    letter, accidental, octave = found.groups()
    return 12 * (int(octave) + 1) + _SEMITONES[letter] + (accidental == "#") - (accidental == "b")
