import pytest

from tests.store.visit import Bar, shelve_deck


@pytest.fixture
def bar(tmp_path):
    with Bar(tmp_path / "data") as opened:
        yield opened


@pytest.fixture
def backup(bar, tmp_path):
    shelve_deck(bar.folder, "Svadba/Ľ", b"first photo")
    bar.set({"matching.pictures": "Svadba/Ľ", "free_play": False})
    bar.coin(150)
    bar.play(10, "ANA", replay=b"best")
    bar.do(bar.back_up, tmp_path / "backup.zip")
    return tmp_path / "backup.zip"
