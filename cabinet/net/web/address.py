"""Works out the address at which phones can reach this machine. It only asks the kernel, and sends nothing."""

import socket
import struct
import sys
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path
from typing import NamedTuple

EVERY_INTERFACE = ("0.0.0.0", "::")
HOTSPOT = IPv4Network("10.42.0.0/16")  # NetworkManager takes the first address of a /24 in it when it shares
_VIRTUAL = ("docker", "br-", "veth", "virbr", "tun", "tap", "wg", "tailscale", "zt")
_GET_FLAGS, _GET_ADDRESS = 0x8913, 0x8915  # SIOCGIFFLAGS and SIOCGIFADDR
_UP_AND_RUNNING = 0x41


class Interface(NamedTuple):
    name: str
    address: IPv4Address
    has_default_route: bool = False


def public_address(host: str, port: int) -> str:
    """Return the address to show for a server that listens here. It is empty if there is no network."""
    if host in EVERY_INTERFACE:
        host = best_host(interfaces())
    if not host:
        return ""
    host = f"[{host}]" if ":" in host else host
    return f"http://{host}" if port == 80 else f"http://{host}:{port}"


def best_host(found: list[Interface]) -> str:
    """Choose where guests most likely are: the cabinet's hotspot, then the venue's Wi-Fi, then the default route."""

    def preference(interface: Interface) -> tuple[bool, bool, bool]:
        is_hotspot = interface.address in HOTSPOT and interface.address.packed[-1] == 1
        return is_hotspot, interface.name.startswith("wl"), interface.has_default_route

    usable = [
        each
        for each in found
        if not (each.address.is_loopback or each.address.is_link_local or each.name.startswith(_VIRTUAL))
    ]
    return str(max(usable, key=preference).address) if usable else ""


def interfaces() -> list[Interface]:
    """List the interfaces that are connected and have an IPv4 address."""
    with suppress(OSError):
        if sys.platform == "linux":
            return _linux_interfaces()
        return [Interface("", IPv4Address(own)) for own in socket.gethostbyname_ex(socket.gethostname())[2]]
    return []


def _linux_interfaces() -> list[Interface]:
    import fcntl  # only Unix has it

    routed, found = _names_with_default_route(), []
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
        for _, name in socket.if_nameindex():
            request = struct.pack("40s", name.encode())
            with suppress(OSError):  # it has no address
                (flags,) = struct.unpack_from("H", fcntl.ioctl(handle, _GET_FLAGS, request), 16)
                address = IPv4Address(fcntl.ioctl(handle, _GET_ADDRESS, request)[20:24])
                if flags & _UP_AND_RUNNING == _UP_AND_RUNNING:
                    found.append(Interface(name, address, name in routed))
    return found


def _names_with_default_route() -> set[str]:
    with suppress(OSError):
        routes = map(str.split, Path("/proc/net/route").read_text(encoding="utf-8").splitlines())
        return {route[0] for route in routes if route[1:2] == ["00000000"]}
    return set()
