"""Finds the header pins that the system has given to other devices, by reading the device tree.

A Pi lets a program claim a pin that is carrying sound, a fan's speed or a picture, and the device then stops working.
Each enabled device lists its groups of pins in `pinctrl-0`. Up to the Pi 4 a group holds numbers in `brcm,pins`; on a
Pi 5 it may hold names such as `gpio12` in `pins`.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hardware.wiring.header import PINS

DEVICE_TREE = Path("/proc/device-tree")
HEADER_CONTROLLERS = {"brcm,bcm2835-gpio", "brcm,bcm2711-gpio", "raspberrypi,rp1-gpio"}
I2S_INPUT_PIN = 20  # a card that only plays does not need it, and a Picade has its stick there

_SHAREABLE = re.compile(r"i2c|spi|serial|uart|.*keys|.*button")


class PinOwner(NamedTuple):
    name: str
    essential: bool  # False for a bus that may be idle and for the kernel's own buttons: a profile may ask for those


def pins_in_use(tree: Path) -> dict[int, PinOwner]:
    """Return the owner of each header pin that an enabled device uses. Empty on a machine with no device tree."""
    nodes = {Path(folder): files for folder, _, files in os.walk(tree)}
    controllers = [node for node in nodes if HEADER_CONTROLLERS.intersection(_strings(node / "compatible"))]
    groups = {
        handle: node
        for controller in controllers
        for node in _subtree(controller)
        for handle in _numbers(node / "phandle")
    }
    owners: dict[int, PinOwner] = {}
    for device in (node for node, files in nodes.items() if "pinctrl-0" in files and _is_enabled(node)):
        for group in (groups[handle] for handle in _numbers(device / "pinctrl-0") if handle in groups):
            owner = PinOwner(group.name, _is_essential(device))
            for pin in _pins_of(group):
                unused = pin == I2S_INPUT_PIN and device.name.startswith("i2s")
                if pin in PINS and not unused and (owner.essential or pin not in owners):
                    owners[pin] = owner
    return owners


def _is_essential(device: Path) -> bool:
    if device.name.startswith("spi"):  # a panel on the bus is a child node; `spidev` is only a placeholder
        chips = [child for child in device.iterdir() if child.is_dir() and _is_enabled(child)]
        return any(_strings(chip / "compatible") not in ([], ["spidev"]) for chip in chips)
    return not _SHAREABLE.match(device.name)


def _pins_of(group: Path) -> Iterator[int]:
    for node in _subtree(group):
        yield from _numbers(node / "brcm,pins")
        yield from (int(name[4:]) for name in _strings(node / "pins") if re.fullmatch("gpio[0-9]+", name))


def _is_enabled(node: Path) -> bool:
    return all(_strings(each / "status") in ([], ["okay"], ["ok"]) for each in (node, node.parent))


def _subtree(node: Path) -> list[Path]:
    return [Path(folder) for folder, _, _ in os.walk(node)]


def _strings(path: Path) -> list[str]:
    return _read(path).decode(errors="replace").split("\0")[:-1]


def _numbers(path: Path) -> list[int]:
    cells = _read(path)
    return [int.from_bytes(cells[at : at + 4], "big") for at in range(0, len(cells), 4)]


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""
