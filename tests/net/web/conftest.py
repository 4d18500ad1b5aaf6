import pytest

from cabinet.net.web import server
from tests.net.web.serving import web_thread


@pytest.fixture(autouse=True)
def _quick_checks(monkeypatch):
    monkeypatch.setattr(server, "STORE_CHECK_SECONDS", 0.05)


@pytest.fixture
def cabinet(switch_on):
    """A cabinet with the boards on phones switched on."""
    return switch_on().set(network__web=True)


@pytest.fixture
def phone(cabinet):
    with web_thread(cabinet.store.folder) as client:
        yield client
