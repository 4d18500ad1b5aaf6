import os

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture
def switch_on(tmp_path):
    """Switches on a simulated cabinet, cutting the power of the last one. All of a test's share one store."""
    from tests.visitor import Visitor

    last = []

    def switch_on(**how):
        if last:
            last.pop().close()
        last.append(Visitor(tmp_path / "data", **how))
        return last[0]

    yield switch_on
    if last:
        last[0].close()


@pytest.fixture
def cabinet(switch_on):
    return switch_on()
