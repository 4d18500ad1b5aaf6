"""`cabinet network`: shows the network's state, loads its settings from a file, or keeps the network up."""

import argparse
import logging
import time
from pathlib import Path

from cabinet.errors import BadInput
from cabinet.net.wifi.connector import Connector
from cabinet.net.wifi.network_manager import PROFILES, NetworkManager
from cabinet.network_status import read_broker_state, read_link_status
from cabinet.store.network_file import read_network_file
from cabinet.store.network_settings import is_network_wanted, read_network_settings, save_network_settings
from cabinet.store.store import Store
from cabinet.texts import Texts

STEP_SECONDS = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "action",
        nargs="?",
        choices=("status", "load", "serve"),
        default="status",
        help="show the state; take the settings from FILE; or, as root, keep the network up while it is needed",
    )
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="for load: a network.toml")
    parser.add_argument("--profiles", type=Path, default=PROFILES, metavar="DIR", help="for serve: NetworkManager's")


def run(args: argparse.Namespace) -> int:
    if (args.action == "load") != (args.file is not None):
        raise BadInput("load needs a FILE" if args.action == "load" else f"{args.action} takes no FILE")
    if args.action == "serve":
        _serve(args.data, NetworkManager(args.profiles))
        return 0
    if args.action == "load":
        settings = read_network_file(args.file, read_network_settings(args.data))
        with Store(args.data, threaded=False, live=False) as store:
            save_network_settings(args.data, settings.with_hotspot_login(store.identity))
    _print_status(args.data)
    return 0


def _print_status(data: Path) -> None:
    settings, texts = read_network_settings(data), Texts()
    link = read_link_status(data, is_network_wanted(data))
    broker = read_broker_state(data, settings.broker is not None)
    lines = {
        "mode": settings.mode,
        "country": settings.country,
        "wifi": settings.wifi.name,
        "hotspot": settings.hotspot.name,
        "network": texts(f"network.link.{link.state}.why"),
        "address": link.address,
        "broker": settings.broker.url if settings.broker else "",
        "reports": texts(f"network.broker.{broker}.why") if settings.broker else "",
    }
    print("\n".join(f"{name:<9}{value}" for name, value in lines.items() if value))


def _serve(data: Path, manager: NetworkManager) -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    connector = Connector(data, manager)
    try:
        while is_network_wanted(data):
            connector.step()
            time.sleep(STEP_SECONDS)
    finally:
        connector.close(disconnect=not is_network_wanted(data))
