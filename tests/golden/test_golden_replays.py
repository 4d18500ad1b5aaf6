import pytest

from tests.golden.games import GOLDEN, HERE, digest, load


@pytest.mark.parametrize("name", GOLDEN)
def test_rules_do_not_change_without_a_new_rules_version(name):
    advice = "keep the old rules under their version, raise rules_version, add a golden game, and run `python -m tests.golden.games`"
    assert digest(load(name)) == (HERE / f"{name}.digest").read_text().strip(), advice
