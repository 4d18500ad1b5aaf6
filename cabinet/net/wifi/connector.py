"""Keeps the network as the settings say, and tells the menu the address or why there is none."""

import logging
import math
import time
from collections.abc import Callable
from pathlib import Path

from cabinet.net.wifi.network_manager import Device, NetworkManager
from cabinet.net.wifi.profile import PROFILE_NAME, profile_text
from cabinet.network_status import NETWORK_UNIT, LinkState, LinkStatus
from cabinet.run_files import RunFile
from cabinet.store.network_settings import Mode, NetworkSettings, read_network_settings
from hardware.errors import HardwareError

RETRY_SECONDS = 60  # NetworkManager gives up for good after a refused password, which a weak signal can also cause
# nmcli's exit status is the same for all of these.
_FAULTS_BY_WORDS = {
    "secrets were required": LinkState.WRONG_PASSWORD,
    "could not be found": LinkState.NOT_FOUND,
    "ip configuration": LinkState.NO_ADDRESS,
}

logger = logging.getLogger(__name__)


class Connector:
    def __init__(self, data: Path, manager: NetworkManager, clock: Callable[[], float] = time.monotonic) -> None:
        self._data, self._manager, self._clock = data, manager, clock
        self._status_file = RunFile(data, NETWORK_UNIT)
        self._status = LinkStatus()
        self._profile: str | None = None
        self._country = ""
        self._radio_is_on = False
        self._must_join = False  # the profile has changed, so a connection that is up is the old one
        self._join_at = -math.inf
        self._fault = LinkState.JOINING

    def step(self) -> None:
        """Follow the settings, join if it is time to, and leave the status. It can take a minute."""
        settings = read_network_settings(self._data)
        try:
            self._apply(settings)
            self._tell(self._connect(settings))
        except HardwareError as fault:
            if self._status.state is not LinkState.NO_MANAGER:
                logger.warning("%s", fault)
            self._tell(LinkStatus(LinkState.NO_MANAGER))

    def close(self, *, disconnect: bool) -> None:
        self._status_file.remove()
        if disconnect:
            self._manager.set_profile("")

    def _apply(self, settings: NetworkSettings) -> None:
        if settings.country != self._country:
            self._country, self._join_at = settings.country, -math.inf
            try:
                self._manager.set_country(settings.country)
            except HardwareError as fault:  # most channels work without it
                logger.warning("the country was not set: %s", fault)
        if settings.mode in (Mode.WIFI, Mode.HOTSPOT) and not self._radio_is_on:
            self._manager.switch_radio_on()
            self._radio_is_on = True
        if (profile := profile_text(settings)) != self._profile:
            self._manager.set_profile(profile)
            self._profile, self._must_join, self._join_at, self._fault = profile, True, -math.inf, LinkState.JOINING

    def _connect(self, settings: NetworkSettings) -> LinkStatus:
        devices = self._manager.devices()
        if settings.mode not in (Mode.WIFI, Mode.HOTSPOT):
            return _without_our_profile(devices)
        by_cable = _address(devices, "ethernet")
        radios = [device for device in devices if device.kind == "wifi" and device.is_available]
        if not radios:
            return LinkStatus(LinkState.NO_RADIO, by_cable)
        is_idle = not any(radio.address or radio.is_connecting for radio in radios)
        networks = self._networks(scan=is_idle) if settings.mode is Mode.WIFI else ()
        if not self._profile:
            return LinkStatus(LinkState.NO_NAME, by_cable, networks)
        if (self._must_join or not _our_address(radios)) and self._clock() >= self._join_at:
            self._tell(LinkStatus(self._fault, by_cable, networks))
            self._join()
            radios = self._manager.devices()
        if address := _our_address(radios):
            # If the link drops, NetworkManager gets some time to mend it by itself.
            self._fault, self._join_at = LinkState.JOINING, self._clock() + RETRY_SECONDS
            return LinkStatus(LinkState(settings.mode.value), address, networks)
        return LinkStatus(self._fault, by_cable, networks)

    def _networks(self, *, scan: bool) -> tuple[str, ...]:
        try:
            return self._manager.networks(scan=scan)
        except HardwareError:  # a radio that is busy refuses to scan
            return self._status.networks

    def _join(self) -> None:
        try:
            self._manager.join()
        except HardwareError as refusal:
            known = (fault for words, fault in _FAULTS_BY_WORDS.items() if words in str(refusal).lower())
            if (fault := next(known, LinkState.FAILED)) is not self._fault:
                logger.warning("%s", refusal)
            self._fault = fault
        self._must_join, self._join_at = False, self._clock() + RETRY_SECONDS

    def _tell(self, status: LinkStatus) -> None:
        if status[:2] != self._status[:2]:
            logger.info("network: %s %s", status.state, status.address)
        self._status = status
        self._status_file.write(status)


def _address(devices: list[Device], kind: str) -> str:
    return next((device.address for device in devices if device.kind == kind and device.address), "")


def _our_address(devices: list[Device]) -> str:
    return _address([device for device in devices if device.profile == PROFILE_NAME], "wifi")


def _without_our_profile(devices: list[Device]) -> LinkStatus:
    """Judge the cable, which NetworkManager connects by itself, and any Wi-Fi that the system was given elsewhere."""
    for kind, state in (("ethernet", LinkState.CABLE), ("wifi", LinkState.WIFI)):
        if address := _address(devices, kind):
            return LinkStatus(state, address)
    cables = [device for device in devices if device.kind == "ethernet" and device.is_available]
    if not cables:
        return LinkStatus(LinkState.NO_CABLE)
    return LinkStatus(LinkState.JOINING if any(cable.is_connecting for cable in cables) else LinkState.NO_ADDRESS)
