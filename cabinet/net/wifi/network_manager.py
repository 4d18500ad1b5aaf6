"""NetworkManager, through `nmcli`. Every call is slow, and raises HardwareError if it is refused."""

from pathlib import Path
from typing import NamedTuple

from cabinet import files
from cabinet.net.wifi.profile import PROFILE_NAME
from hardware.host.programs import run_program

PROFILES = Path("/run/NetworkManager/system-connections")  # in memory: the password has one lasting place
JOIN_SECONDS = 45
MAX_NETWORKS = 30
_UNAVAILABLE, _DISCONNECTED, _CONNECTED = 20, 30, 100  # of NMDeviceState
_DEVICE_FIELDS = "GENERAL.DEVICE,GENERAL.TYPE,GENERAL.STATE,GENERAL.CONNECTION,IP4.ADDRESS"


class Device(NamedTuple):
    kind: str  # `ethernet`, `wifi`, `loopback` and so on
    state: int
    profile: str
    address: str  # empty unless it is connected

    @property
    def is_available(self) -> bool:
        """Whether its cable is in, or its radio is on."""
        return self.state > _UNAVAILABLE

    @property
    def is_connecting(self) -> bool:
        return _DISCONNECTED < self.state < _CONNECTED


class NetworkManager:
    def __init__(self, profiles: Path = PROFILES) -> None:
        self._file = profiles / f"{PROFILE_NAME}.nmconnection"

    def devices(self) -> list[Device]:
        found: list[dict[str, str]] = []
        for line in _table(_DEVICE_FIELDS, "device", "show"):
            key, _, value = line.partition(":")
            if key == "GENERAL.DEVICE" or not found:
                found.append({})
            found[-1][key] = value
        return [_device(fields) for fields in found]

    def networks(self, *, scan: bool) -> tuple[str, ...]:
        """Return the names of the Wi-Fi networks in reach, strongest first."""
        lines = _table("SIGNAL,SSID", "device", "wifi", "list", "--rescan", "auto" if scan else "no")
        parts = (line.partition(":") for line in lines)
        heard = [(int(signal), name) for signal, _, name in parts if signal.isdecimal() and name and name.isprintable()]
        return tuple(dict.fromkeys(name for _, name in sorted(heard, reverse=True)))[:MAX_NETWORKS]

    def set_profile(self, text: str) -> None:
        """Put the cabinet's profile in place, or remove it if `text` is empty. No other profile is touched."""
        if text:
            self._file.parent.mkdir(mode=0o700, exist_ok=True)
            with files.replacing(self._file) as draft:
                draft.chmod(0o600)  # NetworkManager passes over a profile that others can read
                draft.write_text(text, encoding="utf-8")
        elif self._file.exists():
            self._file.unlink()
        else:
            return
        run_program("nmcli", "connection", "reload")

    def switch_radio_on(self) -> None:
        run_program("nmcli", "radio", "wifi", "on")

    def set_country(self, code: str) -> None:
        """Tell the kernel which country's channels to use. With no code it keeps to those allowed everywhere."""
        run_program("iw", "reg", "set", code or "00")

    def join(self) -> None:
        """Bring the cabinet's profile up, and wait for the outcome."""
        command = ("nmcli", "--wait", str(JOIN_SECONDS), "connection", "up", "id", PROFILE_NAME)
        run_program(*command, seconds=JOIN_SECONDS + 10)


def _table(fields: str, *command: str) -> list[str]:
    return run_program("nmcli", "--terse", "--escape", "no", "--fields", fields, *command).split("\n")


def _device(fields: dict[str, str]) -> Device:
    number = fields.get("GENERAL.STATE", "").partition(" ")[0]
    state = int(number) if number.isdecimal() else 0
    address = fields.get("IP4.ADDRESS[1]", "").partition("/")[0] if state == _CONNECTED else ""
    return Device(fields.get("GENERAL.TYPE", ""), state, fields.get("GENERAL.CONNECTION", ""), address)
