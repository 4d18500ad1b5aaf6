"""Choosing the profile and the acceptor in the menu."""

import json

import pytest

from cabinet.app.wiring_watch import NOT_IN_USE_ALERT
from cabinet.asset_files import asset_path
from cabinet.cli.main import main
from cabinet.service.first_boot.trial import TRIAL_TICKS
from cabinet.wiring_file import WiringFile
from hardware.wiring.file import load_wiring
from tests.setup.new_owner import NewOwner

OWN_FILE = "\ufeff# Made in the shed\r\nProfile = default # for now\r\n\r\n[Outputs]\r\nlamp_b = 21\r\n".encode()


@pytest.fixture
def wiring(tmp_path):
    (tmp_path / "data").mkdir()
    (path := tmp_path / "data" / "wiring.toml").write_bytes(OWN_FILE)
    return path


def change_to_picade(switch_on, wiring):
    owner = NewOwner(switch_on(config=wiring)).enter("controls", "wiring", "profile", "picade").agree()
    owner.cabinet.wait(5 * 60)
    assert owner.cabinet.supervisor.over
    return NewOwner(switch_on(config=wiring))


def test_a_profile_that_is_kept_leaves_the_owners_other_lines(switch_on, wiring):
    owner = change_to_picade(switch_on, wiring)
    owner.tap("service")
    owner.agree().cabinet.wait(5)
    assert (owner.cabinet.scene, owner.cabinet.supervisor.over) == ("attract", False)
    assert wiring.read_text() == '# Made in the shed\nProfile = "picade" # for now\n\n[Outputs]\nlamp_b = 21\n'
    assert switch_on(config=wiring).scene == "attract"


def test_a_profile_whose_service_button_is_dead_is_taken_back_even_after_a_power_cut(switch_on, wiring):
    change_to_picade(switch_on, wiring)
    owner = NewOwner(switch_on(config=wiring))
    owner.hold_the_chord(1)  # without a PIN it opens nothing
    owner.tap("coin")
    assert owner.cursor == "trial"
    owner.cabinet.wait(TRIAL_TICKS + 5 * 60)
    assert owner.cabinet.supervisor.over
    assert wiring.read_bytes() == OWN_FILE
    cabinet = switch_on(config=wiring)
    assert (cabinet.scene, cabinet["credits"]) == ("attract", 1)


def test_a_profile_that_clashes_with_the_file_is_refused(switch_on, wiring):
    wiring.write_text("[outputs]\nmeter = 12\n")
    owner = NewOwner(switch_on(config=wiring)).enter("controls", "wiring", "profile", "picade")
    assert (owner.cursor, wiring.read_text()) == ("failed", "[outputs]\nmeter = 12\n")
    assert "12" in owner.sees()


@pytest.mark.parametrize("kind", ["pulse", "serial", "cctalk", "none"])
def test_each_acceptor_is_given_what_it_needs(switch_on, wiring, kind):
    wiring.write_text(asset_path("profiles", "example.toml").read_text().replace('"default"', '"ipac"'))
    owner = NewOwner(switch_on(config=wiring)).enter("controls", "wiring", "acceptor", kind)
    if kind in ("pulse", "serial"):
        assert ("pulse" in owner.sees().lower()) == (kind == "pulse")
        owner.tap("left", "up", "a")
    owner.agree()
    coins = load_wiring(wiring, asset_path("profiles")).coins
    assert coins.acceptor == kind
    assert coins.pulse.cents == (20 if kind == "pulse" else 10)
    assert coins.serial.values.get(5) == (100 if kind == "serial" else None)


@pytest.mark.parametrize(
    "text", ["", 'coins = { acceptor = "none" }', "COINS.Acceptor = none", "[coins.switch]\nmin_ms = 9"]
)
def test_the_acceptor_is_changed_however_its_table_is_written(wiring, text):
    wiring.write_text(text)
    wiring.write_bytes(WiringFile(wiring.parent, wiring).edited({"coins.acceptor": "pulse", "coins.pulse.cents": 5}))
    coins = load_wiring(wiring, asset_path("profiles")).coins
    assert (coins.acceptor, coins.pulse.cents) == ("pulse", 5)


def test_a_file_that_cannot_be_written_is_named(switch_on, wiring, monkeypatch):
    owner = NewOwner(switch_on(config=wiring))
    monkeypatch.setattr("os.access", lambda *_: False)
    assert "cannot change this cabinet's wiring file" in owner.enter("controls", "wiring").sees()


def test_commands_back_up_the_file_in_use_and_find_the_restored_one(tmp_path, capsys):
    (config := tmp_path / "own.toml").write_text("profile = nonsense")
    backup, new = str(tmp_path / "backup.zip"), str(tmp_path / "new")
    assert main(["backup", backup, "--data", str(tmp_path / "old"), "--config", str(config)]) == 0
    assert main(["restore", backup, "--data", new]) == 0
    capsys.readouterr()
    main(["alerts", "--json", "--data", new])
    assert "nonsense" in json.loads(capsys.readouterr().out)[0]["text"]


def test_status_says_so_when_a_restored_wiring_is_not_the_one_in_use(switch_on, tmp_path):
    (config := tmp_path / "etc.toml").write_text("profile = picade")
    cabinet = switch_on(config=config)
    cabinet.store.wait_for(cabinet.store.back_up, tmp_path / "backup.zip")
    config.write_text("")
    cabinet = switch_on(config=config)
    cabinet.store.wait_for(cabinet.store.restore, tmp_path / "backup.zip")
    cabinet.wait(5)
    assert cabinet.store.alerts.stored(NOT_IN_USE_ALERT)
    assert not cabinet.supervisor.over


def test_a_question_left_open_goes_when_the_trial_ends(switch_on, wiring):
    owner = change_to_picade(switch_on, wiring)
    owner.tap("service", "service")
    owner.cabinet.supervisor.screen.tick += TRIAL_TICKS
    owner.cabinet.wait(5)
    owner.tap("a")
    assert (owner.cabinet.supervisor.over, wiring.read_bytes()) == (True, OWN_FILE)
