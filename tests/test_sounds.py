import math
import re
import shutil
import struct
import wave
from functools import cache
from importlib import import_module
from itertools import accumulate, pairwise
from pathlib import Path

import pytest

from cabinet.asset_files import asset_folders, asset_path
from cabinet.errors import BadInput
from cabinet.games.dice import Dice
from cabinet.games.maze import constants
from cabinet.games.maze import sounds as maze
from cabinet.tools.synth.__main__ import main, remake_sounds
from cabinet.tools.synth.notation import read_scores
from cabinet.tools.synth.synthesiser import render

FOLDER = asset_path("sounds")
RATE = 22_050
LISTS = ["cabinet.scenes.sounds", *(f"cabinet.games.{game}.sounds" for game in ("logic", "matching", "maze"))]
CUES = [str(cue) for name in LISTS for cue in import_module(name).Sound]
SCORES = {name: score for folder in asset_folders("sounds") for name, score in read_scores(folder).items()}
FILES = {path.stem: path for folder in asset_folders("sounds") for path in folder.glob("*.wav")}
GOOD = '[beep]\nkind = "effect"\nstep_ms = 100\nwhistle = "a4 - -"\n'


@cache
def samples(cue, folder=None):
    with wave.open(str(folder / f"{cue}.wav" if folder else FILES[cue])) as file:
        assert (file.getnchannels(), file.getsampwidth(), file.getframerate()) == (1, 2, RATE)
        return struct.unpack(f"={file.getnframes()}h", file.readframes(file.getnframes()))


def decibels(level):
    return 20 * math.log10(level / 32768)


@pytest.fixture
def studio(tmp_path):
    """Gives a folder with the band and one file of scores."""
    shutil.copy(FOLDER / "instruments.toml", tmp_path)

    def write(text):
        (tmp_path / "scores.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path

    return write


def test_every_cue_has_a_score_and_a_file_and_nothing_else_has():
    assert sorted(CUES) == sorted(SCORES) == sorted(FILES)


def test_all_the_sound_takes_at_most_three_and_a_half_mebibytes():
    assert sum(path.stat().st_size for path in FILES.values()) <= 3.5 * 2**20


@pytest.mark.parametrize("cue", SCORES)
def test_a_file_is_what_its_score_plays(cue):
    # Another platform's sine may differ in its last bit, which can tip the rounding.
    differences = [abs(a - b) for a, b in zip(samples(cue), render(SCORES[cue]), strict=True)]
    assert max(differences) <= 1, "run python -m cabinet.tools.synth"


@pytest.mark.parametrize("cue", SCORES)
def test_a_sound_has_its_kinds_loudness_and_room_to_spare(cue):
    """Measured apart from the synthesiser, with no weighting: bass may add a little, and nothing may fall short."""
    sound, window = samples(cue), RATE // 10
    energy = [0] * window + list(accumulate(sample * sample for sample in sound))
    loudest = decibels(math.sqrt(max(b - a for a, b in zip(energy, energy[window:], strict=False)) / window))
    goal = {"tune": -20, "effect": -20, "faint": -26, "loop": -28}[SCORES[cue].kind]
    assert goal <= loudest <= goal + 3
    assert decibels(max(map(abs, sound))) <= -4
    assert abs(sum(sound) / len(sound)) < 100


@pytest.mark.parametrize("cue", SCORES)
def test_a_sound_starts_and_ends_in_silence_so_even_a_loops_seam_is_smooth(cue):
    sound = samples(cue)
    assert sound[0] == sound[-1] == 0
    assert decibels(1 + max(map(abs, sound[-3:] + sound[:3]))) < -45


def test_the_background_sounds_and_no_others_are_loops():
    backgrounds = {cue for cue in maze.Sound if cue.name.startswith(("PROWL", "FRIGHT", "EYES"))}
    assert {cue for cue, score in SCORES.items() if score.kind == "loop"} == backgrounds


@pytest.mark.parametrize("tune", ["READY", "RESUME", "CAUGHT", "DEATH", "GAME_OVER", "CLEAR", "INTERLUDE", "ENDING"])
def test_a_maze_tune_is_over_before_the_game_goes_on(tune):
    assert len(samples(maze.Sound[tune])) / RATE <= getattr(constants, f"{tune}_TICKS") / 60


@pytest.mark.parametrize(("note", "hertz"), [("a4", 440), ("c#6", 1109), ("bb3", 233)])
def test_a_note_has_its_pitch_and_its_length(studio, note, hertz):
    folder = studio(GOOD.replace("a4 - -", f"{note} -*9 ."))
    assert main(["--folder", str(folder)]) == 0
    sound = samples("beep", folder)
    assert (len(sound), any(sound[RATE:])) == (RATE * 11 // 10, False)
    assert sum(a < 0 <= b for a, b in pairwise(sound)) == pytest.approx(hertz, abs=2)


def test_one_note_gives_way_to_the_next_without_a_click(studio):
    def steepest(notes):
        sound = render(read_scores(studio(GOOD.replace("a4 - -", notes)))["beep"])
        return max(abs(b - a) for a, b in pairwise(sound)) / max(sound)

    assert steepest("c4 b3 c4 . a3 c4 bb3") <= steepest("c4") * 1.05 < 0.1


def test_a_score_reads_the_same_with_a_bom_crlf_and_capitals(studio):
    clean = read_scores(studio(GOOD))
    assert read_scores(studio("\ufeff" + GOOD.upper().replace("\n", "\r\n"))) == clean


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("a4", "h4", "'h4' is not a note"),
        ("a4", "a4*0", "not a repeat"),
        ("a4", "a4*999", "at most 20 seconds"),
        ("a4", ".", "from 1 to"),
        ("whistle", "tuba", "'tuba' must be an instrument"),
        ("effect", "loud", "kind must be one of"),
        ("100", "nan", "step_ms must be a number"),
        ("whistle", 'hat = "x"\nwhistle', "hat has 1, whistle has 3"),
        ("[beep]", '["../beep"]', "must be a table"),
        ("[beep]", "[beep", "scores.toml"),
        ('100\nwhistle = "a4 - -"', '10\nhat = "x"', "would peak above"),
    ],
)
def test_a_bad_score_gets_one_line_with_the_cause_and_no_file(studio, capsys, old, new, cause):
    folder = studio(GOOD.replace(old, new))
    assert main(["--folder", str(folder)]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert not list(folder.glob("*.wav"))


def test_a_damaged_file_is_played_or_refused_and_nothing_worse(studio):
    dice, refused = Dice(1), 0
    band = b'[whistle]\nwave = "pulse"\nduty = 0.3\nbend = 2\n'
    for _ in range(300):
        texts = [bytearray(band), bytearray(GOOD.replace("100", "20").encode())]
        text = dice.pick(texts)
        text[dice.below(len(text))] = dice.pick(b'0189.-+>*#|xac"[]= \n\xff')
        folder = studio(bytes(texts[1]))
        (folder / "instruments.toml").write_bytes(texts[0])
        try:
            remake_sounds([folder], [])
        except BadInput:
            refused += 1
    assert 0 < refused < 300


def test_the_running_cabinet_never_imports_the_synthesiser():
    importing = re.compile(r"^\s*(from|import) .*\bsynth", re.MULTILINE)
    sources = (Path(__file__).parents[1] / "cabinet").rglob("*.py")
    assert {path.parent.name for path in sources if importing.search(path.read_text(encoding="utf-8"))} == {"synth"}
