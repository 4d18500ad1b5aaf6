import pytest

from cabinet.cli import replay as command
from cabinet.cli.main import main
from cabinet.store.store import Store
from tests.installed import GAMES
from tests.test_replay import a_replay


@pytest.fixture
def watch(tmp_path, monkeypatch):
    """Gives the canvas's size and the volume that a replay was shown with."""
    rigs, open_rig = [], command.open_rig
    monkeypatch.setattr(command, "open_rig", lambda *how: rigs.append(open_rig(*how)) or rigs[-1])
    (tmp_path / "game").write_bytes(a_replay().to_bytes())

    def watch():
        assert main(["replay", str(tmp_path / "game"), "--display", "headless", "--data", str(tmp_path / "data")]) == 0
        return rigs[-1].display.canvas.size, rigs[-1].speaker.volume_percent

    return watch


def test_a_replay_is_turned_and_as_loud_as_the_cabinet_and_changes_no_file(watch, tmp_path):
    def files():
        return {path: path.read_bytes() for path in (tmp_path / "data").rglob("*") if path.is_file()}

    with Store(tmp_path / "data", GAMES, threaded=False) as store:
        store.wait_for(store.settings.set, "rotation", 90)
        store.wait_for(store.settings.set, "volume", 20)
        assert watch() == ((240, 320), 20)
    before = files()
    assert watch() == ((240, 320), 20)
    assert files() == before


def test_with_no_store_or_a_damaged_one_a_replay_has_the_defaults_and_makes_none(watch, tmp_path):
    assert watch() == ((320, 240), 70)
    assert not (tmp_path / "data").exists()
    (tmp_path / "data").mkdir()
    assert (watch(), list((tmp_path / "data").iterdir())) == (((320, 240), 70), [])
    (tmp_path / "data/cabinet.db").write_text("ruins")
    assert watch() == ((320, 240), 70)
    assert [path.read_text() for path in (tmp_path / "data").iterdir()] == ["ruins"]
