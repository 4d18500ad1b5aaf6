"""The connector and its driver, against a stand-in `nmcli`."""

import logging
import shutil
import subprocess
import sys

import pytest

from cabinet.cli.main import main
from cabinet.net.wifi.connector import RETRY_SECONDS, Connector
from cabinet.net.wifi.network_manager import NetworkManager
from cabinet.net.wifi.profile import profile_text
from cabinet.network_status import read_link_status
from cabinet.store import web_files
from cabinet.store.network_settings import Mode, NetworkSettings, WifiLogin, save_network_settings
from tests.net.wifi.stand_ins import StandIns

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")

WIFI = NetworkSettings(Mode.WIFI, "SK", WifiLogin("The Owl: bar", "open sesame"))


class Bench(StandIns):
    def __init__(self, folder, patch):
        super().__init__(folder / "bin", patch)
        self.data, self.seconds = folder / "data", 0
        self.profile = folder / "profiles" / "night-owl-arcade.nmconnection"
        self.connector = Connector(self.data, NetworkManager(self.profile.parent), lambda: self.seconds)

    def step(self, settings=None):
        if settings:
            save_network_settings(self.data, settings)
        self.connector.step()
        return read_link_status(self.data, True)


@pytest.fixture
def bench(tmp_path, monkeypatch):
    return Bench(tmp_path, monkeypatch)


def test_a_cable_needs_no_settings_and_nothing_is_changed_for_it(bench):
    for cable, status in {20: ("no_cable", ""), 70: ("joining", ""), 30: ("no_address", "")}.items():
        bench.set_devices(cable)
        assert bench.step()[:2] == status
    bench.set_devices(100)
    assert bench.step()[:2] == ("cable", "192.168.1.57")
    assert all(call.endswith("device show") for call in bench.calls.splitlines())


def test_wifi_is_joined_once_with_its_password_only_in_a_private_file(bench, caplog):
    caplog.set_level(logging.INFO)
    assert bench.step(NetworkSettings(Mode.WIFI)) == ("no_name", "", ("The Owl: bar", "Next door"))
    assert bench.step(WIFI)[:2] == bench.step()[:2] == ("wifi", "192.168.1.60")
    assert (bench.calls.count("connection up"), bench.calls.count("iw reg set SK")) == (1, 1)
    assert "psk=open\\ssesame\n" in bench.profile.read_text()
    assert bench.profile.stat().st_mode & 0o777 == 0o600
    assert "192.168.1.60" in caplog.text
    assert "sesame" not in bench.calls + caplog.text
    bench.step(NetworkSettings(Mode.CABLE))
    assert not bench.profile.exists()


@pytest.mark.parametrize(
    ("refusal", "state"),
    [
        ("Secrets were required, but not provided", "wrong_password"),
        ("The Wi-Fi network could not be found", "not_found"),
        ("IP configuration could not be reserved (no available address, timeout, etc.)", "no_address"),
        ("802.1X supplicant took too long to authenticate", "failed"),
    ],
)
def test_a_refusal_is_named_and_tried_again_after_a_minute(bench, refusal, state):
    bench.set_devices(cable=100)
    bench.on_joining(refusal)
    assert bench.step(WIFI)[:2] == (state, "192.168.1.57")
    bench.on_joining()
    assert bench.step().state == state
    bench.seconds += RETRY_SECONDS
    assert bench.step().state == "wifi"


def test_a_hotspot_takes_the_place_of_wifi(bench):
    bench.step(WIFI)
    bench.on_joining(address="10.42.0.1")
    assert bench.step(NetworkSettings(Mode.HOTSPOT, hotspot=WIFI.wifi))[:2] == ("hotspot", "10.42.0.1")
    assert {"mode=ap", "method=shared"} <= set(bench.profile.read_text().split())


def test_a_missing_radio_or_manager_is_named_and_waited_for(bench):
    (bench.folder / "stopped").touch()
    assert bench.step(WIFI).state == "no_manager"
    (bench.folder / "stopped").unlink()
    bench.set_devices(radio=None)
    assert bench.step().state == "no_radio"
    bench.set_devices()
    assert bench.step().state == "wifi"


def test_the_service_runs_while_the_boards_need_it(bench, monkeypatch, capsys):
    def sleep(_):
        assert main(["network", "--data", str(bench.data)]) == 0
        web_files.set_wanted(bench.data, False)

    monkeypatch.setattr("cabinet.cli.network.time", type("Clock", (), {"sleep": sleep}))
    bench.set_devices(100)
    web_files.set_wanted(bench.data, True)
    assert main(["network", "serve", "--data", str(bench.data), "--profiles", str(bench.profile.parent)]) == 0
    assert "address  192.168.1.57" in capsys.readouterr().out


@pytest.mark.skipif(not shutil.which("nmcli"), reason="NetworkManager is not installed")
@pytest.mark.parametrize("mode", [Mode.WIFI, Mode.HOTSPOT])
@pytest.mark.parametrize(("password", "line"), [(" a\\n;#=[b] ", "psk=\\sa\\\\n;#=[b] "), ("", "[wifi]")])
def test_the_real_nmcli_accepts_the_profile_offline(mode, password, line):
    login = WifiLogin("Owl [1]", password)
    text = profile_text(NetworkSettings(mode, wifi=login, hotspot=login))
    command = ["nmcli", "--offline", "connection", "modify", "connection.autoconnect", "yes"]
    rewritten = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    assert {"ssid=Owl [1]", "powersave=2", line} <= set(rewritten.splitlines())
