"""Case 6: the golden replays and the quick tests of the rules and the store, on the card's own Python and program.

They run from the slot's files under qemu's emulation of one process, which is several times faster than a whole board.
"""

import shlex
import shutil

import pytest

from systemd.image.build import TREE
from systemd.image.host import CHECKOUT, put, run
from systemd.image.program import PYTHON, SITE, install_wheels

SUITES = {"golden replays": "golden/test_*.py", "rules": "games/**/test_*rules.py", "store": "store/test_*.py"}


@pytest.fixture(scope="module")
def python(folder):
    """A script that stands for the card's Python, so that tests can start more of them."""
    install_wheels(folder / "tools", "pytest", "hypothesis")
    shutil.copytree(CHECKOUT / "tests", folder / "tests", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(CHECKOUT / "pyproject.toml", folder)
    script = folder / "python"
    places = {"PYTHONHOME": TREE / "usr", "PYTHONPATH": f"{TREE}{SITE}:{folder}/tools", "PYTHONEXECUTABLE": script}
    emulator = ("qemu-aarch64", "-cpu", "cortex-a53", "-L", TREE, TREE / f"usr/bin/python{PYTHON}")
    words = ("exec", "env", *(f"{name}={value}" for name, value in places.items()), *emulator)
    put(script, f'#!/bin/sh\n{shlex.join(map(str, words))} "$@"\n', 0o755)
    return script


def test_it_is_the_cards_program_on_aarch64(python, folder):
    said = run(
        python, "-c", "import cabinet, os; print(os.uname()[4], cabinet.__file__)", cwd=folder, capture_output=True
    )
    assert said.stdout.decode().strip() == f"aarch64 {TREE}{SITE}/cabinet/__init__.py"


@pytest.mark.parametrize("suite", SUITES)
def test_the_suite_passes(python, folder, suite):
    run(python, "-m", "pytest", "--quiet", *sorted((folder / "tests").glob(SUITES[suite])), cwd=folder)
