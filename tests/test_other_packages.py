"""Games that are not built in: the manual's example as an installed package, and one written for the first release."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from cabinet.app.game_loader import BUILT_IN, GameSource, load_catalogue
from cabinet.options import Option
from tests.released_game import game as released

EXAMPLE = Path(__file__).parents[1] / "docs" / "example_game"


def with_the_example(folder, *arguments, script=""):
    """Runs Python with the example's package on its path, and the metadata that pip would write for it."""
    entries = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]["entry-points"]["cabinet.games"]
    info = folder / "cabinet_wink-1.0.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: cabinet-wink\nVersion: 1.0.0\n")
    (info / "entry_points.txt").write_text("[cabinet.games]\n" + "".join(f"{k} = {v}\n" for k, v in entries.items()))
    env = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (folder, EXAMPLE)))}
    done = subprocess.run(
        [sys.executable, *arguments], input=script, capture_output=True, text=True, env=env, cwd=folder
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_example_is_found_by_its_entry_point_and_plays_with_its_own_texts(tmp_path):
    script = "press start\npress left\npress start\npress start\nlook\n"
    seen = json.loads(with_the_example(tmp_path, "-m", "cabinet", "simulate", script=script).splitlines()[-1])
    assert (seen["scene"], seen["game"]) == ("play", "wink")
    assert "Now!" in seen["texts"]


def test_the_contract_suite_runs_on_it_from_outside_the_repository(tmp_path):
    printed = with_the_example(tmp_path, "-m", "pytest", "-q", "--pyargs", "cabinet.tools.contract_suite", "-k", "wink")
    assert "11 passed" in printed


def test_a_game_written_for_the_first_release_runs_unchanged(switch_on):
    assets = Path(released.__file__).with_name("assets")
    released.WARMED.clear()
    try:
        cabinet = switch_on(catalogue=load_catalogue([GameSource("wink", lambda: released.GAME, assets)]))
        cabinet.start("wink")
        while not cabinet["state"]["awake"]:
            cabinet.wait(1)
        cabinet.press("a")
        assert (cabinet.status()["scene"], cabinet["score"], released.WARMED) == ("thanks", 99, [(320, 240)])
    finally:
        load_catalogue(BUILT_IN)


def test_a_game_without_modes_may_have_an_option_of_its_own_named_mode(switch_on, tmp_path):
    assets = shutil.copytree(Path(released.__file__).with_name("assets"), tmp_path / "assets")
    with (assets / "texts" / "en.toml").open("a") as texts:
        texts.write('\n[option.wink.mode]\nlabel = "Level"\n')
    game = released.GAME._replace(
        options=(Option("wink.mode", "easy", ("easy", "hard"), player=True),),
        board=lambda options: {"easy": "slow", "hard": "quick"}[options["wink.mode"]],
    )
    try:
        cabinet = switch_on(catalogue=load_catalogue([BUILT_IN[0], GameSource("wink", lambda: game, assets)]))
        for control in ("start", "right", "start", "down"):
            cabinet.press(control)
        assert cabinet.look()["cursor"] == "wink.mode"
        cabinet.press("right")
        cabinet.press("start")
        assert (cabinet["scene"], cabinet.supervisor.scene.match.board()) == ("play", "quick")
    finally:
        load_catalogue(BUILT_IN)
