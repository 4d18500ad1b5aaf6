import json
import zlib

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cabinet.cli.main import main
from cabinet.errors import BadInput
from cabinet.games.contract import FACTS, PAID, A, Inputs
from cabinet.replay.file import MAX_BYTES, MAX_TICKS, Crash, Replay, read_replay
from cabinet.replay.match import Match
from cabinet.replay.recording import GIVE_UP, InputRecorder
from cabinet.texts import Texts
from cabinet.ui.screen import Screen
from tests.installed import GAMES

STILL = Inputs()
ONE_PRESS = (STILL, STILL, Inputs(A, A), Inputs(A), STILL)


def a_replay(moves=ONE_PRESS):
    recorder = InputRecorder()
    for inputs in moves:
        recorder.add(inputs)
    game = GAMES["matching"]
    return Replay(game, 7, {**game.defaults(), **FACTS, PAID: True}, recorder.ticks, recorder.runs())


def read(data):
    return read_replay(data, GAMES)


def edited(**facts):
    """With a checksum that fits, so that the damage has to be found some other way."""
    _, head, runs = a_replay().to_bytes().strip().split(b"\n")
    body = json.dumps(json.loads(head) | facts).encode() + b"\n" + runs
    return b"cabinet-replay 1 %08x\n%s\n" % (zlib.crc32(body), body)


ONE_SIDE = st.builds(
    Inputs, st.integers(0, 127), st.integers(0, 127), st.none() | st.sampled_from(["7", "a b", "@ž*%"])
)


@given(st.lists(st.builds(Inputs.of_two, ONE_SIDE, ONE_SIDE) | st.sampled_from([STILL, GIVE_UP]), max_size=50))
def test_a_replay_of_two_sticks_and_touches_reads_back_as_it_was_played(moves):
    replay = read(a_replay(moves).to_bytes())
    assert (replay, list(replay.inputs())) == (a_replay(moves), moves)


def test_inputs_still_unpack_as_held_and_pressed():
    held, pressed = Inputs(A, 0, "ok")
    assert (held, pressed) == (A, 0)
    assert Inputs(A, 0, "ok") != Inputs(A, 0) == (A, 0)


def test_a_replay_that_went_through_windows_still_opens():
    assert read(b"\xef\xbb\xbf" + a_replay().to_bytes().replace(b"\n", b"\r\n") + b"\r\n") == a_replay()


def test_any_changed_byte_is_noticed():
    data = a_replay().to_bytes().strip()
    for place in range(len(data)):
        with pytest.raises(BadInput):
            read(data[:place] + bytes([data[place] ^ 4]) + data[place + 1 :])


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"", "not a replay"),
        (b"x" * (MAX_BYTES + 1), "at most 1,000,000 bytes"),
        (b"cabinet-replay 3 00000000\n", "newer version"),
        (edited(rules_version=0), "outdated"),
        (edited(game="pinball"), "does not have: 'pinball'"),
        (edited(options={"matching.deck": "9x9"}), "matching.deck cannot be"),
        (edited(ticks=10**12), "damaged"),
        (edited(crash={"error": 1}), "damaged"),
    ],
    ids=range(8),
)
def test_a_bad_replay_is_refused_with_the_cause(data, complaint):
    with pytest.raises(BadInput, match=complaint):
        read(data)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=4,
)


@given(st.sampled_from(["game", "rules_version", "seed", "ticks", "options", "crash"]), JSON)
def test_any_fact_at_all_is_refused_or_plays(fact, value):
    try:
        replay = read(edited(**{fact: value}))
    except BadInput:
        return
    match = Match(replay.game, replay.options, Screen(pygame.Surface((320, 240)), Texts())).begin(replay.seed)
    assert len([match.play(inputs) for inputs in replay.inputs()]) <= 5


def test_the_best_game_of_a_board_can_be_watched_again(cabinet, capsys):
    points = cabinet.play("matching")
    cabinet.wait(2)
    [file] = (cabinet.store.folder / "replays").iterdir()
    assert main(["replay", str(file), "--display", "headless"]) == 0
    assert capsys.readouterr().out.endswith(f"score {points}\n")


def test_a_time_limit_holds_with_no_screen_too(tmp_path, capsys):
    (tmp_path / "game.replay").write_bytes(a_replay().to_bytes())
    for seconds, verdict in (("0", "Stopped before the end"), ("60", "matching: 5 ticks")):
        assert main(["replay", str(tmp_path / "game.replay"), "--display", "headless", "--seconds", seconds]) == 0
        assert capsys.readouterr().out.startswith(verdict)


@pytest.mark.parametrize("too_long", [{"runs": b"1*1 " * MAX_BYTES}, {"ticks": MAX_TICKS + 1}], ids=["bytes", "ticks"])
def test_the_report_of_a_crash_in_an_overlong_game_still_opens(cabinet, capsys, too_long):
    crash = Crash("ValueError: a bug", "Traceback", "draw", False, 320, 240, "en", [0, 0, 320, 240], 0)
    report = a_replay()._replace(crash=crash, **too_long).to_bytes()
    file = cabinet.store.wait_for(cabinet.store.keep_crash_report, report)
    assert read(file.read_bytes()).crash == crash
    assert main(["replay", str(file), "--display", "headless"]) == 0
    assert capsys.readouterr().out == "Not reproduced: ValueError: a bug\n"
