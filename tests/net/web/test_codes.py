"""The QR codes on the cabinet's screen, and the command that serves what they lead to."""

import socket
import subprocess
import sys

import pygame
import pytest
import zxingcpp
from PIL import Image

from cabinet.cli.main import main
from cabinet.scenes import claim_codes
from cabinet.scenes.attract_pages import TITLE_TICKS
from cabinet.scenes.claim_codes import CHECK_TICKS
from cabinet.store.web_files import AddressFile, read_address
from tests.net.web.serving import PATIENCE_SECONDS, client_of, eventually, web_process
from tests.scenes.signing import end_game


def decoded(cabinet):
    shot = cabinet.shot()
    picture = Image.frombytes("RGB", shot.size, pygame.image.tobytes(shot, "RGB"))
    return [code.text for code in zxingcpp.read_barcodes(picture, zxingcpp.BarcodeFormat.QRCode)]


@pytest.mark.parametrize(
    ("size", "address"),
    [
        ((640, 480), "http://192.168.100.100:8080"),
        pytest.param((640, 480), "http://192.168.100.100:54321", marks=pytest.mark.long),
        pytest.param((480, 640), "http://10.42.0.1", marks=pytest.mark.long),
    ],
)
def test_the_codes_in_a_screenshot_lead_to_the_server(switch_on, tmp_path, size, address):
    server = AddressFile(tmp_path / "data")
    server.announce(address)
    cabinet = switch_on(size=size).set(network__web=True)
    cabinet.wait(TITLE_TICKS + 40)
    assert decoded(cabinet) == [address]
    end_game(cabinet, 900)
    cabinet.wait(40)
    assert decoded(cabinet) == [address + cabinet["claim"]]
    server.withdraw()


@pytest.mark.long
def test_a_real_cabinet_shows_codes_only_while_a_server_with_a_network_is_there(cabinet):
    def claim():
        cabinet.wait(CHECK_TICKS)
        end_game(cabinet, 900)
        return cabinet["claim"]

    cabinet.supervisor.context.phones.assumed_address = ""
    server = AddressFile(cabinet.store.folder)
    server.announce("")
    assert claim() is None
    server.announce("http://10.42.0.1")
    assert claim()
    server.withdraw()
    assert claim() is None


def test_with_the_setting_off_nothing_is_shown_or_started(switch_on):
    cabinet = switch_on()
    end_game(cabinet, 900)
    folder = cabinet.store.folder / "web"
    assert (cabinet["claim"], folder.exists()) == (None, False)
    assert [cabinet.set(network__web=on) and (folder / "wanted").exists() for on in (True, False)] == [True, False]


def test_without_the_extra_the_cabinet_plays_on_and_the_command_refuses(cabinet, monkeypatch, capsys):
    monkeypatch.setattr(claim_codes, "CAN_MAKE_CODES", False)
    end_game(cabinet, 900)
    assert (cabinet.scene, cabinet["claim"]) == ("name", None)
    monkeypatch.setitem(sys.modules, "starlette", None)
    assert main(["web", "--data", str(cabinet.store.folder)]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "net extra" in line


def test_a_port_that_is_taken_or_wrong_is_refused_in_one_line(tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for port, cause in ((taken.getsockname()[1], "cannot listen on 127.0.0.1"), (70000, "from 0 to 65535")):
            assert main(["web", "--data", str(tmp_path), "--port", str(port)]) == 2
            (line,) = capsys.readouterr().err.splitlines()
            assert cause in line


@pytest.mark.long
def test_the_units_server_logs_no_token_and_ends_when_the_setting_is_switched_off(cabinet):
    folder = cabinet.store.folder
    with web_process(folder, "--while-on") as web, client_of(web.address) as phone:
        assert eventually(lambda: read_address(folder)) == web.address
        end_game(cabinet, 900)
        assert phone.post(cabinet["claim"], data={"name": "ZOE"}).status_code == 200
        cabinet.store.wait_for(cabinet.store.settings.set, "network.web", False)
        assert (web.wait(PATIENCE_SECONDS), web.stdout.read()) == (0, "")
    assert (read_address(folder), (folder / "web/wanted").exists()) == ("", False)


@pytest.mark.long
def test_a_killed_servers_address_is_not_shown(tmp_path):
    with web_process(tmp_path) as web:
        eventually(lambda: read_address(tmp_path))
        web.kill()
    assert ((tmp_path / "web/address").exists(), read_address(tmp_path)) == (True, "")


@pytest.mark.long
def test_the_games_process_imports_no_server():
    code = "import sys, cabinet.app.startup; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "cabinet.scenes.claim_codes" in modules
    assert [name for name in modules if name.startswith(("cabinet.net.web", "starlette", "uvicorn", "segno"))] == []


@pytest.mark.long
def test_the_web_fonts_are_made_from_the_cabinets_font():
    from tests.net.web.remake_font import ASSETS, FONTS, build, glyphs_in

    for name in FONTS:
        assert glyphs_in((ASSETS / "files" / f"{name}.woff").read_bytes()) == glyphs_in(build(name)), (
            "run `make web-font`"
        )
