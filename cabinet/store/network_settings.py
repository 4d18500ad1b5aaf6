"""The network's settings: how the cabinet connects, and the broker that it reports to.

They hold passwords, so they are in a file of their own, `network/settings.json`, which only the cabinet's user can
read. It is no part of the database, and so of no backup, export or support file. systemd starts the network while
`network/wanted` exists, and the reports while `network/publish` does.
"""

import json
import re
import secrets
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from importlib import resources
from pathlib import Path

from cabinet import files
from cabinet.broker import Broker
from cabinet.store import web_files
from cabinet.store.identity import Identity
from cabinet.texts import Refusal

MAX_NAME_BYTES = 32
MAX_PASSWORD_LENGTH = 64
_EASY_CHARACTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none looks like another
_HOTSPOT_PASSWORD_LENGTH = 12


class Mode(StrEnum):
    AUTO = "auto"  # by cable, and only while the boards on phones or a broker need it
    CABLE = "cable"
    WIFI = "wifi"
    HOTSPOT = "hotspot"


@dataclass(frozen=True)
class WifiLogin:
    name: str = ""
    password: str = field(default="", repr=False)  # empty for an open network

    @property
    def qr_text(self) -> str:
        """The text of a QR code that makes a phone join this network."""
        name, password = (re.sub(r'([\\;,:"])', r"\\\1", part) for part in (self.name, self.password))
        return f"WIFI:T:WPA;S:{name};P:{password};;"


@dataclass(frozen=True)
class NetworkSettings:
    mode: Mode = Mode.AUTO
    country: str = ""
    wifi: WifiLogin = WifiLogin()
    hotspot: WifiLogin = WifiLogin()
    broker: Broker | None = None

    @property
    def needs_network(self) -> bool:
        return self.mode is not Mode.AUTO or self.broker is not None

    def with_hotspot_login(self, cabinet: Identity) -> "NetworkSettings":
        """Fill in what a hotspot lacks: the cabinet's name, and a random password."""
        if self.mode is not Mode.HOTSPOT:
            return self
        name = self.hotspot.name or cabinet.name.encode()[:MAX_NAME_BYTES].decode(errors="ignore") or "Night Owl"
        made_up = "".join(secrets.choice(_EASY_CHARACTERS) for _ in range(_HOTSPOT_PASSWORD_LENGTH))
        return replace(self, hotspot=WifiLogin(name, self.hotspot.password or made_up))


def checked_name(name: str) -> str:
    if len(name.encode()) > MAX_NAME_BYTES:
        raise Refusal("network.bad.name")
    return name


def checked_password(password: str) -> str:
    """Return a Wi-Fi password that WPA allows: 8 to 63 ASCII characters, or a key of 64 hex digits. Or none."""
    if not re.fullmatch(r"|[ -~]{8,63}|[0-9a-fA-F]{64}", password):
        raise Refusal("network.bad.password")
    return password


def checked_country(country: str) -> str:
    """Return an ISO 3166 code in capitals, or none. Slow."""
    code = country.strip().upper()
    table = resources.files("tzdata.zoneinfo").joinpath("iso3166.tab").read_text(encoding="utf-8")
    if code and code not in re.findall(r"^([A-Z]{2})\t", table, re.MULTILINE):
        raise Refusal("network.bad.country")
    return code


def read_network_settings(data: Path) -> NetworkSettings:
    """Return the settings. A missing or damaged file gives the defaults, so that the menu can set them again."""
    try:
        stored = json.loads((_folder(data) / "settings.json").read_bytes())
        wifi, hotspot = WifiLogin(**stored["wifi"]), WifiLogin(**stored["hotspot"])
        broker = Broker(**stored["broker"]) if stored["broker"] else None
        return NetworkSettings(Mode(stored["mode"]), stored["country"], wifi, hotspot, broker)
    except (FileNotFoundError, NotADirectoryError, ValueError, TypeError, KeyError):
        return NetworkSettings()


def save_network_settings(data: Path, settings: NetworkSettings) -> None:
    folder = files.make_folder(_folder(data))
    folder.chmod(0o700)
    with files.replacing(folder / "settings.json") as draft:
        draft.chmod(0o600)
        draft.write_text(json.dumps(asdict(settings)), encoding="utf-8")
    update_markers(data, settings)


def update_markers(data: Path, settings: NetworkSettings) -> None:
    """Make or remove the files by which systemd starts the network and the reports."""
    for name, wanted in (("wanted", settings.needs_network), ("publish", settings.broker is not None)):
        marker = _folder(data) / name
        if wanted and not marker.exists():
            files.write_whole(marker, b"")
        elif not wanted and marker.exists():
            marker.unlink(missing_ok=True)


def is_network_wanted(data: Path) -> bool:
    return any((folder / "wanted").exists() for folder in (_folder(data), web_files.web_folder(data)))


def is_publishing_wanted(data: Path) -> bool:
    return (_folder(data) / "publish").exists()


def _folder(data: Path) -> Path:
    return data / "network"
