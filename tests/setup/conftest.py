import pytest

from cabinet.store.days import use_zone


@pytest.fixture(autouse=True)
def _systems_zone_afterwards():
    yield
    use_zone("")
