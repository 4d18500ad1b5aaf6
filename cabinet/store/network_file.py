"""Reads `network.toml`, the file in which an owner brings the network's settings on a stick.

A part that the file leaves out stays as it is. Every fault names its line, and none quotes a password.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TypeVar

from cabinet.asset_files import read_text
from cabinet.broker import MAX_CERTIFICATE_BYTES, MAX_LOGIN_LENGTH, Broker, certificates_in, parse_broker
from cabinet.errors import BadInput
from cabinet.store.network_settings import (
    Mode,
    NetworkSettings,
    WifiLogin,
    checked_country,
    checked_name,
    checked_password,
)
from cabinet.toml_file import TomlTable, read_toml

T = TypeVar("T")

FILE_NAME = "network.toml"
MAX_FILE_BYTES = 16 << 10
MAX_ENTRIES = 10_000
_MODE_SPELLINGS = {mode.value: mode for mode in Mode} | {"wi-fi": Mode.WIFI, "ethernet": Mode.CABLE}


def find_file(folder: Path, name: str = FILE_NAME) -> Path | None:
    """Find a file in any letter case, also if Notepad has added `.txt` to its name."""
    names = (name.lower(), f"{name.lower()}.txt")
    return min((path for path in islice(folder.iterdir(), MAX_ENTRIES) if path.name.lower() in names), default=None)


def read_network_file(file: Path, settings: NetworkSettings) -> NetworkSettings:
    """Return the settings as the file changes them."""
    _check_size(file, MAX_FILE_BYTES)
    top = read_toml(file, file.name)
    top.only("mode", "country", "wifi", "hotspot", "broker")
    if not top.values:
        raise BadInput(f"{file.name} sets nothing")
    if "hotspot" in top:
        settings = replace(settings, mode=Mode.HOTSPOT, hotspot=_login(top.table("hotspot")))
    if "wifi" in top:
        settings = replace(settings, mode=Mode.WIFI, wifi=_login(top.table("wifi")))
        if not settings.wifi.name:
            raise top.fault("wifi", "[wifi] needs the network's name")
    for table in (top, top.table("hotspot"), top.table("wifi")):
        if "country" in table:
            settings = replace(settings, country=_checked(table, "country", checked_country))
    if "mode" in top:
        settings = replace(settings, mode=_checked(top, "mode", _mode))
    if "broker" in top:
        settings = replace(settings, broker=_broker(top.table("broker"), file.parent))
    return settings


def read_certificates(file: Path) -> str:
    _check_size(file, MAX_CERTIFICATE_BYTES)
    return certificates_in(read_text(file, file.name), file.name)


def _check_size(file: Path, max_bytes: int) -> None:
    if file.stat().st_size > max_bytes:
        raise BadInput(f"{file.name} is larger than {max_bytes >> 10} kB")


def _checked(table: TomlTable, key: str, check: Callable[[str], T]) -> T:
    text = table.text(key, MAX_LOGIN_LENGTH)
    try:
        return check(text)
    except BadInput as fault:
        raise table.fault(key, str(fault)) from None


def _mode(text: str) -> Mode:
    if mode := _MODE_SPELLINGS.get(text.strip().lower()):
        return mode
    raise BadInput(f"mode must be one of {', '.join(Mode)}")


def _login(table: TomlTable) -> WifiLogin:
    table.only("name", "ssid", "password", "country")
    name = _checked(table, "ssid" if "ssid" in table else "name", checked_name)
    return WifiLogin(name, _checked(table, "password", checked_password))


def _broker(table: TomlTable, folder: Path) -> Broker | None:
    def certificates(name: str) -> str:
        if not broker.tls:
            raise BadInput("a certificate needs a url that starts with mqtts://")
        if file := find_file(folder, name):
            return read_certificates(file)
        raise BadInput(f"there is no file {name[:40]!r} beside this one")

    table.only("url", "user", "password", "ca")
    if "url" in table and not table.text("url", MAX_LOGIN_LENGTH):
        return None
    if "url" not in table:
        raise table.fault(next(iter(table), "url"), "[broker] needs a url")
    broker = _checked(table, "url", parse_broker)
    user = table.text("user", MAX_LOGIN_LENGTH) or broker.user
    password = table.text("password", MAX_LOGIN_LENGTH) or broker.password
    if password and not user:
        raise table.fault("password", "a password needs a user")
    authority = _checked(table, "ca", certificates) if table.text("ca") else ""
    return replace(broker, user=user, password=password, certificates=authority)
