import pytest

from tests.service.at_the_menu import Operator


@pytest.fixture
def operator(cabinet):
    return Operator(cabinet)


@pytest.fixture
def stick(tmp_path, monkeypatch):
    """An empty stand-in stick, plugged in."""
    folder = tmp_path / "USB DISK"
    folder.mkdir()
    monkeypatch.setenv("CABINET_STICK", str(folder))
    return folder
