import pytest

from tests.store.visit import Bar


@pytest.fixture
def bar(tmp_path):
    with Bar(tmp_path / "data") as opened:
        yield opened
