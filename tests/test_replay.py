import json
import zlib

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cabinet.cli.main import main
from cabinet.errors import BadInput
from cabinet.games.contract import PAID
from cabinet.games.registry import GAMES
from cabinet.match import Match
from cabinet.replay import MOST_BYTES, MOST_TICKS, Crash, Replay, Tape, read_replay
from cabinet.texts import Texts
from cabinet.ui.screen import Screen


def a_replay(codes=(0, 0, 0x810, 0x10, 0)):
    tape = Tape()
    for code in codes:
        tape.add(code)
    game = GAMES["matching"]
    return Replay(game, 7, {**game.defaults(), PAID: True}, tape.ticks, tape.runs())


def edited(**facts):
    """With a checksum that fits, so that the damage has to be found some other way."""
    _, head, runs = a_replay().to_bytes().strip().split(b"\n")
    body = json.dumps(json.loads(head) | facts).encode() + b"\n" + runs
    return b"cabinet-replay 1 %08x\n%s\n" % (zlib.crc32(body), body)


@given(st.lists(st.sampled_from([0, 1, 0x81, 0x3FFF, 1 << 14]), max_size=50))
def test_a_replay_reads_back_as_it_was_played(codes):
    read = read_replay(a_replay(codes).to_bytes())
    assert (read, list(read.codes())) == (a_replay(codes), codes)


def test_a_replay_that_went_through_windows_still_opens():
    assert read_replay(b"\xef\xbb\xbf" + a_replay().to_bytes().replace(b"\n", b"\r\n") + b"\r\n") == a_replay()


def test_any_changed_byte_is_noticed():
    data = a_replay().to_bytes().strip()
    for place in range(len(data)):
        with pytest.raises(BadInput):
            read_replay(data[:place] + bytes([data[place] ^ 4]) + data[place + 1 :])


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"", "not a replay"),
        (b"x" * (MOST_BYTES + 1), "at most 1,000,000 bytes"),
        (b"cabinet-replay 2 00000000\n", "newer version"),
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
        read_replay(data)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=4,
)


@given(st.sampled_from(["game", "rules_version", "seed", "ticks", "options", "crash"]), JSON)
def test_any_fact_at_all_is_refused_or_plays(fact, value):
    try:
        replay = read_replay(edited(**{fact: value}))
    except BadInput:
        return
    match = Match(replay.game, replay.options, Screen(pygame.Surface((320, 240)), Texts())).begin(replay.seed)
    assert len([match.play(code) for code in replay.codes()]) <= 5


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


@pytest.mark.parametrize(
    "too_long", [{"runs": b"1*1 " * MOST_BYTES}, {"ticks": MOST_TICKS + 1}], ids=["bytes", "ticks"]
)
def test_the_report_of_a_crash_in_an_overlong_game_still_opens(cabinet, capsys, too_long):
    crash = Crash("ValueError: a bug", "Traceback", "draw", False, 320, 240, "en", [0, 0, 320, 240], 0)
    report = a_replay()._replace(crash=crash, **too_long).to_bytes()
    file = cabinet.store.wait_for(cabinet.store.keep_crash_report, report)
    assert read_replay(file.read_bytes()).crash == crash
    assert main(["replay", str(file), "--display", "headless"]) == 0
    assert capsys.readouterr().out == "Not reproduced: ValueError: a bug\n"
