"""A cable to the card, with a phone and a broker at its other end. The guest can reach nothing else."""

import json
import socket
import urllib.request

import pytest

from systemd.image.host import install_tools
from tests.image.visits import ON_FBDEV
from tests.net.route.mosquitto import Mosquitto
from tests.vm.watched import COIN_CENTS

CABINET_ADDRESS, BROKER_ADDRESS = "10.0.2.15", "10.0.2.100"
# qemu's adapter has the USB number of a server's management link, on which Debian asks for no address.
AN_ORDINARY_ADAPTER = 'SUBSYSTEM=="net", ENV{ID_NET_AUTO_LINK_LOCAL_ONLY}="0"\n'


@pytest.fixture(scope="module")
def broker(folder):
    install_tools({"/usr/sbin/mosquitto": "mosquitto", "nc": "netcat-openbsd"})
    broker = Mosquitto(folder / "broker")
    yield broker
    broker.stop()


@pytest.fixture(scope="module")
def boards_url(board, card, data_in_use, broker):
    """The cabinet is running with its cable in. Returns the host's way to the cabinet's web server."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    inwards = f"hostfwd=tcp:127.0.0.1:{port}-{CABINET_ADDRESS}:80"
    outwards = f"guestfwd=tcp:{BROKER_ADDRESS}:1883-cmd:nc 127.0.0.1 {broker.port}"
    board.devices = ("-netdev", f"user,id=cable,restrict=on,{inwards},{outwards}", "-device", "usb-net,netdev=cable")
    card.fill_data_partition(data_in_use)
    card.save_on_boot_partition("wiring.toml", ON_FBDEV)
    board.power_on()
    board.reach("attract")
    board.run("mkdir -p /run/udev/rules.d")
    board.write("/run/udev/rules.d/99-adapter.rules", AN_ORDINARY_ADAPTER)
    board.run("udevadm control --reload && udevadm trigger --settle --subsystem-match=net")
    return f"http://127.0.0.1:{port}/"


def test_the_boards_are_served_over_the_cable_only_while_they_are_switched_on(boards_url, virt):
    def port_is_open():
        return ":80 " in virt.run("ss --listening --tcp --numeric")

    def has_address():
        return CABINET_ADDRESS in virt.run("ip -brief address")

    assert not port_is_open() and not has_address()
    virt.run("cabinet settings set network.web true")
    virt.wait("an address and an open port", lambda: has_address() and port_is_open(), every=3, seconds=300)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(boards_url, timeout=120) as answer:
        assert "Matching" in answer.read().decode()
    virt.run("cabinet settings set network.web false")
    virt.wait("the port to close", lambda: not port_is_open(), every=3, seconds=300)


def test_the_takings_are_reported_to_a_broker(boards_url, virt, broker):
    def cents_reported():
        return [json.loads(text)["cents"] for topic, text in broker.retained().items() if topic.endswith("/report")]

    virt.drop_coin()
    virt.write("/run/network.toml", f'[broker]\nurl = "mqtt://{BROKER_ADDRESS}"\n')
    virt.run("cabinet network load /run/network.toml")
    virt.wait("a report", lambda: cents_reported() == [COIN_CENTS], every=3, seconds=300)
    assert "Traceback" not in virt.log() and "Failed with result" not in virt.log()
