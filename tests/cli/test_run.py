"""The real process, on the real clock."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest

from cabinet.cli.main import main

CABINET = [sys.executable, "-m", "cabinet"]


def run(*arguments, **env):
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and name != "SDL_VIDEODRIVER"}
    return subprocess.run([*CABINET, *map(str, arguments)], capture_output=True, text=True, env=bare | env, timeout=120)


@contextmanager
def live_cabinet(folder):
    """Yields it once it has told its stand-in for systemd that a picture is up."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(folder / "n"))
        systemd.settimeout(60)
        command = [*CABINET, "run", "--display", "headless", "--data", folder / "data"]
        with subprocess.Popen(command, env=os.environ | {"NOTIFY_SOCKET": str(folder / "n")}) as process:
            try:
                assert systemd.recv(99) == b"READY=1"
                assert systemd.recv(99) == b"WATCHDOG=1"
                yield process
            finally:
                process.kill()


def test_headless_runs_for_the_time_asked_and_says_nothing(tmp_path):
    done = run("--data", tmp_path, "run", "--display", "headless", "--seconds", "0.2")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_with_no_display_it_says_why_and_does_not_run_unseen(tmp_path):
    done = run("run", "--display", "window", "--seconds", "1", "--data", tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "--display" in done.stderr


def test_a_panel_that_never_appears_is_a_failure(tmp_path):
    (tmp_path / "wiring.toml").write_text(f'[display]\nkind = "fbdev"\ndevice = "{tmp_path}/fb9"\n')
    done = run("--seconds", "0.2", "--data", tmp_path / "data", "--config", tmp_path / "wiring.toml")
    assert done.returncode == 2
    assert "no picture was ever shown" in done.stderr


def test_a_bad_wiring_file_gets_one_line_and_changes_nothing(tmp_path):
    (tmp_path / "wiring.toml").write_text("[pins]\nup = 99\n")
    done = run("run", "--display", "headless", "--data", tmp_path / "data", "--config", tmp_path / "wiring.toml")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "pins.up" in done.stderr
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_signal_ends_it_cleanly(tmp_path, stop):
    with live_cabinet(tmp_path) as process:
        process.send_signal(stop)
        assert process.wait(60) == 0


def test_a_second_cabinet_on_the_same_data_is_refused_but_a_command_is_not(tmp_path):
    with live_cabinet(tmp_path) as process:
        second = run("run", "--display", "headless", "--seconds", "0", "--data", tmp_path / "data")
        assert (second.returncode, second.stderr.count("\n")) == (2, 1)
        assert main(["settings", "set", "volume", "10", "--data", str(tmp_path / "data")]) == 0
        assert process.poll() is None


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["dance"], "no command 'dance'"),
        (["run", "--seconds", "nan"], "--seconds"),
        (["run", "--display", "tv"], "--display"),
        (["simulate", "--size", "big"], "--size"),
        (["simulate", "no such script"], "No such file"),
        (["replay"], "FILE"),
        (["scores", "--data"], "--data"),
        (["scores", "--data", __file__], "must be a folder"),
    ],
)
def test_bad_arguments_get_one_line_and_exit_2(arguments, complaint, capsys):
    assert main(arguments) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert complaint in err


def test_a_broken_file_still_names_the_panel_that_is_to_show_its_fault(tmp_path):
    (tmp_path / "wiring.toml").write_text(f'[pins]\nup = 99\n[display]\ndevice = "{tmp_path}/fb9"\n')
    done = run("--seconds", "0", "--data", tmp_path / "data", "--config", tmp_path / "wiring.toml")
    assert "pins.up" in done.stderr
    assert f"{tmp_path}/fb9" in done.stderr.partition("no picture was ever shown")[2]
