import pytest

from tests.golden.games import GOLDEN, HERE, digest, load


@pytest.mark.parametrize("name", GOLDEN)
def test_rules_do_not_change_without_a_new_rules_version(name):
    advice = "keep the old rules as data under their version, and raise rules_version"
    assert digest(load(name)) == (HERE / f"{name}.digest").read_text().strip(), advice
