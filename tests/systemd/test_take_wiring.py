"""The SD card's script that takes a wiring file from the boot partition."""

import subprocess

import pytest

from systemd.image.layout import RECIPE


@pytest.fixture
def start(tmp_path):
    """Starts the card, and returns the wiring that the cabinet gets."""
    for name in ("boot", "data"):
        (tmp_path / name).mkdir()
    (tmp_path / "example").write_text("example")

    def start():
        script = RECIPE / "root/usr/lib/cabinet/take-wiring"
        subprocess.run(["sh", script, "./boot", "./data", "example"], cwd=tmp_path, check=True)
        return (tmp_path / "data/wiring.toml").read_text()

    return start


@pytest.mark.parametrize("name", ["wiring.toml", "wiring.toml.txt"])
def test_a_new_card_has_the_example_until_a_file_is_offered_and_keeps_what_that_replaces(start, tmp_path, name):
    assert start() == "example"
    (tmp_path / "boot" / name).write_text("from the laptop")
    assert start() == "from the laptop"
    assert (tmp_path / "data/wiring-before.toml").read_text() == "example"


def test_a_file_is_taken_again_only_once_it_has_changed_or_been_away(start, tmp_path):
    offered, in_use = tmp_path / "boot/wiring.toml", tmp_path / "data/wiring.toml"
    offered.write_text("first")
    start()
    in_use.write_text("from the menu")
    assert start() == "from the menu"
    offered.write_text("second")
    assert start() == "second"
    in_use.write_text("from a backup")
    offered.unlink()
    assert start() == "from a backup"
    offered.write_text("second")
    assert start() == "second"
