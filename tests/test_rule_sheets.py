import re
from pathlib import Path

import pytest

from tests.installed import GAMES

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("game", GAMES)
def test_every_test_that_a_rule_sheet_names_exists(game):
    named = set(re.findall(r"\btest_\w+(?=`)", (ROOT / "seeds" / f"{game}.md").read_text()))
    written = {name for path in ROOT.glob("tests/**/*.py") for name in re.findall(r"def (test_\w+)", path.read_text())}
    assert named
    assert named - written == set()
