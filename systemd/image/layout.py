"""Where things are: in the build folder, and on the card."""

from pathlib import Path
from typing import NamedTuple

from .host import CHECKOUT

RECIPE = Path(__file__).resolve().parent
BUILD = CHECKOUT / "build/image"
MIB = 1 << 20


class Partition(NamedTuple):
    start_mib: int
    size_mib: int

    @property
    def offset(self) -> int:
        return self.start_mib * MIB

    @property
    def end_mib(self) -> int:
        return self.start_mib + self.size_mib


# Cards in the field keep this layout for good, since an update replaces only the contents of a slot.
DISK_ID = "0e1a2cad"
BOOT_STATE_OFFSET = 1 * MIB  # one sector, outside any partition: the order of the slots and their tries
BOOT = Partition(4, 124)
SLOT_A = Partition(BOOT.end_mib, 1408)
SLOT_B = Partition(SLOT_A.end_mib, SLOT_A.size_mib)
DATA = Partition(SLOT_B.end_mib, 128)  # grows to the end of the card at the first boot
