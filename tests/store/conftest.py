import pytest

from cabinet.cli.main import main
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


@pytest.fixture
def command(tmp_path, capsys):
    """Runs a command on the bar's data. Returns its output, or with `refused` its one line of complaint."""

    def run(*arguments, refused=False, data=tmp_path / "data"):
        code = main([*map(str, arguments), "--data", str(data)])
        out, err = capsys.readouterr()
        assert code == (2 if refused else 0), err
        if refused:
            assert (out, err.count("\n")) == ("", 1)
        return err if refused else out

    return run
