"""The tunes' scores: their form and harmony, and what the reader makes of a bad one."""

from itertools import combinations

import pytest

from cabinet.errors import BadInput
from cabinet.tools.synth.__main__ import built_in_folders, main
from cabinet.tools.synth.tune_notation import fingerprint, read_tunes
from hardware.audio.music import read_metre
from tests.music.tunes import FILES, TUNES, pitched_notes

MAJOR, MINOR = {0, 2, 4, 5, 7, 9, 11}, {0, 2, 3, 5, 7, 8, 10, 11}  # the minor with its leading note
# Each theme's keynote and scale, as its effects have them, and the notes that it borrows. C is 0.
KEYS = {
    "menus": (7, MAJOR, {1}),
    "boards": (7, MAJOR, {1, 3, 5, 10}),
    "logic": (2, MAJOR, {8, 10}),
    "matching": (5, MAJOR, {11}),
    "maze": (4, MINOR, {1, 10}),
}
GOOD = """step_ms = 200
beat_steps = 2
bar_steps = 4
form = ["verse + drums", "verse"]
[verse]
flute = "a4 - c5 . | e5 - - ."
[drums]
hat = "x . x ."
[urgent]
step_ms = 100
hat = "x x x x"
"""


def test_the_menus_the_boards_and_each_game_have_a_theme_and_each_game_a_faster_one():
    assert set(TUNES) == set(FILES) == {*KEYS, "logic_urgent", "matching_urgent", "maze_urgent"}
    for game in ("logic", "matching", "maze"):
        calm, urgent = TUNES[game], TUNES[f"{game}_urgent"]
        assert urgent.step_ms <= 0.8 * calm.step_ms
        assert len(urgent.notes) > len(calm.notes)
        assert (urgent.steps, pitched_notes(urgent)) == (calm.steps, pitched_notes(calm))


def test_all_the_music_takes_under_five_megabytes():
    assert sum(path.stat().st_size for path in FILES.values()) < 5_000_000


@pytest.mark.parametrize("name", TUNES)
def test_a_file_was_made_from_its_score_and_lasts_45_seconds(name):
    assert fingerprint(TUNES[name]).encode() in FILES[name].read_bytes(), "run python -m cabinet.tools.synth --music"
    metre = read_metre(FILES[name])
    assert metre.beats * metre.beat_ms == TUNES[name].steps * TUNES[name].step_ms >= 45_000


@pytest.mark.parametrize("name", KEYS)
def test_every_bar_has_melody_bass_and_a_second_part_and_most_bars_are_new(name):
    tune = TUNES[name]
    bars = [[] for _ in range(tune.steps // tune.bar_steps)]
    for note in pitched_notes(tune):
        bars[note.step // tune.bar_steps].append(note._replace(step=note.step % tune.bar_steps))
    for bar in bars:
        assert len({note.instrument for note in bar}) >= 3
        assert min(note.pitch for note in bar) < 55 < 70 < max(note.pitch for note in bar)
    assert len({frozenset(bar) for bar in bars}) >= 0.75 * len(bars)


@pytest.mark.parametrize("name", KEYS)
def test_a_theme_keeps_to_its_key(name):
    keynote, scale, borrowed = KEYS[name]
    notes = pitched_notes(TUNES[name])
    outside = [note.pitch % 12 for note in notes if (note.pitch - keynote) % 12 not in scale]
    assert set(outside) == borrowed
    assert len(outside) < 0.07 * len(notes)


@pytest.mark.parametrize("name", KEYS)
def test_no_two_parts_are_a_semitone_apart_on_a_strong_beat(name):
    tune, notes, clashes = TUNES[name], pitched_notes(TUNES[name]), []
    for step in range(0, tune.steps, tune.bar_steps // 2):
        sounding = [note.pitch for note in notes if note.step <= step < note.step + note.steps]
        clashes += [(step / tune.bar_steps, a, b) for a, b in combinations(sounding, 2) if (a - b) % 12 in (1, 11)]
    assert clashes == []


def test_short_voices_repeat_and_urgent_voices_replace_those_of_their_instrument(tmp_path):
    (tmp_path / "song.toml").write_bytes(("\ufeff" + GOOD.upper().replace("\n", "\r\n")).encode())
    tunes = read_tunes(tmp_path)
    hats = {name: [n.step for n in tune.notes if n.instrument.wave == "noise"] for name, tune in tunes.items()}
    assert hats == {"song": [0, 2, 4, 6], "song_urgent": list(range(16))}
    assert [note.step for note in pitched_notes(tunes["song"])] == [0, 2, 4, 8, 10, 12]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("e5 - - .", "e5 - -", "bar 2 has 3 steps, not 4"),
        ("a4", "h4", "'h4' is not a note"),
        ("flute", "tuba", "'tuba' must be an instrument"),
        ('"x . x ."', '"|"', "with its notes in quotes"),
        ('"x . x ."', '"x*4 | x*4 | x*4"', "do not fill 12"),
        ('"verse"]', '"chorus"]', "no such part"),
        ('"verse"]', "3]", "form must be a list"),
        ('"verse"]', '"verse", ' * 200 + "]", "at most 300 seconds"),
        ("200", "200.5", "step_ms must be a whole number"),
        ("beat_steps = 2", "beat_steps = 3", "a multiple of"),
        ("form", "tempo = 3\nform", "neither a part nor"),
    ],
)
def test_a_bad_score_is_refused_with_its_cause(tmp_path, old, new, cause):
    (tmp_path / "song.toml").write_text(GOOD.replace(old, new))
    with pytest.raises(BadInput, match=cause):
        read_tunes(tmp_path)


def test_with_no_folder_the_synthesiser_remakes_the_games_sounds_too(monkeypatch):
    made = []
    monkeypatch.setattr("cabinet.tools.synth.__main__.record_sound", lambda path, score: made.append(path))
    assert main([]) == 0
    assert set(made) == {path for folder in built_in_folders("sounds") for path in folder.glob("*.wav")}
    assert {"coin", "logic_solved", "matching_pair", "maze_ready"} <= {path.stem for path in made}
