"""Reads a tune's score, `music/NAME.toml`: parts in the notation of the effects, and a form that orders them."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from cabinet.app.music import URGENT_SUFFIX
from cabinet.asset_files import asset_path
from cabinet.errors import BadInput
from cabinet.tools.synth.notation import (
    INSTRUMENTS_FILE,
    Instrument,
    Note,
    read_instruments,
    read_notes,
    read_number,
    read_toml,
    read_words,
)

MAX_TUNE_MS = 300_000
URGENT = "urgent"
_NUMBERS = ("step_ms", "beat_steps", "bar_steps")

Voices = dict[str, list[str]]  # each instrument's words, one a step


class TuneScore(NamedTuple):
    step_ms: int
    beat_steps: int
    bar_steps: int
    steps: int
    echo_ms: float
    notes: tuple[Note, ...]


def read_tunes(folder: Path) -> dict[str, TuneScore]:
    """Read a folder's tunes. One with an `urgent` table also gives a second, faster tune."""
    instruments = read_instruments(asset_path("sounds"), asset_path("music"), folder)
    tunes: dict[str, TuneScore] = {}
    for path in sorted(folder.glob("*.toml")):
        if path.name != INSTRUMENTS_FILE:
            versions = _read_versions(read_toml(path), instruments, path.name)
            tunes |= {path.stem + suffix: tune for suffix, tune in versions.items()}
    return tunes


def fingerprint(tune: TuneScore) -> str:
    """Return a short hash of a score. Its file carries it, so a test can tell that the two belong together."""
    return hashlib.sha256(repr(tune).encode()).hexdigest()[:12]


def _read_versions(score: dict[str, Any], instruments: Mapping[str, Instrument], where: str) -> dict[str, TuneScore]:
    step_ms, beat_steps, bar_steps = (_whole_number(key, score, where) for key in _NUMBERS)
    if bar_steps % beat_steps:
        raise BadInput(f"{where}: bar_steps must be a multiple of beat_steps")
    echo_ms = read_number("echo_ms", score.pop("echo_ms", 0), where)
    form = score.pop("form", None)
    if not (form and isinstance(form, list) and all(isinstance(section, str) for section in form)):
        raise BadInput(f'{where}: form must be a list of sections, such as ["verse + drums", "chorus"]')
    urgent_ms = _whole_number("step_ms", score[URGENT], where) if isinstance(score.get(URGENT), dict) else None
    parts = {name: _read_part(table, instruments, bar_steps, f"{where} [{name}]") for name, table in score.items()}

    def play(section: str, start: int, steps: int | None = None) -> tuple[list[Note], int]:
        """Return a section's notes and the step after its last. Short voices repeat to fill it."""
        names = [name.strip() for name in section.split("+")]
        if missing := [name for name in names if name not in parts]:
            raise BadInput(f"{where}: the form names {missing[0][:20]!r}, but there is no such part")
        voices = [voice for name in names for voice in parts[name].items()]
        steps = steps or max((len(words) for _, words in voices), default=0)
        found: list[Note] = []
        for name, words in voices:
            if steps % len(words):
                raise BadInput(f"{where}: in {section!r}, {name} has {len(words)} steps, which do not fill {steps}")
            found += read_notes(words * (steps // len(words)), instruments[name], f"{where} {section} {name}")
        return [note._replace(step=note.step + start) for note in found], start + steps

    notes: list[Note] = []
    end = 0
    for section in form:
        more, end = play(section, end)
        notes += more
        if end * max(step_ms, urgent_ms or 0) > MAX_TUNE_MS:
            raise BadInput(f"{where}: a tune lasts at most {MAX_TUNE_MS // 1000} seconds")
    if not notes:
        raise BadInput(f"{where}: the tune has no notes")
    tune = TuneScore(step_ms, beat_steps, bar_steps, end, echo_ms, tuple(notes))
    if urgent_ms is None:
        return {"": tune}
    replaced = {instruments[name] for name in parts[URGENT]}
    faster = (*(note for note in notes if note.instrument not in replaced), *play(URGENT, 0, end)[0])
    urgent = tune._replace(step_ms=urgent_ms, echo_ms=echo_ms * urgent_ms / step_ms, notes=faster)
    return {"": tune, URGENT_SUFFIX: urgent}


def _whole_number(key: str, table: dict[str, Any], where: str) -> int:
    value = read_number(key, table.pop(key, None), where)
    if not isinstance(value, int):
        raise BadInput(f"{where}: {key} must be a whole number")
    return value


def _read_part(table: object, instruments: Mapping[str, Instrument], bar_steps: int, where: str) -> Voices:
    if not isinstance(table, dict):
        raise BadInput(f"{where}: this is neither a part nor one of {', '.join(_NUMBERS)}, echo_ms and form")
    voices: Voices = {}
    for name, line in table.items():
        if name not in instruments or not isinstance(line, str) or not line.replace("|", "").strip():
            raise BadInput(f"{where}: {name!r} must be an instrument of {INSTRUMENTS_FILE}, with its notes in quotes")
        voices[name] = []
        for number, bar in enumerate(filter(str.strip, line.split("|")), 1):
            words = read_words(bar, f"{where} {name}")
            if len(words) != bar_steps:
                raise BadInput(f"{where} {name}: bar {number} has {len(words)} steps, not {bar_steps}")
            voices[name] += words
    return voices
