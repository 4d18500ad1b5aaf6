"""How the network and the reports are doing, as their processes tell the menu."""

from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from cabinet.run_files import RunFile

NETWORK_UNIT, PUBLISH_UNIT = "cabinet-network", "cabinet-publish"


class LinkState(StrEnum):
    """Each is worded under `network.link`."""

    OFF = "off"
    STARTING = "starting"  # it is wanted, and `cabinet network serve` has said nothing
    NO_MANAGER = "no_manager"
    NO_CABLE = "no_cable"
    NO_RADIO = "no_radio"
    NO_NAME = "no_name"
    JOINING = "joining"
    WRONG_PASSWORD = "wrong_password"
    NOT_FOUND = "not_found"
    NO_ADDRESS = "no_address"
    FAILED = "failed"
    CABLE = "cable"
    WIFI = "wifi"
    HOTSPOT = "hotspot"


class BrokerState(StrEnum):
    """Each is worded under `network.broker`."""

    OFF = "off"
    STARTING = "starting"
    UNREACHABLE = "unreachable"
    BAD_CERTIFICATE = "bad_certificate"
    WRONG_LOGIN = "wrong_login"
    REPORTING = "reporting"


class LinkStatus(NamedTuple):
    state: LinkState = LinkState.OFF
    address: str = ""  # the cable's, if Wi-Fi has none
    networks: tuple[str, ...] = ()  # the Wi-Fi networks in reach, strongest first


def read_link_status(data: Path, wanted: bool) -> LinkStatus:
    try:
        state, address, networks = RunFile(data, NETWORK_UNIT).read() if wanted else LinkStatus()
        return LinkStatus(LinkState(state), str(address), tuple(map(str, networks)))
    except (TypeError, ValueError):
        return LinkStatus(LinkState.STARTING)


def read_broker_state(data: Path, wanted: bool) -> BrokerState:
    try:
        return BrokerState(RunFile(data, PUBLISH_UNIT).read()) if wanted else BrokerState.OFF
    except ValueError:
        return BrokerState.STARTING
