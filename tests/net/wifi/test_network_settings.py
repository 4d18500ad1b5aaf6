"""Setting the network from the menu and from a file, and where its passwords must never go."""

import zipfile

import pygame
import pytest
import zxingcpp
from PIL import Image

from cabinet.broker import Broker
from cabinet.cli.main import main
from cabinet.errors import BadInput
from cabinet.network_status import NETWORK_UNIT
from cabinet.run_files import RunFile
from cabinet.store.network_file import read_network_file
from cabinet.store.network_settings import (
    Mode,
    NetworkSettings,
    WifiLogin,
    is_network_wanted,
    is_publishing_wanted,
    read_network_settings,
)
from tests.service.at_the_menu import Operator

FILE = """country = "sk"
[wifi]
name = "Kaviareň"
password = 'open\\sesame '
[broker]
url = "mqtts://broker.example"
user = "owl"
password = "sesame#2"
ca = "ca.crt"
"""
CERTIFICATE = "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n"
BROKER = Broker("broker.example", 8883, True, "owl", "sesame#2", CERTIFICATE)
SETTINGS = NetworkSettings(Mode.WIFI, "SK", WifiLogin("Kaviareň", "open\\sesame "), broker=BROKER)


@pytest.fixture
def stick(tmp_path, monkeypatch):
    (folder := tmp_path / "stick").mkdir()
    (folder / "CA.CRT").write_text(f"Our authority\n{CERTIFICATE}")
    monkeypatch.setenv("CABINET_STICK", str(folder))
    return folder


@pytest.mark.parametrize(
    "content",
    [
        FILE.encode(),
        FILE.replace("\n", "\r\n").encode("utf-8-sig"),
        FILE.encode("utf-16"),
        FILE.replace("[wifi]", "[WiFi]").replace("name", "SSID").replace("password", "Password").encode(),
    ],
)
def test_the_file_is_read_as_people_save_it(stick, content):
    (stick / "network.toml").write_bytes(content)
    assert read_network_file(stick / "network.toml", NetworkSettings()) == SETTINGS


@pytest.mark.parametrize(
    ("right", "wrong", "fault"),
    [
        ('"sk"', '"UK"', "line 1: A country is"),
        ('country = "sk"', 'mode = "radio"', "line 1: mode must be"),
        ('name = "Kaviareň"', "", "line 2: .* needs the network's name"),
        ("Kaviareň", "ň" * 17, "line 3: .* 32 bytes"),
        ("'open\\sesame '", "'sesame'", "line 4: .* 8 to 63"),
        ("'open\\sesame '", "opensesame", "line 4"),
        ("'open\\sesame '", "“opensesame”", "line 4"),
        ("'open\\sesame '", "12345678", "line 4: .* in quotes"),
        ("password = 'open", "pasword = 'open", "line 4: .* did you mean password"),
        ("broker.example", "owl:sesame", "line 6: .* must be like"),
        ('user = "owl"', "", "line 8: a password needs a user"),
        ("ca.crt", "../ca.crt", "line 9: there is no file"),
        ("ca.crt", "network.toml", "line 9: .* no certificate"),
        ("mqtts", "mqtt", "line 9: .* mqtts"),
        ("[wifi]", "#" * 20_000, "larger than 16 kB"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_names_its_line_and_never_the_password(stick, right, wrong, fault):
    (stick / "network.toml").write_text(FILE.replace(right, wrong), encoding="utf-8")
    with pytest.raises(BadInput, match=fault) as refusal:
        read_network_file(stick / "network.toml", NetworkSettings())
    assert "sesame" not in str(refusal.value)


def test_a_file_changes_only_what_it_names(stick):
    (stick / "network.toml").write_text('[broker]\nurl = ""')
    assert read_network_file(stick / "network.toml", SETTINGS) == NetworkSettings(Mode.WIFI, "SK", SETTINGS.wifi)


def test_passwords_from_a_stick_are_stored_privately_and_go_into_nothing_else(cabinet, stick, capsys, caplog):
    operator, data = Operator(cabinet), cabinet.store.folder
    assert not is_network_wanted(data)
    (stick / "Network.toml.txt").write_text(FILE, encoding="utf-8")
    operator.enter("network", "net_file")
    cabinet.wait(10)
    assert read_network_settings(data) == SETTINGS
    assert (is_network_wanted(data), is_publishing_wanted(data)) == (True, True)
    seen = operator.enter("network").sees() + operator.choose("net_broker").sees() + repr(SETTINGS)
    for command in (["network"], ["settings"], ["settings", "export", "s.toml"], ["backup", "b.zip"]):
        paths = [str(stick / word) if "." in word else word for word in command]
        assert main([*paths, "--data", str(data)]) == 0
    with zipfile.ZipFile(stick / "b.zip") as backup:
        backed_up = b"".join(map(backup.read, backup.namelist())).decode("latin-1")
    assert "sesame" not in seen + capsys.readouterr().out + caplog.text + (stick / "s.toml").read_text() + backed_up
    [holder] = [path for path in data.rglob("*") if path.is_file() and b"sesame" in path.read_bytes()]
    assert (holder.name, holder.stat().st_mode & 0o077) == ("settings.json", 0)
    operator.enter("network", "net_forget").agree()
    assert (read_network_settings(data), is_network_wanted(data)) == (NetworkSettings(), False)


@pytest.mark.long
def test_wifi_and_the_broker_are_set_with_the_stick_alone(cabinet):
    operator, data = Operator(cabinet), cabinet.store.folder
    operator.enter("network", "net_mode", "wifi", "net_country").key_in("gb")
    RunFile(data, NETWORK_UNIT).write(["no_name", "", ["咖啡 ☕ {0}", "The Owl"]])
    cabinet.wait(130)
    assert "{0}" in operator.choose("net_wifi").sees()
    operator.choose("The Owl").key_in("a|B\\")
    assert "8 to 63 characters" in operator.sees()
    operator.tap("a")
    operator.key_in("~^` ")
    operator.choose("net_broker", "net_url").key_in("a.b").choose("net_user").key_in("c")
    operator.choose("net_secret").key_in("d")
    broker = Broker("a.b", 8883, True, "c", "d")
    assert read_network_settings(data) == NetworkSettings(
        Mode.WIFI, "GB", WifiLogin("The Owl", "a|B\\~^` "), broker=broker
    )
    operator.choose("net_url")
    cabinet.type_keys("\b" * 5 + "c\n")
    assert read_network_settings(data).broker == Broker("a.bc", 8883, True, "c")  # another host gets no password
    RunFile(data, NETWORK_UNIT).write(["wifi", "192.168.1.60", []])
    cabinet.wait(130)
    assert "192.168.1.60" in operator.enter("status").point("address").sees()


def test_the_hotspots_code_on_the_screen_holds_its_name_and_password(cabinet):
    operator = Operator(cabinet.set(cabinet__name='Owl; "1"'))
    operator.enter("network", "net_mode", "hotspot", "net_code")
    password, shot = read_network_settings(cabinet.store.folder).hotspot.password, cabinet.shot()
    [code] = zxingcpp.read_barcodes(Image.frombytes("RGB", shot.size, pygame.image.tobytes(shot, "RGB")))
    assert code.text == f'WIFI:T:WPA;S:Owl\\; \\"1\\";P:{password};;'
    operator.tap("b")
    operator.choose("net_renew").agree()
    assert len(password) == 12
    assert read_network_settings(cabinet.store.folder).hotspot.password != password
