"""What no emulator shows, read from the card: whether each real model's device tree suits U-Boot and the modules."""

import fnmatch
import re

import pytest

from systemd.image.build import TREE
from systemd.image.debian import PARTS
from systemd.image.host import output

SD_CONTROLLERS = {
    "bcm2837-rpi-3-a-plus": "mmc@7e202000",
    "bcm2837-rpi-3-b": "mmc@7e202000",
    "bcm2837-rpi-3-b-plus": "mmc@7e202000",
    "bcm2837-rpi-zero-2-w": "mmc@7e202000",
    "bcm2711-rpi-4-b": "mmc@7e340000",
    "bcm2711-rpi-400": "mmc@7e340000",
}
# Bluetooth, the camera's bus, and the PWM, which the firmware drives for the headphone jack.
UNUSED_MODULES = {"hci_uart", "i2c_mux_pinctrl", "pwm_bcm2835"}


@pytest.fixture(scope="module", params=SD_CONTROLLERS)
def tree(request, card, folder):
    return card.copy_from_boot_partition(f"{request.param}.dtb", folder)


def enabled_nodes(tree):
    """Return each enabled node's name and properties, in the tree's order."""
    source = output("dtc", "--quiet", "--out-format=dts", tree)
    nodes = re.findall(r"(\S+) \{\n((?:.*[^}];\n)*)", source)
    return [(name, dict(re.findall(r"(\S+) = (.*);", body))) for name, body in nodes if '"disabled"' not in body]


def module_aliases(root):
    [index] = root.glob("usr/lib/modules/*/modules.alias")
    return [line.split()[1:] for line in index.read_text().splitlines() if line.startswith("alias of:")]


def drivers_of(tree, root):
    """Return the modules in `root` that udev would load for the tree's devices."""
    kinds = [
        re.split(r'\\0|", "', node["compatible"].strip('"')) for _, node in enabled_nodes(tree) if "compatible" in node
    ]
    devices = ["of:NxTx" + "".join(f"C{name}" for name in names) for names in kinds]
    return {module for pattern, module in module_aliases(root) if fnmatch.filter(devices, pattern)}


def test_the_card_has_a_driver_for_every_device_that_a_cabinet_uses(tree):
    in_debian = drivers_of(tree, PARTS)
    assert "vc4" in in_debian
    assert in_debian - UNUSED_MODULES - drivers_of(tree, TREE) == set()


def test_u_boot_finds_the_card_as_mmc_0(tree):
    """U-Boot numbers the controllers by their aliases, or else in the tree's order."""
    nodes = enabled_nodes(tree)
    first = next(name for name, _ in nodes if name.startswith("mmc@"))
    assert dict(nodes)["aliases"].get("mmc0", first).strip('"').endswith(SD_CONTROLLERS[tree.stem])


def test_the_gpu_has_128_mib(tree):
    assert output("fdtget", tree, "/reserved-memory/linux,cma", "size") == str(128 << 20)
