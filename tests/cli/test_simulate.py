import argparse
import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime

import pygame
import pytest

from cabinet.cli.main import main
from cabinet.cli.simulate import _day
from cabinet.store.store import Store
from tests.installed import GAMES

A_GAME = "press start\npress right\npress start\npress start\npress a\nwait 30\npress right\npress a\n"


@pytest.fixture
def simulate(tmp_path, capsys):
    def simulate(script, *arguments):
        (tmp_path / "script").write_bytes(script if isinstance(script, bytes) else script.encode())
        code = main(["simulate", str(tmp_path / "script"), *arguments])
        out, err = capsys.readouterr()
        return code, [json.loads(line) for line in out.splitlines()], err

    return simulate


def test_each_command_prints_one_line_and_comments_print_none(simulate):
    code, lines, _ = simulate("# hello\n\nstatus\nhold a\nwait 10\nrelease a\npress down\n")
    assert code == 0
    nothing = dict.fromkeys(("cursor", "game", "score", "state", "music", "claim"))
    assert lines[0] == {"tick": 0, "scene": "attract", "credits": 0, **nothing}
    assert [line["tick"] for line in lines] == [0, 0, 10, 10, 16]
    assert lines[-1]["cursor"] == "matching"


def test_the_same_seed_gives_the_same_output_and_another_seed_does_not(simulate):
    assert simulate(A_GAME, "--seed", "4") == simulate(A_GAME, "--seed", "4")
    assert len({json.dumps(simulate(A_GAME, "--seed", seed)) for seed in "123"}) > 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_script_saved_on_windows_works_like_a_clean_one(simulate, encoding):
    assert simulate(A_GAME.upper().replace("\n", " \r\n").encode(encoding)) == simulate(A_GAME)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("jump", "no command 'jump'"),
        ("press", "press takes one of"),
        ("press fire", "not 'fire'"),
        ("wait -1", "wait takes a number"),
        ("wait 99999999999", "wait takes a number"),
        ("shot", "shot takes the name"),
        ("shot /dev/null/x.png", "cannot write"),
        ("status now", "status takes nothing"),
        ("tap 5", "tap takes a pixel"),
        ("tap 640 0", "outside the panel, which is 640x480"),
        ("x" * 5000, "at most 4096 characters"),
    ],
    ids=range(11),
)
def test_a_bad_line_exits_2_and_names_its_number_and_cause(simulate, line, complaint):
    code, lines, err = simulate(f"status\n\n{line}\nstatus\n")
    assert (code, len(lines), err.count("\n")) == (2, 1, 1)
    assert "line 3: " in err
    assert complaint in err


@pytest.mark.parametrize(("arguments", "size"), [((), (640, 480)), (("--size", "768x1024"), (768, 1024))])
def test_a_shot_is_the_whole_panel(simulate, tmp_path, arguments, size):
    simulate(f"wait 20\nshot {tmp_path}/A shot.png\n", *arguments)
    assert pygame.image.load(tmp_path / "A shot.png").get_size() == size


def test_without_data_it_leaves_the_real_books_alone(simulate, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))
    assert simulate("press coin\n")[1][0]["credits"] == 1
    assert simulate("status\n")[1][0]["credits"] == 0
    assert not (tmp_path / "home").exists()


def test_ending_mid_game_is_a_power_cut(simulate, tmp_path):
    data = ("--data", str(tmp_path / "data"))
    main(["settings", "set", "free_play", "false", *data])
    assert simulate("press coin\npress start\npress start\n", *data)[1][-1]["credits"] == 0
    assert simulate("status\n", *data)[1][0]["credits"] == 1


def test_a_program_can_read_each_answer_before_it_sends_the_next_command():
    command = [sys.executable, "-m", "cabinet", "simulate"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as process:
        for scene in ("select", "intro", "play"):
            process.stdin.write("press start\n")
            assert json.loads(process.stdout.readline())["scene"] == scene
        process.stdin.close()
        assert (process.stdout.read(), process.wait()) == ("", 0)


def test_a_pin_shared_with_a_bus_is_warned_of(simulate, tmp_path, caplog):
    (tmp_path / "wiring.toml").write_text("[pins]\na = 2\n")
    code, lines, _ = simulate("status\n", "--config", str(tmp_path / "wiring.toml"))
    assert (code, len(lines), "I2C" in caplog.text) == (0, 1, True)


@pytest.mark.parametrize(
    "remap",
    [
        {"start": "gpio 12", "coin": "gpio 16 nc"},
        {"start": "gpio 6", "coin": "gpio 5"},
        {"a": "gpio 5", "start": "button 3", "b": "gpio 6", "coin": "key c"},
        {"start": "gpio 99", "coin": "gpio 13"},
    ],
    ids=["moved", "swapped", "off the header", "unusable"],
)
def test_a_script_works_a_remapped_cabinet(simulate, tmp_path, remap):
    (tmp_path / "wiring.toml").write_text("[outputs]\nlockout = 13\n")
    with Store(tmp_path / "data", GAMES, threaded=False) as store:
        store.wait_for(store.settings.set_remap, remap)
    cabinet = ("--data", str(tmp_path / "data"), "--config", str(tmp_path / "wiring.toml"))
    _, (coin, start), _ = simulate("press coin\npress start\n", *cabinet)
    assert (coin["credits"], start["credits"]) == (1, 1)
    assert (coin["scene"], start["scene"]) == ("select", "intro")


@pytest.mark.parametrize(("kind", "more"), [("serial", "values = { 1 = 100 }"), ("cctalk", "")])
def test_a_coin_switch_stands_in_for_an_acceptor_on_a_port(simulate, tmp_path, monkeypatch, kind, more):
    monkeypatch.setattr("hardware.coins.serial_link.SerialLink.__init__", lambda *_: pytest.fail("a port was opened"))
    wiring = f'[coins]\nacceptor = "{kind}"\n[coins.{kind}]\nport = "{tmp_path}/port"\n{more}\n'
    (tmp_path / "wiring.toml").write_text(wiring)
    _, [line], _ = simulate("press coin\n", "--config", str(tmp_path / "wiring.toml"))
    assert line["credits"] == 1


def test_a_refusal_that_quotes_a_huge_name_is_short_and_keeps_its_place_and_cause(simulate, tmp_path):
    code, _, err = simulate(f"shot {tmp_path}/{'p' * 900}.png\n")
    assert (code, len(err) < 520) == (2, True)
    assert err.startswith("cabinet: line 1: cannot write ")
    assert err.endswith(".png: File name too long\n")


def test_a_tap_lasts_six_ticks_and_the_second_side_is_there_with_any_wiring(simulate):
    code, lines, _ = simulate("tap 320 240\npress coin2\n")
    assert (code, [(line["tick"], line["scene"]) for line in lines]) == (0, [(6, "select"), (12, "select")])
    assert lines[-1]["credits"] == 1


def test_the_date_is_the_day_on_which_a_coin_is_booked(simulate, tmp_path):
    simulate("press coin\n", "--date", "2031-02-03", "--data", str(tmp_path / "data"))
    with closing(sqlite3.connect(next((tmp_path / "data").glob("*.db")))) as database:
        noon = datetime(2031, 2, 3, 12, tzinfo=UTC).timestamp()
        assert str(int(noon)) in "".join(database.iterdump())


@pytest.mark.parametrize("day", ["2031-02-30", "tomorrow", "1066-10-14"])
def test_a_bad_date_is_refused(day):
    with pytest.raises(argparse.ArgumentTypeError, match="a day like 2026-06-01"):
        _day(day)
